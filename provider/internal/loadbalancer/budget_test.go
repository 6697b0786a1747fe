package loadbalancer

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

func TestManyWaitsShareTheirRequests(t *testing.T) {
	onVirtualTime(t, dosim.Options{}, func(t *testing.T, c *cloud) {
		var runs []*awaittest.Run[Result]
		for n := 1; n <= 64; n++ {
			c.Put(balancer(n, dosim.New))
			target := byID(n)
			if n%4 == 0 {
				target = digitalocean.Target{Name: balancer(n, "").Name}
			}
			runs = append(runs, c.wait(target, await.Options{}))
			time.Sleep(50 * time.Millisecond)
		}
		time.Sleep(20 * time.Second)
		for n := 1; n <= 64; n++ {
			c.Put(balancer(n, dosim.Active))
		}
		for i, run := range runs {
			assert.Equal(t, balancer(i+1, "").IP, run.Passes().Result.IP)
		}
		assert.LessOrEqual(t, c.Requests(), 40)
	})
}

func TestRetryAfterHoldsForEveryWaitOnTheToken(t *testing.T) {
	onVirtualTime(t, dosim.Options{RetryAfter: 45 * time.Second}, func(t *testing.T, c *cloud) {
		c.Put(balancer(1, dosim.Active), balancer(2, dosim.Active))
		c.Inject(simhttp.Throttle)
		first := c.wait(byID(1), await.Options{PollInterval: time.Second})
		time.Sleep(5 * time.Second)
		second := c.wait(byID(2), await.Options{})
		second.AwaitStatus("throttling the token (429)")

		// The 429 also names a reset an hour ahead, which must not count.
		assert.Equal(t, 45*time.Second, first.Passes().Waited)
		assert.Equal(t, 40*time.Second, second.Passes().Waited)
		assert.Equal(t, 2, c.Requests())
	})
}

func TestThePaceFallsWithTheTokensBudget(t *testing.T) {
	for remaining, want := range map[int]struct{ least, most int }{
		1100: {40, 41}, 500: {19, 21}, 100: {4, 5}, 10: {1, 1}, 0: {1, 1},
	} {
		onVirtualTime(t, dosim.Options{PerMinute: 10_000}, func(t *testing.T, c *cloud) {
			c.Put(balancer(1, dosim.New))
			c.Spend(5000 - remaining)
			c.wait(byID(1), await.Options{Timeout: 40 * time.Second}).Fails("timed out")
			assert.GreaterOrEqual(t, c.Requests(), want.least, remaining)
			assert.LessOrEqual(t, c.Requests(), want.most, remaining)
		})
	}
}

func TestASlowPaceStillLetsAWaitBeStable(t *testing.T) {
	onVirtualTime(t, dosim.Options{}, func(t *testing.T, c *cloud) {
		c.Put(balancer(1, dosim.Active))
		c.Spend(4900)
		assert.Less(t, c.wait(byID(1), await.Options{StableFor: 15 * time.Second}).Passes().Waited, 25*time.Second)
	})
}

func TestAWaitOutlastsAnExhaustedHour(t *testing.T) {
	onVirtualTime(t, dosim.Options{}, func(t *testing.T, c *cloud) {
		c.Put(balancer(1, dosim.Active))
		c.Spend(5000)
		assert.Equal(t, 59*time.Minute, c.wait(byID(1), await.Options{Timeout: 2 * time.Hour}).Passes().Waited)
		assert.Equal(t, 60, c.Requests())
	})
}

// lateness is how late a wait notices load balancers that turn active after 20 to 170 s.
type lateness struct {
	mean, worst time.Duration
	// worstShare is the largest share of its allowance that a wait used: 2% of the wait, or 1 s.
	worstShare float64
	// meanSleep is how late a sleep of 180 s would be.
	meanSleep    time.Duration
	meanRequests float64
}

func measureLateness(t *testing.T) lateness {
	const (
		earliest, latest = 20 * time.Second, 170 * time.Second
		samples          = 108
	)
	var all lateness
	for i := range samples {
		// The odd millisecond puts the first sample just after a poll, which is the worst case.
		readyAfter := earliest + time.Millisecond + (latest-earliest)/samples*time.Duration(i)
		onVirtualTime(t, dosim.Options{}, func(_ *testing.T, c *cloud) {
			c.Put(balancer(1, dosim.New))
			run := c.wait(byID(1), await.Options{})
			time.Sleep(readyAfter)
			c.Put(balancer(1, dosim.Active))
			late := run.Passes().Waited - readyAfter

			all.mean += late / samples
			all.worst = max(all.worst, late)
			all.worstShare = max(all.worstShare, float64(late)/float64(max(readyAfter/50, time.Second)))
			all.meanSleep += (180*time.Second - readyAfter) / samples
			all.meanRequests += float64(c.Requests()) / samples
		})
	}
	return all
}

func TestAWaitIsLateByAtMostTwoPercentOrASecond(t *testing.T) {
	measured := measureLateness(t)
	assert.Positive(t, measured.mean)
	assert.LessOrEqual(t, measured.worstShare, 1.0)
}

// BenchmarkLateness reports on virtual time, so its figures are the same on any machine.
func BenchmarkLateness(b *testing.B) {
	var measured lateness
	for b.Loop() {
		// Virtual time needs a *testing.T, and only the test runner makes those.
		always := func(string, string) (bool, error) { return true, nil }
		if !testing.RunTests(always, []testing.InternalTest{{Name: b.Name(), F: func(t *testing.T) { measured = measureLateness(t) }}}) {
			b.FailNow()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(measured.mean.Seconds(), "mean-late-s")
	b.ReportMetric(measured.worst.Seconds(), "worst-late-s")
	b.ReportMetric(measured.worstShare, "worst-share-of-allowance")
	b.ReportMetric(measured.meanSleep.Seconds(), "sleep180-mean-late-s")
	b.ReportMetric(measured.meanRequests, "mean-requests")
}
