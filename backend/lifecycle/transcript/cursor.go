package transcript

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// parseCursor reads blocks like Claude's. The lines have no times or tokens, and most calls have no result.
func parseCursor(object gjson.Result) (l Line) {
	if object.Get("type").Str == "turn_ended" {
		switch object.Get("status").Str {
		case "error":
			l.Events = []Event{{Kind: Trouble, Text: cmp.Or(words(first(object, "error.message", "error")), "The turn ended with an error")}}
		case "aborted":
			l.Events = []Event{{Kind: Trouble, Text: interrupted}}
		}
		return l
	}
	speech := Said
	if object.Get("role").Str == "user" {
		speech = Prompt
	}
	for _, block := range object.Get("message.content").Array() {
		event, known := claudeBlock(block, speech)
		if block.Type == gjson.String {
			event, known = Event{Kind: speech, Text: block.Str}, true
		}
		if !known {
			continue
		}
		if _, query, found := strings.Cut(event.Text, "<user_query>"); found && event.Kind == Prompt {
			event.Text, _, _ = strings.Cut(query, "</user_query>")
		}
		event.MayLackResult = true
		l.Events = append(l.Events, event)
	}
	return l
}
