package change

import (
	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"
)

type assistant struct {
	name string
	// identity matches "name <address>", and word what the tool is called in a trailer, a note or a run's type.
	identity *regexp.Regexp
	word     string
}

// assistants are told by an address or a bot's name, and never by a first name, which people have too.
var assistants = []assistant{
	{"Claude Code", regexp.MustCompile(`<noreply@anthropic\.com>|^claude(-code)?\[bot\]`), "claude"},
	{"Codex", regexp.MustCompile(`<(noreply|codex)@openai\.com>|codex[\w-]*\[bot\]`), "codex"},
	{"Copilot", regexp.MustCompile(`<(\d+\+)?copilot@(users\.noreply\.)?github\.com>|^copilot[\w-]*\[bot\]`), "copilot"},
	{"Cursor", regexp.MustCompile(`<cursoragent@|^cursor\[bot\]`), "cursor"},
	{"Gemini", regexp.MustCompile(`gemini[\w-]*\[bot\]|<(\d+\+)?gemini-cli@|^gemini\b.*<noreply@google\.com>`), "gemini"},
	{"OpenCode", regexp.MustCompile(`<noreply@opencode\.ai>|^opencode[\w-]*\[bot\]`), "opencode"},
	{"Aider", regexp.MustCompile(`@aider\.chat>|\(aider\) <`), "aider"},
	{"OpenHands", regexp.MustCompile(`<openhands@`), "openhands"},
	{"Devin", regexp.MustCompile(`^devin-ai[\w-]*\[bot\]|\+devin-ai-integration`), "devin"},
	{"Jules", regexp.MustCompile(`google-labs-jules`), "jules"},
	{"Amp", regexp.MustCompile(`<amp@ampcode\.com>`), "amp"},
}

// Assistant names the coding agent that an identity is, or gives "". A bot that bumps versions is none.
func (p Person) Assistant() string {
	identity := strings.ToLower(p.Name + " <" + p.Email + ">")
	// The patterns are slow over a whole history.
	isCandidate := strings.Contains(identity, "[bot]") || strings.Contains(identity, "noreply@") ||
		slices.ContainsFunc(assistants, func(known assistant) bool { return strings.Contains(identity, known.word) })
	for _, known := range assistants {
		if isCandidate && known.identity.MatchString(identity) {
			return known.name
		}
	}
	return ""
}

// AssistantCalled gives one name to each tool, however it and its model are written. One that is not known keeps its own.
func AssistantCalled(written string) string {
	const longest = 40
	for _, word := range text.Words(strings.ToLower(written)) {
		for _, known := range assistants {
			if word == known.word {
				return known.name
			}
		}
	}
	tool, _, _ := strings.Cut(written, ":") // the kernel's form is TOOL:MODEL
	return text.Clip(strings.TrimSpace(secrets.Mask(tool)), longest)
}

var (
	assistedLine  = regexp.MustCompile(`(?im)^(?:ai-)?assisted-by:[ \t]*([^<\n]*)(?:<([^>\n]*)>)?`)
	generatedLine = regexp.MustCompile(
		`(?im)^\W*(?:generated with|generated-by:|made-with:) +\[?(claude|opencode|codex|cursor|gemini|copilot)\b`,
	)
	// productName has a version, the form TOOL:MODEL, one word, or a word that tools are called by. People's names have none.
	productName = regexp.MustCompile(`(?i)[\d:]|^\S+$|\b(code|cli|ai|agent|opus|sonnet|haiku|copilot|codex|cursor|gemini)\b`)
)

// AssistedBy lists the coding agents that a commit names: as its author, or in its trailers.
func (c *Commit) AssistedBy() []string {
	names := lo.Map(append(c.CoAuthors(), c.Author), func(p Person, _ int) string { return p.Assistant() })
	body := strings.ToLower(c.Body())
	if strings.Contains(body, "assisted-by:") {
		for _, match := range assistedLine.FindAllStringSubmatch(c.Body(), -1) {
			names = append(names, assistantInTrailer(Person{Name: strings.TrimSpace(match[1]), Email: match[2]}))
		}
	}
	if strings.Contains(body, "generated") || strings.Contains(body, "made-with:") {
		for _, match := range generatedLine.FindAllStringSubmatch(body, -1) {
			names = append(names, AssistantCalled(match[1]))
		}
	}
	return SortedNames(names)
}

// assistantInTrailer is "" where "Assisted-by" thanks a person, as it did long before there were agents.
func assistantInTrailer(named Person) string {
	if named.Email != "" {
		return named.Assistant()
	}
	name := AssistantCalled(named.Name)
	isKnown := slices.ContainsFunc(assistants, func(known assistant) bool { return known.name == name })
	if productName.MatchString(named.Name) && (isKnown || strings.Contains(named.Name, ":")) {
		return name
	}
	return ""
}

// SortedNames drops the empty and the repeated.
func SortedNames(names []string) []string {
	names = lo.Uniq(lo.Compact(names))
	slices.Sort(names)
	return names
}
