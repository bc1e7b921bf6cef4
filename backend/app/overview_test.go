package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"quorum/backend/gittest"
	"quorum/backend/metrics/history"
)

func TestTheOverviewAnswersForAWeek(t *testing.T) {
	repo := gittest.New(t).On(time.Date(2024, 3, 1, 9, 0, 0, 0, time.UTC))
	repo.Commit("Add prices", gittest.Files{"price/price.py": branching("price", 2, 1)})
	repo.On(time.Date(2024, 3, 11, 9, 0, 0, 0, time.UTC))
	repo.Commit("Fix the wrong price", gittest.Files{"price/price.py": branching("price", 2, 2)})
	repo.Commit("Add a cart", gittest.Files{"cart/cart.py": branching("cart", 1, 1)})
	repo.Git("revert", "--no-commit", "HEAD")
	repo.CommitStaged("Revert \"Add a cart\"\n\nThis reverts commit " + strings.TrimSpace(repo.Git("rev-parse", "HEAD")) + ".")
	repo.Commit("Add search", gittest.Files{"shop/find.py": "TOKEN = \"ghp_" + "aB3dE9fG1hJ2kL4mN5pQ6rS7tU8vW0xY9zA1\"\n"})
	p, ctx, week := evaluated(t, repo), t.Context(), history.Filter{Until: "2024-03-16"}
	check(t, p.Hindsight.FollowOutcomes(ctx))

	page := must(p.Overview.Page(ctx, week))
	if page.Changes != 4 || len(page.Shipped) != 3 {
		t.Errorf("%s %+v", page.Summary, page.Shipped)
	}
	var setbacks []string
	for _, link := range page.Setbacks {
		setbacks = append(setbacks, link.Verb+" "+link.Causes[0].Subject)
	}
	if got := strings.Join(setbacks, "; "); got != "reverts Add a cart; changes lines of Add prices" {
		t.Errorf("what went wrong: %s", got)
	}
	if len(page.Needs) == 0 || page.Needs[0].Change.Subject != "Add search" || !strings.Contains(page.Needs[0].Reason, "token") {
		t.Fatalf("what needs the lead: %+v", page.Needs)
	}
	check(t, p.Trends.SetHandled(ctx, page.Needs[0].Change.EvaluationID, true))
	if after := must(p.Overview.Page(ctx, week)); len(after.Needs) != len(page.Needs)-1 || after.Handled != 1 {
		t.Errorf("after one was handled: %+v", after.Needs)
	}
	if dormant := must(p.Overview.Page(ctx, history.Filter{})); dormant.Changes != 0 || dormant.LastActive != "2024-03-15" {
		t.Errorf("years later: %+v", dormant)
	}
}

// BenchmarkOverviewAndMap opens each in a project that has read nothing yet, on 10,000 commits whose cards are stored.
func BenchmarkOverviewAndMap(b *testing.B) {
	const commits = 10_000
	repo := gittest.New(b).On(time.Now().Add(-commits * time.Hour)).Every(time.Hour)
	repo.Import(commits, func(n int) (string, string, gittest.Files) {
		path := fmt.Sprintf("area%d/file%d.py", n%20, n%500)
		return fmt.Sprintf(
				"Test %d <%[1]d@example.com>",
				n%12,
			), []string{"Add a rule", "Fix a rule"}[n%7/5], gittest.Files{
				path: branching("rule", n%30, n),
			}
	})
	a := evaluated(b, repo).App
	b.Run("overview", func(b *testing.B) {
		for b.Loop() {
			must(openProject(b, a, repo.Dir).Overview.Page(b.Context(), history.Filter{}))
		}
	})
	b.Run("map", func(b *testing.B) {
		for b.Loop() {
			must(openProject(b, a, repo.Dir).CodeMap.Page(b.Context(), history.Filter{}, ""))
		}
	})
}
