package transcript

import (
	"cmp"
	"regexp"

	"github.com/tidwall/gjson"
)

// parseCopilot reads the events of Copilot's command line, and of VS Code's hooks.
func parseCopilot(object gjson.Result) Line {
	data := object.Get("data")
	l := Line{
		At:    moment(object.Get("timestamp")),
		Model: first(data, "model", "selectedModel", "newModel").Str,
		Agent: cmp.Or(object.Get("agentId").Str, data.Get("parentToolCallId").Str),
	}
	l.Sidechain = l.Agent != ""
	add := func(event Event) { l.Events = append(l.Events, event) }
	switch object.Get("type").Str {
	case "session.start", "session.resume":
		l.Session = data.Get("sessionId").Str
		l.Folder, l.Branch = data.Get("context.cwd").Str, data.Get("context.branch").Str
	case "session.title_changed":
		l.Title = data.Get("title").Str
	case "user.message":
		add(Event{Kind: Prompt, Text: data.Get("content").Str})
	case "assistant.reasoning":
		add(Event{Kind: Thought, Text: data.Get("content").Str})
	case "assistant.message":
		add(Event{Kind: Thought, Text: data.Get("reasoningText").Str})
		add(Event{Kind: Said, Text: data.Get("content").Str})
		for _, request := range data.Get("toolRequests").Array() {
			add(copilotCall(request))
		}
		add(Event{Kind: Usage, ID: cmp.Or(data.Get("messageId").Str, EachLine), OutputTokens: int(data.Get("outputTokens").Int())})
	case "tool.execution_start":
		add(copilotCall(data))
	case "tool.execution_complete":
		add(copilotResult(data))
	case "session.error":
		add(Event{Kind: Trouble, Text: data.Get("message").Str})
	case "abort":
		add(Event{Kind: Trouble, Text: interrupted})
	case "session.shutdown":
		total := Event{Kind: Usage}
		for _, model := range data.Get("modelMetrics.@values").Array() {
			total.InputTokens += int(model.Get("usage.inputTokens").Int())
			total.OutputTokens += int(model.Get("usage.outputTokens").Int())
		}
		add(total)
	}
	return l
}

// copilotCall is given twice for most calls: when the model asks for it, and when it starts.
func copilotCall(data gjson.Result) Event {
	id := data.Get("toolCallId").Str
	return Event{Kind: Call, ID: id, Once: id, Tool: first(data, "name", "toolName").Str, Input: arguments(data.Get("arguments"))}
}

var copilotExit = regexp.MustCompile(`<[^<>]*(?:exited|completed) with exit code -?[1-9]\d*>\s*$`)

// copilotResult looks at a command's exit code too, since "success" says only that it ran.
func copilotResult(data gjson.Result) Event {
	const footerLength = 120
	output := words(first(data, "error.message", "result.content", "error"))
	return Event{
		Kind:   Result,
		ID:     data.Get("toolCallId").Str,
		Text:   output,
		Failed: data.Get("success").Type == gjson.False || copilotExit.MatchString(output[max(0, len(output)-footerLength):]),
	}
}
