package lifecycle

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"quorum/backend/lifecycle/transcript"
)

type heldRuns map[string]SavedRun

func (h heldRuns) State(key string) ([]byte, error)      { return h[key].State, nil }
func (heldRuns) FreeID(_, wanted string) (string, error) { return wanted, nil }

type extraction struct {
	Runs     map[string]Run
	Snippets []string
	Counts   Counts
	Skipped  int
}

// extract reads a transcript in batches of a size, each with a new reader and only what was saved of the one before.
func extract(t *testing.T, content string, batchBytes int) extraction {
	file, result := strings.NewReader(content), extraction{Runs: map[string]Run{}}
	head, err := transcript.ReadHead(file)
	if err != nil {
		t.Fatal(err)
	}
	runs, progress := heldRuns{}, Progress{}
	for more := head.Format != ""; more; {
		reader, err := transcript.Resume(file, progress.Position)
		if err != nil || reader == nil {
			t.Fatalf("cannot go on from %+v: %v", progress.Position, err)
		}
		e := &Extractor{Head: head, Progress: progress, Reader: reader, Runs: runs, Name: "run", Undated: time.Unix(1e9, 0)}
		var batch Batch
		batch, more, err = e.Next(batchBytes)
		if err != nil {
			t.Fatal(err)
		}
		for _, run := range batch.Runs {
			runs[run.Key], result.Runs[run.Key] = run, run.Run
		}
		for _, snippet := range batch.Snippets {
			if !utf8.ValidString(snippet.Text) || len(snippet.Text) > 8000 {
				t.Errorf("snippet %q", snippet.Text)
			}
			result.Snippets = append(result.Snippets, snippet.ID+" "+snippet.Text)
		}
		result.Counts.Add(batch.Counts)
		progress, result.Skipped = e.Progress, result.Skipped+batch.SkippedLines
	}
	return result
}

var sampleTranscripts = map[transcript.Format]string{
	transcript.Claude: `{"type":"assistant","sessionId":"s","timestamp":"2024-03-01T09:00:00Z","message":{"id":"m","usage":{"input_tokens":3,"output_tokens":5},"content":[{"type":"text","text":"Confidence: 80%"},{"type":"tool_use","id":"1","name":"Bash","input":{"command":"cd a && git commit"}}]}}
{"type":"user","sessionId":"s","message":{"content":[{"type":"tool_result","tool_use_id":"1","is_error":true,"content":"Error: café not found\n[main 0123abc] x"}]}}
{"type":"user","isSidechain":true,"uuid":"u","message":{"content":"<a>Look</a>"}}
`,
	transcript.Codex: `{"type":"session_meta","payload":{"id":"s","cwd":"/p"}}
{"type":"response_item","payload":{"type":"function_call","call_id":"1","name":"shell","arguments":"{\"command\":[\"bash\",\"-lc\",\"*** Begin Patch\\n*** Add File: a\"]}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"Exit code: 1\nOutput:\nFAIL"}}
{"type":"event_msg","payload":{"type":"token_count","info":{"total_token_usage":{"input_tokens":9}}}}
`,
	transcript.OpenAI: `{"created":1709283600,"messages":[{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"edit","arguments":"{\"path\":\"a.go\"}"}}]},{"role":"tool","tool_call_id":"1","content":"Error: no"}],"usage":{"prompt_tokens":4}}
`,
	transcript.Flat: `{"type":"tool_use","name":"Read","input":{"file":"a.go"},"ts":1709283600000}
{"type":"error","error":"permission denied"}
{"type":"tool_use","name":"Read","input":{"file":"a.go"}}
{"type":"tool_result","success":true}
`,
}

func FuzzTranscript(f *testing.F) {
	for _, content := range sampleTranscripts {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		whole := extract(t, content, 1<<20)
		if pieces := extract(t, content, 1); !reflect.DeepEqual(whole, pieces) {
			t.Errorf("whole:\n%+v\nline by line:\n%+v", whole, pieces)
		}
		var sum Counts
		for _, run := range whole.Runs {
			sum.Add(run.Counts)
			if _, err := json.Marshal(
				run,
			); err != nil || run.ID == "" || run.EndedAt.Before(run.StartedAt) || run.Recoveries > run.Errors+run.OtherErrors ||
				min(run.InputTokens, run.OutputTokens) < 0 {
				t.Errorf("run %+v (%v)", run, err)
			}
		}
		if sum != whole.Counts {
			t.Errorf("the runs add up to %+v, and the batches to %+v", sum, whole.Counts)
		}
	})
}

func TestALineNestedPastAllReasonIsSkipped(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	got := extract(t, `{"type":"text","text":`+nested(900)+"}\n"+`{"type":"text","text":`+nested(5000)+"}\n"+
		`{"type":"tool_use","input":"{\"a\":`+nested(5000)+`}"}`+"\n", 1<<20)
	if got.Skipped != 1 || len(got.Snippets) != 2 {
		t.Errorf("%d lines skipped, %d snippets", got.Skipped, len(got.Snippets))
	}
}

func TestALineOverTheLimitIsSkippedAndTheRestIsRead(t *testing.T) {
	got := extract(
		t,
		sampleTranscripts[transcript.Flat]+`{"type":"text","text":"`+strings.Repeat("a", transcript.MaxLineBytes)+"\"}\n"+`{"type":"tool_use"}`,
		1<<20,
	)
	if got.Skipped != 1 || got.Counts.ToolCalls != 3 {
		t.Errorf("%d lines skipped, %+v", got.Skipped, got.Counts)
	}
}

func TestATranscriptReadsTheSameHoweverItWasSaved(t *testing.T) {
	for format, content := range sampleTranscripts {
		want := extract(t, content, 1<<20)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		if err != nil || len(want.Snippets) == 0 {
			t.Fatal(format, err)
		}
		for way, saved := range map[string]string{
			"BOM": "\ufeff" + content, "CRLF": strings.ReplaceAll(content, "\n", "\r\n"), "UTF-16": wide,
			"blank lines": strings.ReplaceAll("\n"+content, "\n", "\n \n"), "no final newline": strings.TrimSpace(content),
		} {
			if got := extract(t, saved, 1); !reflect.DeepEqual(got, want) {
				t.Errorf("%s with %s:\n%+v\nwant\n%+v", format, way, got, want)
			}
		}
	}
}

func TestAPanicIsAnErrorThatNamesTheLine(t *testing.T) {
	reader, _ := transcript.NewReader(strings.NewReader("\n" + sampleTranscripts[transcript.Flat]))
	withoutRuns := &Extractor{Head: transcript.Head{Format: transcript.Flat}, Reader: reader}
	if _, _, err := withoutRuns.Next(1 << 20); err == nil || !strings.Contains(err.Error(), "at line 2") {
		t.Errorf("error = %v", err)
	}
}

func TestAStatedConfidenceIsReadInItsUsualForms(t *testing.T) {
	for said, want := range map[string]float64{"Confidence: 0.85": 0.85, "**Confidence score**: 90%": 0.9, "my confidence is 7/10": 0.7, "confidence: 85": -1, "I have confidence in it": -1} {
		if got := statedConfidence(said); (got == nil) != (want < 0) || got != nil && *got != want {
			t.Errorf("%q gave %v", said, got)
		}
	}
}
