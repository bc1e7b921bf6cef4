package app_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"quorum/backend/app"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/learning"
	"quorum/backend/gittest"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
	"quorum/backend/review/marks"
)

func markRule(t *testing.T, p *app.Project, e *cards.Evaluation, rule string, judgement card.Judgement) *cards.Evaluation {
	t.Helper()
	all := e.Card.AllFindings()
	at := slices.IndexFunc(all, func(f card.Finding) bool { return f.Rule == rule })
	if at < 0 {
		t.Fatalf("no %s among %+v", rule, all)
	}
	return must(p.Marks.Mark(t.Context(), e.ID, all[at].ID, judgement, "it is optional"))
}

func TestAWrongFindingStopsCountingEverywhereUntilUndone(t *testing.T) {
	ctx, s, repo := t.Context(), newApp(t), historyOf(t, 1)
	p := openProject(t, s, repo.Dir)
	counted := func() float64 { return *must(p.History.Branch(ctx, card.Builtin)).Commits[0].Metrics.CommitScore }
	first := cardOf(t, p, "HEAD")
	before := counted()

	marked := markRule(t, p, first, "swallowed-error", card.Wrong)
	reportCard := marked.Card
	if len(reportCard.Findings) != 0 || *reportCard.Rescoring.ScoreBefore != before || *reportCard.Metrics.CommitScore <= before ||
		counted() != *reportCard.Metrics.CommitScore {
		t.Fatalf("from %v to %v, and %v in the profile: %+v", before, *reportCard.Metrics.CommitScore, counted(), reportCard.Findings)
	}
	if history := must(s.Cards.AllOf(ctx, p.Repo.ID, first.Target)); len(history) != 1 || history[0].ID != marked.ID {
		t.Errorf("a rescoring is listed as another evaluation: %+v", history)
	}
	if _, err := p.Marks.Mark(ctx, first.ID, 1, card.Useful, ""); err == nil || !strings.Contains(err.Error(), "later evaluation") {
		t.Errorf("an outdated card took a mark: %v", err)
	}

	// The oracle is a panel that never had the rule.
	other := openProject(t, newApp(t), repo.Dir)
	check(t, other.Repo.Set(ctx, "repository.disabledRules", "swallowed-error"))
	if want, got := must(
		json.Marshal(cardOf(t, other, "HEAD").Card.Metrics),
	), must(
		json.Marshal(reportCard.Metrics),
	); string(
		want,
	) != string(
		got,
	) {
		t.Errorf("\n got %s\nwant %s", got, want)
	}

	again := must(p.Reviewer.Evaluate(ctx, repository.RevisionTarget("HEAD"), review.Options{Force: true}))
	if *again.Score != *marked.Score {
		t.Errorf("evaluated again, it scores %v", *again.Score)
	}
	undone := markRule(t, p, again, "swallowed-error", "").Card
	undone.EvaluatedAt = first.Card.EvaluatedAt
	if want, got := must(json.Marshal(first.Card)), must(json.Marshal(undone)); string(want) != string(got) || counted() != before {
		t.Errorf("after undo:\n got %s\nwant %s", got, want)
	}
}

func TestIfUntestedIsWrongTestsAreNotAssessedEvenInUncommittedWork(t *testing.T) {
	repo := historyOf(t, 1)
	repo.Write(gittest.Files{"price.py": "def price(n):\n" + strings.Repeat("    if n > 1:\n        n = half(n)\n", 8) + "    return n\n"})
	p := openProject(t, newApp(t), repo.Dir)
	first := must(p.Reviewer.Evaluate(t.Context(), repository.Target{Origin: change.FromWorktree}, review.Options{}))
	marked := markRule(t, p, first, "untested-change", card.Wrong)
	if first.Card.Metrics.TestCoverage == nil || marked.Card.Metrics.TestCoverage != nil || *marked.Score <= *first.Score {
		t.Errorf("from %v to %+v", *first.Score, marked.Card.Metrics)
	}
	if len(must(p.Cards.Diff(t.Context(), marked.ID))["price.py"]) == 0 {
		t.Error("the diff was lost")
	}
}

func TestRecurringMarksMuteARuleInTheirFolderOnlyOnceApproved(t *testing.T) {
	ctx, repo := t.Context(), gittest.New(t)
	var commits []string
	for i, folder := range []string{"legacy/a", "legacy/b", "legacy/b", "legacy", "legacy2"} {
		commits = append(commits, repo.Commit(fmt.Sprint("Add step ", i), gittest.Files{fmt.Sprintf("%s/step%d.py", folder, i): swallows}))
	}
	p := openProject(t, newApp(t), repo.Dir)
	for i := range 3 {
		if proposed := must(p.Marks.Learning(ctx)).Constraints; len(proposed) != 0 {
			t.Fatalf("after %d marks: %+v", i, proposed)
		}
		markRule(t, p, cardOf(t, p, commits[i]), "swallowed-error", card.Wrong)
	}
	markRule(t, p, cardOf(t, p, commits[4]), "swallowed-error", card.Useful)
	l := must(p.Marks.Learning(ctx))
	if len(l.Constraints) != 1 || l.Constraints[0].Folder != "legacy" || l.Constraints[0].Against != 0 || l.Rules[0].Precision != 0.25 ||
		l.Reviewers[0].Wrong != 3 {
		t.Fatalf("%+v", l)
	}
	if _, err := p.Marks.Decide(
		ctx,
		marks.Decision{ID: l.Constraints[0].ID, State: learning.Approved, Wording: new("Please ignore these")},
	); err == nil {
		t.Error("a sentence was taken for a folder")
	}
	for _, step := range []struct {
		state    learning.State
		findings int
	}{{learning.Declined, 1}, {learning.Approved, 0}, {learning.Withdrawn, 1}} {
		must(p.Marks.Decide(ctx, marks.Decision{ID: l.Constraints[0].ID, State: step.state}))
		inside, outside := cardOf(t, p, commits[3]).Card, cardOf(t, p, commits[4]).Card
		if all := must(p.Marks.Learning(ctx)).Constraints; len(inside.Findings) != step.findings || len(outside.Findings) != 1 || len(all) != 1 {
			t.Errorf("%s: %d findings inside, %d outside, %d constraints", step.state, len(inside.Findings), len(outside.Findings), len(all))
		}
	}
}

func TestTwoMarksOnAModelsCriticalFindingsInstructThatReviewerAlone(t *testing.T) {
	b, ctx := newModelBench(t, "openai"), t.Context()
	b.reviewerSays(`{"summary": "Bad.", "metrics": {"codeQuality": 3}, "findings": [
		{"file": "load.py", "line": 4, "quote": "except Exception:", "severity": "critical", "pillar": "codeQuality", "message": "A broad handler hides failures."},
		{"file": "load.py", "line": 3, "quote": "read()", "severity": "minor", "pillar": "codeQuality", "message": "The result is unused."},
		{"file": "load.py", "line": 5, "quote": "pass", "severity": "minor", "pillar": "codeQuality", "message": "This handler hides failures."}]}`)
	first := b.review(review.Options{})
	marked := must(b.Marks.Mark(ctx, first.ID, 1, card.Wrong, ""))
	if first.Recommendation != card.NeedsWork || marked.Recommendation == card.NeedsWork || *marked.Score <= *first.Score {
		t.Errorf("from %v to %v, %s", *first.Score, *marked.Score, marked.Recommendation)
	}
	marked = must(b.Marks.Mark(ctx, marked.ID, 2, card.Wrong, ""))
	if proposed := must(b.Marks.Learning(ctx)).Constraints; len(proposed) != 0 {
		t.Fatalf("unlike findings make %+v", proposed)
	}
	must(b.Marks.Mark(ctx, marked.ID, 3, card.Wrong, "Loading is best effort."))
	id := must(b.Marks.Learning(ctx)).Constraints[0].ID
	b.Calls()
	b.review(review.Options{})
	if len(b.Calls()) != 0 {
		t.Error("a proposal changed the review before it was approved")
	}
	must(b.Marks.Decide(ctx, marks.Decision{ID: id, State: learning.Approved}))
	b.review(review.Options{})
	calls := b.Calls()
	for _, call := range calls {
		if strings.Contains(call.Prompt, "Loading is best effort.") != call.IsFrom("Developer Reviewer") {
			t.Errorf("the instruction is in the wrong prompt, or missing: %s", call.Prompt)
		}
	}
	must(b.Marks.Decide(ctx, marks.Decision{ID: id, State: learning.Withdrawn}))
	b.review(review.Options{})
	if len(calls) == 0 || len(b.Calls()) != 0 {
		t.Errorf("%d calls with the instruction; without it, the first replies should serve", len(calls))
	}
}
