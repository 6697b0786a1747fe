name: migration
description: Waits for a migration Job, and then for the application.
runtime: yaml

config:
  release:
    type: string

resources:
  # Passes when the Job is complete. If the Job fails, it stops at once with the reason.
  migration:
    type: wait:WaitForK8sCondition
    properties:
      kind: Job
      name: migrate-${release}

  # Passes when the rollout is finished. The trigger makes each release wait again.
  app:
    type: wait:WaitForK8sCondition
    properties:
      kind: Deployment
      name: api
      triggers:
        release: ${release}
    options:
      dependsOn: ["${migration}"]

outputs:
  liveRelease: ${app.released["release"]}
