resources:
  nap:
    type: wait:Sleep
    properties: {createDuration: 5ms, destroyDuration: 100ms, triggers: {token: {"fn::secret": example}, build: 7}}
  lb:
    type: wait:WaitForLoadBalancerIP
    properties: {loadBalancerId: LOAD_BALANCER_ID, timeout: 5m}
  gateway:
    type: wait:WaitForTransitGateway
    properties: {transitGatewayId: GATEWAY_ID, timeout: 5m}
  attachment:
    type: wait:WaitForTransitGatewayAttachment
    properties: {attachmentId: ATTACHMENT_ID, timeout: 5m}
  secret:
    type: wait:WaitForK8sCondition
    properties: {kind: Secret, name: db, secretKeys: [password], select: {type: .type}, timeout: 5m}
  gate:
    type: wait:WaitForK8sCondition
    properties: {kind: Pod, labelSelector: app=web, waitFor: [delete], when: destroy, timeout: 5m}
  tcp:
    type: wait:WaitForTcp
    properties: {address: WEB_ADDRESS, timeout: 5m}
  http:
    type: wait:WaitForHttp
    properties: {url: "http://WEB_ADDRESS/", headers: {Authorization: example}, select: {build: .build}, timeout: 5m}
  dns:
    type: wait:WaitForDns
    properties: {name: app.example.test, nameservers: [DNS_ADDRESS], expect: ["${lb.ip}"], timeout: 5m}
  grpc:
    type: wait:WaitForGrpc
    properties: {address: GRPC_ADDRESS, timeout: 5m}
  database:
    type: wait:WaitForDatabase
    properties: {url: "redis://:VALKEY_PASSWORD@VALKEY_ADDRESS", timeout: 5m}
