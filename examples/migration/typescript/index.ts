// Waits for a migration Job, and then for the application.

import * as pulumi from "@pulumi/pulumi";
import * as wait from "pulumi-wait";

const release: string = new pulumi.Config().require("release");

// Passes when the Job is complete. If the Job fails, it stops at once with the reason.
const migration = new wait.WaitForK8sCondition("migration", { kind: "Job", name: `migrate-${release}` });

// Passes when the rollout is finished. The trigger makes each release wait again.
const app = new wait.WaitForK8sCondition(
    "app",
    { kind: "Deployment", name: "api", triggers: { release } },
    { dependsOn: [migration] },
);

export const liveRelease: pulumi.Output<string> = app.released["release"].apply(String);
