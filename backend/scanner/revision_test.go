package scanner

import (
	"slices"
	"strings"
	"testing"

	"quorum/backend/gittest"
)

func branched(t *testing.T) *gittest.Repo {
	repo := twoCommits(t)
	repo.Git("tag", "-a", "v1", "-m", "Release")
	repo.Git("checkout", "-b", "topic")
	repo.Commit("Start the topic", gittest.Files{"topic.txt": "a\n"})
	repo.Git("checkout", "main")
	repo.Commit("Move on", gittest.Files{"main.txt": "m\n"})
	repo.Git("checkout", "topic")
	repo.Git("merge", "--no-commit", "main")
	repo.CommitStaged("Merge main")
	repo.Commit("Finish the topic", gittest.Files{"topic.txt": "a\nb\n"})
	repo.Git("checkout", "main")
	repo.Commit("Move further", gittest.Files{"main.txt": "m\nn\n"})
	return repo
}

func TestRevisionsAndHistoryAgreeWithGit(t *testing.T) {
	repo := branched(t)
	r := open(t, repo.Dir)
	for _, revision := range []string{"HEAD", "@", "v1", "v1^0", "topic~1^2", "topic^^", "refs/heads/topic", "HEAD@{1}", ":/Move on"} {
		if got, want := must(r.Resolve(revision)).Hash, repo.Git("rev-list", "-1", revision); got != want {
			t.Errorf("%s = %s, want %s", revision, got, want)
		}
	}
	var hashes []string
	for commit, err := range r.History(must(r.Resolve("topic"))) {
		hashes = append(hashes, must(commit, err).Hash)
	}
	if want := strings.Fields(repo.Git("rev-list", "topic")); !slices.Equal(hashes, want) {
		t.Errorf("history = %v, want %v", hashes, want)
	}
}

func TestAShortHashFindsItsCommitLooseOrPackedAndAnAmbiguousOneIsRefused(t *testing.T) {
	repo := gittest.New(t)
	repo.Import(700, func(int) (string, string, gittest.Files) { return "Test Author <author@example.com>", "Step", nil })
	repo.CommitStaged("Loose")
	byPrefix, hashes := map[string]int{}, strings.Fields(repo.Git("rev-list", "HEAD"))
	for _, hash := range hashes {
		byPrefix[hash[:4]]++
	}
	t.Setenv("PATH", t.TempDir())
	r := open(t, repo.Dir)
	for _, hash := range hashes {
		if commit, err := r.Resolve(hash[:4]); byPrefix[hash[:4]] > 1 {
			expectError(t, err, "give more digits")
		} else if err != nil || commit.Hash != hash {
			t.Fatalf("%s gives %v (%v)", hash[:4], commit, err)
		}
	}
	if len(byPrefix) == len(hashes) {
		t.Error("no two hashes share a start, so the test shows too little")
	}
}

func TestARangeIsComparedWithItsMergeBase(t *testing.T) {
	repo := branched(t)
	r := open(t, repo.Dir)
	c := must(r.RangeChange(must(r.Resolve("main")), must(r.Resolve("topic"))))
	expect(t, c, "added text topic.txt +2 -0")
	if c.Base != repo.Git("merge-base", "main", "topic") || c.Commit.Subject() != "Start the topic" {
		t.Errorf("base %s, subject %q", c.Base, c.Commit.Subject())
	}
	_, err := r.RangeChange(must(r.Resolve("main")), must(r.Resolve("v1")))
	expectError(t, err, "nothing to review")
}
