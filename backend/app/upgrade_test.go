package app_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/samber/lo"

	"quorum/backend/card"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/learning"
	"quorum/backend/gittest"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/marks"
)

func swallowed(reportCard *card.Card) []card.Finding {
	return lo.Filter(reportCard.AllFindings(), func(f card.Finding, _ int) bool { return f.Rule == "swallowed-error" })
}

func TestMarksHoursAndPlansOfTheFirstReleaseSurviveTodaysRules(t *testing.T) {
	t.Parallel()
	ctx, s, repo := t.Context(), restored(t, "testdata/released/0.1.0.backup.gz"), gittest.New(t)
	// The sample's own history, which gives the same hashes.
	repo.Commit("Start", gittest.Files{
		"docs/loading.md": "# Loading\n\nLoading must report errors: a convention of our architecture.\n", "STYLE.md": "Prefer early returns.\n",
	})
	repo.Commit("Add loading", gittest.Files{"load.py": swallows})
	for i := range 6 {
		repo.Commit(fmt.Sprint("Add step ", i), gittest.Files{fmt.Sprintf("step%d.py", i): swallows})
	}
	p := openProject(t, s, repo.Dir)
	must(p.Relink(ctx))
	for evaluation, err := range p.History.StoredCards(ctx, history.Filter{}) {
		check(t, err)
		if evaluation.Card.CloseRead == nil {
			t.Errorf("%s has no list of close reads", evaluation.Card.Subject)
		}
	}
	// Without the mute, only the marks can dismiss a finding.
	must(p.Marks.Decide(ctx, marks.Decision{ID: must(p.Marks.Learning(ctx)).Constraints[0].ID, State: learning.Withdrawn}))
	evaluateAll(t, p, ignore)

	marked, timed := cardOf(t, p, "HEAD"), cardOf(t, p, "HEAD~3").Card
	mark := swallowed(marked.Card)[0].Mark
	if marked.RuleVersion != builtin.RuleVersion || mark == nil || mark.Reason != "it is optional" || marked.Card.Rescoring == nil {
		t.Errorf("by version %d, the mark is %+v", marked.RuleVersion, mark)
	}
	if !timed.Hours.Entered || *timed.Metrics.ActualTimeHours != 2 || swallowed(timed)[0].Mark != nil {
		t.Errorf("hours %+v, findings %+v", timed.Hours, timed.Findings)
	}
	undone := markRule(t, p, marked, "swallowed-error", "")
	if wrong := must(p.Marks.Learning(ctx)).Rules[0].Wrong; wrong != 2 || *undone.Score >= *marked.Score {
		t.Errorf("after undoing one of 3 marks, %d are left, and the score went from %v to %v", wrong, *marked.Score, *undone.Score)
	}
	board := must(p.Plans.Board(ctx, history.Filter{Since: "2000-01-01"}))
	if len(board) != 1 || board[0].Plan == nil {
		t.Fatalf("the board has %+v", board)
	}
	if result := board[0].Plan.Plan.Objectives[0].KeyResults[0]; result.Metric != "testedCommitShare" || *result.Target != 0.3 {
		t.Errorf("the adopted key result is %+v", result)
	}
}

func TestAMarkOnAnEarlierRulesLineIsKeptCountedOnceAndUndone(t *testing.T) {
	t.Parallel()
	ctx, repo := t.Context(), historyOf(t, 1)
	p := openProject(t, newApp(t), repo.Dir)
	old := must(p.Cards.Get(ctx, p.Repo.ID, cardOf(t, p, "HEAD").ID))
	at := slices.IndexFunc(old.Card.Findings, func(f card.Finding) bool { return f.Rule == "swallowed-error" })
	old.Card.Findings[at].Line++
	old.RuleVersion--
	check(t, p.Cards.Append(ctx, p.Repo.ID, old, nil, true))
	markRule(t, p, old, "swallowed-error", card.Wrong)
	expect := func(when string, want card.Judgement, useful, wrong int) {
		t.Helper()
		card := must(p.Reviewer.Evaluate(ctx, repository.RevisionTarget("HEAD"), review.Options{Force: true})).Card
		got := lo.FromPtr(swallowed(card)[0].Mark).Judgement
		counted := lo.FirstOrEmpty(must(p.Marks.Learning(ctx)).Rules)
		if got != want || counted.Useful != useful || counted.Wrong != wrong {
			t.Errorf("%s, the finding is marked %q, and counted as %+v", when, got, counted)
		}
	}

	expect("by today's rules", card.Wrong, 0, 1)
	expect("evaluated once more", card.Wrong, 0, 1)
	markRule(t, p, cardOf(t, p, "HEAD"), "swallowed-error", card.Useful)
	expect("marked again", card.Useful, 1, 0)
	markRule(t, p, cardOf(t, p, "HEAD"), "swallowed-error", "")
	expect("undone", "", 0, 0)
}
