package kubewait

import (
	"fmt"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/helm"
)

// release follows the newest revision of a Helm release.
type release struct {
	set     Set
	history helm.History
	watch   *kube.Watch

	// read is the revision that members come from, and zero before the first. It outlasts its Secret,
	// so that a wait for deletion still knows what to look for.
	read    helm.Revision
	members []Member
}

// update reads the members of a new revision, and reports whether there was one.
func (r *release) update() (changed bool, err error) {
	newest, found := r.history.Newest()
	if !found || newest.UID == r.read.UID || newest.Number < r.set.MinRevision {
		return false, nil
	}
	var members []Member
	err = newest.EachObject(func(object *kube.Object) error {
		if object.GetName() != "" && (r.set.Until != UntilDeleted || !helm.IsKept(object)) {
			members = append(members, memberFor(object))
		}
		return nil
	})
	if err == nil {
		r.read, r.members = newest, members
	}
	return err == nil, err
}

// awaited reports whether there is a revision whose objects are worth looking at.
func (r *release) awaited() bool {
	newest, found := r.history.Newest()
	return r.set.Until == UntilDeleted || found && newest.Number >= r.set.MinRevision && newest.Status != helm.Uninstalled
}

// finding is about the release alone. Ready means that its objects decide.
func (r *release) finding() await.Finding {
	newest, found := r.history.Newest()
	seen := await.Pending.Says("revision %d is %s", newest.Number, newest.Status)
	switch gone := !found || newest.Status == helm.Uninstalled; {
	case r.set.Until == UntilDeleted && gone:
		return await.Ready.Says("uninstalled")
	case r.set.Until == UntilDeleted:
	case !found:
		seen.Summary, seen.Absent = "not found", true
		seen.Details = []string{fmt.Sprintf("no Secret in %s records it; check `helm list -n %[1]s`. "+
			"Pulumi's Chart resource and Argo CD create no release: use labelSelector or manifest for those", r.set.Namespace)}
	case newest.Number < r.set.MinRevision:
		seen.Summary += fmt.Sprintf(", and minRevision is %d", r.set.MinRevision)
	case newest.Status == helm.Deployed:
		seen.State = await.Ready
	case newest.Status == helm.Failed:
		seen.Summary, seen.NeedsFix = fmt.Sprintf("revision %d failed", newest.Number), true
		// Helm's reason can quote a value.
		seen.Details = []string{fmt.Sprintf("Helm's reason: helm history -n %s %s", r.set.Namespace, r.set.Release.Name)}
		if r.set.Rules.FailFast {
			seen.State = await.Failed
		}
	}
	return seen
}
