package transcript

import "github.com/tidwall/gjson"

// Format is a family of transcripts.
type Format string

// The formats.
const (
	Claude Format = "claude"
	Codex  Format = "codex"
	OpenAI Format = "openai"
	Flat   Format = "flat"
)

// Detect names the format that a line of valid JSON belongs to, or "" if it does not say.
func Detect(line string) Format {
	fields := gjson.Parse(line)
	kind := fields.Get("type").Str
	switch {
	case !fields.IsObject():
		return ""
	case fields.Get("payload").IsObject() && kind != "":
		return Codex
	case (kind == "user" || kind == "assistant") && fields.Get("message").IsObject(),
		kind != "" && fields.Get("sessionId").Exists() && flatKinds[kind] == nil,
		fields.Get("leafUuid").Exists(),
		kind == "file-history-snapshot":
		return Claude
	case fields.Get("messages.0.role").Exists(), fields.Get("role").Exists() && kind == "", fields.Get("choices.0.message").Exists():
		return OpenAI
	case flatKinds[kind] != nil:
		return Flat
	}
	return ""
}

// Parse reads a line of valid JSON. One of a type that it does not know has no events.
func (f Format) Parse(line string) Line {
	return parsers[f](gjson.Parse(line))
}

var parsers = map[Format]func(gjson.Result) Line{Claude: parseClaude, Codex: parseCodex, OpenAI: parseOpenAI, Flat: parseFlat}
