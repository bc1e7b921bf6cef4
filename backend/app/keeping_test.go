package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quorum/backend/change"
	"quorum/backend/gittest"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/store"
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
	check(t, b.App.Remove(t.Context(), b.Repo.ID))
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
