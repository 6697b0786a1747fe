package resources

import (
	"context"
	"errors"
	"strings"

	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/connections"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/helm"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/kubewait"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
)

// WaitForK8sObjects is wait:index:WaitForK8sObjects.
var WaitForK8sObjects = lifecycle.Definition[objectsArgs, objectsResults]{
	Name: "WaitForK8sObjects",
	Description: "Waits until all the objects of a Helm release, a manifest, a list or a label are ready at one moment, or deleted, " +
		"or until the API server would admit a manifest. It takes one of the engine's slots, however many objects there are.\n\n" +
		"The import id is `helm/NAMESPACE/NAME`.",
	Example: lifecycle.Example{{Name: "helmRelease", Value: "ingress-nginx/ingress-nginx"}},
	Plan:    planK8sObjects,
	ParseID: parseHelmID,
}.Resource()

type objectsArgs struct {
	HelmRelease   string   `pulumi:"helmRelease,optional"`
	MinRevision   *int     `pulumi:"minRevision,optional"`
	Manifest      string   `pulumi:"manifest,optional" provider:"secret" wait:"verbatim,document,unquoted"`
	Targets       []string `pulumi:"targets,optional"`
	LabelSelector string   `pulumi:"labelSelector,optional"`
	Kinds         []string `pulumi:"kinds,optional"`
	MinCount      *int     `pulumi:"minCount,optional"`

	Namespace string   `pulumi:"namespace,optional"`
	Exclude   []string `pulumi:"exclude,optional" wait:"mayBeEmpty"`
	Until     string   `pulumi:"until,optional"`
	When      string   `pulumi:"when,optional"`
	FailFast  *bool    `pulumi:"failFast,optional" wait:"tuning"`
	LogLines  int      `pulumi:"logLines,optional" wait:"tuning"`
}

func (o *objectsArgs) Annotate(a infer.Annotator) {
	a.Describe(&o.HelmRelease, "A Helm release, as `namespace/name` or `name`: the objects of its newest revision. It need not exist yet. "+
		"Give exactly one of `helmRelease`, `manifest`, `targets` and `labelSelector`.")
	a.Describe(&o.MinRevision, "The first revision of `helmRelease` that counts. Earlier ones neither pass nor fail.")
	a.Describe(&o.Manifest, "YAML or JSON text with any number of documents or a List. It is stored encrypted, "+
		"and messages and `objects` show only the kinds, namespaces and names in it.")
	a.Describe(&o.Targets, "Objects as `kind/name` or `kind/namespace/name`, such as `Deployment/shop/api`.")
	a.Describe(&o.LabelSelector, "A label selector, such as `app.kubernetes.io/instance=shop`. Objects that appear during the wait count too.")
	a.Describe(&o.Kinds, "The kinds that `labelSelector` searches, or categories such as `all`. Defaults to every namespaced kind that "+
		"reports a status and may be listed, less the objects that a controller owns.")
	a.Describe(&o.MinCount, "At least this many objects must match `labelSelector`. Defaults to 1.")
	a.Describe(&o.Namespace, "The namespace for whatever names none. Defaults to the provider's.")
	a.Describe(&o.Exclude, "Objects to leave out, as `kind` or `kind/name`, with `*` for any text in a name.")
	a.Describe(&o.Until, "`ready` (the default), `deleted`, or `admitted`: a server-side dry run of every object in `manifest` succeeds, "+
		"which shows that its CRDs are served and its webhooks answer.")
	a.Describe(&o.When, "`create` (the default), or `destroy` to pass at once now and wait when this resource is deleted. That needs `until`.")
	a.Describe(&o.FailFast, "Stop on a failed release, an object that cannot become ready, or one that the server rejects. Defaults to true.")
	a.Describe(&o.LogLines, logLinesDescription)
}

type objectsResults struct {
	Objects  []string `pulumi:"objects"`
	Revision int      `pulumi:"revision"`
}

func (o *objectsResults) Annotate(a infer.Annotator) {
	a.Describe(&o.Objects, "The objects that passed, as sorted `Kind/namespace/name`, or `Kind/name` outside namespaces.")
	a.Describe(&o.Revision, "The revision of `helmRelease` that was ready, or else 0.")
}

func planK8sObjects(args objectsArgs, check *inputs.Checker) lifecycle.Plan[objectsResults] {
	set := objectSet(args, check)
	checkSetOptions(args, set, check)

	open := func(ctx context.Context, c *connections.Clients) await.Source[objectsResults] {
		set := set
		set.Rules.Policy = c.Readiness
		return await.Map(kubewait.OpenSet(ctx, c.Cluster, set), func(r kubewait.SetResult) objectsResults { return objectsResults(r) })
	}
	if check.Keyword("when", args.When, "create", "destroy") == "destroy" {
		if args.Until == "" {
			check.Refuse("when", `is "destroy", which needs until, such as until: "deleted"`)
		}
		return lifecycle.Plan[objectsResults]{OnDelete: func(objectsResults) lifecycle.Opener[objectsResults] { return open }}
	}
	return lifecycle.Plan[objectsResults]{
		OnCreate: open,
		Location: func(c *connections.Clients) (connections.TargetLocation, error) {
			return c.KubernetesLocation(set.TakesDefaultNamespace())
		},
	}
}

func objectSet(args objectsArgs, check *inputs.Checker) kubewait.Set {
	check.ExactlyOne("helmRelease", "manifest", "targets", "labelSelector")
	checkLabelSelector(args.LabelSelector, check)
	set := kubewait.Set{
		Release:       inputs.ParseGiven(check, "helmRelease", args.HelmRelease, helm.ParseRelease),
		MinRevision:   inputs.ValueOr(args.MinRevision, 0),
		Members:       parseEach(check, "targets", args.Targets, kubewait.ParseTarget),
		LabelSelector: args.LabelSelector,
		Kinds:         parseEach(check, "kinds", args.Kinds, kubewait.ParseKind),
		MinCount:      inputs.ValueOr(args.MinCount, 1),
		Namespace:     args.Namespace,
		Exclude:       parseEach(check, "exclude", args.Exclude, kubewait.ParseExclusion),
		Until:         kubewait.Until(check.Keyword("until", args.Until, "ready", "deleted", "admitted")),
		Rules:         readiness.Rules{FailFast: inputs.ValueOr(args.FailFast, true)},
		LogLines:      checkLogLines(args.LogLines, check),
	}
	// The fields that a rule reads may come from a chart's values.
	set.Rules.SecretInputs = check.HasSecrets() || args.HelmRelease != ""
	if args.Manifest != "" {
		var err error
		set.Members, err = kubewait.ParseManifest(args.Manifest, set.Until)
		check.IfKnown("until").Accept("manifest", err)
	}
	return set
}

// parseEach returns the entries that are valid, and refuses the others.
func parseEach[T any](check *inputs.Checker, name string, entries []string, parse func(string) (T, error)) (parsed []T) {
	for _, entry := range entries {
		if value, err := parse(entry); check.Accept(name, err) {
			parsed = append(parsed, value)
		}
	}
	return parsed
}

func checkSetOptions(args objectsArgs, set kubewait.Set, check *inputs.Checker) {
	for _, pair := range [][2]string{{"minRevision", "helmRelease"}, {"kinds", "labelSelector"}, {"minCount", "labelSelector"}} {
		if len(check.Given(pair[0])) > len(check.Given(pair[1])) {
			check.Refuse(pair[0], "goes only with %s", pair[1])
		}
	}
	checkLeast("minRevision", args.MinRevision, nil, check)
	checkLeast("minCount", args.MinCount, nil, check)
	if set.Until == kubewait.UntilAdmitted && args.Manifest == "" {
		check.Refuse("until", `is "admitted", which needs manifest`)
	}
	for _, name := range check.Given("minRevision", "minCount") {
		if set.Until == kubewait.UntilDeleted {
			check.Refuse(name, `cannot be used with until: "deleted", which passes when nothing is left`)
		}
	}
	if args.Namespace != "" && check.Accept("namespace", kube.CheckNamespace(args.Namespace)) &&
		set.Release.Namespace != "" && set.Release.Namespace != args.Namespace {
		check.IfKnown("helmRelease").Refuse("namespace", "differs from the one in helmRelease; keep one")
	}
	if set.AllExcluded() {
		check.IfKnown("manifest", "targets", "namespace").Refuse("exclude", "leaves out every object, and an empty set never passes")
	}
}

func parseHelmID(id string) (objectsArgs, error) {
	prefix, ref, _ := strings.Cut(id, "/")
	if release, err := helm.ParseRelease(ref); err != nil || release.Namespace == "" || !strings.EqualFold(prefix, "helm") {
		return objectsArgs{}, errors.New(`it must be helm/NAMESPACE/NAME, such as "helm/shop/api"`)
	}
	return objectsArgs{HelmRelease: ref}, nil
}
