// Package soak runs many waits of every kind through the real provider while the things that they
// depend on break, and holds each against a record of what its target really did.
//
// A seed draws a script for each wait and a storm of faults for each round. It fixes what happens
// and when, but not how the operating system interleaves it. The provider runs in this process,
// so that its goroutines can be counted.
//
//	go test ./tests/soak                                    # one short storm
//	go test ./tests/soak -timeout 30m -v -args -full -seed 7
package soak
