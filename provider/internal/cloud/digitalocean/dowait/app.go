package dowait

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
)

// deploymentsPerPage is small because each holds the app's whole spec. The API lists the newest first.
const deploymentsPerPage = 5

type deployment struct {
	Phase     string
	CreatedAt time.Time `json:"created_at"`
}

// newestIn returns the newest deployment, if the app itself shows it. It does not show one that
// has failed: an older one stays the active one.
func newestIn(app digitalocean.Item) *deployment {
	var fields struct {
		Pending       *deployment `json:"pending_deployment"`
		InProgress    *deployment `json:"in_progress_deployment"`
		Active        *deployment `json:"active_deployment"`
		LastCreatedAt time.Time   `json:"last_deployment_created_at"`
	}
	if json.Unmarshal(app.JSON, &fields) != nil {
		return nil
	}
	newest := cmp.Or(fields.Pending, fields.InProgress)
	if newest == nil && fields.Active != nil && !fields.LastCreatedAt.IsZero() && fields.Active.CreatedAt.Equal(fields.LastCreatedAt) {
		return fields.Active
	}
	return newest
}

func ofNewestDeployment(now status, app snapshot) status {
	newest := newestIn(app.Item)
	if newest == nil {
		deployments, ok := decodeAll[deployment](app.related)
		if len(deployments) == 0 {
			now.unreadable = !ok && len(app.related.Items) > 0
			return now
		}
		newest = new(slices.MaxFunc(deployments, func(a, b deployment) int { return a.CreatedAt.Compare(b.CreatedAt) }))
	}
	return status{subject: "the app's newest deployment", state: newest.Phase}
}

func readDeployments(ctx context.Context, round *digitalocean.Round, apps []digitalocean.Item) map[string]digitalocean.Related {
	var ids []string
	for _, app := range apps {
		if newestIn(app) == nil {
			ids = append(ids, app.ID)
		}
	}
	return readEach(ids, func(id string) (digitalocean.Page, error) {
		return round.Page(ctx, digitalocean.List{Path: "apps/" + id + "/deployments", Key: "deployments", PerPage: deploymentsPerPage}, 1)
	})
}
