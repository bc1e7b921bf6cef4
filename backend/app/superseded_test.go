package app_test

import (
	"fmt"
	"slices"
	"testing"

	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/evaluation/evidence"
	"quorum/backend/gittest"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
)

func TestNewSettingsDropTheCardsThatTheySupersedeAndNoOthers(t *testing.T) {
	b, ctx := newModelBench(t, "openai"), t.Context()
	byModel := b.review(review.Options{})
	for i := range 200 {
		b.repo.Commit(fmt.Sprint("Add step ", i), gittest.Files{fmt.Sprintf("step%d.py", i): swallows})
	}
	evaluateAll(t, b.Project, ignore)
	plain, marked := cardOf(t, b.Project, "HEAD"), cardOf(t, b.Project, "HEAD~1")
	rescored := markRule(t, b.Project, marked, "swallowed-error", card.Wrong)
	report := must(evidence.Parse("lcov.info", []byte("SF:step197.py\nDA:1,1\nend_of_record\n")))
	covered := must(b.Reviewer.Evaluate(ctx, repository.RevisionTarget("HEAD~2"), review.Options{Reports: []*evidence.Report{report}}))
	before, _, err := b.DB.Size(ctx)
	check(t, err)

	for _, rule := range []string{"debt-marker", "debug-leftover", "swallowed-error"} {
		check(t, b.Repo.Set(ctx, "repository.disabledRules", rule))
		if result := evaluateAll(t, b.Project, ignore); result.Stored != 0 {
			t.Fatalf("without %s, the batch is %+v", rule, result)
		}
	}

	if _, err := b.Cards.Get(ctx, b.Repo.ID, plain.ID); !fault.Is(err, fault.NotFound) {
		t.Errorf("reading the superseded card gives %v", err)
	}
	for _, kept := range []*cards.Evaluation{byModel, marked, rescored, covered} {
		must(b.Cards.Get(ctx, b.Repo.ID, kept.ID))
	}
	if after, _, err := b.DB.Size(ctx); err != nil || after > before*5/4 {
		t.Errorf("the database went from %d to %d bytes (%v)", before, after, err)
	}
}

func TestAFigureNeverAddsUpCardsOfTwoRuleVersions(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	p := openProject(t, newApp(t), historyOf(t, 3).Dir)
	for _, revision := range []string{"HEAD", "HEAD~1", "HEAD~2"} {
		old := must(p.Cards.Get(ctx, p.Repo.ID, cardOf(t, p, revision).ID))
		old.RuleVersion--
		check(t, p.Cards.Append(ctx, p.Repo.ID, old, nil, true))
	}
	expect := func(when string, counted, waiting int) {
		t.Helper()
		s := must(p.History.Select(ctx, history.Filter{}))
		isUpgrade := must(p.Reviewer.Backlog(ctx, dates.Period{})).HasEarlierRules
		if len(s.Changes) != counted || s.Unreviewed != waiting || isUpgrade == (when == "at the end") {
			t.Errorf("%s, %d are counted and %d wait; an upgrade: %v", when, len(s.Changes), s.Unreviewed, isUpgrade)
		}
		ofRisk := []int{
			must(p.Cards.CountEvaluatedChanges(ctx, p.Repo.ID)),
			len(must(p.Cards.HighestRisks(ctx, p.Repo.ID, 10))),
			len(must(p.Cards.Risks(ctx, p.Repo.ID))),
		}
		if !slices.Equal(ofRisk, []int{counted, counted, counted}) {
			t.Errorf("%s, the figures of risk count %v cards, want %d", when, ofRisk, counted)
		}
	}

	expect("at first", 0, 3)
	cardOf(t, p, "HEAD")
	expect("after one new card", 1, 2)
	evaluateAll(t, p, ignore)
	expect("at the end", 3, 0)
}
