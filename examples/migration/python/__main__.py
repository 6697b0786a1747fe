"""Waits for a migration Job, and then for the application."""

import pulumi
import pulumi_wait as wait

release: str = pulumi.Config().require("release")

# Passes when the Job is complete. If the Job fails, it stops at once with the reason.
migration = wait.WaitForK8sCondition("migration", kind="Job", name=f"migrate-{release}")

# Passes when the rollout is finished. The trigger makes each release wait again.
app = wait.WaitForK8sCondition(
    "app",
    kind="Deployment",
    name="api",
    triggers={"release": release},
    opts=pulumi.ResourceOptions(depends_on=[migration]),
)

pulumi.export("liveRelease", app.released["release"])
