package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"quorum/backend/llm/llmtest"
)

func TestMain(m *testing.M) {
	time.Local = time.UTC
	testscript.Main(m, map[string]func(){"quorum": main})
}

// The scripts run the real program, in a home of their own and with none of the machine's variables.
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				"HOME="+filepath.Join(env.WorkDir, "home"), "TZ=UTC", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
				"GIT_AUTHOR_NAME=Test Author", "GIT_AUTHOR_EMAIL=author@example.com", "GIT_AUTHOR_DATE=2024-03-01T09:00:00Z",
				"GIT_COMMITTER_NAME=Test Author", "GIT_COMMITTER_EMAIL=author@example.com", "ESC=\x1b", "CSI=\u009b")
			server := llmtest.New(t, llmtest.Agree)
			env.Setenv("MODEL_URL", server.URL)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits CODE COMMAND... runs a command and checks its exit code.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code, err := 0, script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func TestASignalEndsACommandThatIsBusy(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		// It reads a diff that never ends, which heeds no context.
		command := exec.CommandContext(t.Context(), "quorum", "evaluate", "--file", "/dev/stdin")
		command.Dir, command.Env = t.TempDir(), []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
		var stderr strings.Builder
		command.Stderr = &stderr
		diff, err := command.StdinPipe()
		check(t, err)
		check(t, command.Start())
		_, err = diff.Write(make([]byte, 1<<20)) // more than a pipe holds, so this ends once it is being read
		check(t, err)
		check(t, command.Process.Signal(signal))
		if err := command.Wait(); command.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%v ended it with %v: %s", signal, err, stderr.String())
		}
	}
}
