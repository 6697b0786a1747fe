package soak

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

const (
	loadBalancerIP = "WaitForLoadBalancerIP"
	transitGateway = "WaitForTransitGateway"
	attachment     = "WaitForTransitGatewayAttachment"
)

// addCloud points the environment at a simulator, and the provider's setting at a gate before it.
func (w *world) addCloud(t *testing.T, name string, sim *simhttp.Server, env []string, setting string, pool int) {
	t.Cleanup(sim.Close)
	for _, variable := range env {
		key, value, _ := strings.Cut(variable, "=")
		t.Setenv(key, value)
	}
	w.settings[setting] = "http://" + w.addGate(t, name, strings.TrimPrefix(sim.URL, "http://"), pool)

	api := hazard{name: name, mend: always(func() { sim.SetOutage(simhttp.None) })}
	for _, f := range simhttp.Faults() {
		api.faults = append(api.faults, fault{string(f), func() { sim.SetOutage(f) }})
	}
	w.hazards = append(w.hazards, api)
}

func (w *world) addLoadBalancers(t *testing.T, c *cluster) {
	// Short pages make lists shift while they are read. The storm does the throttling.
	sim, err := dosim.Start(dosim.Options{MaxPerPage: 50, PerMinute: 10_000, PerHour: 100_000})
	require.NoError(t, err)
	w.addCloud(t, "DigitalOcean", sim.Server, sim.Env(), "digitaloceanApiUrl", 2)
	w.secrets = append(w.secrets, dosim.Token)

	address := func(s state) object { return object{"ip": s.ip()} }
	balancer := func(id int, inputs object) target {
		return target{resource: loadBalancerIP, inputs: inputs, results: address, set: func(s state) error {
			if status := pick(s, dosim.Active, dosim.New, ""); status != "" {
				sim.Put(dosim.LoadBalancer{ID: dosim.ID(id), Name: nameOf(id), Status: status, IP: s.ip()})
			} else {
				sim.Remove(dosim.ID(id))
			}
			return nil
		}}
	}
	w.add("load balancer by id", func(id int) target {
		byID := balancer(id, object{"loadBalancerId": dosim.ID(id)})
		byID.id = dosim.ID(id)
		return byID
	})
	w.add("load balancer by name", func(id int) target { return balancer(id, object{"loadBalancerName": nameOf(id)}) })
	w.add("Service status", func(id int) target {
		return target{resource: loadBalancerIP, id: "service/" + nameOf(id), inputs: object{"service": nameOf(id)}, results: address, set: func(s state) error {
			return c.putBalanced(id, "", pick(s, "{ip: "+s.ip()+"}", ""))
		}}
	})
	w.add("Service to DigitalOcean", func(id int) target {
		hidden := balancer(id, object{"service": nameOf(id)})
		setBalancer := hidden.set
		hidden.set = func(s state) error {
			// The Service appears with the second step, so some waits start without it.
			if s.step == 2 || s.ready {
				if err := c.putBalanced(id, hidingAnnotations(id), "{hostname: app.example.test}"); err != nil {
					return err
				}
			}
			return setBalancer(s)
		}
		return hidden
	})
}

// hidingAnnotations are those of a Service whose status never shows its IP.
func hidingAnnotations(id int) string {
	return "service.beta.kubernetes.io/do-loadbalancer-hostname: app.example.test, kubernetes.digitalocean.com/load-balancer-id: " + dosim.ID(id)
}

func (c *cluster) putBalanced(id int, annotations, ingress string) error {
	return c.apply(`
		apiVersion: v1
		kind: Service
		metadata: {name: %s, annotations: {%s}}
		spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{port: 80}]}
		status: {loadBalancer: {ingress: [%s]}}`, nameOf(id), annotations, ingress)
}

func (w *world) addTransitGateways(t *testing.T) {
	sim, err := ec2sim.Start(ec2sim.Options{MaxPerPage: 10})
	require.NoError(t, err)
	w.addCloud(t, "EC2", sim.Server, sim.Env(), "awsEndpoint", 10)
	w.secrets = append(w.secrets, ec2sim.AccessKey, ec2sim.SecretKey)

	routeTable := func(s state) string { return fmt.Sprintf("tgw-rtb-%017x", s.step) }
	// attach returns the way to move an attachment, whose gateway is always available.
	attach := func(id int, ready string, unready ...string) func(state) error {
		return func(s state) error {
			sim.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(id), State: "available"})
			sim.PutAttachment(ec2sim.Attachment{
				ID: ec2sim.AttachmentID(id), GatewayID: ec2sim.GatewayID(id), ResourceID: ec2sim.VpcID(id),
				State: pick(s, ready, unready...), RouteTableID: routeTable(s), AssociationState: "associated",
			})
			return nil
		}
	}
	w.add("transit gateway", func(id int) target {
		return target{
			resource: transitGateway,
			id:       ec2sim.GatewayID(id),
			inputs:   object{"transitGatewayId": ec2sim.GatewayID(id)},
			results:  func(s state) object { return object{"associationDefaultRouteTableId": routeTable(s)} },
			set: func(s state) error {
				sim.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(id), State: pick(s, "available", "pending", "modifying"), AssociationRouteTableID: routeTable(s)})
				return nil
			},
		}
	})
	w.add("transit gateway with a VPC", func(id int) target {
		return target{
			resource: transitGateway,
			inputs:   object{"transitGatewayId": ec2sim.GatewayID(id), "vpcIds": []any{ec2sim.VpcID(id)}},
			set:      attach(id, "available", "pending", "pendingAcceptance"),
		}
	})
	w.add("drainOnDestroy", func(id int) target {
		return target{
			resource: transitGateway,
			inputs:   object{"transitGatewayId": ec2sim.GatewayID(id), "drainOnDestroy": true},
			onDelete: true,
			set:      attach(id, "deleted", "available", "deleting"),
		}
	})
	w.add("attachment", func(id int) target {
		return target{
			resource: attachment,
			id:       ec2sim.AttachmentID(id),
			inputs:   object{"attachmentId": ec2sim.AttachmentID(id)},
			results:  func(s state) object { return object{"routeTableId": routeTable(s)} },
			set:      attach(id, "available", "pending", "modifying"),
		}
	})
}
