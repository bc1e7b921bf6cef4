package transcript

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// parseCodex takes only tokens and errors from event_msg lines, which otherwise overlap the response items.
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
	case outer.Str == "turn_context":
		l.Folder, l.Model = payload.Get("cwd").Str, payload.Get("model").Str
	case outer.Str == "event_msg" && kind == "token_count":
		total := payload.Get("info.total_token_usage")
		add(Event{Kind: Usage, InputTokens: int(total.Get("input_tokens").Int()), OutputTokens: int(total.Get("output_tokens").Int())})
	case outer.Str == "event_msg" && (kind == "error" || kind == "stream_error"):
		add(Event{Kind: Trouble, Text: payload.Get("message").Str})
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

var (
	exitLine = regexp.MustCompile(`(?m)^(?:Exit code:?|Process exited with code) (-?\d+)`)
	refusal  = regexp.MustCompile(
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
	} else {
		event.Failed = refusal.MatchString(header)
	}
	return event
}
