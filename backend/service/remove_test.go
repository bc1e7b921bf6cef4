package service

import (
	"bytes"
	"os"
	"testing"

	"quorum/backend/evaluation/panel"
	"quorum/backend/gittest"
	"quorum/backend/store"
)

func TestRemovingARepositoryLeavesNoTraceOfItAndAllOfAnother(t *testing.T) {
	b, ctx := newModelBench(t, "openai"), t.Context()
	hash := b.repo.Commit("Add zebrafish", gittest.Files{"zebrafish.py": swallows, "adr/zebrafish.md": "# Zebrafish loading\n\n## Decision\n\nYes.\n"})
	b.review(Options{})
	markRule(t, b.Project, cardOf(t, b.Project, "HEAD"), "swallowed-error", panel.Wrong)
	must(b.Documents(ctx))
	b.repo.Write(gittest.Files{"adr/zebrafish.md": "# Zebrafish loading\n\n## Status\n\nAccepted\n"})
	must(b.Documents(ctx))
	check(t, b.FollowOutcomes(ctx))
	other := openProject(t, b.Service, historyOf(t, 1).Dir)
	kept := must(other.Evaluate(ctx, RevisionTarget("HEAD"), Options{UseModel: true}))

	id, _, err := b.Stored(ctx, b.repo.Dir+"/adr")
	check(t, err)
	check(t, b.Remove(ctx, id))
	stored := bytes.ToLower(append(must(os.ReadFile(b.Paths.Database)), must(os.ReadFile(b.Paths.Database+"-wal"))...))
	for _, trace := range []string{"zebrafish", hash, b.repo.Dir, id} {
		if at := bytes.Index(stored, bytes.ToLower([]byte(trace))); at >= 0 {
			t.Errorf("the file still holds %q", stored[at-60:at+60])
		}
	}
	if must(other.Evaluation(ctx, kept.ID)).Score == nil || len(must(b.Tokens(ctx, store.Span{})).Records) != 6 {
		t.Error("the other repository lost something")
	}
}
