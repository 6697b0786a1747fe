name: real-world
description: A DigitalOcean cluster with ingress-nginx, and a Route 53 record for its real IP.
runtime: nodejs
