package app_test

import (
	"bytes"
	"os"
	"testing"

	"quorum/backend/card"
	"quorum/backend/documents"
	"quorum/backend/gittest"
	"quorum/backend/repository"
	"quorum/backend/review"
)

func TestRemovingARepositoryLeavesNoTraceOfItAndAllOfAnother(t *testing.T) {
	b, ctx := newModelBench(t, "openai"), t.Context()
	hash := b.repo.Commit(
		"Add zebrafish",
		gittest.Files{"zebrafish.py": swallows, "adr/zebrafish.md": "# Zebrafish loading\n\n## Decision\n\nYes.\n"},
	)
	b.review(review.Options{})
	markRule(t, b.Project, cardOf(t, b.Project, "HEAD"), "swallowed-error", card.Wrong)
	must(b.Documents.List(ctx))
	b.repo.Write(gittest.Files{"adr/zebrafish.md": "# Zebrafish loading\n\n## Status\n\nAccepted\n"})
	must(b.Documents.List(ctx))
	check(t, b.Hindsight.FollowOutcomes(ctx))
	other := openProject(t, b.App, historyOf(t, 1).Dir)
	kept := must(other.Reviewer.Evaluate(ctx, repository.RevisionTarget("HEAD"), review.Options{UseModel: true}))

	id, _, err := b.Repositories.Find(ctx, b.repo.Dir+"/adr")
	check(t, err)
	check(t, b.Remove(ctx, id))
	stored := bytes.ToLower(append(must(os.ReadFile(b.Paths.Database)), must(os.ReadFile(b.Paths.Database+"-wal"))...))
	for _, trace := range []string{"zebrafish", hash, b.repo.Dir, id} {
		if at := bytes.Index(stored, bytes.ToLower([]byte(trace))); at >= 0 {
			t.Errorf("the file still holds %q", stored[at-60:at+60])
		}
	}
	if must(other.History.Card(ctx, kept.ID)).Score == nil || len(must(b.Records.TokenReport(ctx, documents.RecordQuery{})).Records) != 6 {
		t.Error("the other repository lost something")
	}
}
