operator: Flagger
docs: https://docs.flagger.app/usage/how-it-works#canary-status
covers: [Canary.flagger.app, MetricTemplate.flagger.app, AlertProvider.flagger.app]
rules:
  # A Canary does not say which revision of its target it has seen, and notices a new one only at its next interval.
  # So Failed does not stop a wait: it is also what the Canary shows just after the fix is deployed.
  - apiVersion: flagger.app/v1beta1
    kind: Canary
    current: status.phase in ['Initialized', 'Succeeded']
    message: |
      'phase ' + status.phase + (status.phase == 'Progressing' ? ' at weight %d'.format([status.?canaryWeight.orValue(0)]) : '') +
      (condition('Promoted').message == '' ? '' : ': ' + condition('Promoted').message)

  - apiVersion: flagger.app/v1beta1
    kinds: [MetricTemplate, AlertProvider]
    statusless: "!has(status.conditions)"
