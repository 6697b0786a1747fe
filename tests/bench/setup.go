package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
)

// resource is a line of a YAML program.
func resource(name, kind, properties string) string {
	return fmt.Sprintf("  %s: {type: wait:%s, properties: {%s}}\n", name, kind, properties)
}

// installed copies a binary, as Pulumi does to install one. Linux can map far more of a file that
// the linker has just written than of its copy, which would count as the plugin's memory.
func (b *bench) installed(binary string) string {
	path := filepath.Join(must(os.MkdirTemp(b.scratch, "")), filepath.Base(binary))
	from, to := must(os.Open(binary)), must(os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o755))
	must(io.Copy(to, from))
	check(errors.Join(from.Close(), to.Close()))
	return path
}

// up starts `pulumi up` on a new stack. Each entry of env is NAME=value.
func (b *bench) up(resources string, env ...string) *process {
	project := must(cli.NewBare(must(os.MkdirTemp(b.scratch, "")), ""))
	check(project.InstallPlugin(b.plugin, cli.Version))
	check(project.SetProgram("resources:\n" + resources))
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		project.Setenv(name, value)
	}
	return b.start(project.Command("pulumi", "up", "--skip-preview", "--yes", "--color=never", "--parallel=1000"))
}

// kubeconfig writes a file and returns the variable that names it.
func (b *bench) kubeconfig(access sandbox.Access, namespace string) string {
	access.Namespace = namespace
	path := filepath.Join(must(os.MkdirTemp(b.scratch, "")), "kubeconfig")
	check(os.WriteFile(path, []byte(access.Kubeconfig()), 0o600))
	return "KUBECONFIG=" + path
}

// peer starts one of the other tools. They share a home, so kubectl has its discovery cache.
func (b *bench) peer(env, name string, args ...string) *process {
	cmd := exec.Command(must(sandbox.Find(name)), args...)
	cmd.Env = []string{"HOME=" + b.scratch, env}
	return b.start(cmd)
}

func (b *bench) newNamespace() string {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "bench-"}}
	return must(b.cluster.Client.CoreV1().Namespaces().Create(b.ctx, namespace, metav1.CreateOptions{})).Name
}

func podName(i int) string { return fmt.Sprint("pod-", i) }

func (b *bench) createPod(namespace string, i int) error {
	_, err := b.cluster.Client.CoreV1().Pods(namespace).Create(b.ctx, &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: podName(i), Labels: map[string]string{"app": "bench"}},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "none"}}},
	}, metav1.CreateOptions{})
	return err
}

// makeReady is a single request, so that a lag can be counted from just before it.
func (b *bench) makeReady(namespace string, i int) error {
	const ready = `{"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}`
	_, err := b.cluster.Client.CoreV1().Pods(namespace).Patch(b.ctx, podName(i), types.MergePatchType, []byte(ready), metav1.PatchOptions{}, "status")
	return err
}

// forPods does something to the first count pods of a namespace, a few at a time.
func forPods(namespace string, count int, do func(namespace string, i int) error) {
	var group errgroup.Group
	group.SetLimit(8)
	for i := range count {
		group.Go(func() error { return do(namespace, i) })
	}
	check(group.Wait())
}

func watches(proxy *sandbox.Proxy) int {
	count := 0
	for _, request := range proxy.Requests() {
		if request.IsWatch() {
			count++
		}
	}
	return count
}
