package main

import (
	"context"
	"fmt"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/digitalocean/godo"
	"golang.org/x/sync/errgroup"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
)

const pendingFor = 20 * time.Second

// cloudRequests counts the requests that some waiters make while a sideBySide of load balancers and
// gateways is pending. start returns once they all wait, with a function that waits for their end.
func cloudRequests(start func(*dosim.Sim, *ec2sim.Sim) (finish func())) (toDigitalOcean, toEC2 float64) {
	// The limit is raised so that the peer's requests are counted and not refused.
	do, gateways := must(dosim.Start(dosim.Options{PerMinute: 5000})), must(ec2sim.Start(ec2sim.Options{}))
	defer do.Close()
	defer gateways.Close()
	set := func(status, state string) {
		for i := range sideBySide {
			do.Put(dosim.LoadBalancer{ID: dosim.ID(i), Status: status, IP: "203.0.113.7"})
			gateways.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(i), State: state})
		}
	}
	set(dosim.New, "pending")
	finish := start(do, gateways)
	time.Sleep(pendingFor)
	set(dosim.Active, "available")
	finish()
	return float64(do.Requests()), float64(gateways.Requests())
}

func (b *bench) manyCloudWaits() []row {
	oursDO, oursEC2 := cloudRequests(func(do *dosim.Sim, gateways *ec2sim.Sim) func() {
		var program strings.Builder
		for i := range sideBySide {
			program.WriteString(resource(fmt.Sprint("lb", i), "WaitForLoadBalancerIP", "loadBalancerId: "+dosim.ID(i)))
			program.WriteString(resource(fmt.Sprint("gateway", i), "WaitForTransitGateway", "transitGatewayId: "+ec2sim.GatewayID(i)))
		}
		up := b.up(program.String(), slices.Concat(do.Env(), gateways.Env())...)
		up.printed("pending", sideBySide)
		return up.succeed
	})
	peerDO, peerEC2 := cloudRequests(b.plainPolls)
	const work, peerName = "64 + 64 cloud waits for 20 s: ", "a poll a second each"
	return []row{
		{work: work + "DigitalOcean requests", ours: oursDO, peer: peerDO, peerName: peerName, max: 40},
		{work: work + "EC2 requests", ours: oursEC2, peer: peerEC2, peerName: peerName, max: 40},
	}
}

func (b *bench) manyDigitalOceanWaits() []row {
	do := must(dosim.Start(dosim.Options{}))
	defer do.Close()
	set := func(state, creation string) {
		var resources []dosim.Resource
		for i := range sideBySide {
			id := dosim.Droplet.ID(i)
			resources = append(resources, dosim.Resource{Kind: dosim.Droplet, ID: id, State: state}, dosim.DropletAction(i, id, "create", creation))
		}
		do.Set(resources...)
	}
	var program strings.Builder
	for i := range sideBySide {
		program.WriteString(resource(fmt.Sprint("droplet", i), "WaitForDigitalOcean", "kind: droplet, resourceId: "+dosim.Droplet.ID(i)))
	}
	set("new", "in-progress")
	up := b.up(program.String(), do.Env()...)
	up.printed("is new", sideBySide)
	time.Sleep(pendingFor)
	set("active", "completed")
	up.succeed()
	return []row{{
		work: "64 droplet waits for 20 s: DigitalOcean requests", ours: float64(do.Requests()), max: 40,
		peer: sideBySide * pendingFor.Seconds(), peerName: "a poll a second each, calculated",
	}}
}

func (b *bench) plainPolls(do *dosim.Sim, gateways *ec2sim.Sim) (finish func()) {
	doClient := godo.NewFromToken(dosim.Token)
	doClient.BaseURL = must(url.Parse(do.URL))
	ec2Client := ec2.New(ec2.Options{
		Region: ec2sim.Region, BaseEndpoint: aws.String(gateways.URL), Retryer: aws.NopRetryer{},
		Credentials: credentials.NewStaticCredentialsProvider(ec2sim.AccessKey, ec2sim.SecretKey, ""),
	})
	ctx, cancel := context.WithTimeout(b.ctx, 3*pendingFor)
	var polls errgroup.Group
	poll := func(ready func() bool) {
		polls.Go(func() error {
			for !ready() && ctx.Err() == nil {
				time.Sleep(time.Second)
			}
			return ctx.Err()
		})
	}
	for i := range sideBySide {
		poll(func() bool {
			balancer, _, err := doClient.LoadBalancers.Get(ctx, dosim.ID(i))
			return err == nil && balancer.Status == dosim.Active
		})
		poll(func() bool {
			found, err := ec2Client.DescribeTransitGateways(ctx, &ec2.DescribeTransitGatewaysInput{TransitGatewayIds: []string{ec2sim.GatewayID(i)}})
			return err == nil && found.TransitGateways[0].State == "available"
		})
	}
	return func() {
		defer cancel()
		check(polls.Wait())
	}
}

// virtualTime runs a Go benchmark, the only kind that can use virtual time, and returns its figures by unit.
func (b *bench) virtualTime(pkg, benchmark string) func(unit string) float64 {
	output := b.goTool("test", pkg, "-run=^$", "-bench="+benchmark, "-benchtime=1x")
	return func(unit string) float64 {
		match := regexp.MustCompile(`(\S+) ` + unit).FindStringSubmatch(output)
		if match == nil {
			check(fmt.Errorf("no %s in:\n%s", unit, output))
		}
		return must(strconv.ParseFloat(match[1], 64))
	}
}

func (b *bench) loadBalancerLateness() []row {
	metric := b.virtualTime("./provider/internal/loadbalancer", "Lateness")
	const work = "load balancer ready after 20 to 170 s: "
	return []row{
		{work: work + "mean lateness", unit: "s", ours: metric("mean-late-s"), peer: metric("sleep180-mean-late-s"), peerName: "sleep 180", maxRatio: 1},
		{work: work + "worst lateness", unit: "%", ours: 100 * metric("worst-share-of-allowance"), peer: 100, peerName: "2% of the wait, or 1 s", maxRatio: 1},
	}
}

func (b *bench) goTool(args ...string) string {
	cmd := exec.CommandContext(b.ctx, "go", args...)
	cmd.Dir = must(sandbox.Root())
	output, err := cmd.CombinedOutput()
	if err != nil {
		check(fmt.Errorf("go %s: %w\n%s", args[0], err, output))
	}
	return string(output)
}
