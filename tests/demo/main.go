// Command demo runs a real `pulumi up` of examples/demo while a cluster and two clouds slowly get ready,
// and then destroys the stack. Run it as `make demo`.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/offline"
)

// pace is the time between two events of the story: enough to read a status line.
const pace = 3 * time.Second

func main() {
	offline.Apply()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	scratch, err := os.MkdirTemp("", "pulumi-wait-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	fmt.Println("Building the plugin.")
	if _, err := cli.Plugin(); err != nil {
		return err
	}
	fmt.Println("Starting a real Kubernetes API server, and simulators of DigitalOcean and EC2, on loopback.")
	w := &world{}
	defer w.stop()
	if err := w.start(ctx, scratch); err != nil {
		return err
	}

	fmt.Print("\nThe program is examples/demo/Pulumi.yaml. While it runs:\n\n")
	for i, event := range story {
		fmt.Printf("  %3s  %s\n", time.Duration(i+1)*pace, event.description)
	}
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return w.play(running) })
	group.Go(func() error { return w.pulumi(running, "up", "--yes", "--skip-preview") })
	if err := group.Wait(); ctx.Err() != nil {
		return errors.New("interrupted")
	} else if err != nil {
		return err
	}

	state, err := w.project.State()
	if err != nil {
		return err
	}
	if err := w.pulumi(ctx, "destroy", "--yes", "--skip-preview", "--remove", "--suppress-outputs"); err != nil {
		return err
	}
	fmt.Printf("\nThe DNS record got %v, an address that the Service never showed.\n", state.Outputs["dnsRecord"])
	return nil
}

// play lets the story unfold, from the moment the first wait looks at a cloud.
func (w *world) play(ctx context.Context) error {
	if err := w.ec2.AwaitRequests(ctx, 1); err != nil {
		return err
	}
	for _, event := range story {
		select {
		case <-time.After(pace):
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := event.happen(w, ctx); err != nil {
			return err
		}
	}
	return nil
}

// pulumi runs the CLI on our own terminal, where it draws its live table.
func (w *world) pulumi(ctx context.Context, args ...string) error {
	fmt.Printf("\n$ pulumi %s\n", strings.Join(args, " "))
	w.project.Setenv("TERM", os.Getenv("TERM"))
	cmd := w.project.Command("pulumi", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	// Ctrl-C reaches the CLI by itself, and a second signal would make it skip its clean-up, so hold back.
	defer context.AfterFunc(ctx, func() {
		time.Sleep(3 * time.Second)
		_ = cmd.Process.Signal(os.Interrupt) // By now it has usually exited.
	})()
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("pulumi %s: %w", args[0], err)
	}
	return nil
}
