// Package transcript reads coding agents' transcripts, one JSON object a line, into events of one shape.
package transcript

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"quorum/backend/base/text"
)

// Kind is what an event is.
type Kind int

// The kinds.
const (
	// Prompt is the user's, and Said and Thought are the agent's.
	Prompt Kind = iota
	Said
	Thought
	Call
	Result
	// Trouble is an error that is not a tool's, such as the model's server failing.
	Trouble
	// Usage is one message's tokens. Without an ID it is the total so far.
	Usage
	// Verdict is how a call ended, told beside its result or long after it. It is not a result of its own.
	Verdict
	// Rewind says that the user took back the latest turn or turns.
	Rewind
)

// interrupted is the text of a Trouble that is the user's doing.
const interrupted = "The turn was interrupted by user"

// Event is one thing that happened in a run.
type Event struct {
	Kind Kind
	Text string
	// ID joins a result to its call. Without one, it belongs to the latest call that has none.
	ID, Tool string
	Input    gjson.Result
	Failed   bool
	// Running is set for the result of a command that has not ended. Later calls ask after it by this name.
	Running string
	// MayLackResult is set for the call of an agent that seldom records results.
	MayLackResult bool
	// Once is set where a format repeats events. Those that share it are one.
	Once string

	InputTokens, OutputTokens int
}

// Line is what one line says. Fields that it does not have are empty.
type Line struct {
	// Session names the main run, and Agent a subagent's within it.
	Session, Agent string
	// Sidechain is set for a subagent's line. Old ones have no Agent, and are chained by Parent and ID.
	Sidechain  bool
	Parent, ID string
	// IsSubagent is set where a subagent has a session of its own. ParentSession started it.
	IsSubagent    bool
	ParentSession string
	// ForkedFrom is the session whose lines this one says that it repeats.
	ForkedFrom string
	// Title names the session. One that the user chose stands against later ones that the model gives.
	Title         string
	IsChosenTitle bool
	// Whole is set for a line that is a conversation by itself.
	Whole bool

	At                    time.Time
	Folder, Branch, Model string
	Events                []Event
}

// validJSON also refuses deep nesting, on which gjson would overflow the stack, which no recover survives.
func validJSON(content string) bool {
	const deepest = 1000
	if len(content) > deepest && strings.Count(content, "[")+strings.Count(content, "{") > deepest {
		depth, quoted := 0, false
		for i := 0; i < len(content); i++ {
			switch c := content[i]; {
			case c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case quoted:
			case c == ']' || c == '}':
				depth--
			case c == '[' || c == '{':
				depth++
				if depth > deepest {
					return false
				}
			}
		}
	}
	return gjson.Valid(content)
}

// fieldsOf picks some of an object's fields in one pass, since gjson searches from the start for each.
func fieldsOf(object gjson.Result, into map[string]*gjson.Result) {
	if !object.IsObject() {
		return
	}
	object.ForEach(func(key, value gjson.Result) bool {
		if field := into[key.Str]; field != nil {
			*field = value
		}
		return true
	})
}

// words gives the text of a content, which may be a string, a block or a list of blocks.
func words(content gjson.Result) string {
	switch {
	case content.IsArray():
		var parts []string
		for _, block := range content.Array() {
			if block.IsArray() {
				parts = append(parts, block.Raw) // data, and slow to take apart level by level
			} else if part := words(block); part != "" {
				parts = append(parts, part)
			}
		}
		return strings.Join(parts, "\n")
	case content.IsObject() && content.Get("type").Exists():
		return content.Get("text").Str
	}
	return content.String()
}

func first(object gjson.Result, names ...string) gjson.Result {
	for _, name := range names {
		if value := object.Get(name); value.Exists() && value.Type != gjson.Null {
			return value
		}
	}
	return gjson.Result{}
}

// arguments may come as an object, or as a string that holds one.
func arguments(value gjson.Result) gjson.Result {
	if value.Type == gjson.String && strings.HasPrefix(strings.TrimSpace(value.Str), "{") && validJSON(value.Str) {
		return gjson.Parse(value.Str)
	}
	return value
}

// moment reads a date, or seconds or milliseconds since 1970.
func moment(value gjson.Result) time.Time {
	const millisecondsFrom, tooLate = 1e11, 1e14
	switch number := value.Float(); {
	case number >= tooLate || number < 1e8:
		return text.ParseTime(value.Str)
	case number >= millisecondsFrom:
		return time.UnixMilli(int64(number))
	default:
		return time.UnixMilli(int64(1000 * number))
	}
}
