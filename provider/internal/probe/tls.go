package probe

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"slices"
	"strings"
)

// TLS is how a probe checks a server and proves itself. The zero value trusts the system's roots.
type TLS struct {
	Roots      *x509.CertPool
	Client     *tls.Certificate
	ServerName string
	Insecure   bool
}

// Config returns the settings for a connection to a host. A nil TLS gives nil: no TLS at all.
func (t *TLS) Config(host string) *tls.Config {
	if t == nil {
		return nil
	}
	return &tls.Config{
		RootCAs:            t.Roots,
		ServerName:         cmp.Or(t.ServerName, host),
		InsecureSkipVerify: t.Insecure,
		// IIS asks for the client certificate only once it has seen the path, in a second handshake.
		Renegotiation: tls.RenegotiateFreelyAsClient,
		// A certificate in Config.Certificates would be withheld from a server that names other
		// authorities, whose answer would then be that none was given.
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			return cmp.Or(t.Client, &tls.Certificate{}), nil
		},
	}
}

// ParseCertificates reads one or more certificates from PEM text or a file.
func ParseCertificates(textOrPath string) ([]*x509.Certificate, error) {
	blocks, err := readPEM(textOrPath)
	if err != nil {
		return nil, err
	}
	var certificates []*x509.Certificate
	for _, block := range blocks {
		if block.Type != certificateBlock {
			continue
		}
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, errors.New("holds a damaged certificate")
		}
		certificates = append(certificates, certificate)
	}
	if len(certificates) == 0 {
		return nil, errors.New("holds no certificate, which starts with -----BEGIN CERTIFICATE-----")
	}
	return certificates, nil
}

// ParseRoots reads the authorities to trust from PEM text or a file.
func ParseRoots(textOrPath string) (*x509.CertPool, error) {
	certificates, err := ParseCertificates(textOrPath)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	for _, certificate := range certificates {
		roots.AddCert(certificate)
	}
	return roots, nil
}

// ParseKey reads the private key of a chain's first certificate from PEM text or a file.
func ParseKey(textOrPath string, chain []*x509.Certificate) (*tls.Certificate, error) {
	blocks, err := readPEM(textOrPath)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(blocks, func(block *pem.Block) bool { return strings.HasSuffix(block.Type, "PRIVATE KEY") })
	if at < 0 {
		return nil, errors.New("holds no private key, which starts with a line such as -----BEGIN PRIVATE KEY-----")
	}
	var chainPEM []byte
	for _, certificate := range chain {
		chainPEM = append(chainPEM, pem.EncodeToMemory(&pem.Block{Type: certificateBlock, Bytes: certificate.Raw})...)
	}
	pair, err := tls.X509KeyPair(chainPEM, pem.EncodeToMemory(blocks[at]))
	if err != nil {
		return nil, errors.New("is damaged, or does not belong to the first certificate in clientCert")
	}
	return &pair, nil
}
