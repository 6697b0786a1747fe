package dosim

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

const (
	listPath       = "/v2/load_balancers"
	defaultPerPage = 20
)

type object = map[string]any

func (s *Sim) answer(w http.ResponseWriter, r *http.Request, fault simhttp.Fault) {
	status, body := s.route(w.Header(), r, fault)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (s *Sim) route(header http.Header, r *http.Request, fault simhttp.Fault) (int, object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	token, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	budget := s.tokens[token]
	id, isGet := strings.CutPrefix(r.URL.Path, listPath+"/")
	switch {
	case token == UnscopedToken:
		return refusal(http.StatusForbidden, "forbidden")
	case !isBearer || budget == nil:
		return refusal(http.StatusUnauthorized, "unauthorized")
	case !budget.admit(header, s.options, fault == simhttp.Throttle):
		return refusal(http.StatusTooManyRequests, "too_many_requests")
	case r.Method == http.MethodGet && r.URL.Path == listPath:
		return http.StatusOK, s.page(r, fault == simhttp.EmptyPage)
	case isGet && fault == simhttp.EmptyPage:
		return http.StatusOK, object{}
	case r.Method == http.MethodGet && isGet && s.index(id) >= 0:
		return http.StatusOK, object{"load_balancer": render(s.balancers[s.index(id)])}
	default:
		return refusal(http.StatusNotFound, "not_found")
	}
}

func refusal(status int, id string) (int, object) {
	return status, object{"id": id, "message": simhttp.BodyMark}
}

// page answers a list request. An emptied page loses its items, but not its link or the total.
func (s *Sim) page(r *http.Request, emptied bool) object {
	matching := slices.Clone(s.balancers)
	if names := r.Form["names"]; s.options.FilterNames && len(names) > 0 {
		matching = slices.DeleteFunc(matching, func(b LoadBalancer) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(b.Name, name) })
		})
	}
	number := positive(r.Form.Get("page"), 1)
	size := min(positive(r.Form.Get("per_page"), defaultPerPage), s.options.MaxPerPage)
	from, to := min((number-1)*size, len(matching)), min(number*size, len(matching))

	items := []any{}
	if !emptied {
		for _, balancer := range matching[from:to] {
			items = append(items, render(balancer))
		}
	}
	body := object{"load_balancers": items, "meta": object{"total": len(matching)}}
	if to < len(matching) || emptied {
		next := fmt.Sprintf("http://%s%s?page=%d&per_page=%d", r.Host, listPath, number+1, size)
		body["links"] = object{"pages": object{"next": next}}
	} else if !s.options.OmitLinks {
		body["links"] = object{}
	}
	return body
}

func positive(text string, fallback int) int {
	if n, err := strconv.Atoi(text); err == nil && n > 0 {
		return n
	}
	return fallback
}

func render(balancer LoadBalancer) any {
	full := struct {
		LoadBalancer
		CreatedAt string `json:"created_at"`
		Region    object `json:"region,omitempty"`
	}{LoadBalancer: balancer, CreatedAt: "2026-01-02T03:04:05Z"}
	if balancer.Type != "GLOBAL" {
		full.Region = object{"slug": "nyc3"}
	}
	return full
}
