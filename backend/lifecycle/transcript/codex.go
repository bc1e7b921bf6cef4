package transcript

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

func parseCodex(object gjson.Result) Line {
	var outer, at, payload gjson.Result
	fieldsOf(object, map[string]*gjson.Result{"type": &outer, "timestamp": &at, "payload": &payload})
	l, kind := Line{At: moment(at)}, payload.Get("type").Str
	add := func(event Event) { l.Events = append(l.Events, event) }
	switch {
	case outer.Str == "session_meta":
		l.Session = payload.Get("id").Str
		l.Folder = payload.Get("cwd").Str
		l.Branch = payload.Get("git.branch").Str
		l.ForkedFrom = payload.Get("forked_from_id").Str
		l.ParentSession = first(payload, "parent_thread_id", "source.subagent.thread_spawn.parent_thread_id").Str
		l.IsSubagent = l.ParentSession != ""
	case outer.Str == "turn_context":
		l.Folder, l.Model = payload.Get("cwd").Str, payload.Get("model").Str
	case outer.Str == "event_msg" && kind == "thread_name_updated":
		l.Title = payload.Get("thread_name").Str
	case outer.Str == "event_msg":
		l.Events = codexNotice(kind, payload)
	case outer.Str != "response_item":
	case strings.HasSuffix(kind, "_call"):
		add(Event{
			Kind: Call, ID: first(payload, "call_id", "id").Str, Tool: cmp.Or(payload.Get("name").Str, strings.TrimSuffix(kind, "_call")),
			Input: arguments(first(payload, "arguments", "input", "action")),
		})
	case strings.HasSuffix(kind, "_output"):
		add(resultOf(payload.Get("call_id").Str, words(payload.Get("output"))))
	case kind == "reasoning":
		add(Event{Kind: Thought, Text: words(payload.Get("summary"))})
	case kind == "message" && payload.Get("role").Str == "assistant":
		add(Event{Kind: Said, Text: words(payload.Get("content"))})
	case kind == "message" && payload.Get("role").Str == "user":
		add(Event{Kind: Prompt, Text: words(payload.Get("content"))})
	}
	return l
}

// codexNotice takes from an event_msg only what the response items, which it overlaps, leave out.
func codexNotice(kind string, payload gjson.Result) []Event {
	switch kind {
	case "token_count":
		total := payload.Get("info.total_token_usage")
		return []Event{{Kind: Usage, InputTokens: int(total.Get("input_tokens").Int()), OutputTokens: int(total.Get("output_tokens").Int())}}
	case "error", "stream_error":
		return []Event{{Kind: Trouble, Text: payload.Get("message").Str}}
	case "task_complete", "turn_complete":
		if message := first(payload, "error.message", "error").Str; message != "" {
			return []Event{{Kind: Trouble, Text: message}}
		}
	case "turn_aborted":
		if payload.Get("reason").Str == "interrupted" {
			return []Event{{Kind: Trouble, Text: interrupted}}
		}
	case "thread_rolled_back":
		return []Event{{Kind: Rewind}}
	case "exec_command_end":
		return []Event{codexVerdict("exec_command", payload)}
	case "patch_apply_end":
		return []Event{codexVerdict("apply_patch", payload)}
	case "mcp_tool_call_end":
		return []Event{codexVerdict(payload.Get("invocation.tool").Str, payload)}
	case "item_completed":
		item := payload.Get("item")
		tools := map[string]string{"CommandExecution": "exec_command", "FileChange": "apply_patch", "McpToolCall": item.Get("tool").Str}
		if tool := tools[item.Get("type").Str]; tool != "" {
			return []Event{codexVerdict(tool, item)}
		}
	}
	return nil
}

func codexVerdict(tool string, end gjson.Result) Event {
	status := end.Get("status").Str
	refused := first(end, "result.Err", "error.message")
	return Event{
		Kind:  Verdict,
		ID:    first(end, "call_id", "id").Str,
		Tool:  tool,
		Input: end.Get("{command}"),
		Text:  cmp.Or(refused.Str, words(first(end, "aggregated_output", "result.Ok.content", "result.content", "stderr"))),
		Failed: refused.Exists() || end.Get("exit_code").Int() != 0 || status == "failed" || status == "declined" ||
			end.Get("success").Type == gjson.False || first(end, "result.Ok.isError", "result.isError").Bool(),
	}
}

var (
	runningLine = regexp.MustCompile(`(?m)^(?:Process running with session ID|Script running with cell ID) (\w+)`)
	exitLine    = regexp.MustCompile(`(?m)^(?:Exit code:?|Process exited with code) (-?\d+)`)
	refusal     = regexp.MustCompile(
		`(?i)^.{0,60}(rejected by (the )?user|aborted by (the )?user|verification failed|failed in sandbox|failed to parse|execution error|` +
			`unsupported call)|^(aborted|rejected)\b|^script failed`,
	)
)

// resultOf judges an output that comes with no error flag. Only its header counts, since a file that was read can say anything.
func resultOf(id, output string) Event {
	const headerLength = 300
	event := Event{Kind: Result, ID: id, Text: output}
	if strings.HasPrefix(output, "{") && validJSON(output) {
		if code := first(gjson.Parse(output), "metadata.exit_code", "exit_code"); code.Exists() {
			event.Text = cmp.Or(first(gjson.Parse(output), "output", "stderr").Str, output)
			event.Failed = code.Int() != 0
			return event
		}
	}
	header, _, hasBody := strings.Cut(output[:min(len(output), headerLength)], "\nOutput:")
	if exit := exitLine.FindStringSubmatch(header); exit != nil {
		event.Failed = exit[1] != "0"
		if hasBody {
			event.Text = exit[0] + output[len(header)+len("\nOutput:"):]
		}
	} else if running := runningLine.FindStringSubmatch(header); running != nil {
		event.Running = running[1]
	} else {
		event.Failed = refusal.MatchString(header)
	}
	return event
}
