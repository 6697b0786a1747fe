// Waits for an ingress controller's IP, for a DNS record.

import * as pulumi from "@pulumi/pulumi";
import * as wait from "pulumi-wait";

const service: string = new pulumi.Config().get("service") ?? "ingress-nginx/ingress-nginx-controller";

// The Service need not exist yet. If its status hides the IP, the wait asks DigitalOcean.
const lb = new wait.WaitForLoadBalancerIP("ingress", { service, timeout: "10m" });

// Give this to your DNS provider's record. It resolves only when the address is real.
const ip: pulumi.Output<string> = lb.ip;

export const record = { name: "app", type: "A", value: ip };
