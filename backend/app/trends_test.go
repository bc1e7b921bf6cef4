package app_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"quorum/backend/app"
	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review"
)

// troubled is code that needs work.
func troubled(name string) string {
	var code strings.Builder
	fmt.Fprintf(&code, "def %s(cart):\n    try:\n        reserve(cart)\n    except Exception:\n        pass\n", name)
	for i := range 26 {
		fmt.Fprintf(&code, "    if cart.%s == %d:\n        return price(%d)\n", name, i, i)
	}
	return code.String()
}

// sound is a function with its test.
func sound(folder, name string) gittest.Files {
	return gittest.Files{
		folder + "/" + name + ".py":      fmt.Sprintf("def %s(n):\n    if n < 0:\n        return 0\n    return n * 2\n", name),
		folder + "/test_" + name + ".py": fmt.Sprintf("def test_%[1]s():\n    assert %[1]s(1) == 2\n    assert %[1]s(-1) == 0\n", name),
	}
}

func evaluated(t testing.TB, repo *gittest.Repo) *app.Project {
	p := openProject(t, newApp(t), repo.Dir)
	evaluateAll(t, p, ignore)
	return p
}

func TestTrendsCountWhatLandedOnceAndFollowRenames(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add prices", sound("price", "price"))
	repo.Git("checkout", "-b", "topic")
	repo.As("Test Other", "other@example.com").Commit("Add the checkout", gittest.Files{"old/checkout.py": troubled("checkout")})
	p := evaluated(t, repo)
	repo.Git("checkout", "main")
	repo.Git("merge", "--squash", "topic")
	squash := repo.CommitStaged("Add the checkout (#7)")
	repo.Git("mv", "old", "cart")
	repo.As("Test Author", "author@example.com").CommitStaged("Move the cart")
	repo.Commit("Add a legacy path", gittest.Files{"legacy/old.py": troubled("legacy")})
	repo.Git("rm", "-r", "legacy")
	repo.CommitStaged("Remove the legacy path")

	if page := must(p.Trends.Page(t.Context(), history.Filter{})); page.Trends.Changes != 1 || !strings.Contains(page.Basis, "4 more") {
		t.Errorf("before the rest is evaluated: %d commits, %q", page.Trends.Changes, page.Basis)
	}
	evaluateAll(t, p, ignore)
	page := must(p.Trends.Page(t.Context(), history.Filter{}))
	folders := page.Trends.Places[0].Rows
	if page.Trends.Changes != 5 || len(folders) != 1 || folders[0].Cells[0] != "cart/" {
		t.Fatalf("%d commits, with debt in %+v", page.Trends.Changes, folders)
	}
	if behind := must(
		p.Trends.CommitsBehind(t.Context(), history.Filter{}, folders[0].Pick.Slice),
	); behind.Total != folders[0].Pick.Count ||
		behind.Rows[0].Hash != squash {
		t.Errorf("behind the folder: %+v", behind)
	}
	for scope, want := range map[*history.Filter]int{
		{Author: "test other"}: 1, {Path: "./cart/"}: 2, {Path: "test_*.py"}: 1, {Path: "car"}: 0, {Since: "2024-03-05"}: 3, {Engine: "x/y"}: 0,
	} {
		if got := must(p.Trends.Page(t.Context(), *scope)).Trends.Changes; got != want {
			t.Errorf("%+v holds %d commits, want %d", scope, got, want)
		}
	}
	check(t, p.Repo.Set(t.Context(), "repository.integrationBranch", "topic"))
	if page := must(p.Trends.Page(t.Context(), history.Filter{})); page.Trends.Changes != 2 || !strings.Contains(page.Basis, "`topic`") {
		t.Errorf("on the other branch: %q", page.Basis)
	}
}

func TestDebtInAPathIsOnlyItsOwnPart(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(sound("price", "price")).Commit("Add prices and the checkout", gittest.Files{"cart/checkout.py": troubled("checkout")})
	p := evaluated(t, repo)
	debt := func(path string) float64 {
		return *must(p.Trends.TeamReport(t.Context(), history.Filter{Path: path})).NetDebtTotal
	}
	if debt("cart") <= 1 || debt("price") > 0 || math.Abs(debt("cart")+debt("price")-debt("")) > 0.02 {
		t.Errorf("cart %v, price %v, in all %v", debt("cart"), debt("price"), debt(""))
	}
}

func TestTheQueueEmptiesAsCommitsAreHandled(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add prices", sound("price", "price"))
	bad := repo.Commit("Add the checkout", gittest.Files{"checkout.py": troubled("checkout")})
	p := evaluated(t, repo)
	if queue := must(p.Trends.Queue(t.Context(), history.Filter{})); queue.Open.Total != 1 || queue.Open.Rows[0].Hash != bad {
		t.Fatalf("queue = %+v", queue)
	}
	card := must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget(bad), "")).ID
	check(t, p.Trends.SetHandled(t.Context(), card, true))
	must(p.Reviewer.Evaluate(t.Context(), repository.RevisionTarget(bad), review.Options{Force: true}))
	if queue := must(p.Trends.Queue(t.Context(), history.Filter{})); queue.Open.Total != 0 || queue.Handled.Total != 1 ||
		!must(p.Trends.TeamReport(t.Context(), history.Filter{})).Queue[0].Handled {
		t.Errorf("after handling it and evaluating again: %+v", queue)
	}
	check(t, p.Trends.SetHandled(t.Context(), card, false))
	if queue := must(p.Trends.Queue(t.Context(), history.Filter{})); queue.Open.Total != 1 {
		t.Errorf("after putting it back: %+v", queue)
	}
}

func TestTheTeamReportComparesWithThePeriodBeforeOnlyWhenItCan(t *testing.T) {
	repo := gittest.New(t)
	for i := range 6 {
		repo.Commit("Add a price", sound("till", fmt.Sprint("price", i)))
	}
	for i := range 6 {
		repo.Commit("Add a checkout", gittest.Files{fmt.Sprint("cart", i, ".py"): troubled(fmt.Sprint("cart", i))})
	}
	p := evaluated(t, repo)
	p.Now = func() time.Time { return time.Date(2024, 3, 14, 0, 0, 0, 0, time.UTC) }
	for since, want := range map[string]trends.Direction{"2024-03-08": trends.Slipping, "2024-03-11": "", "": ""} {
		if team := must(p.Trends.TeamReport(t.Context(), history.Filter{Since: since})); team.Direction != want {
			t.Errorf("since %q the score is %q, with %d and %d scores", since, team.Direction, team.Scored, team.Previous.Scored)
		}
	}
	if _, err := p.Trends.TeamReport(t.Context(), history.Filter{Until: "2020-01-01"}); err == nil ||
		!strings.Contains(err.Error(), "the latest is from 2024-03-13") {
		t.Errorf("an empty period gives %v", err)
	}
	if behind := must(
		p.Trends.CommitsBehind(t.Context(), history.Filter{}, render.CommitSubset{Rule: "swallowed-error"}),
	); behind.Total != 6 ||
		behind.Rows[0].Recommendation != card.NeedsWork {
		t.Errorf("behind a rule: %+v", behind)
	}
}
