name: operators
description: Waits for an Argo CD Application, then for its database, and then for its route.
runtime: yaml

config:
  name:
    type: string
    default: shop
  argoNamespace:
    type: string
    default: argocd
  revision:
    type: string

resources:
  # Passes when the Application is Synced and Healthy for the source that its spec names now.
  application:
    type: wait:WaitForK8sCondition
    properties:
      kind: applications.argoproj.io
      namespace: ${argoNamespace}
      name: ${name}
      triggers:
        revision: ${revision}

  # Passes when CloudNativePG calls the cluster healthy, and all its instances are ready.
  database:
    type: wait:WaitForK8sCondition
    properties:
      kind: clusters.postgresql.cnpg.io
      name: ${name}
      triggers: ${application.released}

  # Passes when every Gateway that the route names has accepted it, and its backends resolve.
  route:
    type: wait:WaitForK8sCondition
    properties:
      kind: httproutes.gateway.networking.k8s.io
      name: ${name}
      triggers: ${database.released}

outputs:
  liveRevision: ${route.released["revision"]}
  evidence:
    application: ${application.summary}
    database: ${database.summary}
    route: ${route.summary}
