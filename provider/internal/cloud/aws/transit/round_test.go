package transit

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

func TestManyWaitsShareTheirRequests(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		var runs []*awaittest.Run[GatewayResult]
		for n := range 64 {
			c.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(n), State: pending})
			wait := GatewayWait{ID: ec2sim.GatewayID(n), States: untilAvailable}
			if n == 1 {
				wait.VpcIDs = []string{vpc1}
			}
			// Naming the default region must not cost a second poller.
			runs = append(runs, startIn(c, []string{"", ec2sim.Region}[n%2], wait))
			time.Sleep(50 * time.Millisecond)
		}
		time.Sleep(20 * time.Second)
		c.attach(attach1, vpc1, available)
		for n := range 64 {
			c.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(n), State: available})
		}
		for n, run := range runs {
			assert.Equal(t, ec2sim.GatewayID(n), run.Passes().Result.ID)
		}
		assert.LessOrEqual(t, c.Requests(), 40)
	})
}

func TestFiltersAreSplitAtTheirLimit(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		var queries []query
		for n := range 401 {
			c.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(n), State: available})
			queries = append(queries, query{gateway: ec2sim.GatewayID(n)})
		}
		session, err := c.account.Session(t.Context(), "")
		require.NoError(t, err)
		answers, _ := RegionOf(session).fetch(t.Context(), queries)
		for _, q := range queries {
			require.NotNil(t, answers[q].Value.gateway, q)
		}
		assert.Equal(t, 3, c.Requests())
	})
}

func TestAMissingIDFailsNoOtherWait(t *testing.T) {
	for _, strict := range []bool{false, true} {
		onVirtualTime(t, ec2sim.Options{StrictFilters: strict}, func(t *testing.T, c *cloud) {
			c.options.Timeout = 10 * time.Second
			missing := start(c, GatewayWait{ID: tgw2, States: untilAvailable})
			missingAttachment := start(c, AttachmentWait{ID: attach2, States: untilAvailable})
			time.Sleep(3 * time.Second)
			c.PutGateway(ec2sim.Gateway{ID: tgw, State: available})
			c.attach(attach1, vpc1, available)

			assert.LessOrEqual(t, start(c, gatewayIsAvailable).Passes().Waited, 250*time.Millisecond)
			assert.Equal(t, attach1, start(c, attach1IsAvailable).Passes().Result.ID)
			missing.Fails("timed out", "not found")
			missingAttachment.Fails("timed out", "not found")
			assert.Less(t, c.Requests(), 30)
		})
	}
}

func TestFaultsProveNothingAndAreRiddenOut(t *testing.T) {
	messages := map[simhttp.Fault]string{
		simhttp.Throttle: "throttling", simhttp.BadGateway: "502 Bad Gateway", simhttp.Hang: "no answer in time", simhttp.Reset: "connection lost",
		simhttp.Empty: "empty or unreadable", simhttp.Garbage: "empty or unreadable", simhttp.EmptyPage: "empty or unreadable",
	}
	for _, fault := range simhttp.Faults() {
		for _, plain := range []bool{false, true} {
			t.Run(fmt.Sprint(fault, " ", plain), func(t *testing.T) {
				onVirtualTime(t, ec2sim.Options{PlainStatuses: plain}, func(t *testing.T, c *cloud) {
					c.PutGateway(ec2sim.Gateway{ID: tgw, State: available})
					c.attach(attach1, vpc1, "deleting")
					// Both of these would pass on an answer that lists nothing.
					gone, drain := start(c, AttachmentWait{ID: attach1, States: States{deleted}}), start(c, Drain{tgw, ec2sim.Region})
					gone.AwaitStatus("is deleting")
					c.SetOutage(fault)

					c.options.Timeout = 30 * time.Second
					failure := start(c, gatewayIsAvailable).Fails("timed out", messages[fault])
					assert.Equal(t, await.Unreachable, failure.State)
					assert.NotContains(t, failure.Error(), simhttp.BodyMark)
					assert.NotContains(t, failure.Error(), ec2sim.AccessKey)
					assert.False(t, gone.Ended() || drain.Ended())

					c.SetOutage(simhttp.None)
					c.Remove(attach1)
					assert.Less(t, gone.Passes().Waited, 41*time.Second)
					drain.Passes()
				})
			})
		}
	}
}

func TestAnEmptyPageWithATokenLeadsOn(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		c.PutGateway(ec2sim.Gateway{ID: tgw, State: available})
		c.Inject(simhttp.EmptyPage)
		assert.Zero(t, start(c, gatewayIsAvailable).Passes().Waited)
		assert.Equal(t, 2, c.Requests())
	})
}

func TestTheSDKRetriesNothingByItself(t *testing.T) {
	t.Setenv("AWS_MAX_ATTEMPTS", "5")
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		c.SetOutage(simhttp.Throttle)
		c.options.Once = true
		start(c, GatewayWait{ID: tgw, States: untilAvailable, VpcIDs: []string{vpc1}}).Fails("after 0s", "throttling")
		assert.Equal(t, 1, c.Requests())
	})
}

func TestOddAnswers(t *testing.T) {
	const open = `<DescribeTransitGatewaysResponse><requestId>1</requestId>`
	for name, c := range map[string]struct {
		status     int
		body, want string
		rest       time.Duration
	}{
		"a 429":                {429, "", aws.Throttled, 7 * time.Second},
		"a 403 from a proxy":   {403, "<html/>", "AWS denied ec2:DescribeTransitGateways (403 Forbidden)", 7 * time.Second},
		"a key as the code":    {500, "<Response><Errors><Error><Code>" + ec2sim.AccessKey + "</Code></Error></Errors></Response>", "AWS answered 500 Internal", 7 * time.Second},
		"no list":              {200, open + `</DescribeTransitGatewaysResponse>`, "empty or unreadable", 0},
		"cut off in the list":  {200, open + `<transitGatewaySet>`, "empty or unreadable", 0},
		"cut off at the token": {200, open + `<transitGatewaySet/><next`, "empty or unreadable", 0},
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if c.rest > 0 {
					w.Header().Set("Retry-After", "7")
				}
				w.WriteHeader(c.status)
				_, _ = fmt.Fprint(w, c.body)
			}))
			defer server.Close()
			session, err := aws.NewAccount(aws.Settings{Endpoint: server.URL, AccessKey: "a", SecretKey: "b"}).Session(t.Context(), ec2sim.Region)
			require.NoError(t, err)

			answers, rest := RegionOf(session).fetch(t.Context(), []query{{gateway: tgw}})
			require.NotNil(t, answers[query{gateway: tgw}].Failure)
			assert.Contains(t, answers[query{gateway: tgw}].Failure.Summary, c.want)
			assert.Equal(t, c.rest, rest.Length)
		})
	}
}
