package lifecycle

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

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
	// Stated is a confidence that the agent's last message gave.
	Stated       *float64
	EndsOnError  bool
	TitleIsNoise bool

	key string
	// line and batch are where the event in hand came from, and where what it gives goes.
	line  int
	batch *batch
}

type message struct {
	ID            string
	Input, Output int
}

type finishedCall struct {
	Tool   string
	Failed bool `json:",omitempty"`
	At     time.Time
}

func keepLast[T any](items []T, most int) []T { return items[max(0, len(items)-most):] }

func (r *runState) count(more Counts) {
	r.Add(more)
	r.batch.Add(more)
}

func (r *runState) snippet(kind SnippetType, words, tool string, outcome Outcome) *Snippet {
	r.Snippets++
	s := &Snippet{
		r.ID + "#" + strconv.Itoa(r.Snippets),
		r.ID,
		r.AgentType,
		r.TaskID,
		kind,
		strings.Clone(words),
		tool,
		outcome,
		r.EndedAt,
		r.line,
	}
	r.batch.Snippets = append(r.batch.Snippets, s)
	return s
}

func (r *runState) take(event transcript.Event) {
	const longest = 400
	switch event.Kind {
	case transcript.Prompt:
		// Agents put their own context, in tags or as a heading, before what the user typed.
		if words := strings.TrimSpace(event.Text); words != "" && (r.Title == "" || r.TitleIsNoise) {
			r.Title, r.TitleIsNoise = oneLine(
				tag.ReplaceAllString(text.Clip(words, 600), " "),
				160,
			), words[0] == '<' || strings.HasPrefix(words, "# AGENTS") ||
				strings.HasPrefix(words, "Caveat:")
		}
	case transcript.Said, transcript.Thought:
		if words := oneLine(event.Text, longest); words != "" {
			r.snippet(Decision, words, "", "")
		}
		if event.Kind == transcript.Said && event.Text != "" {
			r.Stated = statedConfidence(event.Text)
		}
	case transcript.Call:
		r.called(event)
	case transcript.Result:
		r.answered(event)
	case transcript.Trouble:
		r.count(Counts{OtherErrors: 1})
		r.failed(call{}, event.Text)
	case transcript.Usage:
		r.used(event)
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
	seen := &message{Input: r.InputTokens, Output: r.OutputTokens}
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

func (r *runState) called(event transcript.Event) {
	const mostPending = 100
	c, readable := describe(event)
	r.count(Counts{ToolCalls: 1})
	s := r.snippet(ToolUse, readable, c.Tool, Unanswered)
	c.SnippetID, c.Number, c.At = s.ID, r.ToolCalls, r.EndedAt
	r.Pending, r.batch.calls[s.ID] = keepLast(append(r.Pending, c), mostPending), s
}

// callOf finds a result's call by its id, or else takes the latest that has no result yet.
func (r *runState) callOf(event transcript.Event) (c call, pending bool) {
	at := slices.IndexFunc(r.Pending, func(c call) bool { return c.ID == event.ID && c.ID != "" })
	for i := len(r.Pending) - 1; at < 0 && i >= 0; i-- {
		if (event.ID == "" || r.Pending[i].ID == "") && (event.Tool == "" || event.Tool == r.Pending[i].Tool) {
			at = i
		}
	}
	switch {
	case at >= 0:
		c = r.Pending[at]
		r.Pending = slices.Delete(r.Pending, at, at+1)
		return c, true
	case event.Tool == r.Last.Tool || event.Tool == "" && event.ID == "":
		return r.Last, false
	}
	return call{Tool: event.Tool, Aim: event.Tool, Label: event.Tool}, false
}

func (r *runState) answered(event transcript.Event) {
	c, pending := r.callOf(event)
	outcome := Succeeded
	r.count(Counts{ToolResults: 1})
	if event.Failed {
		outcome = Failed
		r.count(Counts{Errors: 1})
		r.failed(c, event.Text)
	} else {
		r.succeeded(c)
	}
	// A commit stands even if a push after it failed.
	if c.Commits {
		for _, match := range madeCommit.FindAllStringSubmatch(event.Text, 20) {
			r.batch.Commits = append(r.batch.Commits, Commit{r.ID, strings.Clone(match[1])})
		}
	}
	if !pending {
		return
	}
	if s := r.batch.calls[c.SnippetID]; s != nil {
		s.Outcome = outcome
	} else {
		r.batch.Outcomes[c.SnippetID] = outcome
	}
	r.Last = c
	r.Recent = keepLast(append(r.Recent, step{c.Number, c.Label, c.Brief, c.File, event.Failed}), mostCallsToRecover)
	r.sequences(finishedCall{c.Tool, event.Failed, c.At})
}

func (r *runState) failed(c call, message string) {
	const longest, mostOpen = 500, 20
	mode, cause := Classify(message, c.Shell)
	words := oneLine(tidy(message), longest)
	if !strings.Contains(words, oneLine(cause, 60)[:min(20, len(oneLine(cause, 60)))]) {
		words = text.Clip(cause+" … "+words, longest)
	}
	if c.Tool != "" {
		words = cmp.Or(c.Brief, c.Tool) + " failed: " + words
	}
	s := r.snippet(Error, words, c.Tool, Failed)
	failure := Failure{
		s.ID,
		r.ID,
		r.AgentType,
		text.Sum(r.AgentType + "\x00" + string(mode) + "\x00" + Signature(cause)),
		c.Tool,
		mode,
		strings.Clone(cause),
		r.EndedAt,
	}
	r.batch.Failures, r.EndsOnError = append(r.batch.Failures, failure), true
	r.Open = keepLast(append(r.Open, openError{s.ID, failure.PatternID, failure.Cause, c, r.ToolCalls}), mostOpen)
}

func (r *runState) succeeded(c call) {
	r.EndsOnError = false
	told := map[string]bool{}
	r.Open = slices.DeleteFunc(r.Open, func(e openError) bool {
		if c.Number-e.After > mostCallsToRecover || !e.recoveredBy(c) {
			return c.Number-e.After > mostCallsToRecover
		}
		mending := e.recovery(r.Recent, c)
		r.batch.Mendings = append(r.batch.Mendings, mending)
		r.count(Counts{Recoveries: 1})
		if !told[e.PatternID] {
			told[e.PatternID] = true
			r.snippet(Recovery, "Recovered from: "+e.Cause+" → "+mending.Example, c.Tool, Succeeded)
		}
		return true
	})
	for _, file := range c.Edits {
		file = strings.ReplaceAll(file, `\`, "/")
		if !path.IsAbs(file) && !strings.Contains(file, ":/") {
			file = path.Join(strings.ReplaceAll(r.Folder, `\`, "/"), file)
		}
		r.batch.Edits = append(r.batch.Edits, Edit{r.ID, file, r.EndedAt})
	}
}

// sequences counts each run of two to four calls that ends with the latest, unless it is one tool throughout.
func (r *runState) sequences(latest finishedCall) {
	const longest = 4
	r.Window = keepLast(append(r.Window, latest), longest)
	tools, failed, mixed := latest.Tool, latest.Failed, false
	for _, earlier := range slices.Backward(r.Window[:len(r.Window)-1]) {
		tools = earlier.Tool + "," + tools
		failed = failed || earlier.Failed
		mixed = mixed || earlier.Tool != latest.Tool
		if !mixed {
			continue
		}
		key := Sequence{r.ID, r.AgentType, tools}
		uses := r.batch.Sequences[key]
		uses.Uses++
		if !failed {
			uses.Successes++
		}
		// Much longer than this, and the agent was waiting for its user.
		if took := r.EndedAt.Sub(earlier.At); took > 0 && took < 30*time.Minute {
			uses.Timed, uses.Milliseconds = uses.Timed+1, uses.Milliseconds+took.Milliseconds()
		}
		r.batch.Sequences[key] = uses
	}
}

// conclude gives the run its verdict so far. A model's own figure is reported, but only a given one fails a run.
func (r *runState) conclude(labels Labels) {
	r.Held = !r.EndsOnError && (labels.Success == nil || *labels.Success)
	r.Success = r.Held && (labels.Confidence == nil || *labels.Confidence >= LeastConfidence)
	r.Confidence = cmp.Or(labels.Confidence, r.Stated)
}
