#!/usr/bin/env bash
# Runs every fuzz target for the given time, since `go test` takes only one at once. Run it as `make fuzz`.
set -euo pipefail
cd "$(dirname "$0")/../.."

grep -rEo --include='*_test.go' '^func Fuzz\w+' provider | sort | while IFS=': ' read -r file _ target; do
	echo "== $target in $(dirname "$file")"
	# Minimising each new input would take up nearly all the time of the targets with long seeds.
	go test "./$(dirname "$file")" -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 0 | tail -n 25
done
