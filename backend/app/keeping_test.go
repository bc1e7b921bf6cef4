package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/gittest"
	"quorum/backend/growth"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
	"quorum/backend/store"

	"github.com/samber/lo"
)

func TestAPatternNeverTakesTheFileOfAnother(t *testing.T) {
	s := newApp(t)
	s.Assessor.Paths.Patterns = t.TempDir()
	pattern := func(id string) string {
		return fmt.Sprintf(`{"id": %q, "required": [{"id": "title", "pattern": "^# "}]}`, id)
	}
	check(t, os.WriteFile(filepath.Join(s.Assessor.Paths.Patterns, "Runbook.json"), []byte(pattern("by-hand")), 0o600))
	for _, id := range []string{"api-spec", "API_spec", "c++", "c#", "runbook", "c#", "api-spec"} {
		must(s.Assessor.SavePattern(pattern(id)))
	}
	if patterns := must(s.Assessor.CustomPatterns("")); len(patterns) != 6 {
		t.Errorf("%d patterns are left", len(patterns))
	}
}

func TestRemovingARepositoryTakesItsOwnCostsAndNoOthers(t *testing.T) {
	b := newModelBench(t, "openai")
	clone := openProject(t, b.App, b.repo.Clone().Dir)
	paidCalls := func() int {
		return must(store.ScanValue[int](b.DB.Reader.QueryRowContext(t.Context(), "SELECT count(*) FROM model_calls")))
	}
	asking := review.Options{UseModel: true, Force: true}
	must(clone.Reviewer.Evaluate(t.Context(), repository.RevisionTarget("HEAD"), asking))
	ofClone, runs := paidCalls(), searchFor(t, b.App, "stats", "").Stats

	b.review(asking)
	b.repo.Write(gittest.Files{"more.py": swallows}).Git("add", "--all")
	must(b.Reviewer.Evaluate(t.Context(), repository.Target{Origin: change.FromStaged}, asking))
	check(t, b.Remove(t.Context(), b.Repo.ID))
	if left := paidCalls(); ofClone == 0 || left != ofClone {
		t.Errorf("%d calls are left of the clone's %d", left, ofClone)
	}
	if left := searchFor(t, b.App, "stats", "").Stats; fmt.Sprint(left.ByType) != fmt.Sprint(runs.ByType) {
		t.Errorf("the clone's runs were %v, and are %v", runs.ByType, left.ByType)
	}
}

func TestTranscriptsThatBeginAlikeAreKeptApart(t *testing.T) {
	start := time.Date(2024, 3, 1, 9, 0, 0, 0, time.UTC)
	opening := newSession("parent", "/shop", start).mends("cart.py").String()
	parent := newSession("parent", "/shop", start).mends("cart.py").says("I will stop here.").String()
	child := opening + newSession("child", "/shop", start.Add(time.Hour)).mends("tax.py").String()
	flat := func(tool string) string {
		return `{"type":"user","text":"Go"}` + "\n" + `{"type":"tool_use","name":"` + tool + `"}` + "\n" + `{"type":"tool_result"}` + "\n"
	}
	for name, c := range map[string]struct {
		files []string
		runs  string
	}{
		"a fork":                    {[]string{parent, child}, "child parent"},
		"a fork of the whole":       {[]string{opening, child}, "child parent"},
		"a fork that is read first": {[]string{child, opening}, "child parent"},
		"a copy":                    {[]string{parent, parent}, "parent"},
		"an older copy":             {[]string{parent, opening}, "parent"},
		"a newer copy":              {[]string{opening, parent}, "parent"},
		"one size and one end":      {[]string{flat("Read"), flat("Edit")}, "0 1"},
		"a copy with no session":    {[]string{flat("Read"), flat("Read")}, "0"},
	} {
		s, folder := newApp(t), t.TempDir()
		for i, content := range c.files {
			check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".jsonl")), []byte(content), 0o600))
		}
		for round := range 2 {
			read := must(s.Ingester.Ingest(t.Context(), folder, unlabelled, nil))
			runs := must(store.All(t.Context(), s.DB.Reader, store.ScanString, "SELECT id FROM agents ORDER BY id"))
			if strings.Join(runs, " ") != c.runs || round == 1 && read.Runs > 0 {
				t.Errorf("%s, round %d: the runs are %q, and %d were read", name, round+1, runs, read.Runs)
			}
		}
	}
}

func writeNote(t testing.TB, meetings growth.Meetings, filter history.Filter, name, note string, held bool) {
	must(meetings.SaveNote(t.Context(), filter, name, growth.NoteEdit{Text: note}))
	if held {
		check(t, meetings.File(t.Context(), filter, name, len(must(meetings.OneToOne(t.Context(), filter, name)).Past)))
	}
}

func notesOf(t testing.TB, meetings growth.Meetings, filter history.Filter, name string) string {
	upcoming := must(meetings.OneToOne(t.Context(), filter, name)).Upcoming
	return strings.Join(lo.Map(upcoming, func(meeting growth.Meeting, _ int) string { return meeting.Notes }), "|")
}

func TestANoteIsNeverOverwrittenUnseenAndStaysWithItsOwner(t *testing.T) {
	repo := gittest.New(t)
	repo.As("Ana", "ana@example.com").Commit("Add prices", sound("price", "price"))
	repo.As("Bo", "bo@example.com").Commit("Add tax", sound("price", "tax"))
	p, ctx := evaluated(t, repo), t.Context()
	save := func(name string, edit growth.NoteEdit) int64 {
		return must(p.Meetings.SaveNote(ctx, march, name, edit))
	}
	ofAna, ofBo := save("Ana", growth.NoteEdit{Text: "a"}), save("Bo", growth.NoteEdit{Text: "b"})
	same := people.Decision{Kind: people.Same, A: "ana@example.com", B: "bo@example.com"}
	merge := must(p.People.Decide(ctx, same))
	must(p.People.Decide(ctx, same))
	save("ana@example.com", growth.NoteEdit{ID: ofAna, Seen: "a", Text: "a1"})
	save("ana@example.com", growth.NoteEdit{ID: ofBo, Seen: "b", Text: "b1"})
	save("ana@example.com", growth.NoteEdit{ID: ofBo, Seen: "b", Text: "b2, from a second window"})
	check(t, p.People.Undecide(ctx, merge))
	if ana, bo := notesOf(
		t,
		p.Meetings,
		march,
		"Ana",
	), notesOf(
		t,
		p.Meetings,
		march,
		"Bo",
	); ana != "a1" ||
		bo != "b2, from a second window|b1" {
		t.Errorf("Ana has %q, and Bo %q", ana, bo)
	}
	for range 2 {
		check(t, p.Meetings.File(ctx, march, "Ana", 0))
	}
	if past := must(p.Meetings.OneToOne(ctx, march, "Ana")).Past; len(past) != 1 {
		t.Errorf("filing twice gave %+v", past)
	}
}

func TestThePlanThatCoversTodayIsCurrentAndNoSaveOverwritesAnother(t *testing.T) {
	p, _ := plantedTeam(t, 1)
	ctx, all := t.Context(), history.Filter{}
	running := adoptAll(t, p, "Untested")
	must(p.Plans.NewPlan(ctx, all, "Untested"))
	aheadID := must(p.Plans.NewPlan(ctx, all, "Untested"))
	ahead, _ := lo.Find(must(p.Plans.OKRs(ctx, all, "Untested")).Plans, func(page growth.PlanPage) bool { return page.ID == aheadID })
	ahead.Plan.Start, ahead.Plan.End = "2099-01-01", "2099-03-31"
	must(p.Plans.SavePlan(ctx, ahead.ID, ahead.Version, ahead.Plan))
	page := must(p.Plans.OKRs(ctx, all, "Untested"))
	if page.Current != running.ID || len(page.Plans) != 3 || len(must(p.Meetings.OneToOne(ctx, all, "Untested")).Movement) == 0 {
		t.Errorf("of %d plans, %d is current and not %d", len(page.Plans), page.Current, running.ID)
	}
	if _, err := p.Plans.SavePlan(ctx, ahead.ID, ahead.Version, ahead.Plan); !fault.Is(err, fault.Conflict) {
		t.Errorf("a save on top of an old version gave %v", err)
	}
}

func TestAMarkFollowsItsFindingUntilItHasLandedAndCountsOnce(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start", sound("price", "price"))
	repo.Git("checkout", "-b", "topic")
	p, ctx := openProject(t, newApp(t), repo.Dir), t.Context()
	isSwallowed := func(f card.Finding) bool { return f.Rule == "swallowed-error" }
	cardOf := func(target repository.Target) *cards.Evaluation {
		return must(p.Reviewer.Evaluate(ctx, target, review.Options{}))
	}
	mark := func(target repository.Target, judgement card.Judgement) {
		evaluation := cardOf(target)
		finding, _ := lo.Find(evaluation.Card.AllFindings(), isSwallowed)
		must(p.Marks.Mark(ctx, evaluation.ID, finding.ID, judgement, "deliberate"))
	}
	staysMarked := func(step string, target repository.Target) {
		if slices.ContainsFunc(cardOf(target).Card.Findings, isSwallowed) {
			t.Errorf("the mark is gone %s", step)
		}
		mark(target, card.Wrong)
	}
	uncommitted, head := repository.Target{Origin: change.FromWorktree}, repository.RevisionTarget("HEAD")
	branch := repository.RevisionTarget("main...topic")
	repo.Write(gittest.Files{"load.py": swallows})
	mark(uncommitted, card.Wrong)
	repo.Git("add", "--all")
	staysMarked("once staged", repository.Target{Origin: change.FromStaged})
	repo.Write(gittest.Files{"load.py": "import os\n\n\n" + swallows})
	staysMarked("after an edit above it", uncommitted)
	first := repository.RevisionTarget(repo.Commit("Add loading", nil))
	staysMarked("once committed", first)
	repo.Commit("Add tax", sound("price", "tax"))
	staysMarked("on the longer branch", branch)
	repo.Git("checkout", "main")
	repo.Git("merge", "--squash", "topic")
	repo.CommitStaged("Load and tax")
	staysMarked("once squashed", head)
	if marks := must(p.Marks.List(ctx, p.Repo.ID)); len(marks) != 1 {
		t.Errorf("it counts as %d marks", len(marks))
	}

	mark(head, "")
	if !slices.ContainsFunc(cardOf(first).Card.Findings, isSwallowed) {
		t.Error("taking the mark back did not reach the branch's commit")
	}
	repo.Write(gittest.Files{"save.py": swallows})
	mark(head, card.Wrong)
	if !slices.ContainsFunc(cardOf(uncommitted).Card.Findings, isSwallowed) {
		t.Error("the mark passed to another file")
	}
}

func TestATeamsPathsAreTakenAsTheyAreMeant(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add prices", gittest.Files{"src/Till/a.py": "a = 1\n", "src/Till/b.py": "b = 1\n", "docs/a.md": "# A\n"})
	p := evaluated(t, repo)
	for _, typed := range []string{"src/Till", `src\Till\`, "SRC/till", filepath.Join(p.Repo.Root(), "src", "Till"), " ./src/Till/ "} {
		checked := must(p.Rosters.CheckPaths(t.Context(), []string{typed}))
		if fmt.Sprint(checked.Paths) != "[src/Till]" || !strings.Contains(checked.Sentence, "match 2 files") {
			t.Errorf("%s: %+v", typed, checked)
		}
	}
	saved := must(p.Rosters.SaveTeam(t.Context(), "", people.Team{Name: "Till", Paths: []string{"src/Tll"}}))
	_, hint, _ := p.Profiles.List(t.Context(), history.Filter{Team: "Till"}, nil)
	if !strings.Contains(saved.Sentence, "No file matches `src/Tll`") || !strings.Contains(hint, "no commit touches the paths") {
		t.Errorf("%q, and then %q", saved.Sentence, hint)
	}
}

func TestAFileThatTakesTooLongIsLeftOutAndNamed(t *testing.T) {
	repo := gittest.New(t)
	var large strings.Builder
	for i := range 15_000 {
		fmt.Fprintf(&large, "def f%d(n):\n    return n + %d\n", i, i)
	}
	repo.Commit("Add two files", gittest.Files{"large.py": large.String(), "load.py": swallows})
	p := openProject(t, newApp(t), repo.Dir)
	p.Reader.TimeLimit = 0
	made := must(p.Reviewer.Evaluate(t.Context(), repository.RevisionTarget("HEAD"), review.Options{})).Card
	if made.Status != card.Evaluated || len(made.Findings) == 0 || !strings.Contains(fmt.Sprint(made.Limits), "too long: `large.py`") {
		t.Errorf("%s (%s), with the limits %q", made.Status, made.Reason, made.Limits)
	}
}
