package app_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"quorum/backend/gittest"
	"quorum/backend/growth"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/repository"
)

var march = history.Filter{Until: "2024-03-31"}

func names(some []*people.Person) (labels []string) {
	for _, person := range some {
		labels = append(labels, person.Label)
	}
	return labels
}

func TestWhoIsWho(t *testing.T) {
	repo := gittest.New(t)
	for i, who := range [][2]string{
		{"Test Ana", "ana@example.com"}, {"test ana", "ANA@Example.com"}, {"Old Name", "old@example.com"}, {"Test Sam", "sam@example.com"}, {"Test Sam", "sam@example.org"},
		{"Test Kim", "root@localhost"}, {"Test Lee", "root@localhost"}, {"renovate[bot]", "bot@example.com"}, {"Test Ábel", "abel@example.com"},
	} {
		repo.As(who[0], who[1]).Commit("Add a price", sound("price", fmt.Sprint("price", i)))
	}
	repo.Commit(
		"Map a name\n\nCo-authored-by: Test Ana <ana@example.com>\nCo-authored-by: Tool <noreply@anthropic.com>",
		gittest.Files{".mailmap": "Test Ana <ana@example.com> <old@example.com>\n"},
	)
	p, ctx := evaluated(t, repo), t.Context()

	page := must(p.Rosters.Page(ctx, march))
	want := []string{"Test Ana", "Test Ábel", "Test Kim", "Test Lee", "Test Sam <sam@example.com>", "Test Sam <sam@example.org>"}
	if !slices.Equal(names(page.Active), want) || !slices.Equal(names(page.Bots), []string{"renovate[bot]", "Tool"}) ||
		len(page.Duplicates) != 1 {
		t.Fatalf("people %q, bots %q, duplicates %+v", names(page.Active), names(page.Bots), page.Duplicates)
	}
	if ana := profileOf(t, p, march, "Old Name"); ana.Commits != 3 || ana.CoAuthored != 1 || ana.Enough || len(ana.Patterns) > 0 ||
		len(ana.Emails) != 2 {
		t.Errorf("Ana = %+v", ana)
	}
	if view := must(
		p.Profiles.Page(ctx, march, "ana"),
	).View; !strings.Contains(view.Caveat, "too little") || len(view.PillarSummaries) > 0 ||
		!strings.Contains(view.Unseen, "mentoring") {
		t.Errorf("with three commits: %+v", view)
	}

	pair := page.Duplicates[0]
	writeNote(t, p.Meetings, march, pair.B.ID, "Second address", false)
	merge := must(p.People.Decide(ctx, people.Decision{Kind: people.Same, A: pair.A.ID, B: pair.B.ID}))
	if profileOf(t, p, march, "Test Sam").Commits != 2 || notesOf(t, p.Meetings, march, "Test Sam") != "Second address" ||
		must(p.Trends.Page(ctx, history.Filter{Author: pair.B.ID})).Trends.Changes != 2 {
		t.Error("the merge did not join the two")
	}
	check(t, p.People.Undecide(ctx, merge))
	must(p.People.Decide(ctx, people.Decision{Kind: people.Distinct, A: pair.A.ID, B: pair.B.ID}))
	must(p.People.Decide(ctx, people.Decision{Kind: people.IsHuman, A: "bot@example.com"}))
	page = must(p.Rosters.Page(ctx, march))
	if len(page.Active) != 7 || len(page.Duplicates) != 0 || len(page.Decisions) != 2 ||
		notesOf(t, p.Meetings, march, pair.A.ID) != "" {
		t.Errorf("after undoing it: %q, %+v", names(page.Active), page.Decisions)
	}

	if _, err := p.Profiles.Page(ctx, march, "Test Anna"); err == nil || !strings.Contains(err.Error(), "the nearest names are Test Ana,") {
		t.Errorf("an unknown author gives %v", err)
	}
	if page := must(p.Rosters.Page(ctx, history.Filter{})); len(page.Active) != 0 || page.LastActive != "2024-03-11" {
		t.Errorf("an empty period offers %q", page.LastActive)
	}
}

func TestALeadExcludesOrReassignsACommitAndUndoesIt(t *testing.T) {
	p, repo := plantedTeam(t, 1)
	ctx, before := t.Context(), profileOf(t, p, history.Filter{}, "Steady")
	repo.As("Test Steady", address("Steady"))
	huge := must(p.Reviewer.Shown(ctx, repository.RevisionTarget(wideCommit(repo)), ""))
	after := profileOf(t, p, history.Filter{}, "Steady")
	if *huge.Card.Metrics.NetDebtHours < 100 || *after.Metrics["netDebtHours"] > 0.3 ||
		*before.Metrics["commitScore"]-*after.Metrics["commitScore"] > 0.4 ||
		len(growthAreas(after)) > 0 {
		t.Errorf("one import dominates: debt %v, %v", *after.Metrics["netDebtHours"], growthAreas(after))
	}
	if err := p.Hours.SetCredit(ctx, huge.ID, people.Credit{Excluded: true}); err == nil {
		t.Error("no reason was needed")
	}
	check(t, p.Hours.SetCredit(ctx, huge.ID, people.Credit{Excluded: true, Reason: "An import"}))
	if got := profileOf(t, p, history.Filter{}, "Steady"); got.Commits != before.Commits || got.Adjustments[0].Reason != "An import" {
		t.Errorf("after excluding it: %d commits, %+v", got.Commits, got.Adjustments)
	}
	check(t, p.Hours.SetCredit(ctx, huge.ID, people.Credit{To: address("Terse"), Reason: "Committed on their behalf"}))
	taken := must(p.Profiles.CommitsBehind(ctx, history.Filter{}, "Steady", render.CommitSubset{Group: growth.AdjustedGroup}))
	if got := profileOf(t, p, history.Filter{}, "Terse"); got.Commits != 19 || got.Adjustments[0].Action != "credited from Test Steady" ||
		taken.Rows[0].Credit.To != address("Terse") {
		t.Errorf("after reassigning it: %d commits, %+v", got.Commits, got.Adjustments)
	}
	check(t, p.Hours.SetCredit(ctx, huge.ID, people.Credit{}))
	if got := profileOf(t, p, history.Filter{}, "Steady"); got.Commits != 19 || len(got.Adjustments) > 0 {
		t.Errorf("after undoing it: %d commits", got.Commits)
	}
}

func TestTestsInTheNextCommitCount(t *testing.T) {
	repo := gittest.New(t).Every(time.Hour)
	for i := range 6 {
		name := fmt.Sprint("price", i)
		files := sound("price", name)
		repo.Commit("Fix the price", gittest.Files{"price/" + name + ".py": files["price/"+name+".py"]})
		repo.Commit("Test the price", files)
	}
	if profile := profileOf(t, evaluated(t, repo), march, "Test Author"); *profile.Metrics["testedCommitShare"] != 1 ||
		len(growthAreas(profile)) > 0 {
		t.Errorf("patterns = %+v", profile.Patterns)
	}
}

func TestATeamScopesListsMediansTrendsAndReports(t *testing.T) {
	p, repo := plantedTeam(t, 1)
	ctx := t.Context()
	check(t, p.People.SaveTeam(ctx, "", people.Team{Name: "Pair", Members: must(p.Rosters.Keys(ctx, []string{"Steady", "Untested"}))}))
	check(t, p.People.SaveTeam(ctx, "", people.Team{Name: "Till", Paths: []string{"till/"}}))
	if err := p.People.SaveTeam(ctx, "Till", people.Team{Name: "pair", Paths: []string{"x"}}); err == nil ||
		len(must(p.People.Teams(ctx))) != 2 {
		t.Errorf("renaming onto another team gives %v", err)
	}
	tests := func(filter history.Filter) measures.TeamMedian {
		return profileOf(t, p, filter, "Steady").Comparisons[2].Team
	}
	if all, pair := tests(history.Filter{}), tests(history.Filter{Team: "pair"}); all.People != 8 || all.Value == nil || pair.People != 2 ||
		pair.Value != nil {
		t.Errorf("medians: %+v of all, %+v of two", all, pair)
	}
	inTill := len(strings.Fields(repo.Git("log", "--format=%H", "--", "till")))
	if len(must(p.Rosters.Page(ctx, history.Filter{Team: "Pair"})).Active) != 2 ||
		must(p.Trends.Page(ctx, history.Filter{Team: "Pair"})).Trends.Changes != 36 ||
		must(p.Trends.TeamReport(ctx, history.Filter{Team: "Till"})).Commits != inTill {
		t.Error("a team did not narrow the people, the trends or the report")
	}
	w, until := watch(t, p.App, repo.Dir)
	until(finished(162))
	if pair, till := must(
		w.Commits(ctx, history.Filter{Team: "Pair"}, 0, 1),
	), must(
		w.Commits(ctx, history.Filter{Team: "Till"}, 0, 1),
	); pair.Total != 36 ||
		till.Total != inTill {
		t.Errorf("the list has %d and %d commits", pair.Total, till.Total)
	}
}

func TestAProfileAcrossRepositoriesCountsACloneOnce(t *testing.T) {
	first, second := gittest.New(t), gittest.New(t)
	first.Commit("Add prices", sound("price", "price"))
	second.Commit("Add tax", sound("price", "tax"))
	p := evaluated(t, first)
	for _, other := range []*gittest.Repo{second, first.Clone()} {
		evaluateAll(t, openProject(t, p.App, other.Dir), ignore)
	}
	everywhere := history.Filter{Until: march.Until, Everywhere: true}
	behind := must(p.Profiles.CommitsBehind(t.Context(), everywhere, "Test Author", render.CommitSubset{}))
	at := slices.IndexFunc(behind.Rows, func(row history.Row) bool { return row.Repository != "" })
	if behind.Total != 2 || at < 0 || profileOf(t, p, march, "Test Author").Commits != 1 {
		t.Fatalf("rows = %+v", behind.Rows)
	}
	w, _ := watch(t, p.App, first.Dir)
	id := behind.Rows[at].EvaluationID
	owner := must(w.Owner(t.Context(), id))
	if diff := must(owner.Pages.FileDiff(t.Context(), id, "price/tax.py")); len(diff.Hunks) != 1 {
		t.Errorf("the other repository's diff is %+v", diff)
	}
}

func TestAProfileAcrossRepositoriesSaysWhatIsNotYetEvaluated(t *testing.T) {
	first, second := gittest.New(t), gittest.New(t)
	first.Commit("Add prices", sound("price", "price"))
	second.Commit("Add tax", sound("price", "tax"))
	p := evaluated(t, first)
	other := openProject(t, p.App, second.Dir)
	evaluateAll(t, other, ignore)
	second.Commit("Add fees", sound("price", "fee"))
	says := func() bool {
		profile := profileOf(t, p, history.Filter{Until: march.Until, Everywhere: true}, "Test Author")
		return strings.Contains(profile.Where, "less 1 commit not yet evaluated there")
	}
	if !says() {
		t.Error("the profile does not say that a commit is left out")
	}
	evaluateAll(t, other, ignore)
	if says() {
		t.Error("the profile still says that a commit is left out")
	}
}

func TestADraftOfTemplatesAloneIsNoFailureInTheWindow(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add prices", sound("price", "price"))
	w, _ := watch(t, evaluated(t, repo).App, repo.Dir)
	if err := w.DraftFor(t.Context(), march, "Test Author", false); err != nil {
		t.Errorf("the window shows the error %q above the draft", err)
	}
}

func TestAMergedPullRequestExplainsItsCommits(t *testing.T) {
	repo := gittest.New(t)
	terse := func(name string) {
		message, files := piece{verb: "Add", name: name, lines: 40, terse: true}.commit("shop")
		repo.Commit(message, files)
	}
	terse("start")
	repo.Git("checkout", "-b", "topic")
	terse("first")
	repo.Git("checkout", "main")
	repo.Git("merge", "--no-ff", "-m", "Merge pull request #12", "topic")
	if share := profileOf(t, evaluated(t, repo), march, "Test Author").Metrics["explainedCommitShare"]; *share != 0.5 {
		t.Errorf("%v of the commits are explained", *share)
	}
}
