package sandbox_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// The test binary runs itself as the parent. The child holds a pipe open for as long as it lives.
func TestChildEndsWithAKilledParent(t *testing.T) {
	if os.Getenv("PLAY_PARENT") != "" {
		child := exec.Command("sleep", "120")
		child.Stdout = os.NewFile(3, "pipe")
		process := testenv.Start(t, child)
		t.Log("child started")
		<-process.Done()
		return
	}
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env, cmd.ExtraFiles = append(os.Environ(), "PLAY_PARENT=1"), []*os.File{writer}
	parent := testenv.Start(t, cmd)
	require.NoError(t, writer.Close())
	require.NoError(t, parent.Await(t.Context(), func() error {
		if !strings.Contains(parent.Output(), "child started") {
			return errors.New("the child has not started")
		}
		return nil
	}))

	parent.Kill()
	require.NoError(t, reader.SetReadDeadline(time.Now().Add(time.Minute)))
	_, err = reader.Read(make([]byte, 1))
	require.ErrorIs(t, err, io.EOF)
}
