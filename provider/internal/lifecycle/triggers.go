package lifecycle

import "github.com/pulumi/pulumi-go-provider/infer"

// triggerInputs and triggerOutputs belong to every resource.
type triggerInputs struct {
	Triggers map[string]any `pulumi:"triggers,optional" wait:"mayBeEmpty"`
}

func (i *triggerInputs) Annotate(a infer.Annotator) {
	a.Describe(&i.Triggers, "Any values. When one changes, the resource waits again, in place.")
}

type triggerOutputs struct {
	Released map[string]any `pulumi:"released"`
}

func (o *triggerOutputs) Annotate(a infer.Annotator) {
	a.Describe(&o.Released, "The `triggers` map, unknown in a preview until the wait has passed. "+
		"Use it to hold back a value, such as the URL for another provider. Secret when any trigger is.")
}
