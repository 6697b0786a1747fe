package dbprobe

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

var errOneHost = errors.New("must have a single host, " + exampleURL)

// tlsMode is how much a MySQL or Redis URL asks of TLS, from least to most.
type tlsMode int

const (
	disabled tlsMode = iota
	preferred
	required // encrypted, with any certificate
	verifyAuthority
	verifyIdentity
)

// security is the TLS options of a MySQL or Redis URL. Neither has a standard for them, so the
// spellings of the common clients are all read. PostgreSQL's driver reads libpq's by itself.
type security struct {
	mode  tlsMode
	roots *x509.CertPool
}

func parseSecurity(options url.Values, fallback tlsMode) (security, error) {
	const example = `write options such as "?ssl-mode=VERIFY_IDENTITY&ssl-ca=ca.pem"`
	result, chosen := security{mode: fallback}, false
	for _, name := range slices.Sorted(maps.Keys(options)) {
		option, value := squeezed(name), options.Get(name)
		if mode, ok := modeOf(option, squeezed(value)); ok {
			result.mode, chosen = mode, true
			continue
		}
		switch {
		case option == "sslca", option == "sslcacerts", option == "sslrootcert":
			var err error
			if result.roots, err = probe.ParseRoots(value); err != nil {
				return result, fmt.Errorf("has a CA option that %w", err)
			}
		case strings.Contains(option, "ssl"), strings.Contains(option, "tls"):
			// Ignoring it could send the password with less protection than was asked for.
			return result, errors.New("has a TLS option that is not understood; " + example)
		}
	}
	// As in MySQL's own client, naming an authority means that it is checked.
	if result.roots != nil && (result.mode == required || !chosen && result.mode == preferred) {
		result.mode = verifyAuthority
	}
	return result, nil
}

func squeezed(text string) string {
	return strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(text))
}

func modeOf(option, value string) (tlsMode, bool) {
	switch option + "=" + value {
	case "sslmode=disabled", "sslmode=disable", "tls=false", "ssl=false":
		return disabled, true
	case "sslmode=preferred", "sslmode=prefer", "tls=preferred":
		return preferred, true
	case "sslmode=required", "sslmode=require", "tls=skipverify", "skipverify=true", "sslcertreqs=none":
		return required, true
	case "sslmode=verifyca":
		return verifyAuthority, true
	case "sslmode=verifyidentity", "sslmode=verifyfull", "tls=true", "ssl=true", "sslcertreqs=required":
		return verifyIdentity, true
	default:
		return disabled, false
	}
}

func (s security) config(host string) *tls.Config {
	if s.mode == disabled {
		return nil
	}
	config := (&probe.TLS{Roots: s.roots, Insecure: s.mode != verifyIdentity}).Config(host)
	if s.mode == verifyAuthority {
		config.VerifyConnection = s.verifyChain
	}
	return config
}

// verifyChain checks who signed the certificate, but not whom it is for.
func (s security) verifyChain(state tls.ConnectionState) error {
	options := x509.VerifyOptions{Roots: s.roots, Intermediates: x509.NewCertPool()}
	for _, certificate := range state.PeerCertificates[1:] {
		options.Intermediates.AddCert(certificate)
	}
	if _, err := state.PeerCertificates[0].Verify(options); err != nil {
		return &tls.CertificateVerificationError{Err: err}
	}
	return nil
}
