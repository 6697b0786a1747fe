package main

import "context"

// shop is what a chart has just installed. The story plays its controllers, among them CloudNativePG.
const shop = `
	apiVersion: apiextensions.k8s.io/v1
	kind: CustomResourceDefinition
	metadata: {name: clusters.postgresql.cnpg.io}
	spec:
	  group: postgresql.cnpg.io
	  scope: Namespaced
	  names: {kind: Cluster, plural: clusters}
	  versions:
	  - {name: v1, served: true, storage: true, subresources: {status: {}},
	     schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
	---
	apiVersion: postgresql.cnpg.io/v1
	kind: Cluster
	metadata: {name: db, labels: {app.kubernetes.io/instance: shop}}
	spec: {instances: 3}
	status:
	  phase: Setting up primary
	  instances: 1
	  conditions: [{type: Ready, status: "False", reason: ClusterIsNotReady, message: Cluster Is Not Ready}]
	---
	apiVersion: apps/v1
	kind: Deployment
	metadata: {name: api, labels: {app.kubernetes.io/instance: shop}}
	spec:
	  replicas: 2
	  selector: {matchLabels: {app: api}}
	  template: {metadata: {labels: {app: api}}, spec: {containers: [{name: api, image: shop}]}}
	status: {observedGeneration: 1, replicas: 2, updatedReplicas: 2}
	---
	apiVersion: v1
	kind: Service
	metadata: {name: api, labels: {app.kubernetes.io/instance: shop}}
	spec: {selector: {app: api}, ports: [{port: 80}]}
	---
	apiVersion: networking.k8s.io/v1
	kind: Ingress
	metadata: {name: shop, labels: {app.kubernetes.io/instance: shop}}
	spec: {defaultBackend: {service: {name: api, port: {number: 80}}}}`

func (w *world) finishRollout(ctx context.Context) error {
	return w.cluster.Patch(ctx, "default", `
		apiVersion: apps/v1
		kind: Deployment
		metadata: {name: api}
		status: {readyReplicas: 2, availableReplicas: 2}`)
}

func (w *world) finishDatabase(ctx context.Context) error {
	return w.cluster.Patch(ctx, "default", `
		apiVersion: postgresql.cnpg.io/v1
		kind: Cluster
		metadata: {name: db}
		status:
		  phase: Cluster in healthy state
		  instances: 3
		  readyInstances: 3
		  conditions: [{type: Ready, status: "True", reason: ClusterIsReady, message: Cluster is Ready}]`)
}
