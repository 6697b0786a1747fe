name: helm-release
description: Waits for the Helm release of cert-manager, and then for its webhook.
runtime: yaml

config:
  release:
    type: string
    default: cert-manager/cert-manager

resources:
  # Passes when every object of the newest revision is ready. It looks again in every `up`.
  installed:
    type: wait:WaitForK8sObjects
    properties:
      helmRelease: ${release}
      rewaitAlways: true

  # Passes when the API server would accept an Issuer. This is a dry run, so none is created.
  admitted:
    type: wait:WaitForK8sObjects
    properties:
      until: admitted
      manifest: |
        apiVersion: cert-manager.io/v1
        kind: Issuer
        metadata: {name: self-signed}
        spec: {selfSigned: {}}
    options:
      dependsOn: ["${installed}"]

outputs:
  revision: ${installed.revision}
  admitted: ${admitted.objects}
