package kube

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestAgainstAServer(t *testing.T) {
	ns := testenv.NamespaceIn(t, testenv.OwnCluster(t, sandbox.ClusterOptions{}))
	connect := func(t *testing.T, access sandbox.Access) (*Client, *sandbox.Proxy) {
		proxy := ns.Proxy()
		access.Server = proxy.Server
		client, err := NewCluster(Settings{Kubeconfig: access.Kubeconfig()}).Connect()
		require.NoError(t, err)
		return client, proxy
	}
	answer := func(proxy *sandbox.Proxy, code int, body string) {
		proxy.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			w.Header().Set("Retry-After", "7")
			w.WriteHeader(code)
			_, _ = io.WriteString(w, body)
			return true
		})
	}
	secret := Query{Resource: Secrets, Namespace: ns.Name, Name: "a,b=c"}

	t.Run("both forms of discovery agree with the built-in table", func(t *testing.T) {
		for _, accept := range []string{acceptAggregated, "application/json"} {
			client, proxy := connect(t, ns.Access)
			proxy.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
				r.Header.Set("Accept", accept)
				return false
			})
			found, err := client.discover(t.Context())
			require.NoError(t, err)
			assert.Empty(t, found.BrokenGroups)
			for _, want := range builtIn {
				got, err := found.find(Kind{name: want.Kind})
				require.NoError(t, err)
				assert.True(t, got.HasStatus || want.Kind != "Deployment")
				assert.True(t, got.Supports("watch"))
				got.HasStatus, got.singular, got.Verbs, got.categories = false, "", nil, nil
				assert.Equal(t, want, got)
			}
			all, err := found.Expand(Kind{name: "all"})
			require.NoError(t, err)
			assert.Subset(t, namesOf(all), []string{"pods", "services", "deployments.apps", "horizontalpodautoscalers.autoscaling"})
			assert.NotContains(t, namesOf(all), "secrets")
		}
	})

	t.Run("waits share one discovery", func(t *testing.T) {
		client, proxy := connect(t, ns.Access)
		var waits sync.WaitGroup
		for range 64 {
			waits.Go(func() {
				_, err := client.Resolve(t.Context(), Kind{name: "deploy"}, time.Now())
				assert.NoError(t, err)
			})
		}
		waits.Wait()
		assert.Len(t, proxy.Requests(), 2)
	})

	t.Run("only the server's own 404 proves that an object is gone", func(t *testing.T) {
		client, proxy := connect(t, ns.User(rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, Verbs: []string{"get"}}).Access)
		watch := client.Watch(t.Context(), await.NewSignal(), Objects{}, secret)
		require.NoError(t, watch.Sync(t.Context()))
		var found await.Finding
		Pace(&found, watch)
		assert.Zero(t, found, "polled, at the wait's own pace")
		for code, body := range map[int]string{http.StatusNotFound: "404 page not found", http.StatusOK: "{}"} {
			answer(proxy, code, body)
			watch.retryAt = time.Time{}
			assert.Equal(t, await.Unreachable, client.Classify(watch.Sync(t.Context())).State, code)
		}
	})

	t.Run("only a list of the kind proves that it is empty", func(t *testing.T) {
		client, proxy := connect(t, ns.Access)
		for _, body := range []string{"", "{}", "null", `{"kind": "APIResourceList"}`, `{"kind": "Status", "status": "Success"}`} {
			answer(proxy, http.StatusOK, body)
			_, err := client.Fetch(t.Context(), secret, 1)
			assert.ErrorIs(t, err, errGarbled, body)
		}
	})

	configMap := func(name, value string) Query {
		ns.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + ", labels: {value: " + value + "}}}")
		return Query{Resource: core("ConfigMap", "configmaps", true), Namespace: ns.Name, Name: name}
	}

	t.Run("a silent watch does not serve stableFor", func(t *testing.T) {
		client, proxy := connect(t, ns.Access)
		objects, query := Objects{}, configMap("silent", "up")
		proxy.Intercept(sandbox.SilenceWatches(""))
		watch := client.Watch(t.Context(), await.NewSignal(), objects, query)
		_, err := await.Until(t.Context(), await.Source[int]{Observe: func(ctx context.Context) (seen await.Observation[int]) {
			seen.Finding = await.Failed.Says("down")
			if assert.NoError(t, watch.Sync(ctx)) && objects[ns.Name+"/silent"].GetLabels()["value"] == "up" {
				seen.Finding = await.Finding{State: await.Ready, Watched: true}
				configMap("silent", "down")
			}
			return seen
		}}, await.Options{Timeout: time.Minute, StableFor: 10 * time.Millisecond})
		assert.ErrorContains(t, err, "last seen: down")
	})

	t.Run("a change during another feed's list is not missed", func(t *testing.T) {
		client, proxy := connect(t, ns.Access)
		objects, changes := Objects{}, await.NewSignal()
		watch := client.Watch(t.Context(), changes, objects, configMap("quick", "up"), configMap("slow", "up"))
		proxy.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
			if query := r.URL.Query(); query.Get("fieldSelector") == "metadata.name=slow" && !query.Has("watch") {
				for !slices.ContainsFunc(proxy.Requests(), sandbox.Request.IsWatch) {
					time.Sleep(time.Millisecond)
				}
				configMap("quick", "down")
				<-changes
			}
			return false
		})
		require.NoError(t, watch.Sync(t.Context()))
		assert.Equal(t, "down", objects[ns.Name+"/quick"].GetLabels()["value"])
	})

	t.Run("a panic while listing or streaming fails only its wait", func(t *testing.T) {
		client, _ := connect(t, ns.Access)
		query := configMap("crash", "up")
		found := client.Classify(client.Watch(t.Context(), await.NewSignal(), Objects(nil), query).Sync(t.Context()))
		assert.Equal(t, await.Crashed, found.State)
		assert.Contains(t, found.Summary, "nil map")

		config := ns.Config()
		config.Wrap(func(next http.RoundTripper) http.RoundTripper {
			return roundTripper(func(r *http.Request) (*http.Response, error) {
				if r.URL.Query().Has("watch") {
					panic("planted")
				}
				return next.RoundTrip(r)
			})
		})
		client, err := newClient(target{config: config})
		require.NoError(t, err)
		changes := await.NewSignal()
		watch := client.Watch(t.Context(), changes, Objects{}, query)
		_ = watch.Sync(t.Context())
		<-changes
		assert.Equal(t, await.Crashed, client.Classify(watch.Sync(t.Context())).State)
	})

	t.Run("Retry-After holds however often a look is asked for", func(t *testing.T) {
		client, proxy := connect(t, ns.Access)
		answer(proxy, http.StatusTooManyRequests, "")
		watch := client.Watch(t.Context(), await.NewSignal(), Objects{}, secret)
		for range 5 {
			require.Error(t, watch.Sync(t.Context()))
		}
		assert.Len(t, proxy.Requests(), 1)
	})

	t.Run("errors", func(t *testing.T) {
		client, proxy := connect(t, ns.Access)
		classified := func() await.Finding {
			_, err := client.Fetch(t.Context(), secret, 1)
			return client.Classify(err)
		}
		answer(proxy, http.StatusTooManyRequests, "planted-body")
		assert.Equal(t, await.Finding{
			State: await.Unreachable, Summary: "the API server answered 429: Too Many Requests", RetryAfter: 7 * time.Second, MaxPause: Pause,
		}, classified())
		assert.Len(t, proxy.Requests(), 1, "client-go does not retry by itself")
		assert.Equal(t, `metadata.name=a\,b\=c`, proxy.Requests()[0].URL.Query().Get("fieldSelector"))

		stranger := ns.Access
		stranger.Token = "unknown"
		client, _ = connect(t, stranger)
		assert.Equal(t, await.Denied, classified().State)
		assert.Equal(t, await.Denied, client.Classify(errors.New("getting credentials: exec: executable aws failed with exit code 255")).State)
	})

	t.Run("pages are followed past an empty one, up to the limit", func(t *testing.T) {
		client, proxy := connect(t, ns.Access)
		proxy.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
			page, _ := strconv.Atoi(r.URL.Query().Get("continue"))
			items := strings.Repeat(`{"metadata": {"name": "s"}},`, min(page, 1)*10_000)
			_, _ = fmt.Fprintf(w, `{"kind": "SecretList", "metadata": {"continue": "%d"}, "items": [%s]}`, page+1, strings.TrimSuffix(items, ","))
			return true
		})
		found := client.Classify(client.Watch(t.Context(), await.NewSignal(), Objects{}, Query{Resource: Secrets}).Sync(t.Context()))
		assert.Equal(t, await.Blocked, found.State)
		assert.Contains(t, found.Summary, "more than 50,000 objects")
		assert.Len(t, proxy.Requests(), 7)
	})
}
