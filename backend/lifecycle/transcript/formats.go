package transcript

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Format is a family of transcripts.
type Format string

// The formats.
const (
	Claude   Format = "claude"
	Codex    Format = "codex"
	Copilot  Format = "copilot"
	Cursor   Format = "cursor"
	Gemini   Format = "gemini"
	OpenCode Format = "opencode"
	OpenAI   Format = "openai"
	Flat     Format = "flat"
)

// Names lists the formats for a user.
const Names = "Claude Code, Codex, Copilot, Cursor, Gemini CLI, OpenCode, an OpenAI chat or the flat format"

var parsers = map[Format]func(gjson.Result) Line{
	Claude:   parseClaude,
	Codex:    parseCodex,
	Copilot:  parseCopilot,
	Cursor:   parseCursor,
	Gemini:   parseGemini,
	OpenCode: parseOpenCode,
	OpenAI:   parseOpenAI,
	Flat:     parseFlat,
}

var (
	codexTypes        = strings.Fields("session_meta turn_context response_item event_msg compacted")
	copilotTypes      = strings.Fields("session.start session.resume user.message assistant.message tool.execution_start")
	claudeBookkeeping = strings.Fields("file-history-snapshot queue-operation custom-title ai-title last-prompt permission-mode")
)

// detect names the format that a line of valid JSON belongs to, or "" if it does not say.
// It asks for the fields that hold a format's content, since many agents share words such as "user".
func detect(line string) Format {
	fields := gjson.Parse(line)
	has := func(path string) bool { return fields.Get(path).Exists() }
	kind := fields.Get("type").Str
	switch {
	case !fields.IsObject():
		return ""
	case slices.Contains(codexTypes, kind) && has("payload"):
		return Codex
	case slices.Contains(copilotTypes, kind) && has("data"):
		return Copilot
	case has("projectHash") && has("sessionId"), kind == "gemini":
		return Gemini
	case has(openCodeSession):
		return OpenCode
	case (kind == "user" || kind == "assistant") && has("message.content"), has("leafUuid"), slices.Contains(claudeBookkeeping, kind):
		return Claude
	case kind == "" && has("role") && has("message.content"):
		return Cursor
	case has("messages.0.role"), has("choices.0.message"), kind == "" && has("role") && (has("content") || has("tool_calls")):
		return OpenAI
	case flatKinds[kind] != nil && !isForeign(fields):
		return Flat
	}
	return ""
}

// Parse reads a line of valid JSON. One of a type that it does not know has no events.
func (f Format) Parse(line string) Line {
	return parsers[f](gjson.Parse(line))
}
