operator: OpenShift
docs: https://github.com/openshift/api
covers: [Route.route.openshift.io, Build.build.openshift.io, DeploymentConfig.apps.openshift.io]
rules:
  # Each router that selects the route writes an entry. There is no observedGeneration, but an entry names its host.
  - apiVersion: route.openshift.io/v1
    kind: Route
    stale: spec.host != '' && size(status.ingress) > 0 && !status.ingress.exists(i, i.host == spec.host)
    staleMessage: "'status is for host ' + status.ingress[0].host + ', but the spec asks for ' + spec.host"
    current: size(status.ingress) > 0 && status.ingress.all(i, i.conditions.exists(c, c.type == 'Admitted' && c.status == 'True'))
    message: |
      !has(status.ingress) || status.ingress in [null, []] ? 'no router has admitted it yet' :
      status.ingress.map(i, 'router ' + i.routerName + ': ' + i.conditions.filter(c, c.type == 'Admitted')
        .map(c, 'Admitted=' + c.status + (has(c.reason) ? ' (' + [c.reason, ?c.?message].join(': ') + ')' : '')).join(', ')).join('; ')

  - apiVersion: build.openshift.io/v1
    kind: Build
    failed: status.phase in ['Failed', 'Error', 'Cancelled']
    current: status.phase == 'Complete'
    message: "['phase ' + status.phase, ?status.?message].join(': ')"
