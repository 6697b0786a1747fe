package digitalocean

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

const maxBody = 4 << 20

// reply is a JSON object whose values are not decoded yet.
type reply map[string]json.RawMessage

// refusal is an answer with a status other than 2xx. Its body is never kept, as it can echo the token.
type refusal struct {
	status int
	// notFound means that the API itself says that there is no such item.
	notFound bool
}

func (r *refusal) Error() string { return fmt.Sprintf("%d %s", r.status, http.StatusText(r.status)) }

// get is the only request that this package makes.
func (r *Round) get(ctx context.Context, path, query string) (reply, error) {
	if err := r.usage.pauseAsked(); err != nil {
		return nil, err
	}
	address := r.account.base
	address.Path, address.RawQuery = address.Path+"/"+path, query
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + r.account.token}, "Accept": {"application/json"}, "User-Agent": {"pulumi-wait"}}

	response, err := r.account.client.Do(request)
	r.usage.note(response)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxBody))
	if response.StatusCode/100 != 2 {
		return nil, &refusal{response.StatusCode, response.StatusCode == http.StatusNotFound && saysNotFound(body)}
	}
	if err != nil {
		return nil, err
	}
	var fields reply
	if json.Unmarshal(body, &fields) != nil {
		return nil, errUnreadable
	}
	return fields, nil
}

// saysNotFound tells the API's own 404 from that of a proxy, which says nothing about the item.
func saysNotFound(body []byte) bool {
	var failure struct{ ID string }
	return json.Unmarshal(body, &failure) == nil && strings.EqualFold(strings.ReplaceAll(failure.ID, " ", "_"), "not_found")
}
