package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"
)

// service is an entry of services.yaml, which explains the fields, and what follows from it.
type service struct {
	Package, Prefix                                   string
	CamelCase                                         bool
	Aliases, Reads, MayBeEmpty, Sensitive, WaiterOnly []string
	Refused, Withheld, OneTarget                      []string
	Permissions, SameAs                               map[string]string

	Name       string       `json:"-"`
	Operations []*operation `json:"-"`
}

type operation struct {
	Name, Permission                  string
	MayBeEmpty, Sensitive, WaiterOnly bool
	Waiters                           []waiter
}

func readServices(list []byte) ([]*service, error) {
	var byName map[string]*service
	if err := yaml.UnmarshalStrict(list, &byName); err != nil {
		return nil, fmt.Errorf("%s: %w", listPath, err)
	}
	var services []*service
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		s := cmp.Or(byName[name], &service{})
		if s.Package != "" {
			s.Aliases = append(s.Aliases, s.Package)
		}
		if s.Prefix != "" && s.Prefix != "cloudformation" { // That one is another service's name.
			s.Aliases = append(s.Aliases, s.Prefix)
		}
		s.Name, s.Package, s.Prefix = name, cmp.Or(s.Package, name), cmp.Or(s.Prefix, name)
		if err := s.findOperations(); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", listPath, name, err)
		}
		services = append(services, s)
	}
	return services, nil
}

func (s *service) findOperations() error {
	dir, err := sourceOf(s.Package)
	if err != nil {
		return err
	}
	waiters, err := findWaiters(dir)
	if err != nil {
		return err
	}
	for name, standIn := range s.SameAs {
		at := slices.IndexFunc(waiters, func(w waiter) bool { return w.Name == standIn })
		if at < 0 {
			return fmt.Errorf("the SDK has no waiter %s", standIn)
		}
		waiters = append(waiters, waiters[at])
		waiters[len(waiters)-1].Name = name
	}
	slices.SortFunc(waiters, func(a, b waiter) int { return cmp.Compare(a.Name, b.Name) })

	waitersOf := map[string][]waiter{}
	for _, name := range s.Reads {
		waitersOf[name] = nil
	}
	for _, w := range waiters {
		w.OneTarget = w.OneTarget || slices.Contains(s.OneTarget, w.Name)
		waitersOf[w.Operation] = append(waitersOf[w.Operation], w)
	}
	for _, name := range slices.Concat(s.Reads, s.MayBeEmpty, s.Sensitive, s.WaiterOnly, s.Refused) {
		if _, err := os.Stat(filepath.Join(dir, "api_op_"+name+".go")); err != nil {
			return fmt.Errorf("the SDK has no operation %s", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(waitersOf)) {
		s.Operations = append(s.Operations, &operation{
			Name:       name,
			Permission: s.Prefix + ":" + cmp.Or(s.Permissions[name], name),
			MayBeEmpty: slices.Contains(s.MayBeEmpty, name),
			Sensitive:  slices.Contains(s.Sensitive, name),
			WaiterOnly: slices.Contains(s.WaiterOnly, name),
			Waiters:    waitersOf[name],
		})
	}
	return nil
}
