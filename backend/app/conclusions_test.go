package app_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/lifecycle/search"
	"quorum/backend/store"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"
)

func (s *session) runs(command, output string) *session {
	return s.call("Bash", object{"command": command}, output, strings.HasPrefix(output, "Exit code"))
}

const failedTests = "Exit code 1\nFAILED tests/test_tax.py::test_rate - assert 1 == 2"

func TestOnlyASuccessAtTheSameAimClearsAFailure(t *testing.T) {
	const failedBuild, missing = "Exit code 2\nsrc/a.ts(1,2): error TS2322: no", "Exit code 127\nbash: python: command not found"
	for _, c := range []struct {
		failed, output, later, laterOutput string
		recovers, succeeds                 bool
	}{
		{"pytest", failedTests, "git status", "clean", false, false},
		{"pytest", failedTests, "pytest --version", "pytest 8", false, false},
		{"pytest", failedTests, "pytest tests/test_cart.py", "1 passed", false, false},
		{"pytest", failedTests, "pytest -k cart", "1 passed", false, false},
		{"pytest", failedTests, "go test ./...", "ok", false, false},
		{"pytest", failedTests, "pytest || true", "1 failed", false, false},
		{"pytest tests/test_tax.py -x", failedTests, "cd shop && uv run python -m pytest -q", "9 passed", true, true},
		{"go test ./tax -run TestRate", "Exit code 1\n--- FAIL: TestRate", "go test -count=1 ./...", "ok", true, true},
		{"npm run build", failedBuild, "npm run build | tail", "", false, false},
		{"npm run build", failedBuild, "npm run build 2>&1 | tail -5", "error TS2322: no", false, false},
		{"npm run build", failedBuild, "npm run build 2>&1 | tail -5", "✓ built in 2s", true, true},
		{"npm run build", failedBuild, "npm run lint", "", false, false},
		{"npm run build && npm test", failedBuild, "pnpm build && pnpm test", "", true, true},
		{"python seed.py", missing, "python3 seed.py", "seeded", true, true},
		{"python3 seed.py", "Exit code 1\nKeyError: 'a'", "python3 report.py", "", false, false},
		{"cat notes/plan.md", "Exit code 1\ncat: No such file", "cat docs/plan.md", "", true, true},
		{"cat notes/plan.md", "Exit code 1\ncat: No such file", "cat README.md", "", false, true},
		{"git commit -m 'a'", "Exit code 1\npre-commit hook failed", "git add -A && git commit -m \"$(cat msg)\"", "", true, true},
		{"grep -r TODO src", "Exit code 1", "grep -r FIXME src", "Exit code 1", false, true},
	} {
		s := newApp(t)
		ingested(
			t,
			s,
			newSession("s", "/p", time.Now()).runs(c.failed, c.output).runs(c.later, c.laterOutput).says("Done.").String(),
			lifecycle.Labels{},
		)
		if run := allRuns(t, s)[0]; run.Recoveries > 0 != c.recovers || run.Success != c.succeeds {
			t.Errorf("%q, then %q: %s", c.failed, c.later, summed(run))
		}
	}
}

func TestAWorkaroundWithAnotherToolIsARecovery(t *testing.T) {
	s := newApp(t)
	ingested(t, s, newSession("s", "/p", time.Now()).
		call("Write", object{"file_path": "/p/a.go"}, "File has not been read yet.", true).runs("cat > a.go <<'X'\npackage a\nX", "").
		call("Read", object{"file_path": "/p/src"}, "EISDIR: illegal operation on a directory", true).
		runs("ls -la /p/src", "a").String(), lifecycle.Labels{})
	if run := allRuns(t, s)[0]; run.Recoveries != 2 || !run.Success {
		t.Error(summed(run))
	}
}

func TestTheErrorIsKeptAndNotTheBanner(t *testing.T) {
	s, banner := newApp(t), strings.Repeat("ok   shop/part 0.01s, with 0 errors\n", 400)
	ingested(t, s, newSession("s", "/p", time.Now()).runs("./deploy", "Exit code 1\n"+banner+"bucket is locked").
		runs("go test ./...", "Exit code 1\n"+banner+"--- FAIL: TestOkapi (0.00s)\n"+banner+"--- FAIL: TestZebra (0.00s)\n"+banner).
		String(), lifecycle.Labels{})
	for words, cause := range map[string]string{"bucket is locked": "bucket is locked", "TestOkapi": "TestOkapi", "TestZebra": "TestOkapi"} {
		if found := searchFor(
			t,
			s,
			"all",
			words,
		); len(found.Transcripts) == 0 || len(found.Failures) != 1 ||
			!strings.Contains(found.Failures[0].RootCause, cause) {
			t.Errorf("%s: %+v", words, found)
		}
	}
	if found := searchFor(t, s, "transcripts", "checkout").Transcripts; len(found) != 1 || found[0].Type != lifecycle.Prompt {
		t.Errorf("the prompt: %+v", found)
	}
}

func TestAForksStepsCountOnce(t *testing.T) {
	start := time.Now().Add(-time.Hour)
	begin := func(id string, at time.Time, prose string) *session {
		return newSession(id, "/p", at).says(prose).runs("pytest", failedTests)
	}
	long := strings.Repeat("The rate is rounded twice, once in the cart and once at the till. ", 3)
	goesOn := func(s *session) string {
		s.id = "child"
		return s.line("user", object{"content": "Try the build"}).runs("make", "ok").String()
	}
	longIDs := strings.NewReplacer(`"call`, `"toolu_01AbCdEfGhIjKlMnOpQr`).Replace
	for way, c := range map[string]struct{ parent, child string }{
		"the parent's own lines": {begin("parent", start, "Hm.").String(), goesOn(begin("parent", start, "Hm."))},
		"new session and times":  {longIDs(begin("parent", start, "Hm.").String()), longIDs(goesOn(begin("child", time.Now(), "Hm.")))},
		"new ids throughout":     {begin("parent", start, long).String(), longIDs(goesOn(begin("child", time.Now(), long)))},
	} {
		orders := [][]string{{c.parent, c.child}}
		if way == "the parent's own lines" {
			orders = append(orders, []string{c.child, c.parent})
		}
		for _, order := range orders {
			s := newApp(t)
			for _, content := range order {
				ingested(t, s, content, lifecycle.Labels{})
			}
			parent, child := must(s.Lifecycle.Run(t.Context(), "parent")), must(s.Lifecycle.Run(t.Context(), "child"))
			if patterns := searchFor(t, s, "failures", "").Failures; len(patterns) != 1 || patterns[0].Occurrences != 1 ||
				parent.Errors != 1 || child.ToolCalls != 1 || child.OutputTokens != 10 || child.ForkedFrom != "parent" || child.Title != "Try the build" {
				t.Errorf("%s: %+v\n%+v\n%+v", way, patterns, parent, child)
			}
		}
	}
	s := newApp(t)
	ingested(t, s, begin("monday", start, "Hm.").String(), lifecycle.Labels{})
	ingested(t, s, begin("tuesday", time.Now(), "Hm.").String(), lifecycle.Labels{})
	if patterns := searchFor(t, s, "failures", "").Failures; patterns[0].Occurrences != 2 {
		t.Errorf("two sessions that merely do the same: %+v", patterns)
	}
}

func TestReadingAgainKeepsIDsLabelsAndUses(t *testing.T) {
	s, content := newApp(t), newSession("s", "/p", time.Now()).mends("cart.py").runs("pytest", failedTests)
	path := written(t, "not json\n"+content.String())
	must(s.Ingester.Ingest(t.Context(), path, lifecycle.Labels{AgentID: "mine", TaskID: "t", Confidence: new(0.9)}, nil))
	searchFor(t, s, "transcripts", "cart")
	uses := func() int {
		return must(store.ScanValue[int](s.DB.Reader.QueryRowContext(t.Context(), "SELECT sum(usage_count) FROM agent_transcripts")))
	}
	before, usesBefore := allRuns(t, s), uses()
	check(t, s.DB.Exec(t.Context(), "UPDATE transcript_sources SET progress = json_remove(progress, '$.edition')"))
	check(t, s.Lifecycle.RereadOutdated(t.Context(), nil))
	if after := allRuns(t, s); !reflect.DeepEqual(before, after) || uses() < usesBefore || usesBefore == 0 {
		t.Errorf("%d uses became %d\n%+v\n%+v", usesBefore, uses(), before, after)
	}
	check(t, os.WriteFile(path, []byte("not json\n"+content.runs("pytest", "ok").String()), 0o600))
	if result := must(s.Ingester.Ingest(t.Context(), path, lifecycle.Labels{}, nil)); result.ToolCalls != 1 || !allRuns(t, s)[0].Success {
		t.Errorf("reading on: %s", result.Summary)
	}
}

func TestRunsAndSearchesFilterByRepositoryAndDate(t *testing.T) {
	s, now := newApp(t), time.Now()
	for id, folder := range map[string]string{"here": "/work/shop/cart", "beside": "/work/shopfront"} {
		ingested(t, s, newSession(id, folder, now).mends("a.py").String(), lifecycle.Labels{})
	}
	ingested(t, s, newSession("old", "/work/shop", now.AddDate(0, -2, 0)).mends("a.py").String(), lifecycle.Labels{})
	filter := lifecycle.Filter{Folders: []string{"/work/shop"}, Period: must(s.Searcher.LastDays(30))}
	ask := func(kind, words string) search.Results {
		return must(s.Searcher.Search(t.Context(), search.Query{SearchType: kind, Text: words, Filter: filter, Limit: 50}))
	}
	runs, found := must(s.Lifecycle.Runs(t.Context(), filter, false, 9)), ask("all", "read")
	if len(runs) != 1 || found.Failures[0].Occurrences != 1 || found.Failures[0].LastRunID != "here" || ask("stats", "").Stats.Runs != 1 ||
		ask("tools", "").Tools[0].Uses != 1 || !lo.EveryBy(found.Transcripts, func(s lifecycle.Snippet) bool { return s.RunID == "here" }) {
		t.Errorf("%+v\n%+v", runs, found)
	}
}

func TestOnlyAToolPatternThatOftenFailsHasAdvice(t *testing.T) {
	s, run := newApp(t), newSession("s", "/p", time.Now())
	for i := range 6 {
		run.call("Grep", object{"pattern": "a"}, "", false).
			mends(fmt.Sprint(i, ".py")).
			runs("pytest", failedTests).
			call("Write", object{}, "", false)
	}
	ingested(t, s, run.String(), lifecycle.Labels{})
	advised := lo.Map(lifecycle.Advised(searchFor(t, s, "tools", "").Tools), func(p lifecycle.ToolPattern, _ int) string { return p.Advice })
	if want := []string{
		"Bash fails 100% of the time after Edit.",
		"Edit fails 100% of the time after Grep, and 0% after Read.",
	}; !slices.Equal(
		advised,
		want,
	) {
		t.Errorf("%q", advised)
	}
}

func TestAKnownRecoveryIsHandedOverOnlyInItsRepository(t *testing.T) {
	const locked = "Exit code 1\nError: the bucket 'prod-7' is locked"
	s, folder := newApp(t), t.TempDir()
	for _, id := range []string{"a", "b"} {
		ingested(
			t,
			s,
			newSession(id, folder, time.Now()).runs("./deploy", locked).runs("./unlock `now`", "").runs("./deploy", "ok").String(),
			lifecycle.Labels{},
		)
	}
	answer := func(folder, output string) string {
		var out strings.Builder
		event := must(json.Marshal(object{"hook_event_name": "PostToolUseFailure", "cwd": folder, "error": output}))
		check(t, ingest.Hook{Environment: s.Environment, Output: &out}.Handle(t.Context(), bytes.NewReader(event)))
		return out.String()
	}
	if got := answer(
		folder,
		strings.Replace(locked, "prod-7", "test", 1),
	); !strings.Contains(got, "additionalContext") ||
		!strings.Contains(got, "./unlock") {
		t.Error(got)
	}
	if got := answer(t.TempDir(), locked) + answer(folder, "Exit code 1\nError: the disk is full"); got != "" {
		t.Error(got)
	}
	digest := must(s.Searcher.Digest(t.Context(), lifecycle.Filter{Folders: []string{folder}}, 2))
	if !strings.Contains(digest, "is locked` (2 times). What led to a success: `Bash: ./unlock 'now'; then") {
		t.Error(digest)
	}
}
