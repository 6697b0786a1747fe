package servers

import (
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/miekg/dns"
	"github.com/stretchr/testify/require"
)

// DNS is a nameserver, on UDP and TCP, that answers from a list of records and asks nobody else.
type DNS struct {
	Address string

	servers []*dns.Server

	mu        sync.Mutex
	records   []dns.RR
	questions []string
	rcode     int
	ednsRcode int
}

// NewDNS starts a nameserver that ends with the test. Records are lines of a zone file.
func NewDNS(t testing.TB, address string, records ...string) *DNS {
	t.Helper()
	server, err := StartDNS(address)
	require.NoError(t, err)
	t.Cleanup(server.Stop)
	server.Set(t, records...)
	return server
}

// StartDNS starts an empty nameserver, which runs until Stop.
func StartDNS(address string) (*DNS, error) {
	stream, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	packets, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, errors.Join(err, stream.Close())
	}
	d := &DNS{Address: address}
	d.servers = []*dns.Server{{Listener: stream, Handler: d}, {PacketConn: packets, Handler: d}}
	for _, server := range d.servers {
		started := make(chan struct{})
		server.NotifyStartedFunc = func() { close(started) }
		go func() { _ = server.ActivateAndServe() }()
		<-started
	}
	return d, nil
}

// Stop ends the server.
func (d *DNS) Stop() {
	for _, server := range d.servers {
		_ = server.Shutdown()
	}
}

// Set replaces all records. With an SOA among them the server is that zone's own: it answers with
// authority, and treats NS records below the apex as delegations. Without one it plays a resolver.
func (d *DNS) Set(t testing.TB, records ...string) {
	t.Helper()
	d.mu.Lock()
	d.records = nil
	d.mu.Unlock()
	d.Add(t, records...)
}

// Add adds records, all at the same instant.
func (d *DNS) Add(t testing.TB, records ...string) {
	t.Helper()
	var parsed []dns.RR
	for _, line := range records {
		record, err := dns.NewRR(line)
		require.NoError(t, err)
		parsed = append(parsed, record)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.records = append(d.records, parsed...)
}

// FailWith gives every later answer this response code. Zero undoes it.
func (d *DNS) FailWith(rcode int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rcode = rcode
}

// RejectEDNS answers every later question that uses EDNS with a bare header and this response code,
// as old servers do.
func (d *DNS) RejectEDNS(rcode int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ednsRcode = rcode
}

// Questions returns all that was asked so far, each as in "udp A app.example.test.".
func (d *DNS) Questions() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.questions)
}

// ServeDNS implements dns.Handler.
func (d *DNS) ServeDNS(w dns.ResponseWriter, request *dns.Msg) {
	d.mu.Lock()
	defer d.mu.Unlock()
	question, network := request.Question[0], w.LocalAddr().Network()
	d.questions = append(d.questions, strings.Join([]string{network, dns.TypeToString[question.Qtype], question.Name}, " "))

	reply := new(dns.Msg).SetRcode(request, d.rcode)
	if d.ednsRcode != dns.RcodeSuccess && request.IsEdns0() != nil {
		reply.Rcode, reply.Question = d.ednsRcode, nil
	} else if d.rcode == dns.RcodeSuccess {
		d.answer(reply, question)
	}
	if network == "udp" {
		size := dns.MinMsgSize
		if options := request.IsEdns0(); options != nil {
			size = int(options.UDPSize())
		}
		reply.Truncate(size)
	}
	_ = w.WriteMsg(reply)
}

func (d *DNS) answer(reply *dns.Msg, question dns.Question) {
	apex := d.matching(func(h *dns.RR_Header) bool { return h.Rrtype == dns.TypeSOA })
	reply.Authoritative, reply.RecursionAvailable = len(apex) > 0, len(apex) == 0
	if reply.Authoritative {
		reply.Ns = d.matching(func(h *dns.RR_Header) bool {
			return h.Rrtype == dns.TypeNS && h.Name != apex[0].Header().Name && dns.IsSubDomain(h.Name, question.Name)
		})
	}
	if len(reply.Ns) > 0 {
		reply.Authoritative = false
		for _, record := range reply.Ns {
			reply.Extra = append(reply.Extra, d.lookup(record.(*dns.NS).Ns, dns.TypeA)...)
		}
		return
	}
	name := question.Name
	for question.Qtype != dns.TypeCNAME && len(reply.Answer) < 20 {
		aliases := d.lookup(name, dns.TypeCNAME)
		if len(aliases) == 0 {
			break
		}
		reply.Answer, name = append(reply.Answer, aliases...), aliases[0].(*dns.CNAME).Target
	}
	reply.Answer = append(reply.Answer, d.lookup(name, question.Qtype)...)
	if len(reply.Answer) == 0 && len(d.matching(func(h *dns.RR_Header) bool { return dns.IsSubDomain(name, h.Name) })) == 0 {
		reply.Rcode = dns.RcodeNameError
	}
}

func (d *DNS) lookup(name string, recordType uint16) []dns.RR {
	_, parent, _ := strings.Cut(name, ".")
	found := d.matching(func(h *dns.RR_Header) bool {
		return h.Rrtype == recordType && (strings.EqualFold(h.Name, name) || h.Name == "*."+parent)
	})
	for _, record := range found {
		record.Header().Name = name
	}
	return found
}

func (d *DNS) matching(keep func(*dns.RR_Header) bool) []dns.RR {
	var found []dns.RR
	for _, record := range d.records {
		if keep(record.Header()) {
			found = append(found, dns.Copy(record))
		}
	}
	return found
}
