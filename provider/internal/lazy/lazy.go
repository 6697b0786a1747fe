// Package lazy keeps work out of the plugin's start, which every Pulumi command pays for.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a constant pattern when it is first used.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
