# Each case is an object, and the verdict on it when it is asked for by name with no criteria.

- {name: ready pod, passed: ready,
   object: {apiVersion: v1, kind: Pod, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}}
- {name: running pod that fails its probe, waiting: "Ready=False (unready: main proxy)",
   object: {apiVersion: v1, kind: Pod, status: {phase: Running, conditions: [{type: Ready, status: "False", reason: ContainersNotReady,
     message: "containers with unready status: [main proxy]"}]}}}
- {name: pod whose gate turned false before the kubelet noticed, waiting: "readiness gate lb is False: Draining",
   object: {apiVersion: v1, kind: Pod, spec: {readinessGates: [{conditionType: lb}]},
     status: {conditions: [{type: Ready, status: "True"}, {type: lb, status: "False", reason: Draining}]}}}
- {name: evicted pod with a stale Ready, failed: "finished with phase Failed: Evicted",
   object: {apiVersion: v1, kind: Pod, status: {phase: Failed, reason: Evicted, conditions: [{type: Ready, status: "True"}]}}}
- {name: crash loop in an init container can heal, waiting: "container init: CrashLoopBackOff; it last exited with code 137 (OOMKilled)",
   object: {apiVersion: v1, kind: Pod, status: {initContainerStatuses: [{name: init, state: {waiting: {reason: CrashLoopBackOff}},
     lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}]}}}
- {name: unscheduled pod, waiting: "not scheduled: no room",
   object: {apiVersion: v1, kind: Pod, status: {conditions: [{type: PodScheduled, status: "False", message: no room}]}}}
- {name: terminating pod, waiting: terminating with a grace period of 30s,
   object: {apiVersion: v1, kind: Pod, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", deletionGracePeriodSeconds: 30},
     status: {conditions: [{type: Ready, status: "True"}]}}}
- {name: node that stopped reporting, waiting: Ready=Unknown,
   object: {apiVersion: v1, kind: Node, status: {conditions: [{type: Ready, status: Unknown}]}}}

- {name: finished rollout, passed: 2 of 2 replicas available,
   object: {apiVersion: apps/v1, kind: Deployment, metadata: {generation: 2}, spec: {replicas: 2},
     status: {observedGeneration: 2, replicas: 2, updatedReplicas: 2, availableReplicas: 2}}}
- {name: finished rollout of an older spec, waiting: "status is for generation 2, but the spec is at generation 3",
   object: {apiVersion: apps/v1, kind: Deployment, metadata: {generation: 3}, spec: {replicas: 2},
     status: {observedGeneration: 2, replicas: 2, updatedReplicas: 2, availableReplicas: 2}}}
- {name: available only thanks to an old replica, waiting: "old replicas still running: 1",
   object: {apiVersion: apps/v1, kind: Deployment, status: {observedGeneration: 2, replicas: 2, updatedReplicas: 1, availableReplicas: 1}}}
- {name: scaled to zero, passed: 0 of 0 replicas available,
   object: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 0}, status: {observedGeneration: 1}}}
- {name: paused and over quota, waiting: "0 of 1 replicas updated; the rollout is paused; FailedCreate: quota",
   object: {apiVersion: apps/v1, kind: Deployment, spec: {paused: true},
     status: {observedGeneration: 1, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate, message: quota}]}}}
- {name: past its progress deadline, failed: ProgressDeadlineExceeded,
   object: {apiVersion: apps/v1, kind: Deployment,
     status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}}}
- {name: past the deadline of an older spec, waiting: "status is for generation 1, but the spec is at generation 2",
   object: {apiVersion: apps/v1, kind: Deployment, metadata: {generation: 2},
     status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}}}
- {name: partitioned StatefulSet, passed: 3 of 3 replicas available,
   object: {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}},
     status: {observedGeneration: 1, replicas: 3, updatedReplicas: 1, availableReplicas: 3}}}
- {name: OnDelete StatefulSet still needs its replicas, waiting: 1 of 3 replicas available,
   object: {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 3, updateStrategy: {type: OnDelete}},
     status: {observedGeneration: 1, replicas: 3, availableReplicas: 1}}}
- {name: new DaemonSet whose counts are all zero, waiting: not yet seen by its controller,
   object: {apiVersion: apps/v1, kind: DaemonSet, status: {desiredNumberScheduled: 0}}}
- {name: DaemonSet mid-rollout, waiting: 1 of 2 pods updated,
   object: {apiVersion: apps/v1, kind: DaemonSet,
     status: {observedGeneration: 1, desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 1, numberAvailable: 2}}}
- {name: DaemonSet rolled out, passed: 2 of 2 pods available,
   object: {apiVersion: apps/v1, kind: DaemonSet,
     status: {observedGeneration: 1, desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 2}}}

- {name: running Job with a failed try, waiting: "not complete: 1 active, 0 succeeded, 1 failed",
   object: {apiVersion: batch/v1, kind: Job, status: {startTime: "2026-01-01T00:00:00Z", active: 1, failed: 1}}}
- {name: suspended Job, waiting: suspended, object: {apiVersion: batch/v1, kind: Job, spec: {suspend: true}}}
- {name: complete Job, passed: complete, object: {apiVersion: batch/v1, kind: Job, status: {conditions: [{type: Complete, status: "True"}]}}}
- {name: Job about to fail, failed: "failed: DeadlineExceeded",
   object: {apiVersion: batch/v1, kind: Job, status: {conditions: [{type: FailureTarget, status: "True", reason: DeadlineExceeded}]}}}

- {name: Service whose endpoint states no conditions, passed: has a ready endpoint,
   object: {apiVersion: v1, kind: Service}, related: [{endpoints: [{addresses: [198.51.100.1]}]}]}
- {name: Service whose endpoint is terminating, waiting: no endpoint is ready,
   object: {apiVersion: v1, kind: Service}, related: [{endpoints: [{addresses: [198.51.100.1], conditions: {ready: true, terminating: true}}]}]}
- {name: Service with its predecessor's slice, waiting: no endpoints,
   object: {apiVersion: v1, kind: Service, metadata: {uid: new}},
   related: [{metadata: {ownerReferences: [{kind: Service, uid: old}]}, endpoints: [{addresses: [198.51.100.1]}]}]}
- {name: Ingress with an empty entry, waiting: no address yet,
   object: {apiVersion: networking.k8s.io/v1, kind: Ingress, status: {loadBalancer: {ingress: [{}]}}}}
- {name: Ingress with a hostname, passed: address lb.example.com,
   object: {apiVersion: networking.k8s.io/v1, kind: Ingress, status: {loadBalancer: {ingress: [{hostname: lb.example.com}]}}}}
- {name: programmed Gateway, passed: Programmed=True,
   object: {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, status: {conditions: [{type: Programmed, status: "True"}]}}}
- {name: Gateway programmed for an older spec, waiting: "Programmed: status is for generation 1, but the spec is at generation 2",
   object: {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {generation: 2},
     status: {conditions: [{type: Programmed, status: "True", observedGeneration: 1}]}}}

- {name: ConfigMap, passed: exists, object: {apiVersion: v1, kind: ConfigMap}}
- {name: CronJob that has not run, passed: exists, hasStatus: true, object: {apiVersion: batch/v1, kind: CronJob, status: {}}}
- {name: unbound claim, waiting: phase Pending,
   object: {apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Pending}}}
- {name: failed volume, waiting: phase Failed, object: {apiVersion: v1, kind: PersistentVolume, status: {phase: Failed}}}
- {name: custom resource before its controller, waiting: "no status yet; is its controller running?", hasStatus: true,
   object: {apiVersion: example.com/v1, kind: Widget, status: {}}}
- {name: generation written as a hash, passed: Ready=True,
   object: {apiVersion: example.com/v1, kind: Widget, metadata: {generation: 4}, status: {observedGeneration: 6f9d, conditions: [{type: Ready, status: "True"}]}}}
- {name: Ready with an empty status, waiting: Ready=,
   object: {apiVersion: example.com/v1, kind: Widget, status: {conditions: [{type: Ready, status: ""}]}}}
- {name: ready but reconciling, waiting: Reconciling=True (upgrading),
   object: {apiVersion: example.com/v1, kind: Widget, status: {conditions: [{type: Ready, status: "True"}, {type: Reconciling, status: "True", message: upgrading}]}}}
- {name: stalled, failed: "stalled: BadChart",
   object: {apiVersion: example.com/v1, kind: Widget, status: {conditions: [{type: Stalled, status: "True", reason: BadChart}]}}}
- {name: conditions that are no list, passed: phase Ready,
   object: {apiVersion: example.com/v1, kind: Widget, status: {conditions: none, phase: Ready}}}

- {name: Gateway with a broken listener, waiting: "listeners[https]: ResolvedRefs=False (InvalidCertificateRef)",
   object: {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, status: {conditions: [{type: Programmed, status: "True"}],
     listeners: [{name: https, conditions: [{type: ResolvedRefs, status: "False", reason: InvalidCertificateRef}]}]}}}
- {name: ReplicationController without its pods, waiting: 0 of 3 replicas available,
   object: {apiVersion: v1, kind: ReplicationController, spec: {replicas: 3}, status: {observedGeneration: 1, replicas: 3}}}
- {name: ReplicaSet over quota, waiting: "1 of 2 replicas available; FailedCreate",
   object: {apiVersion: apps/v1, kind: ReplicaSet, spec: {replicas: 2},
     status: {observedGeneration: 1, replicas: 1, availableReplicas: 1, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate}]}}}
- {name: new autoscaler, waiting: no AbleToScale condition; it has no conditions yet,
   object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, status: {desiredReplicas: 0}}}
- {name: autoscaler without metrics, waiting: ScalingActive=False (FailedGetResourceMetric),
   object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler,
     status: {conditions: [{type: AbleToScale, status: "True"}, {type: ScalingActive, status: "False", reason: FailedGetResourceMetric}]}}}
- {name: autoscaler at its limit, passed: "AbleToScale=True, ScalingActive=True",
   object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler,
     status: {conditions: [{type: AbleToScale, status: "True"}, {type: ScalingActive, status: "True"}, {type: ScalingLimited, status: "True"}]}}}
- {name: autoscaler in version 1, waiting: AbleToScale=False (FailedGetScale),
   object: {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {annotations:
     {autoscaling.alpha.kubernetes.io/conditions: '[{"type":"AbleToScale","status":"False","reason":"FailedGetScale"}]'}}}}
- {name: approved request, waiting: "approved, but example.com/ca has not issued the certificate yet",
   object: {apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, spec: {signerName: example.com/ca},
     status: {conditions: [{type: Approved, status: "True"}]}}}
- {name: issued certificate, passed: approved and issued,
   object: {apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, status: {certificate: LS0t, conditions: [{type: Approved, status: "True"}]}}}
- {name: request that its signer refused, failed: "failed: SignerValidationFailure",
   object: {apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest,
     status: {conditions: [{type: Approved, status: "True"}, {type: Failed, status: "True", reason: SignerValidationFailure}]}}}
- {name: CRD that is still served under its old names, failed: NamesAccepted=False (ShortNamesConflict),
   object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
     status: {conditions: [{type: Established, status: "True"}, {type: NamesAccepted, status: "False", reason: ShortNamesConflict}]}}}
- {name: budget that allows no disruption, passed: "in force, with 1 healthy pods of 1 needed",
   object: {apiVersion: policy/v1, kind: PodDisruptionBudget,
     status: {observedGeneration: 1, currentHealthy: 1, desiredHealthy: 1, conditions: [{type: DisruptionAllowed, status: "False", reason: InsufficientPods}]}}}
- {name: volume that cannot be attached, waiting: "not attached: in use",
   object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, status: {attached: false, attachError: {message: in use}}}}
- {name: claim on a device that waits for its pod, passed: exists, hasStatus: true, object: {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, status: {}}}
- {name: flow schema with its priority level, passed: exists, hasStatus: true,
   object: {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, status: {conditions: [{type: Dangling, status: "False", reason: Found}]}}}
- {name: quota that is used up, passed: exists, hasStatus: true,
   object: {apiVersion: v1, kind: ResourceQuota, status: {hard: {pods: "2"}, used: {pods: "2"}}}}

- {name: DaemonSet's old pod on the node, nodeName: n1, waiting: pod old on node n1 is from an older template,
   object: &daemonSet {apiVersion: apps/v1, kind: DaemonSet, metadata: {uid: ds, annotations: {deprecated.daemonset.template.generation: "2"}}},
   related: [&oldPod {metadata: {name: old, labels: {pod-template-generation: "1"}, ownerReferences: [{uid: ds}]},
     spec: {nodeName: n1}, status: {conditions: [{type: Ready, status: "True"}]}}]}
- {name: DaemonSet's surge pod beside the old one, nodeName: n1, waiting: "pod new on node n1: not started", object: *daemonSet,
   related: [*oldPod, {metadata: {name: new, labels: {pod-template-generation: "2"}, ownerReferences: [{uid: ds}]}, spec: {nodeName: n1}}]}
- {name: DaemonSet rolled back to the old pod's template, nodeName: n1, passed: "pod old on node n1: ready", related: [*oldPod],
   object: {apiVersion: apps/v1, kind: DaemonSet, metadata: {uid: ds, generation: 3, annotations: {deprecated.daemonset.template.generation: "3"}},
     status: {observedGeneration: 3, desiredNumberScheduled: 2, updatedNumberScheduled: 2}}}
- {name: pod of another DaemonSet with the same name, nodeName: n1, waiting: no pod on node n1, related: [*oldPod],
   object: {apiVersion: apps/v1, kind: DaemonSet, metadata: {uid: other}}}
- {name: named pod on another node, nodeName: n2, waiting: not on node n2,
   object: {apiVersion: v1, kind: Pod, spec: {nodeName: n1}, status: {conditions: [{type: Ready, status: "True"}]}}}
