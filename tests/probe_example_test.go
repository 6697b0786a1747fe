package tests

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestProbeExampleChainsAnAddressASiteAndItsRecord(t *testing.T) {
	t.Parallel()
	s := testenv.StackFrom(t, "../examples/site-check/yaml")
	cloud, err := dosim.Start(dosim.Options{})
	testenv.Check(t, err)
	t.Cleanup(cloud.Close)
	for _, variable := range cloud.Env() {
		name, value, _ := strings.Cut(variable, "=")
		s.Setenv(name, value)
	}
	address := servers.Address(t)
	ip, port, _ := net.SplitHostPort(address)
	nameserver := servers.NewDNS(t, servers.Address(t), "shop.example.test. A 203.0.113.1")
	for key, value := range map[string]string{"domain": "shop.example.test", "port": port, "nameserver": nameserver.Address} {
		s.SetConfig(key, value)
	}

	run := s.StartUp()
	run.AwaitMessage("balancer", "")
	cloud.Put(dosim.LoadBalancer{ID: dosim.ID(1), Name: "shop", Status: dosim.Active, IP: ip})
	run.AwaitMessage("site", "connection refused")
	assert.Empty(t, nameserver.Questions(), "the DNS check comes after the site's")
	servers.HTTP(t, address, nil, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "shop.example.test:"+port, r.Host)
		_, _ = io.WriteString(w, `{"status": "ok", "version": "1.10"}`)
	})
	run.AwaitMessage("dns", "has 203.0.113.1")
	nameserver.Set(t, "shop.example.test. A "+ip)
	run.Succeed()
	assert.Equal(t, map[string]any{"url": "http://shop.example.test:" + port, "version": "1.10"}, s.State().Outputs)
}
