// Command ingress-dns waits for an ingress controller's IP, for a DNS record.
package main

import (
	"cmp"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"

	"github.com/pulumi-wait/pulumi-wait/sdk/go/wait"
)

func main() { pulumi.Run(program) }

func program(ctx *pulumi.Context) error {
	service := cmp.Or(config.Get(ctx, "service"), "ingress-nginx/ingress-nginx-controller")

	// The Service need not exist yet. If its status hides the IP, the wait asks DigitalOcean.
	lb, err := wait.NewWaitForLoadBalancerIP(ctx, "ingress", &wait.WaitForLoadBalancerIPArgs{
		Service: pulumi.String(service),
		Timeout: pulumi.String("10m"),
	})
	if err != nil {
		return err
	}

	ctx.Export("record", record(lb.Ip))
	return nil
}

// record stands for your DNS provider's record. The ip resolves only when the address is real.
func record(ip pulumi.StringOutput) pulumi.StringMap {
	return pulumi.StringMap{"name": pulumi.String("app"), "type": pulumi.String("A"), "value": ip}
}
