package transcript

import (
	"cmp"
	"regexp"

	"github.com/tidwall/gjson"
)

func parseOpenAI(object gjson.Result) Line {
	l := Line{At: moment(first(object, "timestamp", "created", "created_at")), Model: object.Get("model").Str}
	if messages := object.Get("messages"); messages.IsArray() {
		l.Whole = true
		for _, message := range messages.Array() {
			l.Events = append(l.Events, chatEvents(message)...)
		}
	}
	l.Events = append(append(l.Events, chatEvents(object)...), chatEvents(object.Get("choices.0.message"))...)
	l.Events = append(l.Events, usageOf(object)...)
	return l
}

func usageOf(object gjson.Result) []Event {
	usage := object.Get("usage")
	if !usage.IsObject() {
		return nil
	}
	return []Event{
		{
			Kind:         Usage,
			ID:           cmp.Or(object.Get("id").Str, EachLine),
			InputTokens:  int(first(usage, "prompt_tokens", "input_tokens").Int()),
			OutputTokens: int(first(usage, "completion_tokens", "output_tokens").Int()),
		},
	}
}

// EachLine is the ID of a usage that no other line repeats.
const EachLine = "-"

var announcesError = regexp.MustCompile(
	`^\s*(?i:error\b|exception\b|traceback |failed\b)|^\s*\w+(Error|Exception):|^\s*\{\s*"error"\s*:\s*["{t]`,
)

func chatEvents(message gjson.Result) (events []Event) {
	content := words(message.Get("content"))
	switch message.Get("role").Str {
	case "user":
		return []Event{{Kind: Prompt, Text: content}}
	case "tool", "function":
		result := resultOf(message.Get("tool_call_id").Str, content)
		result.Failed = result.Failed || message.Get("is_error").Bool() || announcesError.MatchString(content[:min(len(content), 200)])
		return []Event{result}
	case "assistant":
		events = append(events, Event{Kind: Said, Text: content})
		add := func(id string, function gjson.Result) {
			if function.IsObject() {
				events = append(
					events,
					Event{Kind: Call, ID: id, Tool: function.Get("name").Str, Input: arguments(first(function, "arguments", "input"))},
				)
			}
		}
		for _, call := range message.Get("tool_calls").Array() {
			add(call.Get("id").Str, first(call, "function", "custom"))
		}
		add("", message.Get("function_call"))
	}
	return events
}
