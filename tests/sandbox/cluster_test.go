package sandbox_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func clientOf(t *testing.T, access sandbox.Access) kubernetes.Interface {
	config, err := clientcmd.RESTConfigFromKubeConfig([]byte(access.Kubeconfig()))
	require.NoError(t, err)
	return kubernetes.NewForConfigOrDie(config)
}

func TestControllersAndKubeletRollOutADeployment(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	ns.AddNode(sandbox.Node{Name: ns.Name})
	ns.Cluster.Kubelet.AutoRun(t.Context(), ns.Name, sandbox.PodReady, nil)
	ns.Apply(`
		apiVersion: apps/v1
		kind: Deployment
		metadata: {name: web}
		spec:
		  replicas: 2
		  selector: {matchLabels: {app: web}}
		  template:
		    metadata: {labels: {app: web}}
		    spec: {containers: [{name: main, image: none}]}`)
	require.Eventually(t, func() bool {
		web, err := ns.Cluster.Client.AppsV1().Deployments(ns.Name).Get(t.Context(), "web", metav1.GetOptions{})
		return err == nil && web.Status.AvailableReplicas == 2
	}, 2*time.Minute, 50*time.Millisecond)
}

func TestKubeletReportsEveryPodState(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	for name, want := range map[string]struct {
		state       sandbox.PodState
		phase       corev1.PodPhase
		readyReason string
	}{
		"gated":     {sandbox.PodReady, corev1.PodRunning, "ReadinessGatesNotReady"},
		"unready":   {sandbox.PodNotReady, corev1.PodRunning, "ContainersNotReady"},
		"succeeded": {sandbox.PodSucceeded, corev1.PodSucceeded, "PodCompleted"},
		"failed":    {sandbox.PodFailed, corev1.PodFailed, "PodFailed"},
		"pulling":   {sandbox.PodWaiting("ImagePullBackOff", ""), corev1.PodPending, "ContainersNotReady"},
		"crashing":  {sandbox.PodWaiting("CrashLoopBackOff", ""), corev1.PodRunning, "ContainersNotReady"},
	} {
		ns.Apply(`{apiVersion: v1, kind: Pod, metadata: {name: ` + name + `},
			spec: {schedulerName: none, readinessGates: [{conditionType: example.com/gate}], containers: [{name: main, image: none}]}}`)
		ns.SetPod(name, want.state)
		pod, err := ns.Cluster.Client.CoreV1().Pods(ns.Name).Get(t.Context(), name, metav1.GetOptions{})
		require.NoError(t, err)
		assert.Equal(t, want.phase, pod.Status.Phase, name)
		assert.Equal(t, want.readyReason, pod.Status.Conditions[len(pod.Status.Conditions)-1].Reason, name)
	}
}

func TestApplyAndPatchWriteStatus(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	address := func() string {
		service, err := ns.Cluster.Client.CoreV1().Services(ns.Name).Get(t.Context(), "web", metav1.GetOptions{})
		require.NoError(t, err)
		return service.Status.LoadBalancer.Ingress[0].IP
	}
	const web = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n"
	ns.Apply(web + "spec: {type: LoadBalancer, ports: [{port: 80}]}\nstatus: {loadBalancer: {ingress: [{ip: 203.0.113.7}]}}")
	assert.Equal(t, "203.0.113.7", address())
	ns.Patch(web + "status: {loadBalancer: {ingress: [{ip: 203.0.113.8}]}}")
	assert.Equal(t, "203.0.113.8", address())
}

func TestUserHoldsOnlyItsRules(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	user := ns.User(rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"list"}})
	second, err := user.NewToken(t.Context())
	require.NoError(t, err)
	require.NotEqual(t, user.Token, second.Token)

	for _, access := range []sandbox.Access{user.Access, second} {
		_, err := clientOf(t, access).CoreV1().Pods(ns.Name).List(t.Context(), metav1.ListOptions{})
		require.NoError(t, err)
		_, err = clientOf(t, access).CoreV1().Pods("default").List(t.Context(), metav1.ListOptions{})
		require.True(t, apierrors.IsForbidden(err), "got %v", err)
	}
}

func TestProxyRecordsStreamsAndBreaks(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	proxy := ns.Proxy()
	maps := clientOf(t, proxy.Access).CoreV1().ConfigMaps(ns.Name)
	list, err := maps.List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	stream, err := maps.Watch(t.Context(), metav1.ListOptions{FieldSelector: "metadata.name=late", ResourceVersion: list.ResourceVersion})
	require.NoError(t, err)

	proxy.Hang()
	ns.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: late}}")
	select {
	case event := <-stream.ResultChan():
		t.Fatalf("a hung proxy delivered %v", event)
	case <-time.After(200 * time.Millisecond):
	}
	proxy.Resume()
	assert.Equal(t, watch.Added, (<-stream.ResultChan()).Type)
	require.Len(t, proxy.Requests(), 2)
	assert.True(t, proxy.Requests()[1].IsWatch())

	proxy.Refuse()
	for event := range stream.ResultChan() {
		assert.Equal(t, watch.Error, event.Type)
	}
	assert.Len(t, proxy.Requests(), 2)
}

func TestPortForwardReachesLoopback(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "hello") }))
	defer backend.Close()
	require.NoError(t, ns.Cluster.Expose(t.Context(), ns.Name, "web", 80, backend.Listener.Addr().String()))

	proxy := ns.Proxy()
	transport, upgrader, err := spdy.RoundTripperFor(proxy.Config())
	require.NoError(t, err)
	url := clientOf(t, proxy.Access).CoreV1().RESTClient().Post().Namespace(ns.Name).Resource("pods").Name("web").SubResource("portforward").URL()
	port, ready, ended := testenv.Port(t), make(chan struct{}), make(chan error, 1)
	tunnel, err := portforward.NewOnAddresses(spdy.NewDialer(upgrader, &http.Client{Transport: transport}, http.MethodPost, url),
		[]string{"127.0.0.1"}, []string{strconv.Itoa(port) + ":80"}, t.Context().Done(), ready, io.Discard, io.Discard)
	require.NoError(t, err)
	go func() { ended <- tunnel.ForwardPorts() }()
	select {
	case <-ready:
	case err := <-ended:
		t.Fatal(err)
	}

	response, err := http.Get("http://" + sandbox.Loopback(port))
	require.NoError(t, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, "hello", string(body))
}
