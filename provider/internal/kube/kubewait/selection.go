package kubewait

import (
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conventions"
)

// selection is the kube.Store that judges each object as it arrives.
type selection struct {
	spec     Spec
	resource kube.Resource
	// definition is nil unless the kind is judged by conventions, and its CRD may be read.
	definition *conventions.Definition
	tally      *tally
	// related is nil unless judging takes other objects too.
	related *related
	// sawDeletion means that an object was seen and then deleted.
	sawDeletion bool
}

func newSelection(spec Spec, resource kube.Resource) *selection {
	s := &selection{spec: spec, resource: resource, tally: newTally()}
	s.related = relatedFor(s)
	return s
}

func (s *selection) Put(object *kube.Object) {
	if s.spec.Only != nil && !s.spec.Only(object) {
		s.forget(kube.Key(object))
		return
	}
	if s.related != nil {
		s.related.owners.Put(object)
	}
	s.judge(object)
}

func (s *selection) Remove(key string) {
	// A Job may be cleaned up long before the rest of its set is ready.
	if verdict, _ := s.tally.verdict(key); verdict.Outcome == readiness.Passed && s.spec.Rules.InSet && same(s.resource, kube.Jobs) {
		return
	}
	s.forget(key)
	s.sawDeletion = true
}

func (s *selection) forget(key string) {
	if s.related != nil {
		s.related.owners.Remove(key)
	}
	s.tally.remove(key)
}

func (s *selection) judge(object *kube.Object) {
	key := kube.Key(object)
	if s.spec.Delete {
		s.tally.set(key, readiness.Remains(object))
		return
	}
	subject := readiness.Subject{Unstructured: object, HasStatus: s.resource.HasStatus, Definition: s.definition}
	if s.related != nil {
		subject.Related = s.related.of(key)
	}
	verdict := s.spec.Rules.Judge(subject)
	if s.spec.OnlyWithStatus && object.Object["status"] == nil && (verdict.Outcome == readiness.Passed || verdict.NoEvidence) {
		s.tally.remove(key)
		return
	}
	s.tally.set(key, verdict)
}

// keyOf is the key that an object with this name would have.
func (s *selection) keyOf(name string) string {
	if s.resource.Namespaced {
		return kube.KeyOf(s.spec.Namespace, name)
	}
	return name
}

// missing returns the keys of the named objects that do not exist.
func (s *selection) missing() []string {
	var keys []string
	for _, name := range s.spec.Names {
		if _, exists := s.tally.verdict(s.keyOf(name)); !exists {
			keys = append(keys, s.keyOf(name))
		}
	}
	return keys
}

func (s *selection) result() Result {
	result := Result{Objects: s.tally.keys(readiness.Passed), FromSecret: same(s.resource, kube.Secrets)}
	if len(result.Objects) > 0 {
		first, _ := s.tally.verdict(result.Objects[0])
		result.Values, result.SecretData = first.Values, first.SecretData
	}
	return result
}
