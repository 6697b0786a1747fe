name: helm-release
description: Waits for the Helm release of cert-manager, and then for its webhook.
runtime: nodejs
