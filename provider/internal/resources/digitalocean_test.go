package resources

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
)

func TestDigitalOceanInputs(t *testing.T) {
	const (
		droplet  = "kind: droplet, resourceId: 3164444"
		vpc      = "kind: vpc, resourceId: " + digitalocean.ExampleID
		accepted = ""
	)
	for given, want := range map[string]string{
		"kind: droplet":                     "one of resourceId or resourceUrn is required",
		"resourceId: 1":                     "resourceId needs a kind",
		"kind: dropplet, resourceId: 1":     "did you mean droplet?",
		"kind: droplet, resourceId: web":    `a number such as "3164444"`,
		"kind: droplet, resourceId: 1/../2": "a number such as",
		"kind: database, resourceId: 1":     "a UUID such as",
		"kind: certificate, resourceId: a":  "has it as uuid",
		"resourceId: 'do:droplet:1'":        "give it as resourceUrn",
		"resourceUrn: 'droplet:1'":          "must be do:TYPE:ID",
		"resourceUrn: 'do:volume:1'":        "must name one of the kinds",
		"resourceUrn: 'do:loadbalancer:1'":  "use a WaitForLoadBalancerIP",
		"resourceUrn: 'urn:pulumi:a::b'":    "is Pulumi's URN",

		"kind: image, resourceUrn: 'do:droplet:1'":    "leave kind out",
		droplet + ", resourceUrn: 'do:droplet:1'":     "cannot be used together",
		droplet + ", until: empty":                    "only for a vpc",
		droplet + ", states: [activ]":                 "did you mean active?",
		droplet + ", states: [deleted]":               "use until: deleted",
		droplet + ", until: deleted, states: [new]":   "states cannot be used with until: deleted",
		droplet + ", expression: 'status == 1'":       "expression is not valid CEL",
		droplet + ", when: destroy":                   "needs a criterion",
		vpc + ", states: [active]":                    "has no state",
		vpc + ", until: empty, select: {name: .name}": "select cannot be used with until: empty",

		droplet + ", states: ['OFF', Active]":                              accepted,
		vpc + ", until: Empty, when: Destroy":                              accepted,
		"kind: VPC_Peering, resourceId: " + digitalocean.ExampleID:         accepted,
		"resourceUrn: ' DO:dbaas:" + digitalocean.ExampleID + "'":          accepted,
		"kind: action, resourceId: 3680463600, states: [in_progress]":      accepted,
		"kind: '?', resourceId: 1, until: empty, when: destroy":            accepted,
		"kind: vpc, resourceId: '?', until: empty":                         accepted,
		"resourceUrn: '?', until: '?', states: [online], when: destroy":    accepted,
		"kind: droplet, resourceUrn: '?', states: '?', expression: 'true'": accepted,
	} {
		if refusals := cloudRefusals(t, WaitForDigitalOcean, "{"+given+"}"); want == accepted {
			assert.Empty(t, refusals, given)
		} else {
			assert.Contains(t, refusals, want, given)
		}
	}
}
