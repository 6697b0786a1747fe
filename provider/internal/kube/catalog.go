package kube

type catalog struct{}

func newCatalog(*Client) *catalog { return nil }
