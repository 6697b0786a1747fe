operator: Flink operator
docs: https://nightlies.apache.org/flink/flink-kubernetes-operator-docs-stable/docs/custom-resource/reference/
covers: [FlinkDeployment.flink.apache.org, FlinkSessionJob.flink.apache.org]
rules:
  # DEPLOYED only means submitted: it may still be rolled back.
  - apiVersion: flink.apache.org/v1beta1
    kinds: [FlinkDeployment, FlinkSessionJob]
    inProgress: status.lifecycleState == 'DEPLOYED'
    message: "status.lifecycleState == 'DEPLOYED' ? 'deployed, but not stable yet' : ''"
