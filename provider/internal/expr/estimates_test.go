package expr

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A new version of cel-go may bring a function that builds a lot.
func TestEveryFunctionHasAnEstimateOrBuildsNothing(t *testing.T) {
	small := strings.Fields(`!_ -_ _%_ _&&_ _*_ _-_ _/_ _<=_ _<_ _>=_ _>_ _?._ _?_:_ _[?_] _[_] _||_ _in_ in
		@not_strictly_false __not_strictly_false__ bool charAt contains double duration dyn endsWith first hasValue int last
		optional.none optional.of optional.ofNonZeroValue or orValue size startsWith timestamp type uint value`)
	env, err := environment()
	require.NoError(t, err)
	for name := range env.Functions() {
		if estimateFor(name) == nil && !isUnbounded(name) && !strings.HasPrefix(name, "get") {
			assert.Contains(t, small, name)
		}
	}
}
