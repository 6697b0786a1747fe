package kube

import (
	"context"
	"time"
)

// freshFor lets the waits for a missing kind share one discovery.
const freshFor = 500 * time.Millisecond

// catalog keeps the last discovery. client-go's cached mapper is of no use here: it never sees a
// new CRD, and it reports a broken aggregated API as a missing kind.
type catalog struct {
	// turn guards last, and is a channel so that waiting for it can be cancelled.
	turn chan struct{}
	last Served
}

// Resolve finds the resource behind a kind. A kind that was found once costs no request. That it
// is missing is concluded only from a discovery begun after notBefore.
func (c *Client) Resolve(ctx context.Context, kind Kind, notBefore time.Time) (Resource, error) {
	if resource, ok := kind.BuiltIn(); ok && (resource.Group == "" || kind.readings()[0].group != nil) {
		return resource, nil
	}
	var resource Resource
	err := c.catalog.with(ctx, func(last *Served) (err error) {
		resource, err = last.find(kind)
		if err == nil || last.askedAt.After(notBefore) && time.Since(last.askedAt) < freshFor {
			return err
		}
		if err := c.rediscover(ctx, last); err != nil {
			return err
		}
		resource, err = last.find(kind)
		return err
	})
	return resource, err
}

// Served returns all that the server serves, from a discovery begun after notBefore.
func (c *Client) Served(ctx context.Context, notBefore time.Time) (served Served, err error) {
	err = c.catalog.with(ctx, func(last *Served) (err error) {
		if !last.askedAt.After(notBefore) {
			err = c.rediscover(ctx, last)
		}
		served = *last
		return err
	})
	return served, err
}

func (c *Client) rediscover(ctx context.Context, last *Served) error {
	found, err := c.discover(ctx)
	if err == nil {
		*last = found
	}
	return err
}

// forget drops the last discovery, after a resource in it answered 404.
func (c *catalog) forget(ctx context.Context) {
	_ = c.with(ctx, func(last *Served) error {
		*last = Served{}
		return nil
	})
}

func (c *catalog) with(ctx context.Context, use func(*Served) error) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
		return use(&c.last)
	case <-ctx.Done():
		return ctx.Err()
	}
}
