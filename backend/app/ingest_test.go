package app_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/jobs"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/errortext"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/review/authorship"
)

var unlabelled lifecycle.Labels

func TestRealTranscriptsAreCountedRightAndTheirErrorsKnown(t *testing.T) {
	folder, s := sharedData(t, "transcripts"), newApp(t)
	table := string(must(os.ReadFile(filepath.Join(folder, "expected.csv"))))
	for _, row := range must(csv.NewReader(strings.NewReader(table)).ReadAll())[1:] {
		read := must(s.Ingester.Ingest(t.Context(), filepath.Join(folder, row[0]), unlabelled, nil))
		for i, got := range []int{read.ToolCalls, read.ToolResults, read.Errors, read.OutputTokens} {
			if want := row[2+i]; want != "" && want != fmt.Sprint(got) {
				t.Errorf("%v: read %+v", row[:6], read.Counts)
			}
		}
	}
	all, unknown := 0, 0
	for _, mode := range searchFor(t, s, "stats", "").Stats.Modes {
		all += mode.Occurrences
		if mode.Mode == errortext.Unknown {
			unknown = mode.Occurrences
		}
	}
	if all == 0 || 100*unknown > 15*all {
		t.Errorf("%d of %d errors are unknown", unknown, all)
	}
}

func TestARunIsToldInSnippets(t *testing.T) {
	s := newApp(t)
	ingested(t, s, newSession("one", "/shop", time.Now()).mends("cart.py").String(), unlabelled)
	var told []string
	for _, step := range must(authorship.Load(t.Context(), s.Lifecycle, "one")).Timeline {
		told = append(told, fmt.Sprintf("%d %s %s %s", step.Line, step.Type, step.Outcome, filepath.ToSlash(step.Text)))
	}
	if want := []string{
		"1 prompt  Mend the checkout",
		"2 decision  I will change cart.py next.",
		"3 tool_use error Edit file /shop/cart.py",
		"4 error error Edit file /shop/cart.py failed: File has not been read yet.",
		"5 tool_use success Read file /shop/cart.py",
		"7 tool_use success Edit file /shop/cart.py",
		"8 recovery success Recovered from: File has not been read yet. → Read file /shop/cart.py; then Edit file /shop/cart.py",
	}; !slices.Equal(told, want) {
		t.Error(strings.Join(told, "\n"))
	}
}

func TestResultsFindTheirCallsInAnyOrder(t *testing.T) {
	s := newApp(t)
	ingested(t, s, `{"type":"tool_use","id":"a","name":"Glob"}
{"type":"tool_use","id":"b","name":"Grep"}
{"type":"tool_use","id":"c","name":"Fetch"}
{"type":"tool_result","tool_use_id":"a","error":"timed out"}
{"type":"tool_result","tool_use_id":"c"}
`, lifecycle.Labels{AgentID: "flat"})
	var told []string
	for _, step := range must(authorship.Load(t.Context(), s.Lifecycle, "flat")).Timeline {
		told = append(told, step.Tool+" "+string(step.Outcome))
	}
	if got := strings.Join(told, ", "); got != "Glob error, Grep unanswered, Fetch success, Glob error" {
		t.Error(got)
	}
}

func TestAnUndatedFirstEventTakesTheFirstTimeGiven(t *testing.T) {
	s := newApp(t)
	ingested(t, s, `{"type":"decision","text":"Use Redis"}
{"type":"tool_use","name":"Write","timestamp":"2025-03-01T09:00:00Z"}
`, lifecycle.Labels{AgentID: "flat"})
	if page := must(authorship.Load(t.Context(), s.Lifecycle, "flat")); len(page.Timeline) != 2 || page.Run.EndedAt.Year() != 2025 ||
		page.Timeline[0].At.Year() != 2025 {
		t.Errorf("%+v", page)
	}
}

func TestAFileReadAsItGrowsGivesWhatItGivesWhole(t *testing.T) {
	content := newSession("one", "/shop", time.Now()).mends("é.py").
		mends("b.py").
		call("Bash", object{"command": "go test"}, "--- FAIL: TestTotal", true).
		String()
	whole := newApp(t)
	ingested(t, whole, content, unlabelled)
	want := remembered(t, whole)
	for seed := range uint64(4) {
		s, random, path := newApp(t), rand.New(rand.NewPCG(seed, 0)), written(t, "")
		for end := strings.Index(content, "\n"); end < len(content); {
			end = min(len(content), end+random.IntN(700))
			check(t, os.WriteFile(path, []byte(content[:end]), 0o600))
			must(s.Ingester.Ingest(t.Context(), path, unlabelled, nil))
		}
		if got := remembered(t, s); got != want {
			t.Fatalf("seed %d:\n%s\nwant\n%s", seed, got, want)
		}
	}
}

func TestACopyAddsNothingAndARewrittenFileReplacesItsRun(t *testing.T) {
	s, start := newApp(t), time.Now()
	content := newSession("one", "/shop", start).mends("a.py").mends("b.py").String()
	ingested(t, s, content, unlabelled)
	want := remembered(t, s)
	ingested(t, s, content[:len(content)/2], unlabelled)
	path := written(t, content)
	if again := must(s.Ingester.Ingest(t.Context(), path, unlabelled, nil)); again.Runs != 0 || remembered(t, s) != want {
		t.Fatalf("a copy added %+v", again)
	}
	shorter, fresh := newSession("one", "/shop", start).mends("other.py").mends("more.py").mends("last.py").String(), newApp(t)
	check(t, os.WriteFile(path, []byte(shorter), 0o600))
	must(s.Ingester.Ingest(t.Context(), path, unlabelled, nil))
	ingested(t, fresh, shorter, unlabelled)
	if remembered(t, s) != remembered(t, fresh) {
		t.Errorf("after a rewrite: %s", remembered(t, s))
	}
}

func TestSecretsReachNeitherSnippetsNorTheArchive(t *testing.T) {
	s, token := newApp(t), "ghp_"+strings.Repeat("aB3dE9", 6)
	ingested(t, s, newSession("one", "/shop", time.Now()).says("The token is "+token+" for now.").
		call("Bash", object{"command": "curl -H 'Authorization: Bearer " + token + "' localhost"}, "unauthorized:\n"+token, true).
		String(), unlabelled)
	if all := remembered(t, s); strings.Contains(all, token[4:20]) || !strings.Contains(all, "The token is") {
		t.Error(all)
	}
}

func TestWhatIsNoTranscriptIsSaidToBeNone(t *testing.T) {
	s := newApp(t)
	for _, content := range []string{"", "# Notes\n", `{"name":"shop"}` + "\n", "\x00\x01\x02\n"} {
		if _, err := s.Ingester.Ingest(t.Context(), written(t, content), unlabelled, nil); !fault.Is(err, fault.Invalid) ||
			!strings.Contains(err.Error(), "is not a transcript") {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestTheFirstLineThatIsNotJSONIsNamed(t *testing.T) {
	for broken, want := range map[string]string{"{broken\n": "1 line, which is", "{broken\n\n[\n": "2 lines, starting with"} {
		session := newSession("one", "/shop", time.Now()).String()
		want = fmt.Sprintf("not JSON: %s line %d of ", want, strings.Count(session, "\n")+2)
		if read := ingested(t, newApp(t), session+"\n"+broken, unlabelled); !strings.Contains(read.Summary, want) {
			t.Errorf("want %q in %q", want, read.Summary)
		}
	}
}

func TestHooksAtOnceBesideAFollowedFolderLoseNothing(t *testing.T) {
	s, folder := newApp(t), t.TempDir()
	s.Paths.Log = filepath.Join(t.TempDir(), "quorum.log")
	watcher := &ingest.FolderWatcher{
		Environment: s.Environment, Ingester: s.Ingester, Retention: s.Retention, Vectors: s.Vectors, Runner: jobs.Runner{Log: s.Log},
	}
	defer watcher.Runner.Stop()
	for i := range 5 {
		id := fmt.Sprint("run", i)
		check(
			t,
			os.WriteFile(
				filepath.Join(folder, id+".jsonl"),
				[]byte(newSession(id, "/shop", time.Now()).mends("a.py").mends("b.py").String()),
				0o600,
			),
		)
	}
	check(t, watcher.Follow(t.Context(), folder, true))
	done := make(chan error)
	for i := range 10 {
		go func() {
			done <- (ingest.Hook{Environment: s.Environment}).Handle(t.Context(), strings.NewReader(fmt.Sprintf(`{"hook_event_name":"Stop","cwd":%q,"transcript_path":"run%d.jsonl"}`, folder, i%5)))
		}()
	}
	for range 10 {
		check(t, <-done)
	}
	runs, status := must(s.Lifecycle.Runs(t.Context(), lifecycle.Filter{}, false, 100)), must(watcher.Status(t.Context()))
	if len(runs) != 5 || searchFor(t, s, "failures", "").Failures[0].Occurrences != 10 || status.Hook.At.IsZero() || status.Hook.Error != "" {
		t.Errorf("%+v, with %+v", runs, status)
	}
}

func TestARunIsFoundByAStartOfItsIDThatNoOtherHas(t *testing.T) {
	s := newApp(t)
	for _, id := range []string{"abc", "abc-sub-1", "abd"} {
		ingested(t, s, newSession(id, "/shop", time.Now()).mends("cart.py").String(), unlabelled)
	}
	for start, want := range map[string]string{"abc": "abc", "abc-": "abc-sub-1", "abd": "abd", "ab": "", "x": ""} {
		if page, err := authorship.Load(t.Context(), s.Lifecycle, start); page.Run.ID != want || (want == "") != fault.Is(err, fault.NotFound) {
			t.Errorf("%q gave %q, %v", start, page.Run.ID, err)
		}
	}
}
