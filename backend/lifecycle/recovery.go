package lifecycle

import (
	"slices"
	"strings"

	"quorum/backend/base/text"
)

// mostCallsToRecover is the most calls that may lie between an error and its recovery.
const mostCallsToRecover = 40

// openError is an error that has not been recovered from, with what has been tried since.
type openError struct {
	FailureID, PatternID, Cause string
	Call                        call
	// After is the number of calls that had been made when the error came. Those were no answer to it.
	After int
}

// step is a call that has ended.
type step struct {
	Number             int
	Label, Brief, File string
	Failed             bool `json:",omitempty"`
}

// recoveredBy reports whether a success achieves what the failed call set out to do. Any success
// shows that an error which was not a tool's has passed.
func (e openError) recoveredBy(success call) bool {
	return success.Number > e.After && (e.Call.Aim == "" || success.Aim == e.Call.Aim)
}

// recovery words the steps between the error and the success. Steps on the failed call's file are
// taken to be the ones that mattered; without any, the last few that worked are.
func (e openError) recovery(recent []step, success call) RecoveryRecord {
	const mostSteps = 3
	between := slices.DeleteFunc(slices.Clone(recent), func(s step) bool { return s.Number <= e.After || s.Failed || s.Label == "TodoWrite" })
	onFile := slices.DeleteFunc(slices.Clone(between), func(s step) bool { return s.File == "" || s.File != e.Call.File })
	suffix := ""
	if len(onFile) > 0 {
		between, suffix = onFile, " the same file"
	}
	between = slices.CompactFunc(between, func(a, b step) bool { return a.Label == b.Label })
	var labels, briefs []string
	for _, s := range between[max(0, len(between)-mostSteps):] {
		labels, briefs = append(labels, s.Label+suffix), append(briefs, s.Brief)
	}
	last := success.Label
	switch {
	case e.Call.Aim == "":
		labels, briefs, last = nil, nil, "go on, since it passed"
	case last != e.Call.Label:
		last += " instead"
	case len(labels) > 0:
		last += " again"
	case success.Input == e.Call.Input:
		last += " again, unchanged"
	default:
		last += " again, with other input"
	}
	return RecoveryRecord{
		FailureID: e.FailureID, PatternID: e.PatternID,
		Strategy: text.Capitalize(strings.Join(append(labels, last), ", then ")), Example: strings.Join(append(briefs, success.Brief), "; then "),
	}
}
