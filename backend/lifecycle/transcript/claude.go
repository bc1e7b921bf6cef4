package transcript

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// parseClaude passes over progress lines, which repeat a subagent's messages.
func parseClaude(object gjson.Result) (l Line) {
	var kind, session, snakeSession, agent, sidechain, parent, id, at, folder, branch, message, meta, apiError, summary gjson.Result
	fieldsOf(object, map[string]*gjson.Result{
		"type":              &kind,
		"sessionId":         &session,
		"session_id":        &snakeSession,
		"agentId":           &agent,
		"isSidechain":       &sidechain,
		"parentUuid":        &parent,
		"uuid":              &id,
		"timestamp":         &at,
		"cwd":               &folder,
		"gitBranch":         &branch,
		"message":           &message,
		"isMeta":            &meta,
		"isApiErrorMessage": &apiError,
		"isCompactSummary":  &summary,
	})
	l = Line{
		Session: cmp.Or(session.Str, snakeSession.Str), Agent: agent.Str, Sidechain: sidechain.Bool(), Parent: parent.Str, ID: id.Str,
		At: moment(at), Folder: folder.Str, Branch: branch.Str,
	}
	if kind.Str != "user" && kind.Str != "assistant" {
		l.addClaudeNotice(kind.Str, object)
		return l
	}
	isTyped := !meta.Bool() && !summary.Bool()
	var messageID, model, content, usage gjson.Result
	fieldsOf(message, map[string]*gjson.Result{"id": &messageID, "model": &model, "content": &content, "usage": &usage})
	speech := Said
	switch {
	case apiError.Bool():
		speech = Trouble
	case kind.Str == "user":
		speech = Prompt
	default:
		l.Model = model.Str
	}
	if content.Type == gjson.String && isTyped {
		l.Events = append(l.Events, Event{Kind: speech, Text: content.Str})
	} else if content.IsArray() {
		for _, block := range content.Array() {
			if event, known := claudeBlock(block, speech); known && (event.Kind != Prompt || isTyped) {
				l.Events = append(l.Events, event)
			}
		}
	}
	if usage.IsObject() {
		var input, written, read, output gjson.Result
		fieldsOf(
			usage,
			map[string]*gjson.Result{
				"input_tokens":                &input,
				"cache_creation_input_tokens": &written,
				"cache_read_input_tokens":     &read,
				"output_tokens":               &output,
			},
		)
		l.Events = append(l.Events, Event{
			Kind:         Usage,
			ID:           cmp.Or(messageID.Str, id.Str, at.Raw+usage.Raw),
			InputTokens:  int(input.Int() + written.Int() + read.Int()),
			OutputTokens: int(output.Int()),
		})
	}
	return l
}

// addClaudeNotice reads a line that is no message.
func (l *Line) addClaudeNotice(kind string, object gjson.Result) {
	switch {
	case kind == "custom-title":
		l.Title, l.IsChosenTitle = object.Get("customTitle").Str, true
	case kind == "ai-title":
		l.Title = object.Get("aiTitle").Str
	case kind == "system" && object.Get("subtype").Str == "api_error":
		cause := first(object, "error.error.error.message", "error.error.message", "error.formatted", "error.message", "cause.code", "content")
		message := strings.TrimSpace("API error " + object.Get("error.status").String())
		l.Events = []Event{{Kind: Trouble, Text: strings.TrimSuffix(message+": "+cause.Str, ": ")}}
	case kind == "attachment" && object.Get("attachment.type").Str == "hook_blocking_error":
		hook := object.Get("attachment")
		cause := first(hook, "blockingError.blockingError", "blockingError").String()
		l.Events = []Event{{Kind: Trouble, Text: "Blocked by hook " + hook.Get("hookName").Str + ": " + cause}}
	}
}

func claudeBlock(block gjson.Result, speech Kind) (event Event, known bool) {
	var kind, said, thought, id, answers, name, input, content, failed gjson.Result
	fieldsOf(block, map[string]*gjson.Result{
		"type":        &kind,
		"text":        &said,
		"thinking":    &thought,
		"id":          &id,
		"tool_use_id": &answers,
		"name":        &name,
		"input":       &input,
		"content":     &content,
		"is_error":    &failed,
	})
	switch kind.Str {
	case "text":
		return Event{Kind: speech, Text: said.Str}, true
	case "thinking":
		return Event{Kind: Thought, Text: thought.Str}, true
	case "tool_use", "tool_call":
		return Event{Kind: Call, ID: id.Str, Tool: name.Str, Input: input}, true
	case "tool_result", "tool-result":
		return Event{Kind: Result, ID: answers.Str, Text: words(content), Failed: failed.Bool()}, true
	}
	return Event{}, false
}
