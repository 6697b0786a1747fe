package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// The package writes and reads Pulumi's files itself, so check that the real CLI agrees with it.
func TestFilesAgreeWithTheCLI(t *testing.T) {
	project, err := cli.NewBare(t.TempDir(), "")
	testenv.Check(t, err)
	stack := testenv.StackOf(t, project)
	stack.SetProgram(`
		config:
		  plain: {type: string}
		  hidden: {type: string, secret: true}
		resources:
		  stash:
		    type: pulumi:index:Stash
		    properties:
		      input: ${hidden}
		outputs:
		  both: ["${plain}", "${stash.output}"]`)
	stack.SetConfig("plain", "visible")
	stack.SetSecret("hidden", "hunter2")

	up := stack.StartUp()
	up.AwaitDone("stash")
	assert.Equal(t, map[string]string{"stash": "create"}, up.Succeed().Changes())

	state := stack.State()
	require.Len(t, state.Resources, 1)
	assert.Equal(t, cli.Secret{Value: "hunter2"}, state.Resource("stash").Outputs["output"])
	assert.Equal(t, cli.Secret{Value: []any{"visible", "hunter2"}}, state.Outputs["both"])
	assert.NotContains(t, state.Raw, "hunter2")
}
