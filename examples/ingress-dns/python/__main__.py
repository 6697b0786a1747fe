"""Waits for an ingress controller's IP, for a DNS record."""

import pulumi
import pulumi_wait as wait

service: str = pulumi.Config().get("service") or "ingress-nginx/ingress-nginx-controller"

# The Service need not exist yet. If its status hides the IP, the wait asks DigitalOcean.
lb = wait.WaitForLoadBalancerIP("ingress", service=service, timeout="10m")

# Give lb.ip to your DNS provider's record. It resolves only when the address is real.
pulumi.export("record", {"name": "app", "type": "A", "value": lb.ip})
