package app_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/desktop"
	"quorum/backend/exchange"
	"quorum/backend/gittest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
)

// tested writes so many small functions with a branch each, and their tests.
func tested(name string, functions int) gittest.Files {
	var code, tests strings.Builder
	for i := range functions {
		fmt.Fprintf(&code, "def %s_price_%d(amount):\n    if amount > %d:\n        return amount - %d\n    return amount\n\n\n", name, i, i, i)
		fmt.Fprintf(&tests, "def test_%s_price_%d():\n    assert %s_price_%d(0) == 0\n\n\n", name, i, name, i)
	}
	return gittest.Files{name + ".py": code.String(), "test_" + name + ".py": tests.String()}
}

// historyWithThreeRisky has 60 commits, of which those called "Add big" are much the largest.
func historyWithThreeRisky(t *testing.T) *gittest.Repo {
	repo := gittest.New(t)
	repo.Import(60, func(n int) (string, string, gittest.Files) {
		const author = "Ada <ada@example.com>"
		switch {
		case n%20 == 10:
			return author, fmt.Sprint("Add big ", n), tested(fmt.Sprint("big", n), 20+n/10)
		case n%2 == 1:
			return author, fmt.Sprint("Write page ", n), gittest.Files{fmt.Sprintf("docs/page%d.md", n): fmt.Sprint("# Page ", n, "\n")}
		}
		return author, fmt.Sprint("Add small ", n), tested(fmt.Sprint("small", n), 1)
	})
	return repo
}

func hasHighRisk(reportCard *card.Card) bool {
	return slices.ContainsFunc(reportCard.CloseRead, func(read card.CloseRead) bool { return read.Reason == card.HighRisk })
}

func TestTheRiskiestTwentiethIsReadCloselyEverywhere(t *testing.T) {
	t.Parallel()
	ctx, repo := t.Context(), historyWithThreeRisky(t)
	w, until := watch(t, newApp(t), repo.Dir)
	until(finished(60))
	want := []string{"Add big 50", "Add big 30", "Add big 10"}

	var listed []string
	for evaluation, err := range w.History.StoredCards(ctx, history.Filter{CloseRead: true}) {
		check(t, err)
		listed = append(listed, evaluation.Card.Subject)
		if !hasHighRisk(evaluation.Card) || evaluation.Card.Recommendation != card.NeedsDiscussion {
			t.Errorf("%s is %s, with %+v", evaluation.Card.Subject, evaluation.Card.Recommendation, evaluation.Card.CloseRead)
		}
	}
	if !slices.Equal(listed, want) {
		t.Fatalf("listed: %v", listed)
	}
	filtered := must(w.Commits(ctx, history.Filter{CloseRead: true}, 0, 60))
	for name, page := range map[string]history.Page{"filter": filtered, "queue": must(w.Trends.Queue(ctx, history.Filter{})).Open} {
		got := lo.Map(page.Rows, func(row history.Row, _ int) string {
			return fmt.Sprint(row.Subject, ": ", row.Verdict, ", ", row.CloseReads)
		})
		if !slices.Equal(got, lo.Map(want, func(subject string, _ int) string { return subject + ": read closely, risk is high" })) {
			t.Errorf("the %s has %q", name, got)
		}
	}

	id := filtered.Rows[0].EvaluationID
	page := must(w.Pages.Stored(ctx, id))
	if page.View.Verdict.Label != "Read closely" || page.History[0].Verdict != "read closely" {
		t.Errorf("the card says %+v, and its history %+v", page.View.Verdict, page.History)
	}
	for _, export := range []desktop.ExportRequest{
		{Subject: "card", Style: render.Style{Format: render.HTML}}, {Subject: "card", Style: render.Style{Format: render.Markdown}},
		{Subject: "card", Style: render.Style{Format: render.JSON}}, {Subject: "list", Style: render.Style{Format: exchange.CSV}},
		{Subject: "trends", Style: render.Style{Format: render.Markdown}}, {Subject: "trends", Style: render.Style{Format: render.JSON}},
	} {
		export.EvaluationID = id
		if !strings.Contains(strings.ToLower(must(w.ExportText(ctx, export))), "risk is high") {
			t.Errorf("the %s as %s lacks the reason", export.Subject, export.Style.Format)
		}
	}
	if stored := must(w.Cards.Get(ctx, w.Repo.ID, id)).Card; hasHighRisk(stored) || stored.Recommendation == card.NeedsDiscussion {
		t.Errorf("the layer was stored: %+v", stored.CloseRead)
	}

	repo.Write(tested("huge", 30))
	if work := must(w.Reviewer.Evaluate(ctx, repository.Target{Origin: change.FromWorktree}, review.Options{})); !hasHighRisk(work.Card) {
		t.Errorf("uncommitted work with a risk of %v is %s", *work.Card.Risk, work.Card.Recommendation)
	}
}

func TestAFewCommitsAreNotRankedAgainstEachOther(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	for n := range 5 {
		repo.Commit(fmt.Sprint("Add prices ", n), tested(fmt.Sprint("shop", n), n+1))
	}
	p := openProject(t, newApp(t), repo.Dir)
	evaluateAll(t, p, ignore)
	if card := cardOf(t, p, "HEAD").Card; hasHighRisk(card) {
		t.Errorf("a risk of %v is called high", *card.Risk)
	}
}

func TestCloseReadsEnterNothingAboutAPerson(t *testing.T) {
	t.Parallel()
	ctx, repo := t.Context(), historyWithThreeRisky(t)
	p := openProject(t, newApp(t), repo.Dir)
	var made []*cards.Evaluation
	evaluateAll(t, p, func(e *cards.Evaluation) { made = append(made, e) })
	aboutAda := func() string {
		filter := history.Filter{Since: "2024-01-01", Until: "2024-12-31"}
		profiles, _, err := p.Profiles.List(ctx, filter, []string{"Ada"})
		check(t, err)
		team := must(p.Trends.TeamReport(ctx, history.Filter{Author: "Ada"}))
		meeting := must(p.Meetings.OneToOne(ctx, filter, "Ada"))
		return string(must(json.Marshal([]any{profiles, team.Summary, len(team.Queue), meeting.FollowUps.Total, meeting.Best.Total})))
	}
	before := aboutAda()
	for _, e := range made {
		e.Card.CloseRead = []card.CloseRead{{Reason: card.GuardWeakened}}
		e.Card.Recommendation = e.Card.Recommend()
		check(t, p.Cards.Append(ctx, p.Repo.ID, e, nil, true))
	}
	if queued := must(p.Trends.Queue(ctx, history.Filter{})).Open.Total; queued != len(made) {
		t.Fatalf("%d of %d are in the queue", queued, len(made))
	}
	// Only the cards' IDs differ.
	withoutIDs := regexp.MustCompile(`"evaluationId":\d+`)
	after := aboutAda()
	if withoutIDs.ReplaceAllString(after, "") != withoutIDs.ReplaceAllString(before, "") || strings.Contains(after, "risk is high") {
		t.Errorf("\nbefore %s\n after %s", before, after)
	}
}
