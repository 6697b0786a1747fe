package soak

import "fmt"

// addOperators judges objects by kind and name alone, in each of the three ways.
func (w *world) addOperators(c *cluster) {
	c.define("Application", "argoproj.io")
	c.define("Ledger", "example.test")
	w.settings["readinessRules"] = []any{object{"apiVersion": widgetAPI, "kind": "Ledger", "inProgress": "status.replaying", "current": "status.lag < 10"}}

	w.add("built-in rule", c.application)
	w.add("user's rule", func(id int) target {
		return byName("Ledger", id, func(s state) error {
			return c.apply("apiVersion: %s\nkind: Ledger\nmetadata: {name: %s}\nstatus: {%s}", widgetAPI, nameOf(id),
				pick(s, "lag: 1", "lag: 50, phase: Ready", "lag: 1, replaying: true", "phase: Ready"))
		})
	})
	w.add("conventions", func(id int) target {
		return byName("Widget", id, func(s state) error { return c.putWidget(nameOf(id), conventionalStatus(s)) })
	})
}

func byName(kind string, id int, set func(state) error) target {
	return target{resource: k8sCondition, id: kind + "/" + nameOf(id), inputs: object{"kind": kind, "name": nameOf(id)}, set: set}
}

func conventionalStatus(s state) string {
	return pick(s, "phase: Running, replicas: 3, readyReplicas: 3",
		"phase: Running, replicas: 3, readyReplicas: 2", "phase: Provisioning", `phase: Running, conditions: [{type: Degraded, status: "True"}]`, "")
}

// application is also unready while it is Synced and Healthy for an older source.
func (c *cluster) application(id int) target {
	return byName("applications.argoproj.io", id, func(s state) error {
		status := func(compared, health string) string {
			return fmt.Sprintf("health: {status: %s}, sync: {status: Synced, comparedTo: {source: {targetRevision: %s}, destination: {name: here}}}", health, compared)
		}
		return c.apply(`
			apiVersion: argoproj.io/v1
			kind: Application
			metadata: {name: %s}
			spec: {source: {targetRevision: %s}, destination: {name: here}}
			status: {%s}`, nameOf(id), s.stamp(), pick(s, status(s.stamp(), "Healthy"), status("older", "Healthy"), status(s.stamp(), "Degraded")))
	})
}
