package probe

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/duration"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lazy"
)

// Windows has its own numbers for socket errors, and package syscall does not map them.
const (
	windowsAborted = syscall.Errno(10053)
	windowsReset   = syscall.Errno(10054)
	windowsRefused = syscall.Errno(10061)
)

// RouteError is a route's own account of why it leads nowhere.
type RouteError struct{ Finding await.Finding }

func (e *RouteError) Error() string { return e.Finding.Summary }

// Failure says why the attempt ended with this error. It prefers what it saw of the connections,
// since clients reword that, or add a URL or a login to it.
func (a *Attempt) Failure(err error) await.Finding {
	connected, cause := a.connectionState()
	if cause != nil {
		err = cause
	}
	if route, ok := errors.AsType[*RouteError](err); ok {
		return route.Finding
	}
	if _, unresolved := errors.AsType[*net.DNSError](err); unresolved || !a.Expired() {
		return Describe(err)
	}
	if !connected {
		return await.Pending.Says("no connection within %s", duration.Format(a.limit))
	}
	return await.Pending.Says("connected, but no answer within %s", duration.Format(a.limit))
}

// Limit is the attempt's own time limit. The end of the wait may come sooner.
func (a *Attempt) Limit() time.Duration { return a.limit }

func (a *Attempt) connectionState() (connected bool, cause error) {
	// Some clients give up on a dial before it returns, and only it knows whether the server or the
	// cluster in between was silent.
	if a.Expired() {
		a.dialing.Lock()
		defer a.dialing.Unlock()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.dialErr != nil || len(a.conns) == 0 {
		return false, a.dialErr
	}
	if tunnel, ok := a.conns[len(a.conns)-1].(Tunnel); ok {
		return true, tunnel.Err()
	}
	return true, nil
}

// Refused reports whether a host answered that nothing listens on the port.
func Refused(err error) bool { return isAny(err, syscall.ECONNREFUSED, windowsRefused) }

// Closed reports whether the other side ended the connection.
func Closed(err error) bool {
	return isAny(err, io.EOF, io.ErrUnexpectedEOF, io.ErrClosedPipe,
		syscall.ECONNRESET, syscall.EPIPE, windowsAborted, windowsReset)
}

// Describe words an error without addresses, clock readings or anything that the server sent.
// The same trouble then reads the same on each attempt, and no reply is ever quoted.
func Describe(err error) await.Finding {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return describeLookup(lookup)
	}
	if invalid, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return describeCertificate(invalid.Err)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return await.Pending.Says("the server does not speak TLS")
	}
	switch {
	case Refused(err):
		return Absent("connection refused")
	case Closed(err):
		return await.Pending.Says("the connection was closed without an answer")
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return await.Pending.Says("%s", WithoutQuotes(err.Error()))
}

// Absent is a finding for a target of which there is no sign at all.
func Absent(format string, args ...any) await.Finding {
	found := await.Pending.Says(format, args...)
	found.Absent = true
	return found
}

func describeLookup(err *net.DNSError) await.Finding {
	switch {
	case err.IsNotFound:
		return Absent("the host name does not resolve")
	case err.IsTimeout:
		return await.Pending.Says("the resolver gave no answer for the host name")
	default:
		return await.Pending.Says("the resolver failed on the host name")
	}
}

func describeCertificate(err error) await.Finding {
	if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		return await.Pending.Says("the certificate is signed by an unknown authority")
	}
	if wrong, ok := errors.AsType[x509.HostnameError](err); ok {
		found := await.Pending.Says("the certificate is for another name")
		found.Details = []string{strings.TrimPrefix(wrong.Error(), "x509: ")}
		return found
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return await.Pending.Says("the certificate is valid only from %s to %s",
			invalid.Cert.NotBefore.UTC().Format(time.RFC3339), invalid.Cert.NotAfter.UTC().Format(time.RFC3339))
	}
	return await.Pending.Says("the certificate is not valid: %s", strings.TrimPrefix(err.Error(), "x509: "))
}

var quotation = lazy.Regexp(`(?s):?\s*".*`)

// WithoutQuotes cuts a client's message at its first quotation, which is how Go's clients show
// the bytes that they could not read.
func WithoutQuotes(message string) string { return quotation().ReplaceAllString(message, "") }

func isAny(err error, targets ...error) bool {
	for _, target := range targets {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}
