package scanner

import (
	"os"
	"path/filepath"
	"testing"

	"quorum/backend/gittest"
)

func linked(flags ...string) func(*testing.T, *gittest.Repo) {
	return func(t *testing.T, repo *gittest.Repo) {
		dir := filepath.Join(t.TempDir(), "linked")
		repo.Git(append([]string{"worktree", "add", "-b", "side", dir}, flags...)...)
		repo.Dir = dir
		repo.Commit("On the side", gittest.Files{"side.txt": "s\n"})
		repo.Write(gittest.Files{"side.txt": "edited\n"})
	}
}

func TestWhatANewerGitWritesIsRead(t *testing.T) {
	reftable := []string{"--ref-format=reftable"}
	for name, c := range map[string]struct {
		since   int
		init    []string
		arrange func(*testing.T, *gittest.Repo)
	}{
		"a reftable":                      {45, reftable, run("branch café", "tag -a v1 -m One", "symbolic-ref refs/heads/alias refs/heads/main", "gc")},
		"a reftable with SHA-256":         {45, append(reftable, "--object-format=sha256"), run("gc")},
		"a reftable with a detached HEAD": {45, reftable, run("checkout --detach")},
		"a reftable's worktree":           {45, reftable, linked()},
		"refs moved to a reftable":        {48, nil, run("refs migrate --ref-format=reftable")},
		"refs moved from a reftable":      {48, reftable, run("refs migrate --ref-format=files")},
		"a relative worktree":             {48, nil, linked("--relative-paths")},
		"an index without a checksum":     {40, nil, run("-c feature.manyFiles=true update-index --index-version 4 --force-write-index")},
		"blobs in a pack of their own":    {43, nil, run("repack -ad --filter=blob:none")},
		"a chain of multi-pack indexes":   {47, nil, run("repack -d", "multi-pack-index write --incremental", "commit -m Third", "repack -d", "multi-pack-index write --incremental")},
		"deltas found by path":            {51, nil, run("repack -adf --path-walk")},
		"refs kept in another folder": {54, nil, func(t *testing.T, repo *gittest.Repo) {
			folder := t.TempDir()
			check(t, os.Rename(filepath.Join(repo.Dir, ".git/refs"), filepath.Join(folder, "refs")))
			gittest.At(t, folder).Write(gittest.Files{"HEAD": "ref: refs/heads/main\n"})
			repo.Write(gittest.Files{".git/refs/heads": "kept elsewhere\n", ".git/config": "[core]\nrepositoryFormatVersion = 1\n" +
				"[extensions]\nrefStorage = files://" + folder + "\n"})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			gittest.Need(t, 2, c.since, name)
			repo := atWork(t, c.init...)
			c.arrange(t, repo)
			agreeWithGit(t, repo)
		})
	}
}

func TestAReftableIsFollowedFromEmptyThroughAGC(t *testing.T) {
	gittest.Need(t, 2, 45, "a reftable")
	repo := gittest.New(t, "--ref-format=reftable")
	r := open(t, repo.Dir)
	_, err := r.Resolve("HEAD")
	expectError(t, err, "has no commits yet")
	before := must(r.Refs())
	repo.Commit("First", gittest.Files{"a.txt": "a\n"})
	expect(t, changeAt(r, "HEAD"), "added text a.txt +1 -0")
	repo.Commit("Second", gittest.Files{"b.txt": "b\n"})
	repo.Git("gc", "--prune=now")
	expect(t, changeAt(r, "main"), "added text b.txt +1 -0")
	if after := must(r.Refs()); after.Equal(before) || after.CurrentBranch() != "main" {
		t.Errorf("refs = %+v", after)
	}
	t.Setenv("PATH", t.TempDir())
	_, err = Open(repo.Dir)
	expectError(t, err, "the reftable format, which Quorum reads through git; install git")
}

// Every git refuses this one, as a git before 2.45 refuses a reftable.
func TestAFormatThatTheInstalledGitLacksCallsForANewerOne(t *testing.T) {
	repo := twoCommits(t).Write(gittest.Files{".git/config": "[core]\nrepositoryFormatVersion = 1\n[extensions]\nrefStorage = later\n"})
	_, err := Open(repo.Dir)
	expectError(t, err, "a newer git")
}
