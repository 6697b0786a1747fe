name: ingress-dns
description: Waits for an ingress controller's IP, for a DNS record.
runtime: go
