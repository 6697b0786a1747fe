package awswait

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/awssim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

func TestWaitsThatMakeTheSameCallShareIt(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, c *cloud) {
		c.Answer(addonPath, addon("CREATING"))
		var runs []*awaittest.Run[Values]
		for range 32 {
			runs = append(runs, c.start(addonActive),
				c.start("eks describe-addon {AddonName: cni, cluster-name: prod}", expression("response.Addon.Status == 'ACTIVE'")))
			time.Sleep(100 * time.Millisecond)
		}
		time.Sleep(17 * time.Second)
		c.Answer(addonPath, addon("ACTIVE"))
		for _, run := range runs {
			run.Passes()
		}
		assert.LessOrEqual(t, c.Requests(), 40)
		synctest.Wait()
		assert.Empty(t, aws.Shared(c.session, newCalls).pollers)
	})
}

func TestAnotherCallOrRoleSharesNothing(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, c *cloud) {
		c.Answer("AssumeRole", awssim.Keys("ASIAROLE"))
		c.Handle(awssim.Any, func(call awssim.Call) reply {
			if call.AccessKey == ownKey && call.Operation == addonPath {
				return addon("ACTIVE")
			}
			return addon("CREATING")
		})
		c.Inject(simhttp.Hang)
		other := c.start("eks addon-active {clusterName: prod, addonName: dns}")
		synctest.Wait()
		role, own := c.start(addonActive, asRole), c.start(addonActive)
		assert.Zero(t, own.Passes().Waited)
		other.Fails("CREATING")
		role.Fails("CREATING")
	})
}

// paged serves pages of one item each, but for an empty first one. The formats take the items, then the token.
func paged(pages int, item, more, last string) func(awssim.Call) reply {
	return func(call awssim.Call) reply {
		sent, _ := url.QueryUnescape(call.Query + call.Body)
		_, rest, _ := strings.Cut(sent, "page-")
		page, _ := strconv.Atoi(rest[:min(len(rest), 3)])
		items := ""
		if page > 0 {
			items = fmt.Sprintf(item, page)
		}
		if page == pages-1 {
			return reply{Body: fmt.Sprintf(last, items)}
		}
		return reply{Body: fmt.Sprintf(more, items, fmt.Sprintf("page-%03d", page+1))}
	}
}

func pagedInterfaces(pages int) func(awssim.Call) reply {
	const list = "<networkInterfaceSet>%s</networkInterfaceSet>"
	return paged(pages, "<item><networkInterfaceId>%d</networkInterfaceId></item>", list+"<nextToken>%s</nextToken>", list)
}

func TestEveryPageIsRead(t *testing.T) {
	for _, c := range []struct {
		call, path string
		pages      func(awssim.Call) reply
	}{
		{"ec2 DescribeNetworkInterfaces {}", "NetworkInterfaces[*].NetworkInterfaceId", pagedInterfaces(4)},
		{"iam ListRolePolicies {RoleName: r}", "PolicyNames", paged(4, "<member>%d</member>",
			"<PolicyNames>%s</PolicyNames><IsTruncated>true</IsTruncated><Marker>%s</Marker>", "<PolicyNames>%s</PolicyNames>")},
		{"efs DescribeMountTargets {}", "MountTargets[*].SubnetId", paged(4, `{"SubnetId": "%d"}`,
			`{"MountTargets": [%s], "NextMarker": %q, "Marker": "page-000"}`, `{"MountTargets": [%s], "Marker": "page-003"}`)},
		{"ecs ListTasks {}", "taskArns", paged(4, `"%d"`, `{"taskArns": [%s], "nextToken": %q}`, `{"taskArns": [%s]}`)},
	} {
		onVirtualTime(t, func(t *testing.T, cloud *cloud) {
			cloud.Handle(awssim.Any, c.pages)
			assert.Equal(t, Values{"it": []any{"1", "2", "3"}}, cloud.start(c.call, selecting(c.path)).Passes().Result, c.call)
			assert.Equal(t, 4, cloud.Requests())
		})
	}
}

func TestAListThatDoesNotEndProvesNothing(t *testing.T) {
	const call = "ec2 DescribeNetworkInterfaces {}"
	emptyPage := reply{Body: "<networkInterfaceSet/><nextToken>a</nextToken>"}
	onVirtualTime(t, func(t *testing.T, c *cloud) {
		c.options.Once = true
		for _, second := range []reply{emptyPage, {}, {Raw: true}, {Status: 503, Code: "Unavailable"}, {Code: "InvalidToken.NotFound"}} {
			c.Answer(awssim.Any, emptyPage, second)
			failure := c.start(call, expression("size(response.NetworkInterfaces) == 0"), errorCodes("InvalidToken.NotFound")).Fails()
			assert.Equal(t, await.Unreachable, failure.State)
		}
		c.Answer(awssim.Any, reply{Body: "<PolicyNames/><IsTruncated>true</IsTruncated>"})
		c.start("iam ListRolePolicies {RoleName: r}", expression("size(response.PolicyNames) == 0")).Fails("empty or unreadable")

		c.options.Once = false
		c.Handle(awssim.Any, pagedInterfaces(100))
		c.start(call, expression("size(response.NetworkInterfaces) == 99")).Passes()
		c.Handle(awssim.Any, pagedInterfaces(101))
		c.start(call).Fails("gave up", "over the limit of 100 pages or 16 MiB")
		c.Answer(awssim.Any, reply{Body: strings.Repeat(" ", 16<<20)})
		c.start(call).Fails("gave up", "over the limit")
	})
}

func TestAnOutageIsRiddenOut(t *testing.T) {
	for _, fault := range []simhttp.Fault{simhttp.Throttle, simhttp.BadGateway, simhttp.Hang, simhttp.Reset, simhttp.Empty, simhttp.Garbage} {
		onVirtualTime(t, func(t *testing.T, c *cloud) {
			c.Answer(awssim.Any, reply{Body: "<DBInstances/>"})
			c.SetOutage(fault)
			run := c.start("rds db-instance-deleted {DBInstanceIdentifier: db}")
			time.Sleep(40 * time.Second)
			assert.False(t, run.Ended(), fault)
			assert.NotContains(t, strings.Join(run.Statuses(), "\n"), simhttp.BodyMark)
			assert.LessOrEqual(t, c.Requests(), 41, "the SDK must not retry")

			c.SetOutage(simhttp.None)
			assert.Less(t, run.Passes().Waited, 50*time.Second, fault)
		})
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, c *cloud) {
		c.Answer(addonPath, reply{Status: 429, Code: "TooManyRequestsException", Header: map[string]string{"Retry-After": "7"}}, addon("ACTIVE"))
		assert.Equal(t, 7*time.Second, c.start(addonActive).Passes().Waited)
		assert.Equal(t, 2, c.Requests())
	})
}
