package app_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"quorum/backend/app"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/store"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"
)

func writeIn(t *testing.T, folder, name, content string) string {
	path := filepath.Join(folder, name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func allRuns(t *testing.T, s *app.App) []lifecycle.Run {
	return must(s.Lifecycle.Runs(t.Context(), lifecycle.Filter{}, false, 100))
}

func summed(run lifecycle.Run) string {
	return fmt.Sprintf("%s %q calls=%d results=%d errors=%d+%d recoveries=%d out=%d success=%v",
		run.AgentType, run.Title, run.ToolCalls, run.ToolResults, run.Errors, run.OtherErrors, run.Recoveries, run.OutputTokens, run.Success)
}

const (
	geminiHeader = `{"sessionId":"g1","projectHash":"ab","startTime":"2026-04-01T09:00:00Z","kind":"main"}`
	geminiAsked  = `{"id":"u1","timestamp":"2026-04-01T09:00:01Z","type":"user","content":[{"text":"Run the tests"}]}`
	geminiBegun  = `{"id":"a1","type":"gemini","content":"Running.","tokens":{"input":50,"output":7,"thoughts":3}}`
	geminiEnded  = `{"id":"a1","type":"gemini","content":"Running.","tokens":{"input":50,"output":7,"thoughts":3},"toolCalls":[{"id":"c1","name":"run_shell_command",` +
		`"args":{"command":"pytest"},"status":"success","result":[{"functionResponse":{"response":{"output":"Output: FAILED test_a.py::test_tax\nExit Code: 1"}}}]}]}`
	geminiRun = `gemini "Run the tests" calls=1 results=1 errors=1+0 recoveries=0 out=10 success=false`

	openCodeAsked  = `{"role":"user","time":{"created":1775034000000}}`
	openCodeReply  = `{"role":"assistant","modelID":"m","time":{"created":1775034001000},"tokens":{"input":5,"output":4,"reasoning":2}}`
	openCodeFailed = `{"type":"tool","callID":"c1","tool":"bash","state":{"status":"completed","input":{"command":"make"},"output":"no rule","metadata":{"exit":2}}}`
	openCodeRun    = `opencode "Build it" calls=1 results=1 errors=1+0 recoveries=0 out=6 success=false`

	codexStart = `{"timestamp":"2026-04-01T09:00:00Z","type":"session_meta","payload":{"id":"x1","cwd":"/p"}}` + "\n"
	codexTests = `{"type":"response_item","payload":{"type":"function_call","call_id":"1","name":"exec_command","arguments":"{\"cmd\":\"go test ./...\"}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"Process running with session ID 7\nOutput:\n"}}
`
	codexPoll = `{"type":"response_item","payload":{"type":"function_call","call_id":"2","name":"write_stdin","arguments":"{\"session_id\":7}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"2","output":"Process exited with code 1\nOutput:\n--- FAIL: TestTax"}}
`
	codexEnd = `{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"CommandExecution","id":"1","exit_code":1,"aggregated_output":"--- FAIL: TestTax"}}}` + "\n"
)

func joined(lines ...string) string { return strings.Join(lines, "\n") + "\n" }

func TestEachAgentsTranscriptIsRead(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"repeated.jsonl", joined(geminiHeader, geminiAsked, geminiBegun, geminiEnded, `{"$set":{"messages":[`+geminiAsked+`,`+geminiEnded+`]}}`), geminiRun},
		{"older.json", "{\n" + strings.Trim(geminiHeader, "{}") + ",\n\"messages\": [\n" + geminiAsked + ",\n" + geminiEnded + "]}", geminiRun},
		{"rewound.jsonl", joined(geminiHeader, geminiAsked, geminiEnded, `{"$rewindTo":"u1"}`), strings.Replace(geminiRun, "false", "true", 1)},
		{
			"cursor.jsonl", joined(`{"role":"user","message":{"content":[{"type":"text","text":"<user_query>\nList it\n</user_query>"}]}}`,
				`{"role":"assistant","message":{"content":[{"type":"tool_use","name":"Shell","input":{"command":"ls"}}]}}`,
				`{"type":"turn_ended","status":"error","error":"Rate limit"}`),
			`cursor "List it" calls=1 results=0 errors=0+1 recoveries=0 out=0 success=false`,
		},
		{
			"events.jsonl", joined(`{"type":"session.start","data":{"sessionId":"c1"}}`, `{"type":"user.message","data":{"content":"Lint"}}`,
				`{"type":"assistant.message","data":{"outputTokens":9,"toolRequests":[{"toolCallId":"1","name":"bash","arguments":{"command":"ruff ."}}]}}`,
				`{"type":"tool.execution_start","data":{"toolCallId":"1","toolName":"bash","arguments":{"command":"ruff ."}}}`,
				`{"type":"tool.execution_complete","data":{"toolCallId":"1","success":true,"result":{"content":"a.py:1:1: F401\n<exited with exit code 1>"}}}`),
			`copilot "Lint" calls=1 results=1 errors=1+0 recoveries=0 out=9 success=false`,
		},
		{
			"export.json", "Exporting session: ses_1\n{\n \"info\": {\"id\":\"ses_1\",\"title\":\"Build it\"},\n \"messages\": [" +
				`{"info":` + openCodeAsked + `,"parts":[{"type":"text","text":"make"}]},{"info":` + openCodeReply + `,"parts":[` + openCodeFailed + `]}]}`,
			openCodeRun,
		},
		{
			"limit.jsonl", codexStart + `{"type":"event_msg","payload":{"type":"error","message":"You've hit your usage limit."}}
{"type":"event_msg","payload":{"type":"task_complete","error":{"message":"You've hit your usage limit."}}}` + "\n",
			`codex "" calls=0 results=0 errors=0+1 recoveries=0 out=0 success=false`,
		},
		{"polled.jsonl", codexStart + codexTests + codexPoll, `codex "" calls=2 results=2 errors=1+0 recoveries=0 out=0 success=false`},
		{"ended.jsonl", codexStart + codexTests + codexEnd + codexPoll, `codex "" calls=2 results=2 errors=1+0 recoveries=0 out=0 success=false`},
		{
			"rollout.jsonl.zst", string(store.Compress([]byte(codexStart + codexTests + codexEnd))),
			`codex "" calls=1 results=1 errors=1+0 recoveries=0 out=0 success=false`,
		},
		{
			"subagent.jsonl", strings.Replace(codexStart, `"cwd"`, `"parent_thread_id":"x0","cwd"`, 1) + codexTests,
			`codex-subagent "" calls=1 results=1 errors=0+0 recoveries=0 out=0 success=true`,
		},
		{
			"compacted.jsonl", joined(`{"type":"user","sessionId":"s","isCompactSummary":true,"message":{"content":"A summary"}}`,
				`{"type":"user","sessionId":"s","message":{"content":"Go on"}}`,
				`{"type":"system","subtype":"api_error","sessionId":"s","error":{"status":529}}`,
				`{"type":"system","subtype":"api_error","sessionId":"s","error":{"status":529}}`,
				`{"type":"assistant","sessionId":"s","message":{"content":"Done."}}`),
			`claude "Go on" calls=0 results=0 errors=0+1 recoveries=1 out=0 success=true`,
		},
		{
			"named.jsonl", joined(`{"type":"custom-title","sessionId":"s","customTitle":"Tax"}`, `{"type":"user","sessionId":"s","message":{"content":"Go"}}`,
				`{"type":"ai-title","sessionId":"s","aiTitle":"Going"}`,
				`{"type":"attachment","attachment":{"type":"hook_blocking_error","hookName":"Stop","blockingError":{"blockingError":"lint first"}}}`),
			`claude "Tax" calls=0 results=0 errors=0+1 recoveries=0 out=0 success=false`,
		},
	} {
		s, folder := newApp(t), t.TempDir()
		writeIn(t, folder, c.name, c.content)
		writeIn(t, folder, "settings.json", `{"theme": "dark"}`)
		first := must(s.Ingester.Ingest(t.Context(), folder, lifecycle.Labels{}, nil))
		again := must(s.Ingester.Ingest(t.Context(), folder, lifecycle.Labels{}, nil))
		if runs := allRuns(t, s); len(runs) != 1 || summed(runs[0]) != c.want || again.Runs+len(first.Ignored) != 0 {
			t.Errorf(
				"%s gave %v, then %q\nwant %s",
				c.name,
				lo.Map(runs, func(r lifecycle.Run, _ int) string { return summed(r) }),
				again.Summary,
				c.want,
			)
		}
	}
}

func TestOpenCodesDatabaseIsReadAsItGrowsAndNeverWritten(t *testing.T) {
	s, path := newApp(t), filepath.Join(t.TempDir(), "opencode.db")
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.ExecContext(t.Context(), `CREATE TABLE session (id, parent_id, directory, title, time_created, time_updated);
		CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, session_id, data);
		INSERT INTO session VALUES ('ses_1', NULL, '/p', 'Build it', 1, 1); INSERT INTO message VALUES ('m1', 'ses_1', 1, '`+openCodeAsked+`');
		INSERT INTO part VALUES ('p1', 'm1', 'ses_1', '{"type":"text","text":"make"}')`))
	must(s.Ingester.Ingest(t.Context(), path, lifecycle.Labels{}, nil))
	must(db.ExecContext(t.Context(), `INSERT INTO message VALUES ('m2', 'ses_1', 2, '`+openCodeReply+`');
		INSERT INTO part VALUES ('p2', 'm2', 'ses_1', '`+openCodeFailed+`')`))
	before := must(os.ReadFile(path))
	must(s.Ingester.Ingest(t.Context(), filepath.Dir(path), lifecycle.Labels{}, nil))
	if runs := allRuns(
		t,
		s,
	); len(runs) != 1 || summed(runs[0]) != openCodeRun || runs[0].Folder != "/p" ||
		!bytes.Equal(before, must(os.ReadFile(path))) {
		t.Errorf("%+v", runs)
	}
}

func TestAnUnknownShapeIsRefusedByName(t *testing.T) {
	s := newApp(t)
	for _, content := range []string{
		`{"type":"user","sessionId":"q","message":{"role":"user","parts":[{"text":"Hi"}]}}`,
		`{"type":"message","message":{"role":"user","content":[{"type":"text","text":"Hi"}]}}`,
		`{"type":"user","content":"Hi"}` + "\n" + `{"type":"assistant","tool_calls":[{"name":"ls"}]}`,
		`{"type":"audit","payload":{"who":"me"}}`,
		`{"type":"tick","sessionId":"q"}`,
		`{"role":"user","parts":[{"text":"Hi"}]}`,
	} {
		_, err := s.Ingester.Ingest(t.Context(), written(t, content+"\n"), lifecycle.Labels{}, nil)
		if err == nil || !strings.Contains(err.Error(), "session.jsonl is not a transcript") {
			t.Errorf("%s gave %v", content, err)
		}
	}
}

func TestGeminiAndCursorArePlacedByWhereTheyKeepTheirFiles(t *testing.T) {
	s, home := newApp(t), must(filepath.EvalSymlinks(t.TempDir()))
	shop := filepath.Dir(writeIn(t, home, "my-work/the.shop/README.md", ""))
	writeIn(t, home, "gemini/shop/.project_root", shop)
	writeIn(t, home, "gemini/shop/chats/session-1.jsonl", joined(geminiHeader, geminiAsked))
	slug := strings.NewReplacer("/", "-", ".", "-").Replace(shop[1:])
	writeIn(t, home, "cursor/"+slug+"/agent-transcripts/k/k.jsonl", `{"role":"user","message":{"content":[{"type":"text","text":"Hi"}]}}`+"\n")
	must(s.Ingester.Ingest(t.Context(), home, lifecycle.Labels{}, nil))
	if runs := must(s.Lifecycle.Runs(t.Context(), lifecycle.Filter{Folders: []string{shop}}, false, 9)); len(runs) != 2 {
		t.Errorf("%+v", allRuns(t, s))
	}
}

func TestTheHookTakesEachAgentsEvent(t *testing.T) {
	path := written(t, newSession("s", "/p", time.Now()).says("Working.").String())
	for event, succeeded := range map[string]bool{
		`{"sessionId":"s","transcriptPath":%q}`:                                             true,
		`{"hook_event_name":"stop","workspace_roots":["/p"],"transcript_path":%q}`:          true,
		`{"hook_event_name":"StopFailure","error":"rate_limit","transcript_path":%q}`:       false,
		`{"hook_event_name":"AfterAgent","error":{"unexpected":true},"transcript_path":%q}`: true,
	} {
		s := newApp(t)
		for range 2 {
			check(t, ingest.Hook{Environment: s.Environment}.Handle(t.Context(), strings.NewReader(fmt.Sprintf(event, path))))
		}
		if runs := allRuns(t, s); len(runs) != 1 || runs[0].Success != succeeded || runs[0].OtherErrors > 1 {
			t.Errorf("%s gave %+v", event, runs)
		}
	}
}
