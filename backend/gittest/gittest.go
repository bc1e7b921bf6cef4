// Package gittest builds repositories with the real git, so that tests read as stories.
package gittest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// RunInScratchHome runs a package's tests apart from the user's git settings.
func RunInScratchHome(m *testing.M) {
	home, err := os.MkdirTemp("", "quorum-home-")
	if err == nil {
		err = errors.Join(os.Setenv("HOME", home), os.Setenv("XDG_CONFIG_HOME", home), os.Setenv("GIT_CONFIG_NOSYSTEM", "1"))
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	m.Run()
}

// Files maps paths to their contents.
type Files map[string]string

// Repo is a repository under construction.
type Repo struct {
	Dir   string
	t     testing.TB
	name  string
	email string
	now   time.Time
	step  time.Duration
}

// New makes an empty repository on the branch main. The flags go to git init.
func New(t testing.TB, flags ...string) *Repo {
	t.Helper()
	r := At(t, t.TempDir())
	r.Git(append([]string{"init", "--initial-branch=main"}, flags...)...)
	return r
}

// At drives the repository in dir.
func At(t testing.TB, dir string) *Repo {
	return &Repo{
		Dir: dir, t: t, name: "Test Author", email: "author@example.com",
		now: time.Date(2024, 3, 1, 9, 0, 0, 0, time.UTC), step: 24 * time.Hour,
	}
}

// As sets the author of the commits that follow.
func (r *Repo) As(name, email string) *Repo {
	r.name, r.email = name, email
	return r
}

// On sets the date that the commits that follow count on from.
func (r *Repo) On(date time.Time) *Repo {
	r.now = date
	return r
}

// Every sets the time between the commits that follow; it starts at a day.
func (r *Repo) Every(step time.Duration) *Repo {
	r.step = step
	return r
}

// Git runs a command, apart from the machine's own settings, and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	return r.GitWithInput("", args...)
}

// GitWithInput is Git with text on standard input.
func (r *Repo) GitWithInput(input string, args ...string) string {
	r.t.Helper()
	date := r.now.Format(time.RFC3339)
	command := exec.Command("git", args...)
	command.Dir, command.Stdin = r.Dir, strings.NewReader(input)
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=" + r.name, "GIT_AUTHOR_EMAIL=" + r.email, "GIT_AUTHOR_DATE=" + date,
		"GIT_COMMITTER_NAME=" + r.name, "GIT_COMMITTER_EMAIL=" + r.email, "GIT_COMMITTER_DATE=" + date,
	}
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, stderr.String())
	}
	return strings.TrimSpace(string(output))
}

// Write puts files in the working tree.
func (r *Repo) Write(files Files) *Repo {
	r.t.Helper()
	for name, content := range files {
		path := filepath.Join(r.Dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			r.t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			r.t.Fatal(err)
		}
	}
	return r
}

// Commit writes the files, commits the whole working tree and returns the hash.
func (r *Repo) Commit(message string, files Files) string {
	r.t.Helper()
	r.Write(files).Git("add", "--all")
	return r.CommitStaged(message)
}

// CommitStaged commits the index as it is and returns the hash.
func (r *Repo) CommitStaged(message string) string {
	r.t.Helper()
	r.now = r.now.Add(r.step)
	r.GitWithInput(message, "commit", "--allow-empty", "--allow-empty-message", "--file=-")
	return r.Git("rev-parse", "HEAD")
}

// Clone copies the repository with the given flags.
func (r *Repo) Clone(flags ...string) *Repo {
	r.t.Helper()
	dir := filepath.Join(r.t.TempDir(), "clone")
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Git(append(append([]string{"clone"}, flags...), "file://"+r.Dir, dir)...)
	clone := At(r.t, dir)
	clone.now = r.now
	return clone
}

// Import adds many commits to main at once. Each is an author, a message and the files that it writes.
func (r *Repo) Import(count int, commit func(n int) (author, message string, files Files)) {
	r.t.Helper()
	var stream strings.Builder
	for n := range count {
		author, message, files := commit(n)
		r.now = r.now.Add(r.step)
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter %s %d +0000\ndata %d\n%s\n", author, r.now.Unix(), len(message), message)
		if n == 0 && r.Git("branch", "--list", "main") != "" {
			stream.WriteString("from refs/heads/main^0\n")
		}
		for path, content := range files {
			fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", path, len(content), content)
		}
	}
	r.GitWithInput(stream.String(), "fast-import", "--quiet")
	r.Git("reset", "--quiet", "--hard")
}

// Need skips the test if the installed git is older than the version that brought a feature.
func Need(t testing.TB, major, minor int, feature string) {
	t.Helper()
	var hasMajor, hasMinor int
	version := At(t, "").Git("version")
	if _, err := fmt.Sscanf(version, "git version %d.%d", &hasMajor, &hasMinor); err != nil {
		t.Fatalf("%s: %v", version, err)
	} else if hasMajor < major || hasMajor == major && hasMinor < minor {
		t.Skipf("%s cannot make %s, which came with %d.%d", version, feature, major, minor)
	}
}
