package transcript

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// parseGemini reads a header, a message, or an update. A message is appended again whenever it changes,
// and "$set" may repeat them all, so each event says what makes it the same one.
func parseGemini(object gjson.Result) Line {
	update := object.Get("$set")
	l := Line{
		Session:    object.Get("sessionId").Str,
		IsSubagent: object.Get("kind").Str == "subagent",
		At:         moment(first(object, "timestamp", "startTime")),
		Model:      object.Get("model").Str,
		Title:      cmp.Or(update.Get("summary").Str, object.Get("summary").Str),
		Events:     geminiEvents(object),
	}
	for _, message := range update.Get("messages").Array() {
		l.Events = append(l.Events, geminiEvents(message)...)
	}
	if object.Get("$rewindTo").Exists() {
		l.Events = append(l.Events, Event{Kind: Rewind})
	}
	return l
}

func geminiEvents(message gjson.Result) (events []Event) {
	id := message.Get("id").String()
	add := func(part string, event Event) {
		if id != "" {
			event.Once = id + " " + part
		}
		events = append(events, event)
	}
	content := geminiText(message.Get("content"))
	switch message.Get("type").Str {
	case "user":
		add("", Event{Kind: Prompt, Text: content})
	case "error":
		add("", Event{Kind: Trouble, Text: content})
	case "gemini":
		for _, thought := range message.Get("thoughts").Array() {
			words := strings.TrimPrefix(thought.Get("subject").Str+": "+thought.Get("description").Str, ": ")
			add(words, Event{Kind: Thought, Text: words})
		}
		if content != "" {
			add("said", Event{Kind: Said, Text: content})
		}
		for _, call := range message.Get("toolCalls").Array() {
			callID := call.Get("id").Str
			add("call "+callID, Event{Kind: Call, ID: callID, Tool: call.Get("name").Str, Input: call.Get("args")})
			if result, ended := geminiResult(call); ended {
				add("result "+callID, result)
			}
		}
		if tokens := message.Get("tokens"); tokens.IsObject() {
			output := tokens.Get("output").Int() + tokens.Get("thoughts").Int()
			add(tokens.Raw, Event{Kind: Usage, ID: cmp.Or(id, EachLine), InputTokens: int(tokens.Get("input").Int()), OutputTokens: int(output)})
		}
	}
	return events
}

// geminiText reads a string, or parts, which have no "type".
func geminiText(content gjson.Result) string {
	if content.IsArray() {
		return words(content.Get("#.text"))
	}
	return cmp.Or(content.Str, content.Get("text").Str)
}

var geminiExit = regexp.MustCompile(`(?m)^Exit Code: -?[1-9]`)

// geminiResult looks at a command's exit code too, since its status is "success" whenever it ran.
func geminiResult(call gjson.Result) (result Event, ended bool) {
	const footerLength = 400
	response := call.Get("result.0.functionResponse.response")
	output := cmp.Or(words(first(response, "error", "output")), call.Get("resultDisplay").Str)
	result = Event{Kind: Result, ID: call.Get("id").Str, Text: output}
	switch call.Get("status").Str {
	case "error":
		result.Failed = true
	case "cancelled":
		result.Failed, result.Text = true, "The user cancelled the call. "+output
	case "success":
		footer := output[max(0, len(output)-footerLength):]
		result.Failed = response.Get("error").Exists() || call.Get("args.command").Exists() && geminiExit.MatchString(footer)
	default:
		return result, false
	}
	result.Text = strings.Replace(result.Text, "Output: ", "", 1)
	return result, true
}
