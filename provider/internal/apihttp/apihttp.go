// Package apihttp holds what the clients of several APIs need from HTTP: a time limit, a check
// of the API's address, Retry-After, and words for a failed request that quote nothing from it.
package apihttp

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// RequestTimeout is shorter than the limit on a look, so that a hung request is named as such.
const RequestTimeout = 8 * time.Second

// longestRest is the longest that any wait can last.
const longestRest = 24 * time.Hour

// ParseBaseURL reads the address of an API.
func ParseBaseURL(text string) (*url.URL, bool) {
	base, err := url.Parse(strings.TrimSpace(text))
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" {
		return nil, false
	}
	return base, true
}

// RetryAfter returns the pause that a response asks for, or zero.
func RetryAfter(header http.Header) time.Duration {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(min(seconds, uint64(longestRest/time.Second))) * time.Second
	}
	if at, err := http.ParseTime(text); err == nil {
		return Until(header, at)
	}
	return 0
}

// Until returns the time to a moment that a response names, by the server's clock if it is given.
func Until(header http.Header, at time.Time) time.Duration {
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(max(at.Sub(now), 0), longestRest)
}

// NetworkCause names the way in which a request failed on the network, if it did. The error's
// own text will not do: it can hold a URL with credentials, or bytes that the server sent.
func NetworkCause(err error) (cause string, ok bool) {
	var (
		dns         *net.DNSError
		certificate *tls.CertificateVerificationError
		timeout     interface{ Timeout() bool }
		operation   *net.OpError
	)
	switch {
	case errors.As(err, &dns):
		return "cannot resolve " + dns.Name, true
	case errors.As(err, &certificate):
		return certificate.Err.Error(), true
	case errors.Is(err, http.ErrSchemeMismatch):
		return "the server speaks HTTP, not HTTPS", true
	case errors.Is(err, context.DeadlineExceeded), errors.As(err, &timeout) && timeout.Timeout():
		return "no answer in time", true
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused", true
	case errors.Is(err, syscall.ECONNRESET), errors.Is(err, net.ErrClosed), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "connection lost", true
	case errors.As(err, &operation):
		return operation.Err.Error(), true
	default:
		return "", false
	}
}
