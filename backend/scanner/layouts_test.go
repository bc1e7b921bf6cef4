package scanner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"quorum/backend/change"
	"quorum/backend/gittest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func paths(c *change.Change) []string {
	var names []string
	for _, file := range c.Files {
		names = append(names, file.Path)
	}
	return names
}

func gitPaths(repo *gittest.Repo, commands ...string) []string {
	var names []string
	for _, command := range commands {
		names = append(names, strings.FieldsFunc(repo.Git(strings.Fields(command)...), func(r rune) bool { return r == 0 })...)
	}
	slices.Sort(names)
	return names
}

// agreeWithGit compares the history, the branches and the uncommitted work.
func agreeWithGit(t *testing.T, repo *gittest.Repo) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			t.Error(cause)
		}
	}()
	r := open(t, repo.Dir)
	compare := func(what string, got, want []string) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, git says %q", what, got, want)
		}
	}
	var hashes []string
	for commit, err := range r.History(must(r.Resolve("HEAD"))) {
		hashes = append(hashes, must(commit, err).Hash)
		if c := changeAt(r, commit.Hash[:9]); c.Incomplete() || len(c.Files) == 0 {
			t.Errorf("%s reads as %q", commit.Subject(), describe(c))
		}
	}
	compare("history", hashes, strings.Fields(repo.Git("rev-list", "HEAD")))
	compare(
		"branches",
		must(r.Refs()).Branches(),
		strings.Fields(repo.Git("for-each-ref", "--format=%(if)%(symref)%(then)%(else)%(refname:lstrip=2)%(end)", "refs/heads", "refs/remotes")),
	)
	compare("staged", paths(must(r.StagedChange())), gitPaths(repo, "diff --cached --name-only -z"))
	compare(
		"uncommitted",
		paths(must(r.WorktreeChange())),
		gitPaths(repo, "diff HEAD --name-only -z", "ls-files --others --exclude-standard -z"),
	)
}

func run(commands ...string) func(*testing.T, *gittest.Repo) {
	return func(_ *testing.T, repo *gittest.Repo) {
		for _, command := range commands {
			repo.Git(strings.Fields(command)...)
		}
	}
}

// atWork has two commits, and work that is staged, unstaged and untracked.
func atWork(t *testing.T, flags ...string) *gittest.Repo {
	repo := gittest.New(t, flags...)
	repo.Commit("First", gittest.Files{"src/a.txt": numbered("a", 50), "same.txt": "same\n"})
	repo.Commit("Second", gittest.Files{"src/a.txt": numbered("a", 51)})
	repo.Write(gittest.Files{"staged.txt": "staged\n"}).Git("add", "staged.txt")
	return repo.Write(gittest.Files{"src/a.txt": "edited\n", "new.txt": "new\n"})
}

func TestWhatGitReadsIsRead(t *testing.T) {
	write := func(files gittest.Files) func(*testing.T, *gittest.Repo) {
		return func(_ *testing.T, repo *gittest.Repo) { repo.Write(files) }
	}
	for name, arrange := range map[string]func(*testing.T, *gittest.Repo){
		"index version 4": run("update-index --index-version 4"),
		"split index":     run("update-index --split-index"),
		"sparse index":    run("stash -u", "sparse-checkout set --sparse-index docs"),
		"index extensions": run("-c index.threads=2 -c index.recordEndOfIndexEntries=true update-index --untracked-cache " +
			"--force-write-index"),
		"intent to add":               run("add -N new.txt"),
		"intent to add, split index":  run("add -N new.txt", "update-index --split-index"),
		"skip-worktree":               run("update-index --skip-worktree src/a.txt"),
		"assume-unchanged":            run("update-index --assume-unchanged src/a.txt"),
		"multi-pack-index and bitmap": run("repack -d", "commit -m Third", "repack -d --write-midx --write-bitmap-index"),
		"commit-graph":                run("gc", "commit-graph write --reachable --changed-paths --split"),
		"cruft pack":                  run("commit -m Lost", "reset HEAD~1", "reflog expire --expire=now --all", "repack -d --cruft", "commit -am Third"),
		"pack index version 1":        run("-c pack.indexVersion=1 repack -ad"),
		"deltas by name":              run("-c repack.useDeltaBaseOffset=false -c pack.writeReverseIndex=true repack -adf"),
		"packed and odd refs":         run("branch café/ü#1", "tag -a v1 -m One", "tag -a v2 -m Two v1", "tag tree HEAD^{tree}", "pack-refs --all", "symbolic-ref refs/heads/alias refs/heads/main", "notes add -m Note"),
		"HEAD as a symbolic link":     run("-c core.preferSymlinkRefs=true symbolic-ref HEAD refs/heads/main", "pack-refs --all"),
		"an empty ref":                write(gittest.Files{".git/refs/heads/crashed": ""}),
		"an ignore file of its own": func(_ *testing.T, repo *gittest.Repo) {
			repo.Write(gittest.Files{".git/ignored": "new.*\n"}).Git("config", "core.excludesFile", filepath.Join(repo.Dir, ".git/ignored"))
		},
		"ignore patterns": write(gittest.Files{
			".gitignore": "/out/*\n!/out/keep\n**/gen/**\n!gen/a\n\\#*\n[!a-m].o\ntrail \nlogs/\nd/**/x\n*.tmp\n!keep/\n", "out/a": "1", "out/keep/b": "2", "gen/a": "3", "p/gen/b": "4", "#x": "5",
			"a.o": "6", "z.o": "7", "trail": "8", "logs": "9", "p/logs/a": "10", "d/x": "11", "d/e/f/x": "12", "keep/a.tmp": "13",
		}),
		"a ref being written": func(_ *testing.T, repo *gittest.Repo) {
			repo.Write(gittest.Files{".git/refs/heads/main.lock": repo.Git("rev-parse", "HEAD") + "\n", ".git/refs/heads/.DS_Store": "\x00\x01"})
		},
		"a pack being written": func(_ *testing.T, repo *gittest.Repo) {
			repo.Git("gc")
			repo.Write(gittest.Files{".git/objects/pack/pack-" + strings.Repeat("1", 40) + ".pack": "PACK", ".git/objects/pack/tmp_pack_a": ""})
		},
		"objects behind a symbolic link": func(t *testing.T, repo *gittest.Repo) {
			objects, moved := filepath.Join(repo.Dir, ".git/objects"), filepath.Join(t.TempDir(), "store")
			check(t, os.Rename(objects, moved))
			check(t, os.Symlink(moved, objects))
		},
		"an alternate of any name": func(t *testing.T, repo *gittest.Repo) {
			moved := filepath.Join(t.TempDir(), "store")
			check(t, os.Rename(filepath.Join(repo.Dir, ".git/objects"), moved))
			repo.Write(gittest.Files{".git/objects/info/alternates": moved + "\n"})
		},
		"a quoted alternate": func(t *testing.T, repo *gittest.Repo) {
			folder := t.TempDir()
			check(t, os.Rename(filepath.Join(repo.Dir, ".git/objects"), filepath.Join(folder, "objects")))
			repo.Write(gittest.Files{".git/objects/info/alternates": `"` + folder + `/obj\145cts"` + "\n"})
		},
		"alternates of alternates": func(t *testing.T, repo *gittest.Repo) {
			for range 3 {
				dir := t.TempDir()
				repo.Git("clone", "--shared", repo.Dir, dir)
				repo.Dir = dir
				repo.Commit("More", gittest.Files{"more.txt": dir})
			}
		},
		"a separate git folder": func(t *testing.T, repo *gittest.Repo) {
			repo.Git("init", "--separate-git-dir", filepath.Join(t.TempDir(), "elsewhere"))
		},
		"a submodule's own checkout": func(t *testing.T, repo *gittest.Repo) {
			outer := twoCommits(t)
			outer.Git("-c", "protocol.file.allow=always", "submodule", "add", repo.Dir, "lib")
			agreeWithGit(t, outer)
			repo.Dir = filepath.Join(outer.Dir, "lib")
			repo.Write(gittest.Files{"src/a.txt": "edited\n"})
		},
		"a worktree of a bare repository": func(t *testing.T, repo *gittest.Repo) {
			dir := filepath.Join(t.TempDir(), "linked")
			repo.Clone("--bare").Git("worktree", "add", "-b", "side", dir)
			repo.Dir = dir
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := atWork(t)
			arrange(t, repo)
			agreeWithGit(t, repo)
		})
	}
}

func TestUncommittedWorkIsReadWithoutGit(t *testing.T) {
	repo := twoCommits(t)
	repo.Write(gittest.Files{".gitignore": "[!a].o\n", "a.o": "a\n", "b.o": "b\n", "src/a.txt": "one\n", "later.txt": "l\n"}).
		Git("add", "-N", "later.txt")
	want := gitPaths(repo, "diff HEAD --name-only -z", "ls-files --others --exclude-standard -z")
	t.Setenv("PATH", t.TempDir())
	r := open(t, repo.Dir)
	expect(t, must(r.StagedChange()))
	if got := paths(must(r.WorktreeChange())); !slices.Equal(got, want) {
		t.Errorf("got %q, git says %q", got, want)
	}
}

func TestReplacementsAndGraftsAreIgnored(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		repo := twoCommits(t, "--object-format="+format)
		first := repo.Git("rev-parse", "HEAD~1")
		repo.Git("replace", "--graft", "HEAD")
		repo.Write(gittest.Files{".git/info/grafts": repo.Git("rev-parse", "HEAD") + "\n"})
		r := open(t, repo.Dir)
		expect(t, changeAt(r, "HEAD"), "modified text src/a.txt +1 -0")
		if got, err := r.Resolve("HEAD@{0}~1"); err != nil || got.Hash != first {
			t.Errorf("%s: the parent is %v (%v)", format, got, err)
		}
	}
}

func TestARemovedSubmoduleAndAMissingBlobAreListed(t *testing.T) {
	repo := twoCommits(t)
	repo.Git("update-index", "--add", "--cacheinfo", "160000,"+repo.Git("rev-parse", "HEAD")+",lib")
	repo.CommitStaged("Add a submodule")
	repo.Git("rm", "--cached", "lib")
	repo.Commit("Remove it", gittest.Files{"kept.txt": "k\n", "lost.txt": "l\n"})
	lost := repo.Git("rev-parse", "HEAD:lost.txt")
	check(t, os.Remove(filepath.Join(repo.Dir, ".git/objects", lost[:2], lost[2:])))
	expect(
		t,
		changeAt(open(t, repo.Dir), "HEAD"),
		"added text kept.txt +1 -0",
		"deleted submodule lib +0 -0",
		"added unavailable lost.txt +0 -0",
	)
}

func TestAFileTooLargeToReadIsStillKnownToHaveChangedOrNot(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start", gittest.Files{"grown.log": "", "touched.txt": strings.Repeat("x", maxFileBytes+1)})
	check(t, os.Truncate(filepath.Join(repo.Dir, "grown.log"), 2*maxChangeBytes))
	check(t, os.Chtimes(filepath.Join(repo.Dir, "touched.txt"), time.Time{}, time.Unix(1e9, 0)))
	expect(t, must(open(t, repo.Dir).WorktreeChange()), "modified oversize grown.log +0 -0")
}
