package digitalocean

import (
	"strings"

	"github.com/digitalocean/godo"
)

// LoadBalancer is the API's description of one load balancer.
type LoadBalancer = godo.LoadBalancer

// Target names a load balancer by one of its fields. An ID must come from [ParseID].
type Target struct {
	ID, Name string
}

func (t Target) String() string { return t.ID + t.Name }

// ExampleID shows the form of an id.
const ExampleID = "4de7ac8b-495b-4884-9a69-1050c6793cd6"

// ParseID reads a UUID. Nothing else may pass, because godo puts an id into a URL as it is.
func ParseID(text string) (id string, ok bool) {
	id = strings.ToLower(strings.TrimSpace(text))
	if len(id) != len(ExampleID) {
		return "", false
	}
	for i := range len(id) {
		allowed := "0123456789abcdef"
		if ExampleID[i] == '-' {
			allowed = "-"
		}
		if strings.IndexByte(allowed, id[i]) < 0 {
			return "", false
		}
	}
	return id, true
}
