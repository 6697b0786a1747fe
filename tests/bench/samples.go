package main

import (
	"cmp"
	"slices"
	"time"
)

// pairs is how often each side of a costly comparison runs.
const pairs = 5

// inTurns alternates between two measurements, so that both meet the same noise.
func inTurns[T any](samples int, ours, peer func(sample int) T) (oursGave, peerGave []T) {
	for sample := range samples {
		oursGave, peerGave = append(oursGave, ours(sample)), append(peerGave, peer(sample))
	}
	return oursGave, peerGave
}

func median[T cmp.Ordered](samples []T) T {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

// medians times two things in turns, and gives milliseconds.
func medians(samples int, ours, peer func(sample int) time.Duration) (float64, float64) {
	oursTook, peerTook := inTurns(samples, ours, peer)
	return median(oursTook).Seconds() * 1000, median(peerTook).Seconds() * 1000
}

// medianCosts measures two things in turns, and gives the median of each figure.
func medianCosts(samples int, ours, peer func() cost) (cost, cost) {
	medianOf := func(costs []cost) cost {
		var megabytes, cpuSeconds, requests []float64
		for _, c := range costs {
			megabytes, cpuSeconds, requests = append(megabytes, c.megabytes), append(cpuSeconds, c.cpuSeconds), append(requests, c.requests)
		}
		return cost{median(megabytes), median(cpuSeconds), median(requests)}
	}
	oursCost, peerCost := inTurns(samples, func(int) cost { return ours() }, func(int) cost { return peer() })
	return medianOf(oursCost), medianOf(peerCost)
}
