package sandbox

import (
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// Log is what a container has printed: in its present run, and in the one before its last restart.
type Log struct{ Current, Previous string }

type containerLog struct{ namespace, container string }

// SetLog gives a log to every container of this name in a namespace, since a workload's pods have
// random names. The pods must be bound to a node from AddNode.
func (k *Kubelet) SetLog(namespace, container string, log Log) {
	k.logs.Store(containerLog{namespace, container}, log)
}

func (k *Kubelet) serveLog(w http.ResponseWriter, r *http.Request) {
	stored, _ := k.logs.Load(containerLog{r.PathValue("namespace"), r.PathValue("container")})
	log, _ := stored.(Log)
	text := log.Current
	if r.URL.Query().Get("previous") == "true" {
		text = log.Previous
	}
	lines := slices.Collect(strings.Lines(text))
	if tail, err := strconv.Atoi(r.URL.Query().Get("tailLines")); err == nil {
		lines = lines[max(len(lines)-tail, 0):]
	}
	w.Header().Set("Content-Type", "text/plain")
	_, _ = io.WriteString(w, strings.Join(lines, ""))
}
