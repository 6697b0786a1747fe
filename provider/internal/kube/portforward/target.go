package portforward

import (
	"errors"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// Target is a port of a Service.
type Target struct {
	// Namespace is empty for the default one.
	Namespace, Name string
	// Port is the number or the name of one of the Service's ports.
	Port string
}

// ParseTarget reads "namespace/name:port" or "name:port".
func ParseTarget(text string) (Target, error) {
	ref, port, _ := strings.Cut(text, ":")
	namespace, name, err := kube.ParseRef(strings.TrimSpace(ref))
	port = strings.TrimSpace(port)
	number, portErr := probe.ParsePort(port)
	if portErr == nil {
		port = number
	} else if _, err := strconv.Atoi(port); err != nil && len(validation.IsDNS1123Label(port)) == 0 {
		portErr = nil
	}
	if err != nil || portErr != nil || len(validation.IsDNS1123Label(name)) > 0 {
		return Target{}, errors.New(`must be a Service and the number or name of its port, such as "shop/db:5432" or "api:http"`)
	}
	return Target{namespace, name, port}, nil
}

func (t Target) String() string { return "Service " + kube.KeyOf(t.Namespace, t.Name) + ":" + t.Port }

// Host is the name that the Service's certificate is most likely for.
func (t Target) Host() string { return t.Name + "." + t.Namespace + ".svc" }
