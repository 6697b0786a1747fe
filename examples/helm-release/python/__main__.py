"""Waits for the Helm release of cert-manager, and then for its webhook."""

import pulumi
import pulumi_wait as wait

ISSUER: str = """
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: self-signed}
spec: {selfSigned: {}}
"""

release: str = pulumi.Config().get("release") or "cert-manager/cert-manager"

# Passes when every object of the newest revision is ready. It looks again in every `up`.
installed = wait.WaitForK8sObjects("installed", helm_release=release, rewait_always=True)

# Passes when the API server would accept an Issuer. This is a dry run, so none is created.
admitted = wait.WaitForK8sObjects(
    "admitted",
    manifest=ISSUER,
    until="admitted",
    opts=pulumi.ResourceOptions(depends_on=[installed]),
)

pulumi.export("revision", installed.revision)
pulumi.export("admitted", admitted.objects)
