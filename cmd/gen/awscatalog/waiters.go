package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const sdkServices = "github.com/aws/aws-sdk-go-v2/service/"

type waiter struct {
	// Name is the CLI's, and Type the SDK's.
	Name, Type string
	Operation  string
	// Fields are those that its rules read.
	Fields    []string
	OneTarget bool
}

// The SDK's source is generated, and so regular enough for patterns. A waiter that they cannot read is an error.
var (
	constructor   = regexp.MustCompile(`(?ms)^func New(\w+)Waiter\(client (\w+)APIClient.*?options.Retryable = (\w+)`)
	fieldRead     = regexp.MustCompile(`\b(?:output|v\d*)\.([A-Z]\w*)`)
	errorRule     = regexp.MustCompile(`(?ms)^\tif err != nil \{$.*?^\t\}$`)
	wordBoundary  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	acronymEnding = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
)

// sourceOf finds a service's package at the version in go.mod, and downloads it if need be.
func sourceOf(name string) (string, error) {
	list := exec.CommandContext(context.Background(), "go", "list", "-find", "-f", "{{.Dir}}", sdkServices+name)
	list.Stderr = os.Stderr
	dir, err := list.Output()
	return strings.TrimSpace(string(dir)), err
}

func findWaiters(dir string) ([]waiter, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var waiters []waiter
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, "api_op_") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		found, err := waitersIn(string(source))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		waiters = append(waiters, found...)
	}
	return waiters, nil
}

func waitersIn(source string) (waiters []waiter, err error) {
	count := strings.Count(source, "Waiter) Wait(")
	if count == 0 {
		return nil, nil
	}
	for _, match := range constructor.FindAllStringSubmatch(source, -1) {
		_, rules, found := strings.Cut(source, "\nfunc "+match[3]+"(")
		if !found {
			continue
		}
		rules, _, _ = strings.Cut(rules, "\n}\n")
		w := waiter{Name: kebabCase(match[1]), Type: match[1], Operation: match[2]}
		for _, field := range fieldRead.FindAllStringSubmatch(rules, -1) {
			w.Fields = append(w.Fields, field[1])
		}
		slices.Sort(w.Fields)
		w.Fields = slices.Compact(w.Fields)
		// AWS answers "not found" as soon as one of several ids is.
		w.OneTarget = slices.ContainsFunc(errorRule.FindAllString(rules, -1), func(rule string) bool {
			return strings.Contains(rule, "return false, nil")
		})
		waiters = append(waiters, w)
	}
	if len(waiters) != count {
		return nil, fmt.Errorf("could read only %d of %d waiters", len(waiters), count)
	}
	return waiters, nil
}

func kebabCase(name string) string {
	return strings.ToLower(wordBoundary.ReplaceAllString(acronymEnding.ReplaceAllString(name, "$1-$2"), "$1-$2"))
}
