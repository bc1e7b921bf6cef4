package app_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"quorum/backend/gittest"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/search"
	"quorum/backend/llm/llmtest"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/authorship"
)

func TestAPatternHasTheRecoveryThatWorkedAndItsRate(t *testing.T) {
	s := newApp(t)
	ingested(t, s, newSession("one", "/shop", time.Now()).mends("a.py").mends("b.py").mends("c.py").
		call("Edit", object{"file_path": "/shop/d.py"}, "File has not been read yet.", true).
		call("Edit", object{"file_path": "/shop/a.py"}, "Done", false).
		call("Bash", object{"command": "cat x.txt"}, "cat: x.txt: No such file or directory", true).
		call("Bash", object{"command": "cat y/z.md"}, "cat: y/z.md: No such file or directory", true).String(), unlabelled)
	var told []string
	for _, p := range must(s.Lifecycle.ClusterErrors(t.Context(), lifecycle.Filter{Period: must(s.Searcher.LastDays(7))}, 2)) {
		told = append(told, fmt.Sprint(p.Mode, " ", p.Occurrences, " ", p.ResolutionRate, " ", p.RecoveryStrategy))
	}
	if !slices.Equal(told, []string{"file_not_read 4 0.75 Read the same file, then Edit again", "missing_path 2 0 "}) {
		t.Errorf("%q", told)
	}
	tools := searchFor(t, s, "tools", "read edit").Tools
	at := slices.IndexFunc(tools, func(p lifecycle.ToolPattern) bool { return p.Sequence == "Read,Edit" })
	if at < 0 || tools[at].Uses != 3 || tools[at].SuccessRate != 1 || *tools[at].Duration != 3000 {
		t.Errorf("%+v", tools)
	}
}

func TestCalibrationSetsReportedAgainstActual(t *testing.T) {
	s := newApp(t)
	for i := range 8 {
		ingested(
			t,
			s,
			newSession(fmt.Sprint("run", i), "/shop", time.Now()).says("Done. Confidence: 95%").String(),
			lifecycle.Labels{AgentType: "coder", Success: new(i < 4)},
		)
	}
	ingested(
		t,
		s,
		newSession("unsure", "/shop", time.Now()).says("Done, I think.").String(),
		lifecycle.Labels{AgentType: "coder", Confidence: new(0.6)},
	)
	var told []string
	for _, c := range searchFor(t, s, "calibration", "").Calibration {
		told = append(told, fmt.Sprint(c.Reported, c.Actual, c.Runs, " ", c.Outcome))
	}
	plots := must(s.Searcher.Insights(t.Context(), "calibration", lifecycle.Filter{AgentType: "coder"})).Plots
	if !slices.Equal(told, []string{"0.6 1 1 too few runs", "0.95 0.5 8 overconfident"}) || *plots[0].Series[1].Points[9].Value != 50 ||
		must(authorship.Load(t.Context(), s.Lifecycle, "unsure")).Run.Success {
		t.Errorf("%q", told)
	}
}

func TestSearchRanksFiltersAndTakesAnyText(t *testing.T) {
	s := newApp(t)
	ingested(t, s, newSession("one", "/shop", time.Now()).says("The validation of prices comes later.").
		call("Write", object{"file_path": "/shop/a.py"}, "Pre-edit hook validation failed", true).String(), lifecycle.Labels{AgentType: "coder"})
	ingested(
		t,
		s,
		newSession("two", "/shop", time.Now()).call("Write", object{"file_path": "/shop/b.py"}, "Done", false).String(),
		lifecycle.Labels{AgentType: "tester"},
	)
	found := searchFor(t, s, "all", "pre-edit hook validation failure")
	if len(found.Transcripts) != 2 || found.Transcripts[0].Type != lifecycle.Error || found.Failures[0].Mode != "edit_hook_validation" {
		t.Errorf("%+v", found)
	}
	if own := must(
		s.Searcher.Search(t.Context(), search.Query{Text: "file write", Filter: lifecycle.Filter{AgentType: "tester"}, Limit: 5}),
	).Transcripts; len(own) != 1 ||
		own[0].RunID != "two" {
		t.Errorf("%+v", own)
	}
	for _, hostile := range []string{`"prices`, "prices OR (", "prices*'; --", "NEAR(prices", "col:prices"} {
		if found := searchFor(t, s, "transcripts", hostile); len(found.Transcripts) != 1 {
			t.Errorf("%s: %+v", hostile, found)
		}
	}
}

func TestRunsAreLinkedToCommitsByHashOrByAGuess(t *testing.T) {
	start := time.Date(2025, 3, 1, 9, 0, 0, 0, time.UTC)
	repo := gittest.New(t).On(start.Add(time.Hour)).Every(time.Minute)
	sure, guessed := repo.Commit(
		"Add prices",
		gittest.Files{"price.py": swallows},
	), repo.Commit(
		"Add the cart",
		gittest.Files{"cart.py": swallows},
	)
	late := repo.On(start.AddDate(0, 0, 3)).Commit("Change the cart", gittest.Files{"cart.py": "total = 1\n"})
	p := evaluated(t, repo)
	ingested(t, p.App, newSession("one", p.Repo.Root(), start).mends("cart.py").
		call("Bash", object{"command": "git commit -m 'Add prices' && git push"}, "[main "+sure[:7]+"] Add prices\nfatal: no remote", true).
		String(), unlabelled)
	ingested(t, p.App, newSession("elsewhere", "/other", start).mends("cart.py").String(), unlabelled)
	for hash, want := range map[string]string{sure: "one false", guessed: "one true", late: ""} {
		got := ""
		for _, w := range must(p.Lifecycle.AuthoringRunsOf(t.Context(), p.Repo.Root(), must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget(hash), "")).Card)) {
			got += fmt.Sprint(w.Run.ID, " ", w.Guess)
		}
		if got != want {
			t.Errorf("written by %q, want %q", got, want)
		}
	}
	if commits := must(
		p.Run(t.Context(), "one"),
	).Commits; len(commits) != 2 || commits[0].Row.Hash != sure || commits[0].Guess || !commits[1].Guess ||
		commits[1].Row.Score == "" {
		t.Errorf("%+v", commits)
	}
}

func TestRetentionPreviewsAndRunsOnlyWhenAsked(t *testing.T) {
	s := newApp(t)
	ingested(
		t,
		s,
		newSession("old", "/shop", time.Now().AddDate(0, 0, -100)).call("Bash", object{"command": "deploy"}, "permission denied", true).String(),
		unlabelled,
	)
	ingested(t, s, newSession("new", "/shop", time.Now()).mends("a.py").String(), unlabelled)
	check(t, s.Retention.PruneIfDue(t.Context()))
	if preview := must(s.Retention.Prune(t.Context(), true)); preview.Expired != (lifecycle.Expired{Snippets: 3, Patterns: 1}) ||
		len(searchFor(t, s, "all", "deploy").Transcripts) != 2 {
		t.Fatalf("%+v", preview)
	}
	check(t, s.Paths.Settings.Set("transcripts.retention", "automatic"))
	check(t, s.Retention.PruneIfDue(t.Context()))
	var archive strings.Builder
	check(t, s.Lifecycle.WriteTranscript(t.Context(), "old", &archive))
	if len(searchFor(t, s, "all", "deploy").Transcripts) != 0 || len(searchFor(t, s, "failures", "").Failures) != 1 ||
		!strings.Contains(archive.String(), "deploy") {
		t.Error(remembered(t, s))
	}
}

func TestThePanelsRunsAreRecordedWithTheirRetries(t *testing.T) {
	b := newModelBench(t, "openai")
	var failed atomic.Bool
	b.Answer(func(call llmtest.Call) string {
		if call.IsFrom("Developer Reviewer") && !failed.Swap(true) {
			return call.Fail(503, "overloaded")
		}
		return llmtest.Agree(call)
	})
	b.review(review.Options{})
	runs := must(b.Lifecycle.Runs(t.Context(), lifecycle.Filter{}, false, 100))
	at := slices.IndexFunc(runs, func(run lifecycle.Run) bool { return run.Errors > 0 })
	if len(runs) != 6 || at < 0 || runs[at].ToolCalls != 2 || runs[at].Recoveries != 1 || !runs[at].Success || runs[at].Confidence == nil ||
		runs[at].OutputTokens == 0 {
		t.Fatalf("%+v", runs)
	}
	if patterns := searchFor(t, b.App, "failures", "").Failures; len(patterns) != 1 || patterns[0].Mode != "network_error" ||
		patterns[0].ResolutionRate != 1 {
		t.Errorf("%+v", patterns)
	}
}
