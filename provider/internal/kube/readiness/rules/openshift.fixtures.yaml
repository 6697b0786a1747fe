- name: Route that is admitted
  want: ready
  says: 'router default: Admitted=True'
  object:
    apiVersion: route.openshift.io/v1
    kind: Route
    spec: {host: shop.example}
    status: {ingress: [{host: shop.example, routerName: default, conditions: [{type: Admitted, status: 'True'}]}]}

- name: Route that one router refuses
  want: waiting
  says: HostAlreadyClaimed
  object:
    apiVersion: route.openshift.io/v1
    kind: Route
    status:
      ingress:
        - {routerName: default, conditions: [{type: Admitted, status: 'True'}]}
        - {routerName: inner, conditions: [{type: Admitted, status: 'False', reason: HostAlreadyClaimed, message: an older route has it}]}

- name: Route that no router has seen
  want: waiting
  says: no router
  object:
    apiVersion: route.openshift.io/v1
    kind: Route
    status: {ingress: null}

- name: Route admitted under its old host
  want: waiting
  says: status is for host old.example
  object:
    apiVersion: route.openshift.io/v1
    kind: Route
    spec: {host: shop.example}
    status: {ingress: [{host: old.example, routerName: default, conditions: [{type: Admitted, status: 'True'}]}]}
