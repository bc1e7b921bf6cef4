package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"quorum/backend/gittest"
	"quorum/backend/growth"
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/review"
)

func titles(objectives []okr.Objective) string {
	return strings.Join(lo.Map(objectives, func(o okr.Objective, _ int) string { return o.Title }), "; ")
}

func TestShortUntestedFunctionsMakeTestsTheFirstObjective(t *testing.T) {
	repo := gittest.New(t).On(quarterEnd.AddDate(0, -2, 0))
	repo.Import(24, func(n int) (string, string, gittest.Files) {
		code := fmt.Sprintf("def rate%d(order):\n    if order.big:\n        return %d\n    return 0  # TODO\n", n, n)
		return "Ana <ana@example.com>", fmt.Sprint("Add rate number ", n), gittest.Files{fmt.Sprintf("rate%d.py", n): code}
	})
	p := evaluated(t, repo)
	p.Now = func() time.Time { return quarterEnd }
	if got := titles(draftOf(t, p, "Ana", review.Options{}).Objectives); !strings.HasPrefix(got, "Make tests part") {
		t.Errorf("the objectives are %q", got)
	}
}

func TestObjectivesFromTheMapNameTheirPlaceAndTrackThemselves(t *testing.T) {
	repo := mappedShop(t)
	p := evaluated(t, repo)
	now := time.Date(2024, 4, 15, 12, 0, 0, 0, time.UTC)
	p.Now = func() time.Time { return now }
	page := adoptAll(t, p, "Ana")
	for _, title := range []string{"Make cart/total.py easier to change", "Bring tests to cart/total.py", "Get a second person into cart/"} {
		if !strings.Contains(titles(page.Plan.Objectives), title) {
			t.Errorf("%q is not among %q", title, titles(page.Plan.Objectives))
		}
	}
	statuses := func() map[string]string {
		evaluateAll(t, p, ignore)
		page, found := must(p.Plans.OKRs(t.Context(), history.Filter{}, "Ana")).Plans[0], map[string]string{}
		page.Plan.Results(func(kr *okr.KeyResult) { found[kr.Metric] = page.View.Results[kr.ID].Status })
		return found
	}

	now = now.AddDate(0, 2, 0)
	if got := statuses(); got["fileHealth"] != "off track" || got["otherAuthorCount"] != "off track" || got["otherAuthorShare"] != "waiting" {
		t.Errorf("after two idle months: %v", got)
	}
	if atRisk := must(p.Overview.Overview(t.Context(), history.Filter{})).AtRisk; len(atRisk) == 0 || atRisk[0].Owner != "Ana" {
		t.Errorf("the overview has %+v at risk", atRisk)
	}

	repo.On(now.AddDate(0, 0, -20)).Git("mv", "cart/total.py", "cart/sum.py")
	repo.CommitStaged("Rename the total again")
	for n := range 3 {
		repo.As("Bo", address("Bo")).Commit("Simplify the sum", gittest.Files{
			"cart/sum.py": branching("total", 2, n), "cart/test_sum.py": fmt.Sprintf("def test_sum():\n    assert total(order) == %d\n", n),
		})
	}
	got := statuses()
	for _, metric := range []string{"fileHealth", "longestFunction", "testChangeCount", "otherAuthorCount"} {
		if got[metric] != "done" {
			t.Errorf("after the work, %s is %q", metric, got[metric])
		}
	}
}

func TestATeamsPlanIsNoPersonFollowsARenameAndIsInItsReport(t *testing.T) {
	p, ctx := evaluated(t, mappedShop(t)), t.Context()
	p.Now = func() time.Time { return time.Date(2024, 4, 15, 12, 0, 0, 0, time.UTC) }
	team := people.Team{Name: "Till", Paths: []string{"cart/"}}
	check(t, p.People.SaveTeam(ctx, "", team))
	adopted := adoptAll(t, p, growth.WholeTeam+"Till")
	team.Name = "Checkout"
	check(t, p.People.SaveTeam(ctx, "Till", team))

	filter := history.Filter{Team: "checkout"}
	if row := must(p.Plans.Board(ctx, filter))[0]; row.Person.Name != "Checkout" || row.Plan.ID != adopted.ID {
		t.Errorf("the board starts with %+v", row)
	}
	if everyone := names(must(p.Rosters.Page(ctx, history.Filter{})).Everyone); len(everyone) != 4 {
		t.Errorf("the people are %q", everyone)
	}
	report := string(must(p.Trends.ExportTeam(ctx, filter, render.Style{Format: "md"})).Data)
	first, _, _ := strings.Cut(report, "The code")
	for _, said := range []string{"What was delivered", "is hard to change and keeps changing", "rests with one person", "Key results in 1 running plan"} {
		if !strings.Contains(first, said) {
			t.Errorf("the first page lacks %q:\n%s", said, first)
		}
	}
}
