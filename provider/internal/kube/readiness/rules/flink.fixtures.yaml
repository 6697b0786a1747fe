- name: FlinkDeployment that is stable
  want: ready
  object:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    status:
      lifecycleState: STABLE
      jobManagerDeploymentStatus: READY
      jobStatus: {state: RUNNING}
      reconciliationStatus: {state: DEPLOYED}

- name: FlinkDeployment that is only deployed
  want: waiting
  says: not stable yet
  object:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    status: {lifecycleState: DEPLOYED, jobManagerDeploymentStatus: READY, reconciliationStatus: {state: DEPLOYED}}

- name: FlinkDeployment that was rolled back
  want: waiting
  says: ROLLED_BACK
  object:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    status: {lifecycleState: ROLLED_BACK, jobManagerDeploymentStatus: READY, jobStatus: {state: RUNNING}}

- name: FlinkSessionJob that is stable
  want: ready
  object:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkSessionJob
    status: {lifecycleState: STABLE, jobStatus: {state: RUNNING}}
