operator: Contour
docs: https://projectcontour.io/docs/main/config/fundamentals/#status-reporting
covers: [HTTPProxy.projectcontour.io, TLSCertificateDelegation.projectcontour.io]
rules:
  # The Valid condition carries the generation, and its errors list has the cause. Old releases have only currentStatus.
  - apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    current: "has(status.conditions) ? isTrue('Valid') : status.currentStatus == 'valid'"
    message: |
      has(status.conditions) && condition('Valid').status == '' ? '' :
      status.currentStatus + ': ' + (status.?conditions.orValue([]).filter(c, c.type == 'Valid' && has(c.errors))
        .map(c, c.errors.map(e, e.message).join('; ')) + [status.description])[0]

  - apiVersion: projectcontour.io/v1
    kind: TLSCertificateDelegation
    statusless: "!has(status.conditions)"
