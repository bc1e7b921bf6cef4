package transcript

import "github.com/tidwall/gjson"

func flatText(object gjson.Result) string {
	return words(first(object, "error.message", "content", "output", "result", "message", "text", "error"))
}

func flatSpeech(kind Kind) func(gjson.Result) Event {
	return func(object gjson.Result) Event {
		if object.Get("role").Str == "user" {
			return Event{Kind: Prompt, Text: flatText(object)}
		}
		return Event{Kind: kind, Text: flatText(object)}
	}
}

func flatCall(object gjson.Result) Event {
	return Event{
		Kind:  Call,
		ID:    first(object, "id", "tool_use_id").String(),
		Tool:  first(object, "name", "tool", "tool_name").Str,
		Input: arguments(first(object, "input", "arguments")),
	}
}

func flatResult(object gjson.Result) Event {
	problem := object.Get("error")
	success := object.Get("success")
	status := object.Get("status").Str
	event := Event{
		Kind: Result,
		ID:   first(object, "tool_use_id", "call_id", "id").String(),
		Tool: first(object, "name", "tool", "tool_name").Str,
		Text: flatText(object),
	}
	event.Failed = object.Get("type").Str == "error" || object.Get("is_error").Bool() || success.Exists() && !success.Bool() ||
		problem.Str != "" || problem.IsObject() || problem.Type == gjson.True || status == "error" || status == "failed" || object.Get("exit_code").Int() != 0
	if problem.Str != "" {
		event.Text = problem.Str
	}
	return event
}

var flatKinds = map[string]func(gjson.Result) Event{
	"tool_use": flatCall, "tool_call": flatCall, "tool_result": flatResult, "error": flatResult,
	"text": flatSpeech(Said), "message": flatSpeech(Said), "decision": flatSpeech(Said), "assistant": flatSpeech(Said),
	"thinking": flatSpeech(Thought), "user": flatSpeech(Prompt), "prompt": flatSpeech(Prompt),
}

// isForeign reports whether a line with one of the flat types keeps its content where the flat format does not look.
func isForeign(object gjson.Result) bool {
	return first(
		object,
		"message.role",
		"message.content",
		"parts",
		"data",
		"payload",
		"tool_calls",
		"toolCalls",
		"content.#(name)",
	).Exists() &&
		object.Get("type").Str != "error" &&
		!first(object, "name", "tool", "tool_name", "tool_use_id", "success").Exists()
}

func parseFlat(object gjson.Result) Line {
	l := Line{At: moment(first(object, "timestamp", "time", "ts")), Folder: object.Get("cwd").Str, Model: object.Get("model").Str}
	if read := flatKinds[object.Get("type").Str]; read != nil {
		l.Events = append(l.Events, read(object))
	}
	l.Events = append(l.Events, usageOf(object)...)
	return l
}
