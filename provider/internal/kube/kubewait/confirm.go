package kubewait

import (
	"context"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
)

// unconfirmed reports whether a look that finds everything ready must read it all once more. One
// stream can lag behind another, and lists are answered at different moments, so what they add up
// to may never have been true. What is ready both before and after a moment counts as ready at it.
func unconfirmed(ctx context.Context, wasReady bool) bool {
	return !wasReady || !await.FreshSince(ctx).IsZero()
}

func relist(watches []*kube.Watch, ifOlderThan time.Time) {
	for _, watch := range watches {
		watch.RelistIfOlderThan(ifOlderThan)
	}
}
