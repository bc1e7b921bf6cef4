package scanner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/change"
	"quorum/backend/gittest"
)

func TestMain(m *testing.M) { gittest.RunInScratchHome(m) }

func open(t *testing.T, dir string) *Repository {
	t.Helper()
	r, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func changeAt(r *Repository, revision string) *change.Change {
	return must(r.CommitChange(must(r.Resolve(revision))))
}

// describe gives "status form [old ->] path +added -deleted" for each file.
func describe(c *change.Change) string {
	var lines []string
	for _, f := range c.Files {
		added, deleted := f.Counts()
		name := f.Path
		if f.OldPath != "" {
			name = f.OldPath + " -> " + name
		}
		lines = append(lines, fmt.Sprintf("%s %s %s +%d -%d", f.Status, f.Form, name, added, deleted))
	}
	return strings.Join(lines, "\n")
}

func expect(t *testing.T, c *change.Change, want ...string) {
	t.Helper()
	if got := describe(c); got != strings.Join(want, "\n") {
		t.Errorf("got:\n%s\nwant:\n%s", got, strings.Join(want, "\n"))
	}
}

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("error = %v, want one that says %q", err, words)
	}
}

func twoCommits(t *testing.T, flags ...string) *gittest.Repo {
	repo := gittest.New(t, flags...)
	repo.Commit("First", gittest.Files{"src/a.txt": "one\n"})
	repo.Commit("Second", gittest.Files{"src/a.txt": "one\ntwo\n"})
	return repo
}

func maintained(t *testing.T) string {
	repo := twoCommits(t)
	repo.Git("maintenance", "run", "--task=loose-objects")
	repo.Git("prune-packed")
	return repo.Dir
}

func TestEveryLayoutOpens(t *testing.T) {
	for name, build := range map[string]func(*testing.T) string{
		"subfolder":       func(t *testing.T) string { return filepath.Join(twoCommits(t).Dir, "src") },
		"its .git folder": func(t *testing.T) string { return filepath.Join(twoCommits(t).Dir, ".git") },
		"bare":            func(t *testing.T) string { return twoCommits(t).Clone("--bare").Dir },
		"SHA-256":         func(t *testing.T) string { return twoCommits(t, "--object-format=sha256").Dir },
		"maintenance":     maintained,
		"linked worktree": func(t *testing.T) string {
			dir := filepath.Join(t.TempDir(), "my café")
			twoCommits(t).Git("worktree", "add", "-b", "side", dir)
			return dir
		},
		"shared clone": func(t *testing.T) string {
			repo, dir := twoCommits(t), filepath.Join(t.TempDir(), "shared")
			repo.Git("gc")
			repo.Git("clone", "--shared", repo.Dir, dir)
			return dir
		},
		"detached": func(t *testing.T) string {
			repo := twoCommits(t)
			repo.Git("checkout", "--detach")
			return repo.Dir
		},
		"unusual config": func(t *testing.T) string {
			repo := twoCommits(t).Clone()
			repo.Git("config", "extensions.worktreeConfig", "true")
			repo.Git("config", "--add", "remote.origin.fetch", "^refs/heads/scratch")
			repo.Git("sparse-checkout", "set", "--sparse-index", "docs")
			return repo.Dir
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := open(t, build(t))
			expect(t, changeAt(r, "HEAD"), "modified text src/a.txt +1 -0")
			if r.WorkTree != "" {
				expect(t, must(r.WorktreeChange()))
			}
		})
	}
}

func TestWithoutGitOnlyForeignFormatsAreRefused(t *testing.T) {
	plain, sha256, packs, reftable := twoCommits(t), twoCommits(t, "--object-format=sha256"), maintained(t), twoCommits(t)
	plain.Git("gc")
	reftable.Write(gittest.Files{".git/reftable/tables.list": ""})
	short, shortInPack := plain.Git("rev-parse", "--short", "HEAD"), gittest.At(t, packs).Git("rev-parse", "--short", "HEAD")
	t.Setenv("PATH", t.TempDir())

	expect(t, changeAt(open(t, plain.Dir), short), "modified text src/a.txt +1 -0")
	_, err := Open(sha256.Dir)
	expectError(t, err, "SHA-256 object names, which Quorum reads through git; install git")
	_, err = Open(reftable.Dir)
	expectError(t, err, "reftable")
	expect(t, changeAt(open(t, packs), shortInPack), "modified text src/a.txt +1 -0")
}

func TestRefusalsNameTheirCause(t *testing.T) {
	_, err := Open(t.TempDir())
	expectError(t, err, "is not a git repository")
	_, err = Open(filepath.Join(t.TempDir(), "gone"))
	expectError(t, err, "does not exist")
	_, err = open(t, gittest.New(t).Dir).Resolve("HEAD")
	expectError(t, err, "has no commits yet")
	r := open(t, twoCommits(t).Dir)
	for _, revision := range []string{"nope", "HEAD~5", "--all", strings.Repeat("a", 40)} {
		_, err = r.Resolve(revision)
		if !fault.Is(err, fault.NotFound) {
			t.Errorf("%s: error = %v", revision, err)
		}
	}
}

func TestAShallowBoundaryIsNotCreditedUntilTheCloneIsDeepened(t *testing.T) {
	clone := twoCommits(t).Clone("--depth=1")
	r := open(t, clone.Dir)
	if c := changeAt(r, "HEAD"); !c.Commit.Boundary || len(c.Files) > 0 {
		t.Errorf("boundary = %v with %d files", c.Commit.Boundary, len(c.Files))
	}
	clone.Git("fetch", "--unshallow")
	expect(t, changeAt(r, "HEAD"), "modified text src/a.txt +1 -0")
}

func TestAPartialCloneIsNeverFetchedInto(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		clone := twoCommits(t, "--object-format="+format).Clone("--filter=blob:none", "--no-checkout")
		before := clone.Git("count-objects", "-v")
		expect(t, changeAt(open(t, clone.Dir), "HEAD"), "modified unavailable src/a.txt +0 -0")
		if after := clone.Git("count-objects", "-v"); after != before {
			t.Errorf("%s: objects were fetched:\n%s", format, after)
		}
	}
	r := open(t, twoCommits(t).Clone("--filter=tree:0", "--no-checkout").Dir)
	if _, err := r.CommitChange(must(r.Resolve("HEAD"))); !IsMissing(err) {
		t.Errorf("error = %v", err)
	}
}

func TestReadingGoesOnAfterAGC(t *testing.T) {
	repo := twoCommits(t)
	repo.Git("gc")
	r := open(t, repo.Dir)
	changeAt(r, "HEAD")
	repo.Commit("Third", gittest.Files{"b.txt": "b\n"})
	repo.Git("gc", "--prune=now")
	t.Setenv("PATH", t.TempDir())
	expect(t, changeAt(r, "HEAD"), "added text b.txt +1 -0")
	expect(t, changeAt(r, "HEAD~2"), "added text src/a.txt +1 -0")
}

func TestProgramsNamedByTheRepositoryAreNeverRun(t *testing.T) {
	repo := twoCommits(t, "--object-format=sha256")
	repo.Commit("Attributes", gittest.Files{".gitattributes": "* filter=trap diff=trap\n"})
	marker := filepath.Join(t.TempDir(), "ran")
	for _, key := range []string{"core.fsmonitor", "core.pager", "filter.trap.clean", "filter.trap.smudge", "diff.trap.textconv", "diff.external"} {
		repo.Git("config", key, "touch "+marker+" #")
	}
	repo.Write(gittest.Files{"src/a.txt": "changed\n"})
	r := open(t, repo.Dir)
	changeAt(r, "HEAD")
	expect(t, must(r.WorktreeChange()), "modified text src/a.txt +1 -2")
	if _, err := os.Stat(marker); err == nil {
		t.Error("a program from the repository's config ran")
	}
}

func TestOddCommitsAreKept(t *testing.T) {
	repo := twoCommits(t)
	raw := "tree " + repo.Git("rev-parse", "HEAD^{tree}") +
		"\nauthor Ren\xe9 <r@example.com> 99999999999999 +51800\ncommitter Ren\xe9 <r@example.com> 1 -0730\n\nCaf\xe9\n"
	commit := must(open(t, repo.Dir).Resolve(repo.GitWithInput(raw, "hash-object", "-t", "commit", "-w", "--literally", "--stdin")))
	got := fmt.Sprint(
		commit.Author.Name,
		" ",
		commit.Subject(),
		" ",
		commit.Date.Format(time.RFC3339),
		" ",
		commit.Committed.Format(time.RFC3339),
	)
	if want := "Ren\ufffd Caf\ufffd 1970-01-01T00:00:00Z 1969-12-31T16:30:01-07:30"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheGapIsToTheSameAuthorInOneSitting(t *testing.T) {
	repo := twoCommits(t).Every(time.Hour)
	repo.As("Test Other", "other@example.com").Commit("Between", nil)
	repo.As("Test Author", "AUTHOR@example.com").Commit("Later", nil)
	r := open(t, repo.Dir)
	for revision, want := range map[string]time.Duration{"HEAD": 2 * time.Hour, "HEAD~1": 0, "HEAD~2": 0} {
		if got := changeAt(r, revision).Gap; got != want {
			t.Errorf("%s: gap = %v, want %v", revision, got, want)
		}
	}
}

func TestPullRequestAddresses(t *testing.T) {
	for remote, want := range map[string]string{
		"git@example.com:team/app.git":         "https://example.com/team/app/pull/7",
		"https://me@gitlab.example.com/t/app/": "https://gitlab.example.com/t/app/-/merge_requests/7",
		"/srv/app.git":                         "",
	} {
		if got := PullRequestURL(remote, 7); got != want {
			t.Errorf("%s: got %q", remote, got)
		}
	}
}
