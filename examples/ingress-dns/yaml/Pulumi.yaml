name: ingress-dns
description: Waits for an ingress controller's IP, for a DNS record.
runtime: yaml

config:
  service:
    type: string
    default: ingress-nginx/ingress-nginx-controller

resources:
  # The Service need not exist yet. If its status hides the IP, the wait asks DigitalOcean.
  ingress:
    type: wait:WaitForLoadBalancerIP
    properties:
      service: ${service}
      timeout: 10m

outputs:
  # Give the ip to your DNS provider's record. It resolves only when the address is real.
  record:
    name: app
    type: A
    value: ${ingress.ip}
