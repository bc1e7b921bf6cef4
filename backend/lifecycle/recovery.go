package lifecycle

import (
	"cmp"
	"quorum/backend/base/text"
	"quorum/backend/lifecycle/aim"
	"quorum/backend/lifecycle/errortext"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// mostCallsToRecover is the most calls that may lie between an error and its recovery.
const mostCallsToRecover = 40

// openError is an error that has not been recovered from.
type openError struct {
	FailureID, PatternID, Cause string
	Mode                        errortext.Mode
	Call                        call
	// After is the number of calls that had been made when the error came. Those were no answer to it.
	After int
	// IsPassed is set once the run has gone on from it.
	IsPassed bool `json:",omitempty"`
}

// step is a call that has ended.
type step struct {
	ID                 string
	Number             int
	Label, Brief, File string
	Failed, IsLook     bool `json:",omitempty"`
}

// isTrouble reports whether it is the agent's or its model's, and no call's.
func (e openError) isTrouble() bool { return e.Call.Tool == "" }

// failsRun reports whether a run that ends now has failed by it. A failed test, build or edit stands until it is mended.
// A look that found nothing, or a call that was not allowed, counts only if the run stopped there.
func (e openError) failsRun() bool {
	failed := e.Call.mainAim(e.Mode)
	wasRefused := e.Mode == errortext.UserRejected || e.Mode == errortext.NeedsApproval
	isWork := failed.Kind == aim.Check || failed.Kind == aim.Change || failed.Kind == aim.Other && e.Call.Shell
	return !e.IsPassed || isWork && !wasRefused
}

// troubled takes an error that is no call's. One that repeats with nothing between, as retries do, is one.
func (r *runState) troubled(message string) {
	if last := lo.LastOrEmpty(r.Open); len(r.Open) > 0 && last.isTrouble() && last.After == r.ToolCalls &&
		last.Mode == errortext.Read(message, false).Mode {
		return
	}
	r.count(Counts{OtherErrors: 1})
	r.failed(call{}, message)
}

func (r *runState) failed(c call, output string) {
	const mostOpen = 20
	reading := errortext.Read(output, c.Shell)
	if reading.IsSilent && c.endsInSearch() {
		reading.Mode = errortext.NoMatch
	}
	words := reading.Gist
	if c.Tool != "" {
		words = cmp.Or(c.Brief, c.Tool) + " failed: " + words
	}
	s := r.snippet(Error, words, c.Tool, Failed)
	signature := errortext.Signature(reading.Cause)
	if reading.IsSilent && c.Shell {
		signature += c.Label // an exit code alone is the same error only of the same program
	}
	failure := Failure{
		ID: s.ID, RunID: r.ID, AgentType: r.AgentType, Tool: c.Tool, Mode: reading.Mode, Cause: strings.Clone(reading.Cause), At: r.EndedAt,
		PatternID: text.Sum(r.AgentType + "\x00" + string(reading.Mode) + "\x00" + signature),
	}
	r.batch.Failures = append(r.batch.Failures, failure)
	if reading.Mode != errortext.NoMatch {
		open := openError{FailureID: s.ID, PatternID: failure.PatternID, Cause: failure.Cause, Mode: reading.Mode, Call: c, After: r.ToolCalls}
		r.Open = keepLast(append(r.Open, open), mostOpen)
	}
}

// succeeded closes the errors whose aim a call has achieved, and drops those from too long ago.
func (r *runState) succeeded(c call, output string) {
	r.wentOn()
	told := map[string]bool{}
	r.Open = slices.DeleteFunc(r.Open, func(e openError) bool {
		isOld := c.Number-e.After > mostCallsToRecover
		if isOld || !e.isMetBy(c, output) {
			return isOld
		}
		r.recovered(e, e.recovery(r.Recent, c), c.Tool, told)
		return true
	})
	for i := range r.Open {
		r.Open[i].IsPassed = true
	}
}

// wentOn closes the agent's own troubles, since it is working again.
func (r *runState) wentOn() {
	told := map[string]bool{}
	r.Open = slices.DeleteFunc(r.Open, func(e openError) bool {
		// Going on does not show that the user, or a hook, was satisfied.
		if e.isTrouble() && e.Mode != errortext.UserRejected && e.Mode != errortext.HookRefused {
			r.recovered(e, RecoveryRecord{Strategy: "Try again, since it passed", Example: "the next try worked"}, "", told)
		}
		return e.isTrouble()
	})
}

// recovered records a recovery, with one snippet for each pattern that a step has mended.
func (r *runState) recovered(e openError, record RecoveryRecord, tool string, told map[string]bool) {
	record.FailureID, record.PatternID = e.FailureID, e.PatternID
	r.batch.Mendings = append(r.batch.Mendings, record)
	r.count(Counts{Recoveries: 1})
	if !told[e.PatternID] {
		told[e.PatternID] = true
		r.snippet(Recovery, "Recovered from: "+e.Cause+" → "+record.Example, tool, Succeeded)
	}
}

// isMetBy reports whether a success achieves what the failed call set out to do.
func (e openError) isMetBy(success call, output string) bool {
	if success.Number <= e.After {
		return false
	}
	wasMiscalled := e.Mode == errortext.MissingPath || e.Mode == errortext.InvalidInput
	if !e.Call.Shell && success.Tool == e.Call.Tool && e.Call.File == "" && e.Mode == errortext.InvalidInput {
		return true // its input said too little of its aim
	}
	failed := e.Call.mainAim(e.Mode)
	return slices.ContainsFunc(success.Aims, func(later aim.Aim) bool {
		switch {
		case !failed.IsMetBy(later, wasMiscalled):
			return false
		case later.IsHidden && later.Kind == aim.Check:
			return errortext.ShowsSuccess(output)
		case later.IsHidden:
			return !errortext.ShowsFailure(output)
		}
		return true
	})
}

// recovery words the steps between the error and the success. Steps on the failed call's file are taken to be
// the ones that mattered; without any, the last few that changed something are.
func (e openError) recovery(recent []step, success call) RecoveryRecord {
	const mostSteps = 3
	between := lo.Filter(recent, func(s step, _ int) bool { return s.Number > e.After && !s.Failed && !isBookkeeping(s.Label) })
	suffix := " the same file"
	mattered := lo.Filter(between, func(s step, _ int) bool { return s.File != "" && s.File == e.Call.File })
	if len(mattered) == 0 {
		suffix = ""
		mattered = lo.Filter(between, func(s step, _ int) bool { return !s.IsLook && e.Call.Shell })
	}
	mattered = slices.CompactFunc(mattered, func(a, b step) bool { return a.Label == b.Label })
	var labels, briefs []string
	for _, s := range keepLast(mattered, mostSteps) {
		labels = append(labels, s.Label+suffix)
		briefs = append(briefs, s.Brief)
	}
	last := success.Label
	switch {
	case last != e.Call.Label:
		last += " instead"
	case len(labels) > 0:
		last += " again"
	case success.Input == e.Call.Input || e.Call.Shell && success.Brief == e.Call.Brief && len(success.Brief) < longestCall/2:
		last += " again, unchanged"
	default:
		last += " again, with other input"
	}
	return RecoveryRecord{
		Strategy: text.Capitalize(strings.Join(append(labels, last), ", then ")),
		Example:  strings.Join(append(briefs, success.Brief), "; then "),
	}
}

func isBookkeeping(tool string) bool {
	return strings.Contains(strings.ToLower(tool), "todo") || tool == "update_plan" || tool == "TaskUpdate"
}
