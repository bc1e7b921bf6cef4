package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"quorum/backend/gittest"
)

// machine runs the real program on one repository, in a home of its own.
type machine struct {
	t          *testing.T
	home, repo string
}

func newMachine(t *testing.T, commits int) machine {
	repo := gittest.New(t)
	repo.Import(commits, func(n int) (string, string, gittest.Files) {
		return "Test Author <author@example.com>", fmt.Sprint([]string{"Add step ", "Fix step "}[n%2], n), gittest.Files{
			fmt.Sprint("step", n%40, ".py"): fmt.Sprintf("def step():\n    return run(%d)\n", n),
		}
	})
	return machine{t, t.TempDir(), repo.Dir}
}

func (m machine) command(args ...string) *exec.Cmd {
	command := exec.Command("quorum", args...)
	command.Dir, command.Env = m.repo, []string{"HOME=" + m.home, "PATH=" + os.Getenv("PATH")}
	return command
}

func (m machine) run(args ...string) []byte {
	var stderr strings.Builder
	command := m.command(args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		m.t.Errorf("quorum %v: %v\n%s", args, err, stderr.String())
	}
	return output
}

// cards leaves out when each was made.
func (m machine) cards() (all []string) {
	for line := range bytes.Lines(m.run("list", "--json")) {
		var card map[string]any
		if err := json.Unmarshal(line, &card); err != nil {
			m.t.Fatal(err)
		}
		delete(card, "evaluatedAt")
		all = append(all, fmt.Sprint(card))
	}
	return all
}

// checkDatabase has every row read, and every page of their copy checked.
func (m machine) checkDatabase() {
	backup := filepath.Join(m.t.TempDir(), "backup")
	m.run("backup", backup)
	m.run("restore", backup)
}

func TestABatchKilledAtAnyMomentKeepsItsWorkAndEndsAsIfUndisturbed(t *testing.T) {
	t.Parallel()
	const commits = 400
	m, random := newMachine(t, commits), rand.New(rand.NewPCG(9, 9))
	calm, started := machine{t, t.TempDir(), m.repo}, time.Now()
	calm.run("batch", "--all")
	whole, stored := time.Since(started), 0
	for range 10 {
		batch := m.command("batch", "--all")
		if err := batch.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.Float64() * float64(whole) / 2))
		_, _ = batch.Process.Kill(), batch.Wait()
		before := stored
		stored = bytes.Count(m.run("list", "--json"), []byte("\n"))
		if stored < before {
			t.Fatalf("%d cards became %d", before, stored)
		}
	}
	var result struct{ Evaluated, Stored int }
	if err := json.Unmarshal(m.run("batch", "--all", "--json"), &result); err != nil || result.Stored != stored ||
		result.Evaluated != commits-stored {
		t.Errorf("with %d stored, it went on with %+v (%v)", stored, result, err)
	}
	m.checkDatabase()
	if fmt.Sprint(m.cards()) != fmt.Sprint(calm.cards()) {
		t.Error("the cards differ from those of a batch that was left alone")
	}
}

func TestBatchesHooksAndABackupAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	const commits, hooks = 200, 4
	m := newMachine(t, commits)
	var group sync.WaitGroup
	for _, args := range [][]string{{"batch", "--all"}, {"batch", "--all"}, {"hindsight"}, {"evaluate", "HEAD~3"}, {"backup", t.TempDir()}} {
		group.Go(func() { m.run(args...) })
	}
	for i := range hooks {
		transcript := filepath.Join(t.TempDir(), fmt.Sprint(i, ".jsonl"))
		if err := os.WriteFile(
			transcript,
			fmt.Appendf(nil, `{"type": "tool_use", "name": "Read", "input": {"n": %d}}`+"\n", i),
			0o600,
		); err != nil {
			t.Fatal(err)
		}
		hook := m.command("hook")
		hook.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id": "s%d", "transcript_path": %q}`, i, transcript))
		group.Go(func() { _ = hook.Run() })
	}
	group.Wait()
	m.checkDatabase()
	if cards, runs := len(m.cards()), bytes.Count(m.run("runs"), []byte("succeeded")); cards != commits || runs != hooks {
		t.Errorf("%d cards and %d runs", cards, runs)
	}
}
