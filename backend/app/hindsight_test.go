package app_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/gittest"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/outcomes"
	"quorum/backend/repository"
	"quorum/backend/review"
)

func TestOutcomesFollowNewCommitsAndMoveNoScore(t *testing.T) {
	ctx, repo := t.Context(), historyOf(t, 25)
	p := openProject(t, newApp(t), repo.Dir)
	first := repo.Git("rev-parse", "HEAD~24")
	follow := func() *card.Card {
		evaluateAll(t, p, ignore)
		check(t, p.Hindsight.FollowOutcomes(ctx))
		return cardOf(t, p, first).Card
	}
	if alone := cardOf(t, p, first).Card; alone.Outcome != nil || alone.Risk == nil || len(alone.RiskReasons) != 3 {
		t.Fatalf("before the later commits are evaluated: %+v", alone)
	}
	before := follow()
	if before.Outcome.TooRecent || before.Outcome.Troubled() || !cardOf(t, p, "HEAD").Card.Outcome.TooRecent {
		t.Errorf("%+v", before.Outcome)
	}
	fix := repo.Commit("Fix the first step", gittest.Files{"step0.py": strings.Replace(swallows, "read()", "read(1)", 1)})
	after := follow()
	if fixes := after.Outcome.FixedBy; len(fixes) != 1 || fixes[0].Commit != fix || fixes[0].Line != 3 ||
		*after.Metrics.CommitScore != *before.Metrics.CommitScore ||
		*after.Risk != *before.Risk {
		t.Errorf("%+v", after)
	}
	repo.Git("reset", "--hard", "HEAD~1")
	if dropped := follow(); dropped.Outcome.Troubled() || cardOf(t, p, fix).Card.Outcome != nil {
		t.Errorf("a fix that left the branch still counts: %+v", dropped.Outcome)
	}
}

func TestRiskRisesWithAFilesPastWhoeverWritesAndWhenever(t *testing.T) {
	limitOf := func(n int) string { return fmt.Sprintf("def limit(size):\n    return size * %d\n", n) }
	repo := gittest.New(t)
	repo.Commit("Start", gittest.Files{"calm.py": limitOf(0), "hot.py": limitOf(0)})
	for i := range 6 {
		repo.Commit(fmt.Sprint("Fix limit ", i), gittest.Files{"hot.py": limitOf(i + 1)})
	}
	p := openProject(t, newApp(t), repo.Dir)
	edit := func(path string) *card.Card {
		defer repo.Git("checkout", ".")
		repo.Write(gittest.Files{path: limitOf(99)})
		return must(p.Reviewer.Evaluate(t.Context(), repository.Target{Origin: change.FromWorktree}, review.Options{})).Card
	}
	calm, hot := edit("calm.py"), edit("hot.py")
	if *hot.Risk <= *calm.Risk || *hot.Metrics.CommitScore != *calm.Metrics.CommitScore ||
		!slices.ContainsFunc(hot.Findings, func(f card.Finding) bool { return f.Rule == "fix-prone-file" }) {
		t.Errorf("calm %v, hot %v: %+v", *calm.Risk, *hot.Risk, hot.Findings)
	}
	repo.As("Test Other", "other@example.com").Every(40*outcomes.Settling).Commit("Raise it", gittest.Files{"hot.py": limitOf(99)})
	if committed := cardOf(t, p, "HEAD").Card; *committed.Risk != *hot.Risk {
		t.Errorf("%v became %v", *hot.Risk, *committed.Risk)
	}
}

func TestAnEnteredTimeWinsAndTunesTheOtherEstimates(t *testing.T) {
	ctx, p := t.Context(), openProject(t, newApp(t), historyOf(t, 2).Dir)
	head, other := cardOf(t, p, "HEAD"), cardOf(t, p, "HEAD~1")
	entered, estimate := 16**head.Card.Metrics.ActualTimeHours, *other.Card.Metrics.ActualTimeHours
	check(t, p.Hours.Enter(ctx, head.ID, entered))
	card, tuned := cardOf(t, p, "HEAD").Card, cardOf(t, p, "HEAD~1").Card
	if *card.Metrics.ActualTimeHours != entered || !card.Hours.Entered || *tuned.Metrics.ActualTimeHours != 2*estimate ||
		tuned.Hours.ActualRange[1] < 7*estimate {
		t.Errorf("entered %v, tuned %v: %+v", *card.Metrics.ActualTimeHours, *tuned.Metrics.ActualTimeHours, tuned.Hours)
	}
	profiles, _, err := p.Profiles.List(ctx, history.Filter{Since: "2000-01-01"}, nil)
	check(t, err)
	if own := profiles[0].Own; *own[0].Metrics.ActualTimeHours != entered || *own[1].Metrics.ActualTimeHours != 2*estimate {
		t.Error("the profile has other hours than the cards")
	}
	check(t, p.Hours.Enter(ctx, head.ID, 0))
	if again := cardOf(t, p, "HEAD~1").Card; *again.Metrics.ActualTimeHours != estimate {
		t.Errorf("after undo: %v", *again.Metrics.ActualTimeHours)
	}
}

func TestAModelsConfidenceMeetsOutcomesInTheCalibrationTable(t *testing.T) {
	b, ctx := newModelBench(t, "openai"), t.Context()
	if b.review(review.Options{}).Card.Risk == nil {
		t.Error("a model's card has no risk")
	}
	b.repo.Every(2*outcomes.Settling).Commit("Fix loading", gittest.Files{"load.py": strings.Replace(swallows, "read()", "read(1)", 1)})
	evaluateAll(t, b.Project, ignore)
	check(t, b.Hindsight.FollowOutcomes(ctx))
	if rows := must(b.Lifecycle.Calibration(ctx, hindsight.AgentType(card.SDET))); len(rows) != 1 || rows[0].Reported != 0.8 ||
		rows[0].Actual != 0 {
		t.Errorf("%+v", rows)
	}
	if record := must(b.Hindsight.TrackRecord(ctx)); len(record.Engines) != 2 || record.Engines[1].Troubled != 1 ||
		!strings.Contains(record.Summary[2], "too few outcomes") {
		t.Errorf("%+v", record)
	}
}

func TestAFailedEvaluationKeepsTheCommitsOutcome(t *testing.T) {
	ctx, repo, s := t.Context(), historyOf(t, 2), newApp(t)
	first := repo.Git("rev-parse", "HEAD~1")
	fix := repo.Commit("Fix the first step", gittest.Files{"step0.py": strings.Replace(swallows, "read()", "read(1)", 1)})
	p := openProject(t, s, repo.Dir)
	evaluateAll(t, p, ignore)

	p.Reviewer.Evaluator.Reader = nil // so that the next evaluation panics
	if failed := must(p.Reviewer.Evaluate(ctx, repository.RevisionTarget(first), review.Options{Force: true})); failed.Status != card.Failed {
		t.Fatalf("%+v", failed.Summary)
	}
	check(t, p.Hindsight.FollowOutcomes(ctx))
	if fixes := cardOf(t, p, first).Card.Outcome.FixedBy; len(fixes) != 1 || fixes[0].Commit != fix {
		t.Errorf("fixed by %+v", fixes)
	}
}

func TestALeftOutCompanionIsNamedAndAFilesOwnFormerNameIsNot(t *testing.T) {
	repo := gittest.New(t)
	for i := range 6 {
		repo.Commit(
			fmt.Sprint("Raise the limit to ", i),
			gittest.Files{"app.py": fmt.Sprintln("limit =", i), "limits.md": fmt.Sprintln("It is", i)},
		)
	}
	repo.Git("mv", "app.py", "core.py")
	repo.CommitStaged("Rename the app")
	repo.Commit("Start a new app", gittest.Files{"app.py": "import core\n"})
	alone := repo.Commit("Raise it again", gittest.Files{"core.py": "limit = 9\n"})
	together := repo.Commit("And again", gittest.Files{"core.py": "limit = 10\n", "limits.md": "It is 10\n"})
	p := openProject(t, newApp(t), repo.Dir)
	if found := cardOf(t, p, alone).Card.Findings; len(found) != 1 ||
		found[0].Message != "6 of the last 6 changes to `core.py` also changed `limits.md`. This one does not." {
		t.Errorf("%+v", found)
	}
	if found := cardOf(t, p, together).Card.Findings; len(found) != 0 {
		t.Errorf("%+v", found)
	}
}
