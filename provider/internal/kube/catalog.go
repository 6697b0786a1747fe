package kube

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// freshFor lets the waits for a missing kind share one discovery.
const freshFor = 500 * time.Millisecond

// NotServedError is a kind that the server does not serve, or not yet.
type NotServedError struct {
	Kind string
	// Doubt says why objects of the kind might exist all the same. It is empty if none can.
	Doubt string
}

func (e *NotServedError) Error() string {
	if e.Doubt == "" {
		return "the cluster does not serve the kind " + e.Kind
	}
	return fmt.Sprintf("the kind %s is not served: %s", e.Kind, e.Doubt)
}

// catalog keeps the last discovery. client-go's cached mapper is of no use here: it never sees a
// new CRD, and it reports a broken aggregated API as a missing kind.
type catalog struct {
	// turn guards last, and is a channel so that waiting for it can be cancelled.
	turn chan struct{}
	last discovered
}

// discovered is what the server said it serves.
type discovered struct {
	askedAt time.Time
	// resources has each group's preferred version first.
	resources    []Resource
	brokenGroups []string
}

// Resolve finds the resource behind a kind. A kind that was found once costs no request. That it
// is missing is concluded only from a discovery begun after notBefore.
func (c *Client) Resolve(ctx context.Context, kind Kind, notBefore time.Time) (Resource, error) {
	if resource, ok := kind.BuiltIn(); ok && (resource.Group == "" || kind.group != nil) {
		return resource, nil
	}
	var resource Resource
	err := c.catalog.with(ctx, func(last *discovered) (err error) {
		resource, err = last.find(kind)
		if err == nil || last.askedAt.After(notBefore) && time.Since(last.askedAt) < freshFor {
			return err
		}
		found, err := c.discover(ctx)
		if err != nil {
			return err
		}
		*last = found
		resource, err = last.find(kind)
		return err
	})
	return resource, err
}

// forget drops the last discovery, after a resource in it answered 404.
func (c *catalog) forget(ctx context.Context) {
	_ = c.with(ctx, func(last *discovered) error {
		*last = discovered{}
		return nil
	})
}

func (c *catalog) with(ctx context.Context, use func(*discovered) error) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
		return use(&c.last)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (d discovered) find(kind Kind) (Resource, error) {
	matches := kind.matches(d.resources)
	var groups, apiVersions []string
	for _, resource := range matches {
		if !slices.Contains(groups, resource.Group) {
			groups, apiVersions = append(groups, resource.Group), append(apiVersions, resource.APIVersion())
		}
	}
	if len(groups) > 1 {
		return Resource{}, refusal(fmt.Sprintf("several groups serve the kind %s; set apiVersion to one of: %s",
			kind, strings.Join(apiVersions, ", ")))
	}
	for _, resource := range matches {
		if kind.version == "" || kind.version == resource.Version {
			return resource, nil
		}
	}
	missing := &NotServedError{Kind: kind.String()}
	if len(matches) > 0 {
		missing.Doubt = fmt.Sprintf("the cluster has it as %s, not in version %s", apiVersions[0], kind.version)
	} else if at := slices.IndexFunc(d.brokenGroups, kind.inGroup); at >= 0 {
		missing.Doubt = "the API group " + d.brokenGroups[at] + " does not answer"
	}
	return Resource{}, missing
}
