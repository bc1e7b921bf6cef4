package transcript

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// openCodeSession is the key of the first line that an OpenCode session is turned into.
const openCodeSession = "opencodeSession"

// parseOpenCode reads the session's line, its title, or a message with its parts.
func parseOpenCode(object gjson.Result) Line {
	if session := object.Get(openCodeSession); session.Exists() {
		parent := session.Get("parent").Str
		return Line{Session: session.Get("id").Str, ParentSession: parent, IsSubagent: parent != "", Folder: session.Get("directory").Str}
	}
	info := object.Get("info")
	l := Line{At: moment(info.Get("time.created")), Model: info.Get("modelID").Str}
	// A session has a placeholder until the model has named it.
	if title := object.Get("title").Str; !strings.HasPrefix(title, "New session - ") {
		l.Title = title
	}
	speech := Said
	if info.Get("role").Str == "user" {
		speech = Prompt
	}
	for _, part := range object.Get("parts").Array() {
		l.Events = append(l.Events, openCodePart(part, speech)...)
	}
	switch problem := info.Get("error"); {
	case problem.Get("name").Str == "MessageAbortedError":
		l.Events = append(l.Events, Event{Kind: Trouble, Text: interrupted})
	case problem.IsObject():
		l.Events = append(l.Events, Event{Kind: Trouble, Text: first(problem, "data.message", "name").Str})
	}
	if tokens := info.Get("tokens"); tokens.IsObject() {
		input := tokens.Get("input").Int() + tokens.Get("cache.read").Int() + tokens.Get("cache.write").Int()
		output := tokens.Get("output").Int() + tokens.Get("reasoning").Int()
		l.Events = append(l.Events, Event{Kind: Usage, ID: EachLine, InputTokens: int(input), OutputTokens: int(output)})
	}
	return l
}

func openCodePart(part gjson.Result, speech Kind) []Event {
	switch part.Get("type").Str {
	case "text":
		if !part.Get("synthetic").Bool() {
			return []Event{{Kind: speech, Text: part.Get("text").Str}}
		}
	case "reasoning":
		return []Event{{Kind: Thought, Text: part.Get("text").Str}}
	case "tool":
		id, state := part.Get("callID").Str, part.Get("state")
		call := Event{Kind: Call, ID: id, Tool: part.Get("tool").Str, Input: state.Get("input")}
		status := state.Get("status").Str
		if status != "completed" && status != "error" {
			return []Event{call}
		}
		failed := status == "error" || state.Get("metadata.exit").Int() != 0
		return []Event{call, {Kind: Result, ID: id, Text: cmp.Or(state.Get("error").Str, state.Get("output").Str), Failed: failed}}
	}
	return nil
}
