package sandbox

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// startLimit is generous because a loaded machine is many times slower than the usual few seconds.
const startLimit = 3 * time.Minute

// ClusterOptions chooses what runs beside etcd and the API server.
type ClusterOptions struct {
	// Controllers adds the controller manager and the scheduler.
	Controllers bool
	// APIServerFlags come after the defaults, and so override them.
	APIServerFlags []string
}

// Cluster is a real Kubernetes control plane with RBAC on. It has no nodes until Kubelet adds some.
type Cluster struct {
	// Admin may do anything. Config, Client and Dynamic act as Admin, with no rate limit.
	Admin   Access
	Config  *rest.Config
	Client  kubernetes.Interface
	Dynamic dynamic.Interface
	Kubelet *Kubelet

	dir            string
	cert, key      []byte
	apiServerFlags []string
	apiServer      *Process
	others         []*Process
}

// StartCluster returns once the API server is ready. The cluster runs until Stop, whatever becomes of ctx.
func StartCluster(ctx context.Context, options ClusterOptions) (*Cluster, error) {
	dir, err := os.MkdirTemp("", "pulumi-wait-cluster-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{dir: dir}
	if err := c.start(ctx, options); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

// KubeconfigPath is a file that holds Admin's kubeconfig.
func (c *Cluster) KubeconfigPath() string { return c.path("kubeconfig") }

// Kill ends the API server with SIGKILL. etcd keeps the data.
func (c *Cluster) Kill() {
	if c.apiServer != nil {
		c.apiServer.Kill()
	}
}

// Restart starts the API server on the same port, killing it first if need be, and waits until it is ready.
func (c *Cluster) Restart(ctx context.Context) error {
	c.Kill()
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	var err error
	if c.apiServer, err = Start("kube-apiserver", c.apiServerFlags...); err != nil {
		return err
	}
	return c.apiServer.Await(ctx, func() error {
		if err := c.Client.Discovery().RESTClient().Get().AbsPath("/readyz").Do(ctx).Error(); err != nil {
			return err
		}
		_, err := c.Client.CoreV1().Namespaces().Get(ctx, "default", metav1.GetOptions{})
		return err
	})
}

// Stop ends every process and removes the data.
func (c *Cluster) Stop() {
	if c.Kubelet != nil {
		c.Kubelet.stop()
	}
	c.Kill()
	for _, p := range c.others {
		p.Kill()
	}
	_ = os.RemoveAll(c.dir) // At worst a temporary folder stays behind.
}

func (c *Cluster) start(ctx context.Context, options ClusterOptions) error {
	port, err := FreePort()
	if err != nil {
		return err
	}
	if err := c.writeCredentials("https://" + Loopback(port)); err != nil {
		return err
	}
	c.Config = c.Admin.Config()
	if c.Client, err = kubernetes.NewForConfig(c.Config); err != nil {
		return err
	}
	if c.Dynamic, err = dynamic.NewForConfig(c.Config); err != nil {
		return err
	}
	if c.Kubelet, err = startKubelet(c); err != nil {
		return err
	}
	etcd, err := c.startEtcd(ctx)
	if err != nil {
		return err
	}
	c.apiServerFlags = slices.Concat([]string{
		"--etcd-servers=" + etcd,
		"--bind-address=127.0.0.1",
		"--advertise-address=127.0.0.1",
		"--endpoint-reconciler-type=none", // The reconciler refuses a loopback address.
		"--secure-port=" + strconv.Itoa(port),
		"--tls-cert-file=" + c.path("tls.crt"),
		"--tls-private-key-file=" + c.path("tls.key"),
		"--token-auth-file=" + c.path("tokens.csv"),
		"--authorization-mode=RBAC",
		"--service-account-issuer=https://sandbox.invalid",
		"--service-account-key-file=" + c.path("accounts.key"),
		"--service-account-signing-key-file=" + c.path("accounts.key"),
		"--service-cluster-ip-range=198.18.0.0/16",
		"--kubelet-preferred-address-types=InternalIP",
		// Pods need no service account, and nodes carry only the taints that they were given.
		"--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
	}, options.APIServerFlags)
	if err := c.Restart(ctx); err != nil || !options.Controllers {
		return err
	}
	return c.startControllers()
}

func (c *Cluster) writeCredentials(server string) error {
	var err error
	if c.cert, c.key, err = cert.GenerateSelfSignedCertKey("127.0.0.1", nil, []string{"localhost"}); err != nil {
		return err
	}
	accountsKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	c.Admin = Access{Server: server, CA: c.cert, Token: rand.Text()}
	for name, content := range map[string][]byte{
		"tls.crt":      c.cert,
		"tls.key":      c.key,
		"accounts.key": accountsKey,
		"tokens.csv":   fmt.Appendf(nil, "%s,admin,admin,system:masters\n", c.Admin.Token),
		"kubeconfig":   []byte(c.Admin.Kubeconfig()),
	} {
		if err := os.WriteFile(c.path(name), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) startEtcd(ctx context.Context) (url string, err error) {
	clientPort, err := FreePort()
	if err != nil {
		return "", err
	}
	peerPort, err := FreePort()
	if err != nil {
		return "", err
	}
	url, peer := "http://"+Loopback(clientPort), "http://"+Loopback(peerPort)
	etcd, err := Start("etcd", "--data-dir="+c.path("etcd"), "--unsafe-no-fsync",
		"--listen-client-urls="+url, "--advertise-client-urls="+url,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	if err != nil {
		return "", err
	}
	c.others = append(c.others, etcd)
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	return url, etcd.Await(ctx, func() error {
		conn, err := net.Dial("tcp", Loopback(clientPort))
		if err != nil {
			return err
		}
		return conn.Close()
	})
}

func (c *Cluster) startControllers() error {
	common := []string{
		"--kubeconfig=" + c.KubeconfigPath(), "--secure-port=0", "--leader-elect=false",
		"--kube-api-qps=500", "--kube-api-burst=1000",
	}
	for name, flags := range map[string][]string{
		// The simulated kubelet sends no heartbeats, so the lifecycle controller would mark its nodes as lost.
		"kube-controller-manager": {"--controllers=*,-node-lifecycle-controller", "--flex-volume-plugin-dir=" + c.path("volumes")},
		"kube-scheduler":          nil,
	} {
		p, err := Start(name, slices.Concat(common, flags)...)
		if err != nil {
			return err
		}
		c.others = append(c.others, p)
	}
	return nil
}

func (c *Cluster) path(name string) string { return filepath.Join(c.dir, name) }
