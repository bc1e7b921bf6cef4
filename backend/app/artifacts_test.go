package app_test

import (
	"fmt"
	"testing"

	"quorum/backend/documents"
	"quorum/backend/gittest"
)

func TestADocumentsHistoryFollowsItsRenames(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Draft", gittest.Files{"notes.md": draftRecord})
	repo.Commit("Finish", gittest.Files{"notes.md": fullRecord})
	repo.Git("mv", "notes.md", "queues.md")
	repo.CommitStaged("Rename")
	repo.Commit("Take the old name", gittest.Files{"notes.md": "# Notes\n"})
	repo.Git("rm", "queues.md")
	repo.Commit("Move and date", gittest.Files{"adr/1.md": fullRecord + "\nDate: 2025-03-01\n"})
	var scores []float64
	for _, point := range must(evaluated(t, repo).Documents.ScoreHistory(t.Context(), documents.Preview{Path: "adr/1.md"})).Series[0].Points {
		scores = append(scores, *point.Value)
	}
	if fmt.Sprint(scores) != "[19 68 76]" {
		t.Error(scores)
	}
}

func TestASwitchOfBranchIsNoFeedback(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Draft", gittest.Files{"adr/1.md": draftRecord})
	repo.Git("branch", "draft")
	repo.Commit("Finish", gittest.Files{"adr/1.md": fullRecord})
	repo.Git("branch", "full")
	p := evaluated(t, repo)
	expect := func(after, want string) {
		t.Helper()
		must(p.Documents.List(t.Context()))
		var deltas []float64
		for _, f := range must(p.Records.FeedbackReport(t.Context(), documents.RecordQuery{})).Records {
			deltas = append(deltas, f.Delta)
		}
		if fmt.Sprint(deltas) != want {
			t.Fatalf("after %s: %v, want %s", after, deltas, want)
		}
	}
	for _, target := range []string{"full", "draft", "full", "full~1", "full~0", "draft"} {
		repo.Git("checkout", target)
		expect("a switch to "+target, "[]")
	}
	repo.Git("checkout", "-b", "work")
	repo.Commit("Add notes", gittest.Files{"notes.md": "# Notes\n"})
	repo.Write(gittest.Files{"adr/1.md": fullRecord})
	expect("an edit on a new branch", "[49]")
	repo.Commit("Date it", gittest.Files{"adr/1.md": fullRecord + "\nDate: 2025-03-01\n"})
	expect("a commit on the same branch", "[49 8]")
}
