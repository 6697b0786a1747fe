package awswait

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// lateness is how late an add-on is noticed that turns active after 20 to 170 s.
type lateness struct {
	mean, worst time.Duration
	// worstShare is the largest share of its allowance that a wait used: 2% of the wait, or 1 s.
	worstShare   float64
	meanRequests float64
}

// measureLateness takes a function that returns once the add-on is active.
func measureLateness(t *testing.T, samples int, wait func(*testing.T, *cloud)) (all lateness) {
	const earliest, latest = 20 * time.Second, 170 * time.Second
	for i := range samples {
		// The odd millisecond puts the first sample just after a poll, which is the worst case.
		readyAfter := earliest + time.Millisecond + (latest-earliest)*time.Duration(i)/time.Duration(samples-1)
		onVirtualTime(t, func(t *testing.T, c *cloud) {
			c.Answer(addonPath, addon("CREATING"))
			readyAt := time.Now().Add(readyAfter)
			time.AfterFunc(readyAfter, func() { c.Answer(addonPath, addon("ACTIVE")) })
			wait(t, c)
			late := time.Since(readyAt)

			all.mean += late / time.Duration(samples)
			all.worst = max(all.worst, late)
			all.worstShare = max(all.worstShare, float64(late)/float64(max(readyAfter/50, time.Second)))
			all.meanRequests += float64(c.Requests()) / float64(samples)
		})
	}
	return all
}

func byOurLoop(_ *testing.T, c *cloud) {
	c.options = await.Options{Timeout: 10 * time.Minute}
	c.start(addonActive).Passes()
}

func bySDKWaiter(t *testing.T, c *cloud) {
	input := &eks.DescribeAddonInput{ClusterName: new("prod"), AddonName: new("cni")}
	require.NoError(t, eks.NewAddonActiveWaiter(eks.NewFromConfig(c.session.Config())).Wait(t.Context(), input, 10*time.Minute))
}

func TestAWaiterIsLateByAtMostTwoPercentOrASecond(t *testing.T) {
	measured := measureLateness(t, 12, byOurLoop)
	assert.Positive(t, measured.mean)
	assert.LessOrEqual(t, measured.worstShare, 1.0)
}

// BenchmarkLateness reports on virtual time. Only the SDK's figures vary, as its pauses are random.
func BenchmarkLateness(b *testing.B) {
	var ours, sdks lateness
	measure := func(t *testing.T) {
		ours, sdks = measureLateness(t, 108, byOurLoop), measureLateness(t, 108, bySDKWaiter)
	}
	for b.Loop() {
		// Virtual time needs a *testing.T, and only the test runner makes those.
		if !testing.RunTests(func(string, string) (bool, error) { return true, nil }, []testing.InternalTest{{Name: b.Name(), F: measure}}) {
			b.FailNow()
		}
	}
	b.ReportMetric(0, "ns/op")
	for prefix, measured := range map[string]lateness{"": ours, "sdk-": sdks} {
		b.ReportMetric(measured.mean.Seconds(), prefix+"mean-late-s")
		b.ReportMetric(measured.worst.Seconds(), prefix+"worst-late-s")
		b.ReportMetric(measured.worstShare, prefix+"worst-share-of-allowance")
		b.ReportMetric(measured.meanRequests, prefix+"mean-requests")
	}
}
