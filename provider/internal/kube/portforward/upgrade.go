package portforward

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	protocols "k8s.io/apimachinery/pkg/util/portforward"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/websocket"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

const maxStatusBytes = 64 << 10

func (r *Route) open(ctx context.Context, pod podPort) (net.Conn, error) {
	server, _, err := rest.DefaultServerUrlFor(r.client.Config)
	if err != nil {
		return nil, stopped(r.client.Classify(err))
	}
	endpoint := server.JoinPath("/api/v1/namespaces", pod.namespace, "pods", pod.name, "portforward")

	// SPDY goes first because it needs only the "create" permission. An answer that is not the API
	// server's own comes from a gateway, and many of those pass nothing but WebSockets.
	raw, err := upgradeToSPDY(ctx, r.client.Config, endpoint)
	if apierrors.IsUnexpectedServerError(err) || apierrors.IsBadRequest(err) {
		if wrapped, second := upgradeToWebSocket(ctx, r.client.Config, endpoint); second == nil || apierrors.IsForbidden(second) {
			raw, err = wrapped, second
		}
	}
	if err != nil {
		return nil, stopped(r.refusal(err, pod))
	}
	return startTunnel(ctx, raw, pod)
}

func (r *Route) refusal(err error, pod podPort) await.Finding {
	found := r.client.Classify(err)
	switch {
	case apierrors.IsUnexpectedServerError(err):
	case apierrors.IsNotFound(err):
		return await.Pending.Says("pod %s has just gone", pod.name)
	case found.State == await.Denied:
		found.Details = []string{"viaService needs the permission to create pods/portforward in namespace " + pod.namespace}
	case found.State == await.Blocked && apierrors.IsBadRequest(err):
		// The API server says this of a pod that is not on a node, and another pod may be.
		found.State = await.Unreachable
	}
	return found
}

// upgradeToSPDY lets net/http make the request. client-go's own upgrader ignores the context once
// it has connected, so a silent server would hold it for ever.
func upgradeToSPDY(ctx context.Context, config *rest.Config, endpoint *url.URL) (net.Conn, error) {
	security, err := rest.TLSConfigFor(config)
	if err != nil {
		return nil, err
	}
	if security != nil {
		security.NextProtos = []string{"http/1.1"}
	}
	plain := &http.Transport{TLSClientConfig: security, Proxy: config.Proxy, DialContext: config.Dial}
	if plain.Proxy == nil {
		plain.Proxy = utilnet.NewProxierWithNoProxyCIDR(http.ProxyFromEnvironment)
	}
	defer plain.CloseIdleConnections()
	transport, err := rest.HTTPWrappersForConfig(config, plain)
	if err != nil {
		return nil, err
	}
	var socket net.Conn
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { socket = got.Conn }})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set(httpstream.HeaderConnection, httpstream.HeaderUpgrade)
	request.Header.Set(httpstream.HeaderUpgrade, spdy.HeaderSpdy31)
	request.Header.Set(httpstream.HeaderProtocolVersion, portforward.PortForwardProtocolV1Name)
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusSwitchingProtocols {
		return upgraded{socket, response.Body}, nil
	}
	defer response.Body.Close()
	return nil, statusOf(response)
}

// upgraded reads through the response's body, which may already hold the first bytes.
type upgraded struct {
	net.Conn
	body io.Reader
}

func (u upgraded) Read(buffer []byte) (int, error) { return u.body.Read(buffer) }

// Close hides errors, since on one the SPDY library keeps a goroutine waiting to report it.
func (u upgraded) Close() error {
	_ = u.Conn.Close()
	return nil
}

func statusOf(response *http.Response) error {
	var status metav1.Status
	if json.NewDecoder(io.LimitReader(response.Body, maxStatusBytes)).Decode(&status) == nil && status.Kind == "Status" {
		return &apierrors.StatusError{ErrStatus: status}
	}
	return apierrors.NewGenericServerResponse(response.StatusCode, http.MethodPost, schema.GroupResource{}, "", "", 0, true)
}

func upgradeToWebSocket(ctx context.Context, config *rest.Config, endpoint *url.URL) (net.Conn, error) {
	transport, holder, err := websocket.RoundTripperFor(config)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint.String(), nil)
	if err != nil {
		return nil, err
	}
	socket, err := websocket.Negotiate(transport, holder, request, protocols.WebsocketsSPDYTunnelingPortForwardV1)
	if failure, ok := errors.AsType[*httpstream.UpgradeFailureError](err); ok {
		return nil, failure.Cause
	} else if err != nil {
		return nil, err
	}
	return portforward.NewTunnelingConnection("client", socket), nil
}
