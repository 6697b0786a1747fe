package provider

import (
	"net"

	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// TLSArgs belong to every probe that can speak TLS.
type TLSArgs struct {
	CACert             string `pulumi:"caCert,optional"`
	ClientCert         string `pulumi:"clientCert,optional" wait:"tuning"`
	ClientKey          string `pulumi:"clientKey,optional" provider:"secret" wait:"tuning"`
	ServerName         string `pulumi:"serverName,optional"`
	InsecureSkipVerify bool   `pulumi:"insecureSkipVerify,optional"`
}

// Annotate describes the inputs.
func (t *TLSArgs) Annotate(a infer.Annotator) {
	a.Describe(&t.CACert, "The certificate authorities to trust in place of the system's, as PEM text or the path of a file.")
	a.Describe(&t.ClientCert, "The certificate to present, followed by any intermediates, as PEM text or the path of a file. "+
		"Changing it does not wait again.")
	a.Describe(&t.ClientKey, "The private key of `clientCert`, as PEM text or the path of a file. Changing it does not wait again.")
	a.Describe(&t.ServerName, "The name to ask the server for (SNI) and to check its certificate against. Defaults to the host.")
	a.Describe(&t.InsecureSkipVerify, "Accept any certificate. The wait can then pass on the wrong server.")
}

func (t TLSArgs) parse(check *checker) probe.TLS {
	settings := probe.TLS{Insecure: t.InsecureSkipVerify}
	var err error
	if t.CACert != "" {
		settings.Roots, err = probe.ParseRoots(t.CACert)
		check.accept("caCert", err)
	}
	if t.ServerName != "" {
		var valid bool
		if settings.ServerName, valid = probe.ASCIIName(t.ServerName); net.ParseIP(t.ServerName) != nil {
			settings.ServerName = t.ServerName
		} else if !valid {
			check.refuse("serverName", `must be a host name with no port, such as "app.example.com"`)
		}
	}
	switch pair := check.involving("clientCert", "clientKey"); {
	case t.ClientCert == "" && t.ClientKey != "":
		pair.refuse("clientKey", "needs clientCert")
	case t.ClientCert != "" && t.ClientKey == "":
		pair.refuse("clientCert", "needs clientKey")
	case t.ClientCert != "":
		if chain, err := probe.ParseCertificates(t.ClientCert); check.accept("clientCert", err) {
			settings.Client, err = probe.ParseKey(t.ClientKey, chain)
			pair.accept("clientKey", err)
		}
	}
	return settings
}

// parseIf is for probes with a `tls` switch, which any TLS input turns on. It gives nil for no TLS.
func (t TLSArgs) parseIf(enabled *bool, check *checker) *probe.TLS {
	implied := t != TLSArgs{}
	if valueOr(enabled, implied) {
		return new(t.parse(check))
	}
	if implied {
		names := check.given("caCert", "clientCert", "clientKey", "serverName", "insecureSkipVerify")
		check.involving(names...).refuse("tls", "is false, which leaves no use for %s; set tls to true", list(names, "and"))
	}
	return nil
}
