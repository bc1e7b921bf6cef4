package lifecycle

import (
	"path"
	"quorum/backend/lifecycle/aim"
	"quorum/backend/lifecycle/errortext"
	"quorum/backend/lifecycle/transcript"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"
)

// called notes a call, which waits for its result.
func (r *runState) called(event transcript.Event) {
	const mostPending = 100
	c, readable := describe(event)
	r.count(Counts{ToolCalls: 1})
	s := r.snippet(ToolUse, readable, c.Tool, Unanswered)
	c.SnippetID, c.Number, c.At = s.ID, r.ToolCalls, r.EndedAt
	r.Pending = keepLast(append(r.Pending, c), mostPending)
	r.batch.calls[s.ID] = s
	if event.MayLackResult {
		r.noteEdits(c)
		r.wentOn()
	}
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
	case event.Tool == "":
		return call{}, false
	}
	return call{Tool: event.Tool, Label: event.Tool, Aims: []aim.Aim{aim.OfTool(event.Tool, nil)}}, false
}

// answered takes a result. A command that is still running has neither failed nor succeeded.
func (r *runState) answered(event transcript.Event) {
	const mostRunning = 16
	c, pending := r.callOf(event)
	r.count(Counts{ToolResults: 1})
	event.Failed = event.Failed || pending && c.HasFailed
	asked := slices.IndexFunc(r.Running, func(running call) bool { return running.Process == c.Process })
	switch {
	case asked >= 0:
		r.setOutcome(c, Succeeded) // the question was answered, whatever the answer
		if event.Running == "" {
			r.stopped(asked, event)
		}
	case event.Running != "":
		c.Process = strings.Clone(event.Running)
		r.Running = keepLast(append(r.Running, c), mostRunning)
	default:
		r.ended(c, event, pending)
	}
}

// stopped ends a command that was left running. It stays listed, since the agent may ask after it again.
func (r *runState) stopped(at int, event transcript.Event) {
	c := r.Running[at]
	r.Running[at] = call{Process: c.Process}
	if c.Tool != "" {
		r.ended(c, event, true)
	}
}

// judged takes a verdict: on a call that waits for its result, on a running command, or on one that a script ran.
func (r *runState) judged(event transcript.Event) {
	isIt := func(c call) bool { return c.ID == event.ID }
	if at := slices.IndexFunc(r.Pending, isIt); at >= 0 {
		r.Pending[at].HasFailed = event.Failed
		return
	}
	if at := slices.IndexFunc(r.Running, isIt); at >= 0 {
		r.stopped(at, event)
		return
	}
	if slices.ContainsFunc(r.Recent, func(s step) bool { return s.ID == event.ID }) {
		return
	}
	c, _ := describe(event)
	// It has no number of its own, so it counts as just after the script that ran it.
	c.Number = r.ToolCalls + 1
	if event.Failed {
		r.count(Counts{OtherErrors: 1})
		r.failed(c, event.Text)
	} else {
		r.succeeded(c, event.Text)
	}
	r.noteStep(c, event.Failed)
}

func (r *runState) ended(c call, event transcript.Event, isFirstResult bool) {
	if event.Failed {
		r.count(Counts{Errors: 1})
		r.failed(c, event.Text)
	} else {
		r.succeeded(c, event.Text)
		r.noteEdits(c)
	}
	// A commit stands even if a push after it failed.
	if c.Commits {
		for _, match := range madeCommit.FindAllStringSubmatch(event.Text, 20) {
			r.batch.Commits = append(r.batch.Commits, Commit{r.ID, strings.Clone(match[1])})
		}
	}
	if isFirstResult {
		r.setOutcome(c, lo.Ternary(event.Failed, Failed, Succeeded))
		r.Last = c
		r.noteStep(c, event.Failed)
		r.sequences(finishedCall{c.Tool, event.Failed, c.At})
	}
}

func (r *runState) setOutcome(c call, outcome Outcome) {
	if s := r.batch.calls[c.SnippetID]; s != nil {
		s.Outcome = outcome
	} else {
		r.batch.Outcomes[c.SnippetID] = outcome
	}
}

func (r *runState) noteStep(c call, failed bool) {
	isLook := c.mainAim(errortext.Unknown).Kind == aim.Look
	taken := step{ID: c.ID, Number: c.Number, Label: c.Label, Brief: c.Brief, File: c.File, Failed: failed, IsLook: isLook}
	r.Recent = keepLast(append(r.Recent, taken), mostCallsToRecover)
}

func (r *runState) noteEdits(c call) {
	for _, file := range c.Edits {
		r.batch.Edits = append(r.batch.Edits, Edit{r.ID, r.absolute(file), r.EndedAt})
	}
}

func (r *runState) absolute(file string) string {
	file = strings.ReplaceAll(file, `\`, "/")
	if file == "" || path.IsAbs(file) || strings.Contains(file, ":/") {
		return file
	}
	return path.Join(strings.ReplaceAll(r.Folder, `\`, "/"), file)
}

type finishedCall struct {
	Tool   string
	Failed bool `json:",omitempty"`
	At     time.Time
}

// sequences counts each run of two to four calls that ends with the latest, unless it is one tool throughout.
func (r *runState) sequences(latest finishedCall) {
	const longest = 4
	r.Window = keepLast(append(r.Window, latest), longest)
	tools, failed, mixed := latest.Tool, false, false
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
			uses.Reached++
		}
		if !failed && !latest.Failed {
			uses.Successes++
		}
		// Much longer than this, and the agent was waiting for its user.
		if took := r.EndedAt.Sub(earlier.At); took > 0 && took < 30*time.Minute {
			uses.Timed, uses.Milliseconds = uses.Timed+1, uses.Milliseconds+took.Milliseconds()
		}
		r.batch.Sequences[key] = uses
	}
}
