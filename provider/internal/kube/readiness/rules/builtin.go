package rules

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

// A pattern cannot exclude a suffix, so these spell out how a name differs from *.fixtures.yaml.
// A test says if they miss a file.
//
//go:embed *[^s].yaml *[^e]s.yaml
var embedded embed.FS

// Operator is one file of built-in rules.
type Operator struct {
	Name string `json:"operator"`
	Docs string `json:"docs"`
	// Covers lists, as Kind.group, the kinds that the operator is known for. They need no rule.
	Covers []string `json:"covers"`
	Rules  []Source `json:"rules"`
}

// Library is a folder of operators' files. It reads and compiles only what a kind needs, once.
type Library struct {
	Files fs.FS
	found sync.Map
}

// BuiltIn is the library in the plugin.
var BuiltIn = &Library{Files: embedded}

// Operators reads every file.
func (l *Library) Operators() ([]Operator, error) { return l.mentioning("") }

func (l *Library) mentioning(text string) ([]Operator, error) {
	names, err := fs.Glob(l.Files, "*.yaml")
	if err != nil {
		return nil, err
	}
	var operators []Operator
	for _, name := range names {
		content, err := fs.ReadFile(l.Files, name)
		if err != nil {
			return nil, err
		}
		if strings.HasSuffix(name, ".fixtures.yaml") || !bytes.Contains(content, []byte(text)) {
			continue
		}
		var operator Operator
		if err := yaml.Unmarshal(content, &operator, yaml.DisallowUnknownFields); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		operators = append(operators, operator)
	}
	return operators, nil
}

// For returns the rule for a kind, which is the zero Rule if there is none.
func (l *Library) For(kind schema.GroupKind) (Rule, error) {
	load, known := l.found.Load(kind)
	if !known {
		load, _ = l.found.LoadOrStore(kind, sync.OnceValues(func() (Rule, error) { return l.load(kind) }))
	}
	return load.(func() (Rule, error))()
}

func (l *Library) load(kind schema.GroupKind) (Rule, error) {
	// Whatever rule matches a group spells out at least its last two labels.
	labels := strings.Split(kind.Group, ".")
	operators, err := l.mentioning(strings.Join(labels[max(len(labels)-2, 0):], ".") + "/")
	if err != nil {
		return Rule{}, err
	}
	sources := index[Source]{}
	for _, operator := range operators {
		for _, source := range operator.Rules {
			targets, err := source.Targets()
			if err != nil {
				return Rule{}, fmt.Errorf("%s: %w", operator.Name, err)
			}
			for _, target := range targets {
				sources[keyOf(target)] = source
			}
		}
	}
	source, _ := sources.find(kind)
	return source.compile()
}
