package sandbox

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cri-streaming/pkg/streaming/portforward"
)

type podPort struct {
	namespace, pod string
	port           int32
}

// Forward makes a port-forward to a pod's port reach a loopback address. Other ports refuse connections.
// The pod must be bound to a node from AddNode.
func (k *Kubelet) Forward(namespace, pod string, port int32, address string) {
	k.forwards.Store(podPort{namespace, pod, port}, address)
}

// Expose makes a server on loopback look like a workload: a Service, and behind it a ready pod of the same
// name whose port leads to address. The Service gets its endpoints only in a cluster with controllers.
func (c *Cluster) Expose(ctx context.Context, namespace, name string, port int32, address string) error {
	// The taint keeps other tests' pods from being scheduled here.
	node := Node{Name: "exposed", Taints: []corev1.Taint{{Key: "exposed", Effect: corev1.TaintEffectNoSchedule}}}
	if err := c.Kubelet.AddNode(ctx, node); err != nil && !apierrors.IsAlreadyExists(err) {
		return err
	}
	c.Kubelet.Forward(namespace, name, port, address)
	err := c.Apply(ctx, namespace, fmt.Sprintf(`
		apiVersion: v1
		kind: Pod
		metadata: {name: %[1]s, labels: {app: %[1]s}}
		spec:
		  nodeName: exposed
		  containers: [{name: main, image: none, ports: [{name: main, containerPort: %[2]d}]}]
		---
		apiVersion: v1
		kind: Service
		metadata: {name: %[1]s}
		spec:
		  selector: {app: %[1]s}
		  ports: [{name: main, port: %[2]d, targetPort: main}]`, name, port))
	if err != nil {
		return err
	}
	return c.Kubelet.SetPod(ctx, namespace, name, PodReady)
}

func (k *Kubelet) servePortForward(w http.ResponseWriter, r *http.Request) {
	options, err := portforward.NewV4Options(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	portforward.ServePortForward(w, r, forwarder{k, r.PathValue("namespace")}, r.PathValue("pod"), "",
		options, time.Hour, 30*time.Second, portforward.SupportedProtocols)
}

// forwarder does the container runtime's part: it connects inside the pod and copies both ways.
type forwarder struct {
	kubelet   *Kubelet
	namespace string
}

func (f forwarder) PortForward(ctx context.Context, pod, _ string, port int32, stream io.ReadWriteCloser) error {
	address, ok := f.kubelet.forwards.Load(podPort{f.namespace, pod, port})
	if !ok {
		return fmt.Errorf("dial tcp4 127.0.0.1:%d: connect: connection refused", port)
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address.(string))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()

	finished := make(chan error, 2)
	go func() { _, err := io.Copy(conn, stream); finished <- err }()
	go func() { _, err := io.Copy(stream, conn); finished <- err }()
	if err := <-finished; err != nil {
		return err
	}
	// Like containerd, give the other direction a second to finish.
	select {
	case err := <-finished:
		return err
	case <-time.After(time.Second):
		return nil
	}
}
