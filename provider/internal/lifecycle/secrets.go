package provider

import (
	"net/url"
	"os"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/scrub"
)

// credentialVariables are hidden in case a server echoes one in an error.
var credentialVariables = []string{
	"DIGITALOCEAN_TOKEN", "DIGITALOCEAN_ACCESS_TOKEN",
	"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN",
}

// secretInputs leaves out the triggers. No source ever sees them, and masking a trigger such as
// "ready" in a message would be the only way to learn it.
func secretInputs(inputs property.Map) []string {
	return texts(property.New(inputs.Delete(triggersName)), false)
}

func scrubberFor(inputs property.Map) scrub.Scrubber {
	return scrub.Scrubber{}.WithParts(secretInputs(inputs)...)
}

// plainPasswords names the inputs that are URLs with a password, and not marked secret.
func plainPasswords(inputs property.Map) []string {
	var names []string
	for name, value := range inputs.AllStable {
		if !value.IsString() || value.Secret() {
			continue
		}
		if address, err := url.Parse(value.AsString()); err == nil {
			if _, hasPassword := address.User.Password(); hasPassword {
				names = append(names, name)
			}
		}
	}
	return names
}

// credentials returns the provider's secrets, from its settings and from the environment.
func (c *clients) credentials() []string {
	secrets := slices.Clone(c.secretSettings)
	for _, name := range credentialVariables {
		secrets = append(secrets, os.Getenv(name))
	}
	return secrets
}

// protect marks the outputs that must be encrypted in state. The engine carries secrecy only from
// an input to the output of the same name, but a result can repeat a secret input, as an ARN
// repeats an id.
func (r *resource) protect(outputs, inputs property.Map, scrubber scrub.Scrubber) property.Map {
	if summary := outputs.Get(summaryName); summary.IsString() {
		outputs = outputs.Set(summaryName, property.WithGoValue(summary, scrubber.Line(summary.AsString())))
	}
	for name, value := range outputs.All {
		f, _ := r.outputs.field(name)
		if f.secret || f.fetched && inputs.HasSecrets() || isResult(name) && reveals(value, scrubber) {
			outputs = outputs.Set(name, value.WithSecret(true))
		}
	}
	return outputs
}

func reveals(value property.Value, scrubber scrub.Scrubber) bool {
	found := texts(value, true)
	if value.IsMap() {
		found = slices.AppendSeq(found, value.AsMap().Keys())
	}
	return slices.ContainsFunc(found, scrubber.Reveals)
}
