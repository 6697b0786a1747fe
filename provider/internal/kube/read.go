package kube

import (
	"context"
	"errors"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/rest"
)

const (
	requestTimeout      = 10 * time.Second
	pageSize            = 500
	maxObjects          = 50_000
	maxParallelRequests = 16
	// askAgainAfter is how long a refused verb is done without. A new role may still be spreading.
	askAgainAfter = time.Minute
)

// errEnough ends a list early.
var errEnough = errors.New("enough objects")

// request has client-go's own retries off. They would sleep unseen, and the loop retries anyway.
func (c *Client) request() *rest.Request { return c.rest.Get().MaxRetries(0) }

func (c *Client) requestFor(q Query) *rest.Request {
	return c.request().AbsPath(q.Resource.apiPath()).NamespaceIfScoped(q.Namespace, q.namespace() != "").Resource(q.Resource.Plural)
}

func (c *Client) selecting(q Query) *rest.Request {
	request := c.requestFor(q)
	if q.LabelSelector != "" {
		request.Param("labelSelector", q.LabelSelector)
	}
	if selector := q.fieldSelector(); selector != "" {
		request.Param("fieldSelector", selector)
	}
	return request
}

func (c *Client) send(ctx context.Context, request *rest.Request) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	result := request.Do(ctx)
	body, _ := result.Raw()
	return body, result.Error()
}

// Fetch reads at most limit objects, once. For a named one, the right to list or to get will do.
func (c *Client) Fetch(ctx context.Context, q Query, limit int) ([]*Object, error) {
	var objects []*Object
	reader := reader{client: c, query: q}
	_, err := reader.read(ctx, min(limit, pageSize), func(object *Object) error {
		if objects = append(objects, object); len(objects) >= limit {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return objects, err
}

// reader reads one query again and again, and remembers if it may only get.
type reader struct {
	client *Client
	query  Query
	// listAfter is set when listing was refused.
	listAfter time.Time
}

func (r *reader) onlyGet() bool { return time.Now().Before(r.listAfter) }

func verbRefused(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsMethodNotSupported(err)
}

// read hands over every object of one consistent snapshot, and returns the version to watch from.
func (r *reader) read(ctx context.Context, perPage int, each func(*Object) error) (version string, err error) {
	verb := "list"
	onlyGet := r.onlyGet()
	if !onlyGet {
		if version, err = r.list(ctx, perPage, each); r.query.Name != "" && verbRefused(err) {
			onlyGet, r.listAfter = true, time.Now().Add(askAgainAfter)
		}
	}
	if onlyGet {
		verb, err = "get or list", r.get(ctx, each)
	}
	switch {
	case apierrors.IsForbidden(err):
		r.listAfter = time.Time{}
		return "", &forbiddenError{r.query.action(verb)}
	case apierrors.IsNotFound(err):
		r.client.catalog.forget(ctx)
		return "", &NotServedError{Kind: r.query.Resource.Kind, Doubt: "the server answered 404 for it"}
	}
	return version, err
}

func (r *reader) list(ctx context.Context, perPage int, each func(*Object) error) (string, error) {
	token, count := "", 0
	for {
		request := r.client.selecting(r.query).Param("limit", strconv.Itoa(perPage))
		if token != "" {
			request.Param("continue", token)
		}
		body, err := r.client.send(ctx, request)
		if err != nil {
			return "", err
		}
		var page struct {
			Kind     string `json:"kind"`
			Metadata struct {
				ResourceVersion string `json:"resourceVersion"`
				Continue        string `json:"continue"`
			} `json:"metadata"`
			Items []map[string]any `json:"items"`
		}
		// An empty reply must not pass for an empty list, which would prove a deletion. A CRD may
		// name its list as it likes, but always has items.
		if json.Unmarshal(body, &page) != nil || page.Kind != r.query.Resource.Kind+"List" && page.Items == nil {
			return "", errGarbled
		}
		if count += len(page.Items); count > maxObjects {
			return "", refusal("more than 50,000 objects match, which is the limit; narrow labelSelector or fieldSelector")
		}
		for _, item := range page.Items {
			if object, wanted := r.query.object(item); wanted {
				if err := each(object); err != nil {
					return "", err
				}
			}
		}
		if token = page.Metadata.Continue; token == "" {
			return page.Metadata.ResourceVersion, nil
		}
	}
}

func (r *reader) get(ctx context.Context, each func(*Object) error) error {
	body, err := r.client.send(ctx, r.client.requestFor(r.query).Name(r.query.Name))
	// A 404 is about the object only if the server's own Status names it. A proxy's is not.
	if status := (*apierrors.StatusError)(nil); errors.As(err, &status) && apierrors.IsNotFound(err) &&
		!apierrors.IsUnexpectedServerError(err) && status.ErrStatus.Details != nil && status.ErrStatus.Details.Name != "" {
		return nil
	}
	if err != nil {
		return err
	}
	var fields map[string]any
	if json.Unmarshal(body, &fields) == nil {
		if object, wanted := r.query.object(fields); wanted {
			return each(object)
		}
	}
	return errGarbled
}

// object completes an item, since those in a list lack their kind. It also checks the name, since
// some aggregated APIs ignore field selectors.
func (q Query) object(fields map[string]any) (object *Object, wanted bool) {
	object = &Object{Object: fields}
	object.SetAPIVersion(q.Resource.APIVersion())
	object.SetKind(q.Resource.Kind)
	name := object.GetName()
	return object, name != "" && (q.Name == "" || q.Name == name)
}
