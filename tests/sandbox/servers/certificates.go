package servers

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Identity is a certificate and its key.
type Identity struct {
	CertPEM, KeyPEM string
	Pair            tls.Certificate
}

// CA is a private certificate authority.
type CA struct {
	Identity
	Pool *x509.CertPool
	t    testing.TB
}

// NewCA creates an authority that nobody trusts yet.
func NewCA(t testing.TB) *CA {
	t.Helper()
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "sandbox CA"},
		NotAfter:              time.Now().Add(time.Hour),
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign,
	}
	ca := &CA{Identity: sign(t, template, nil), Pool: x509.NewCertPool(), t: t}
	ca.Pool.AddCert(ca.Pair.Leaf)
	return ca
}

// Issue returns a certificate for a server or client with these names or IP addresses.
func (ca *CA) Issue(names ...string) Identity {
	return ca.IssueUntil(time.Now().Add(time.Hour), names...)
}

// IssueUntil is Issue with a chosen expiry.
func (ca *CA) IssueUntil(expiry time.Time, names ...string) Identity {
	template := &x509.Certificate{Subject: pkix.Name{CommonName: names[0]}, NotAfter: expiry}
	for _, name := range names {
		if ip := net.ParseIP(name); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, name)
		}
	}
	return sign(ca.t, template, &ca.Pair)
}

// Server returns the TLS settings of a server with these names.
func (ca *CA) Server(names ...string) *tls.Config {
	return &tls.Config{Certificates: []tls.Certificate{ca.Issue(names...).Pair}}
}

// MutualServer is Server, and demands a client certificate from this authority.
func (ca *CA) MutualServer(names ...string) *tls.Config {
	config := ca.Server(names...)
	config.ClientAuth, config.ClientCAs = tls.RequireAndVerifyClientCert, ca.Pool
	return config
}

func sign(t testing.TB, template *x509.Certificate, issuer *tls.Certificate) Identity {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	template.NotBefore = template.NotAfter.Add(-24 * time.Hour)
	certificate, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	require.NoError(t, err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)

	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes})
	pair, err := tls.X509KeyPair(certPEM, keyPEM)
	require.NoError(t, err)
	return Identity{CertPEM: string(certPEM), KeyPEM: string(keyPEM), Pair: pair}
}

// File writes a temporary file and returns its path.
func File(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.pem")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
