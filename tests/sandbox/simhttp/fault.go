package simhttp

import (
	"fmt"
	"net"
	"net/http"
)

// Fault is a way in which a request can go wrong.
type Fault string

const (
	// None is a normal answer.
	None Fault = ""
	// Throttle is the API's own refusal: a 429 with Retry-After, or RequestLimitExceeded.
	Throttle Fault = "throttle"
	// BadGateway is a 502 with an HTML body, as from a proxy at the edge.
	BadGateway Fault = "bad gateway"
	// Hang never answers.
	Hang Fault = "hang"
	// Reset drops the connection in the middle of an answer. An earlier drop would not be seen,
	// since Go's client repeats such a GET by itself.
	Reset Fault = "reset"
	// Empty is a 200 with no body.
	Empty Fault = "empty"
	// Garbage is a 200 with a page that is not the API's.
	Garbage Fault = "garbage"
	// EmptyPage is a page of a list that holds nothing but the way to the next one.
	EmptyPage Fault = "empty page"
)

// Faults returns every fault but None.
func Faults() []Fault {
	return []Fault{Throttle, BadGateway, Hang, Reset, Empty, Garbage, EmptyPage}
}

// BodyMark is in every error text and junk body that a simulator sends, so that a test can tell
// when one is quoted.
const BodyMark = "text-from-the-server"

// Inject gives one fault to each of the next requests.
func (s *Server) Inject(faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queued = append(s.queued, faults...)
}

// SetOutage gives the fault to every request, until it is called with None.
func (s *Server) SetOutage(fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outage = fault
}

// actOut answers for the faults that look the same on every API, and reports whether it did.
func (f Fault) actOut(w http.ResponseWriter, r *http.Request) bool {
	switch f {
	case BadGateway:
		writePage(w, r, http.StatusBadGateway)
	case Garbage:
		writePage(w, r, http.StatusOK)
	case Empty:
		w.WriteHeader(http.StatusOK)
	case Hang:
		<-r.Context().Done()
	case Reset:
		reset(w)
	default:
		return false
	}
	return true
}

// writePage echoes the credentials, as a careless proxy's error page might.
func writePage(w http.ResponseWriter, r *http.Request, status int) {
	w.Header().Set("Content-Type", "text/html")
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, "<html><body><h1>%s</h1><p>%s</p></body></html>", BodyMark, r.Header.Get("Authorization"))
}

func reset(w http.ResponseWriter) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = conn.Write([]byte("HTTP/1.1 200 OK\r\nContent-Length: 4096\r\n\r\n"))
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0)
	}
	_ = conn.Close()
}
