// Package resources has one file for each resource: its inputs and results, their descriptions, and
// the one function that turns inputs into a source.
package resources
