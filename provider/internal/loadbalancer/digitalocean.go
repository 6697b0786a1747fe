package loadbalancer

import (
	"encoding/json"

	"github.com/digitalocean/godo"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
)

// balancerInfo is DigitalOcean's description of one load balancer.
type balancerInfo = godo.LoadBalancer

var balancers = &digitalocean.Collection{Path: "load_balancers", One: "load_balancer", Many: "load_balancers", Scope: "load_balancer:read"}

func queryFor(target digitalocean.Target) digitalocean.Query {
	return digitalocean.Query{Collection: balancers, Target: target}
}

// judgeAnswer hands judge the load balancers that match the target: none, one, or several of one name.
func judgeAnswer(answer batch.Answer[digitalocean.Reading], judge func([]balancerInfo) observation) observation {
	return batch.Judge(answer, func(reading digitalocean.Reading) observation {
		matches := make([]balancerInfo, len(reading.Items))
		for i, item := range reading.Items {
			if json.Unmarshal(item.JSON, &matches[i]) != nil {
				return observation{Finding: digitalocean.Unreadable()}
			}
		}
		return judge(matches)
	})
}
