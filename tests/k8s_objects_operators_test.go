package tests

import (
	"strings"
	"testing"

	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// Argo CD's kinds are among those that report a status without the subresource.
func TestALabelFindsKindsWithNoStatusSubresource(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	group := ns.Name + ".example.com"
	lamps := strings.Replace(operatorCRD(group, "Lamp", "lamps", false, ""),
		"served: true", "served: true, additionalPrinterColumns: [{name: Status, type: string, jsonPath: .status.glow}]", 1)
	notes := strings.Replace(k8sCRD(group, "Note"), "subresources: {status: {}},", "", 1)
	labelled := func(kind, fields string) string { return custom(group, kind, "a, labels: {app: shop}", fields) }
	applyAll(ns, lamps, notes, labelled("Lamp", ""), labelled("Note", ""), object("Service", "s", "labels: {app: shop}", "spec: {ports: [{port: 80}]}"))
	stack := setStack(t, ns.Access, setWaits{"shop": "labelSelector: app=shop"})

	run := stack.StartUp()
	waiting := "1 of 2 ready; waiting for Lamp " + ns.Name + "/a: "
	run.AwaitMessage("shop", waiting+"no status yet")
	ns.Apply(labelled("Lamp", "status: {glow: Warming}"))
	run.AwaitMessage("shop", waiting+"Status Warming")
	finishAfter(t, stack, run, func() { ns.Apply(labelled("Lamp", "status: {glow: Steady}")) }, "shop")
	assertObjects(t, stack, ns, "shop", "Lamp/NS/a", "Service/NS/s")
}
