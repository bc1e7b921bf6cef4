package lifecycle

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/lifecycle/transcript"
)

// runState is a run as it is being read. It is stored between readings, and each list in it is bounded.
type runState struct {
	Run
	Snippets int
	Pending  []call
	// Last is the latest call that was answered, to which an error that names no call belongs.
	Last   call
	Recent []step
	Window []finishedCall
	Open   []openError
	// Messages are the latest few with usage, since a reply's lines repeat it.
	Messages []message
	// Running are the commands that a result said were still going.
	Running []call `json:",omitempty"`
	// Seen are digests of the latest events that their format may repeat.
	Seen []uint64 `json:",omitempty"`
	// Stated is a confidence that the agent's last message gave.
	Stated *float64
	// TitleIsNoise is set for a title that the next prompt replaces.
	TitleIsNoise bool
	Prompts      int `json:",omitempty"`
	// Inherited are the tokens of the lines that a fork repeats, which some formats include in their totals.
	Inherited message `json:",omitzero"`

	key string
	// line and batch are where the event in hand came from, and where what it gives goes.
	line  int
	batch *batch
}

type message struct {
	ID            string
	Input, Output int
}

func keepLast[T any](items []T, most int) []T { return items[max(0, len(items)-most):] }

func (r *runState) count(more Counts) {
	r.Add(more)
	r.batch.Add(more)
}

// snippet adds a step. Prompts are numbered apart, so that other snippets keep the IDs that they had before prompts were kept.
func (r *runState) snippet(kind SnippetType, words, tool string, outcome Outcome) *Snippet {
	counter, prefix := &r.Snippets, "#"
	if kind == Prompt || kind == Title {
		counter, prefix = &r.Prompts, "#p"
	}
	*counter++
	s := &Snippet{
		ID: r.ID + prefix + strconv.Itoa(*counter), RunID: r.ID, AgentType: r.AgentType, TaskID: r.TaskID,
		Type: kind, Text: strings.Clone(words), Tool: tool, Outcome: outcome, At: r.EndedAt, Line: r.line,
	}
	r.batch.Snippets = append(r.batch.Snippets, s)
	return s
}

func (r *runState) take(event transcript.Event) {
	const longest = 400
	if r.isRepeat(event) {
		return
	}
	switch event.Kind {
	case transcript.Prompt:
		r.asked(event.Text)
	case transcript.Said, transcript.Thought:
		words := oneLine(event.Text, longest)
		if words != "" {
			r.snippet(Decision, words, "", "")
		}
		if event.Kind == transcript.Said && words != "" {
			r.Stated = statedConfidence(event.Text)
			r.wentOn()
		}
	case transcript.Call:
		r.called(event)
	case transcript.Result:
		r.answered(event)
	case transcript.Verdict:
		r.judged(event)
	case transcript.Trouble:
		r.troubled(event.Text)
	case transcript.Rewind:
		r.Open = nil // the steps were taken and paid for, but the run no longer ends on them
	case transcript.Usage:
		r.used(event)
	}
}

// inherit takes from a line that a fork repeats only what its own lines build on.
func (r *runState) inherit(event transcript.Event) {
	r.isRepeat(event)
	switch {
	case event.Kind == transcript.Usage && event.ID == "":
		r.Inherited = message{Input: event.InputTokens, Output: event.OutputTokens}
	case event.Kind == transcript.Prompt && !isAgentsContext(event.Text) && r.Title == "":
		r.Title, r.TitleIsNoise = titleOf(event.Text), true
	}
}

// isRepeat also remembers the event.
func (r *runState) isRepeat(event transcript.Event) bool {
	const remembered = 10_000
	if event.Once == "" {
		return false
	}
	sum := digest(event.Once)
	if slices.Contains(r.Seen, sum) {
		return true
	}
	r.Seen = keepLast(append(r.Seen, sum), remembered)
	return false
}

// isAgentsContext reports whether a prompt is what agents put, in tags or as a heading, before what the user typed.
func isAgentsContext(prompt string) bool {
	starts := []string{"<", "# AGENTS", "Caveat:", "[Request interrupted", "This session is being continued from"}
	prompt = strings.TrimSpace(prompt)
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(prompt, start) })
}

func titleOf(prompt string) string {
	return strings.Clone(oneLine(tag.ReplaceAllString(text.Clip(strings.TrimSpace(prompt), 600), " "), 160))
}

func (r *runState) asked(prompt string) {
	const longest = 600
	words, isContext := oneLine(strings.TrimSpace(prompt), longest), isAgentsContext(prompt)
	if words == "" {
		return
	}
	if r.Title == "" || r.TitleIsNoise && !isContext {
		r.Title, r.TitleIsNoise = titleOf(prompt), isContext
	}
	if !isContext {
		r.snippet(Prompt, words, "", "")
	}
}

// named gives the run the title that its user or its model chose.
func (r *runState) named(title string) {
	if title != "" && title != r.Title {
		r.Title, r.TitleIsNoise = title, false
		r.snippet(Title, title, "", "")
	}
}

var (
	tag        = regexp.MustCompile(`</?[\w-]+>`)
	confidence = regexp.MustCompile(
		`(?i)confidence(?:[ _](?:score|level))?[\s"'*:=(]*(?:is |of |at )?[\s*]*(\d+(?:\.\d+)?|\.\d+)\s*(%|/\s*10\b|/\s*100\b)?`,
	)
)

func statedConfidence(said string) *float64 {
	if !strings.Contains(said, "onfidence") && !strings.Contains(said, "ONFIDENCE") {
		return nil
	}
	matches := confidence.FindAllStringSubmatch(said, -1)
	if matches == nil {
		return nil
	}
	last := matches[len(matches)-1]
	value, _ := strconv.ParseFloat(last[1], 64) // the pattern admits only numbers
	value /= map[string]float64{"": 1, "%": 100, "/10": 10, "/100": 100}[strings.Join(strings.Fields(last[2]), "")]
	if value > 1 {
		return nil
	}
	return &value
}

// used takes the largest figures that a message gives: summing its lines doubles the count, and the first undercounts.
func (r *runState) used(event transcript.Event) {
	const remembered = 16
	seen := &message{Input: r.InputTokens + r.Inherited.Input, Output: r.OutputTokens + r.Inherited.Output}
	if event.ID != "" {
		at := slices.IndexFunc(r.Messages, func(m message) bool { return m.ID == event.ID })
		if at < 0 || event.ID == transcript.EachLine {
			r.Messages = keepLast(append(r.Messages, message{ID: event.ID}), remembered)
			at = len(r.Messages) - 1
		}
		seen = &r.Messages[at]
	}
	r.count(Counts{InputTokens: max(0, event.InputTokens-seen.Input), OutputTokens: max(0, event.OutputTokens-seen.Output)})
	seen.Input = max(seen.Input, event.InputTokens)
	seen.Output = max(seen.Output, event.OutputTokens)
}

// conclude gives the run its verdict so far. A model's own figure is reported, but only a given one fails a run.
func (r *runState) conclude(labels Labels) {
	r.Held = !slices.ContainsFunc(r.Open, openError.failsRun) && (labels.Success == nil || *labels.Success)
	r.Success = r.Held && (labels.Confidence == nil || *labels.Confidence >= leastConfidence)
	r.Confidence = cmp.Or(labels.Confidence, r.Stated)
}
