operator: KEDA
docs: https://keda.sh/docs/latest/reference/scaledobject-spec/
covers: [ScaledObject.keda.sh, ScaledJob.keda.sh, TriggerAuthentication.keda.sh, ClusterTriggerAuthentication.keda.sh]
rules:
  # Active=False only means that there is no work. Fallback=True means that a scaler is failing.
  - apiVersion: keda.sh/v1alpha1
    kinds: [ScaledObject, ScaledJob]
    current: isTrue('Ready') && !isTrue('Fallback')
    message: "isTrue('Fallback') ? 'Fallback=True (' + why('Fallback') + ')' : isTrue('Ready') ? 'Ready=True' : ''"

  - apiVersion: keda.sh/v1alpha1
    kinds: [TriggerAuthentication, ClusterTriggerAuthentication]
    statusless: "true"
