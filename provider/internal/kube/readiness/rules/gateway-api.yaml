operator: Gateway API
docs: https://gateway-api.sigs.k8s.io/geps/gep-1364/
covers:
  - GatewayClass.gateway.networking.k8s.io
  - Gateway.gateway.networking.k8s.io
  - HTTPRoute.gateway.networking.k8s.io
  - GRPCRoute.gateway.networking.k8s.io
  - TLSRoute.gateway.networking.k8s.io
  - TCPRoute.gateway.networking.k8s.io
  - UDPRoute.gateway.networking.k8s.io
  - BackendTLSPolicy.gateway.networking.k8s.io
  - ReferenceGrant.gateway.networking.k8s.io
rules:
  # Each parent's controller writes its own entry, and a parent that does not exist gets none.
  - apiVersion: gateway.networking.k8s.io/v1
    kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
    stale: |
      spec.parentRefs.exists(wanted, !status.?parents.orValue([]).exists(p, p.parentRef.name == wanted.name &&
        p.parentRef.?namespace.orValue(metadata.namespace) == wanted.?namespace.orValue(metadata.namespace)))
    staleMessage: |
      'no status yet from parent ' + spec.parentRefs.filter(wanted, !status.?parents.orValue([]).exists(p, p.parentRef.name == wanted.name &&
        p.parentRef.?namespace.orValue(metadata.namespace) == wanted.?namespace.orValue(metadata.namespace)))[0].name +
      '; does it exist, and is its controller running?'

  - apiVersion: gateway.networking.k8s.io/v1beta1
    kind: ReferenceGrant
    statusless: "true"
