// Waits for the Helm release of cert-manager, and then for its webhook.

import * as pulumi from "@pulumi/pulumi";
import * as wait from "pulumi-wait";

const issuer: string = `
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: self-signed}
spec: {selfSigned: {}}
`;

const release: string = new pulumi.Config().get("release") ?? "cert-manager/cert-manager";

// Passes when every object of the newest revision is ready. It looks again in every `up`.
const installed = new wait.WaitForK8sObjects("installed", { helmRelease: release, rewaitAlways: true });

// Passes when the API server would accept an Issuer. This is a dry run, so none is created.
const dryRun = new wait.WaitForK8sObjects(
    "admitted",
    { manifest: issuer, until: "admitted" },
    { dependsOn: [installed] },
);

export const revision: pulumi.Output<number> = installed.revision;
export const admitted: pulumi.Output<string[]> = dryRun.objects;
