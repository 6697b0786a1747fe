package kubewait

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

func TestState(t *testing.T) {
	all, three, two := Spec{MinCount: 1}, Spec{MinCount: 3}, Spec{MinCount: 1, MinReady: 2}
	for name, c := range map[string]struct {
		spec   Spec
		counts counts
		want   await.State
	}{
		"nothing never passes":             {all, counts{}, await.Pending},
		"all pass":                         {all, counts{passed: 2}, await.Ready},
		"one lags":                         {all, counts{passed: 2, waiting: 1}, await.Pending},
		"a named one is missing":           {all, counts{passed: 2, missing: 1}, await.Pending},
		"one has failed":                   {all, counts{waiting: 2, failed: 1}, await.Failed},
		"too few match":                    {three, counts{passed: 2}, await.Pending},
		"enough match, and one lags":       {three, counts{passed: 3, waiting: 1}, await.Pending},
		"enough pass":                      {two, counts{passed: 2, waiting: 1, failed: 1, missing: 1}, await.Ready},
		"enough can still pass":            {two, counts{passed: 1, missing: 1, failed: 5}, await.Pending},
		"too few can pass":                 {two, counts{passed: 1, failed: 2}, await.Failed},
		"the others are still to come":     {two, counts{failed: 1}, await.Pending},
		"failWhen beats enough passing":    {two, counts{passed: 2, fatal: 1}, await.Failed},
		"enough pass, but too few match":   {Spec{MinCount: 3, MinReady: 2}, counts{passed: 2}, await.Pending},
		"one of the named is not yet gone": {Spec{Delete: true}, counts{waiting: 1, missing: 2}, await.Pending},
		"all of them are":                  {Spec{Delete: true}, counts{missing: 3}, await.Ready},
	} {
		assert.Equal(t, c.want, c.counts.state(c.spec), name)
	}
}
