package soak

import (
	"bufio"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/miekg/dns"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

const headerSecret = "header-secret-0123456789"

// service is a server behind a gate, with the scenario that probes it directly.
type service struct {
	scenario
	address string
}

func (w *world) addService(t *testing.T, name, backend string, probe func(address string, id int) target) service {
	address := w.addGate(t, name, backend, 0)
	w.add(name, func(id int) target { return probe(address, id) })
	return service{w.scenarios[len(w.scenarios)-1], address}
}

// addTunnel probes a service again, through a port-forward.
func (w *world) addTunnel(t *testing.T, c *cluster, s service) {
	name := strings.ToLower(s.name)
	testenv.Check(t, c.Cluster.Expose(t.Context(), c.Name, name, 80, s.address))
	w.add(s.name+" viaService", func(id int) target {
		tunnelled := s.target(id)
		tunnelled.inputs["viaService"] = name + ":80"
		return tunnelled
	})
}

// states holds the state of each target of one server, by name.
type states struct{ sync.Map }

func (all *states) of(name string) state {
	stored, _ := all.Load(name)
	s, _ := stored.(state)
	return s
}

func (all *states) setter(id int) func(state) error {
	return func(s state) error {
		all.Store(nameOf(id), s)
		return nil
	}
}

func (w *world) addHTTP(t *testing.T) service {
	var pages states
	server := servers.HTTP(t, "127.0.0.1:0", nil, func(w http.ResponseWriter, r *http.Request) {
		s := pages.of(strings.TrimPrefix(r.URL.Path, "/"))
		w.WriteHeader(pick(s, http.StatusOK, http.StatusServiceUnavailable, http.StatusNotFound, http.StatusTooManyRequests))
		_, _ = fmt.Fprintf(w, `{"stamp": %q, "echo": %q}`, s.stamp(), r.Header.Get("Authorization"))
	})
	w.secrets = append(w.secrets, headerSecret)
	return w.addService(t, "HTTP", server.Address(), func(address string, id int) target {
		return target{resource: "WaitForHttp", set: pages.setter(id), results: selectedStamp, inputs: object{
			"url":     "http://" + address + "/" + nameOf(id),
			"headers": object{"Authorization": headerSecret},
			"select":  object{"stamp": "{.stamp}"},
		}}
	})
}

// addGreeter starts a TCP server that is sent a name, and says how that target is.
func (w *world) addGreeter(t *testing.T) service {
	var greetings states
	server := servers.TCP(t, "127.0.0.1:0", func(conn net.Conn) {
		name, _ := bufio.NewReader(conn).ReadString('\n')
		_, _ = fmt.Fprint(conn, pick(greetings.of(strings.TrimSpace(name)), "ready\n", "not ready\n", ""))
	})
	return w.addService(t, "TCP", server.Address(), func(address string, id int) target {
		return target{resource: "WaitForTcp", set: greetings.setter(id), inputs: object{"address": address, "send": nameOf(id) + "\n", "expect": "^ready"}}
	})
}

func (w *world) addGRPC(t *testing.T) service {
	checks := health.NewServer()
	server := servers.GRPC(t, "127.0.0.1:0", nil, checks)
	return w.addService(t, "gRPC", server.Address(), func(address string, id int) target {
		return target{resource: "WaitForGrpc", inputs: object{"address": address, "service": nameOf(id)}, set: func(s state) error {
			checks.SetServingStatus(nameOf(id), pick(s, grpc_health_v1.HealthCheckResponse_SERVING,
				grpc_health_v1.HealthCheckResponse_NOT_SERVING, grpc_health_v1.HealthCheckResponse_UNKNOWN))
			return nil
		}}
	})
}

// addPorts gives each wait a port of its own, which opens and closes.
func (w *world) addPorts(t *testing.T) {
	port := func(closed bool) func(int) target {
		return func(int) target {
			address := servers.Address(t)
			var listener net.Listener
			listen := func(wanted bool) (err error) {
				switch {
				case wanted && listener == nil:
					if listener, err = net.Listen("tcp", address); err == nil {
						go hangUpOnAll(listener)
					}
				case !wanted && listener != nil:
					err, listener = listener.Close(), nil
				}
				return err
			}
			t.Cleanup(func() { _ = listen(false) })
			return target{
				resource: "WaitForTcp",
				inputs:   object{"address": address, "closed": closed},
				set:      func(s state) error { return listen(s.ready != closed) },
			}
		}
	}
	w.add("open port", port(false))
	w.add("closed port", port(true))
}

func hangUpOnAll(listener net.Listener) {
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		_ = conn.Close()
	}
}

func (w *world) addDNS(t *testing.T) {
	server := servers.NewDNS(t, servers.Address(t))
	w.hazards = append(w.hazards, hazard{"the nameserver", []fault{
		{"failing", func() { server.FailWith(dns.RcodeServerFailure) }},
		{"refusing", func() { server.FailWith(dns.RcodeRefused) }},
	}, always(func() { server.FailWith(dns.RcodeSuccess) })})

	var mu sync.Mutex
	zone := map[string]string{}
	w.add("DNS", func(id int) target {
		name := nameOf(id) + ".example.test."
		return target{
			resource: "WaitForDns",
			inputs:   object{"name": name, "nameservers": []any{server.Address}},
			results:  func(s state) object { return object{"records": []any{s.ip()}} },
			set: func(s state) error {
				mu.Lock()
				defer mu.Unlock()
				zone[name] = pick(s, name+" A "+s.ip(), name+" TXT other", "not-"+name+" A "+s.ip())
				server.Set(t, slices.Collect(maps.Values(zone))...)
				return nil
			},
		}
	})
}
