// Package cards stores evaluations, and knows which is each commit's current card.
package cards

import (
	"cmp"
	"iter"
	"time"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/outcomes"
	"quorum/backend/store"
)

// Store holds the evaluations of all repositories.
type Store struct{ DB *store.DB }

// EngineVersion is all that decides a card, apart from the change itself.
type EngineVersion struct {
	Engine      string
	RuleVersion int
	// Settings is a digest of the settings that bear on the result.
	Settings string
}

// Summary is an evaluation without its card.
type Summary struct {
	ID int64
	// Target is a commit's hash, or a key for other work.
	Target, Fingerprint string
	EngineVersion
	// Provisional is set when objects were missing, so that a later try may see more.
	Provisional        bool
	Status             card.Status
	EvaluatedAt        time.Time
	Score, Convergence *float64
	// Risk is the published model's.
	Risk *float64
	// Verdict is the stored card's, which knows nothing of a high risk.
	digest.Verdict
	// Rescores is the ID of the evaluation that the panel made, if this is that one with other marks on it.
	Rescores int64
}

// Original is the ID of the evaluation that the panel made.
func (s Summary) Original() int64 { return cmp.Or(s.Rescores, s.ID) }

// Complete is false for an evaluation in which something failed.
func (s Summary) Complete() bool { return s.Status == card.Evaluated || s.Status == card.Skipped }

// IsUpToDate reports whether evaluating again by the given version would be wasted.
func (s Summary) IsUpToDate(version EngineVersion) bool {
	return s.EngineVersion == version && s.Complete() && !s.Provisional
}

// Outranks reports whether s is shown before other: a complete card before an incomplete one,
// then a model's, the built-in one and an imported one in that order, and then the newer. Any card outranks the zero Summary.
func (s Summary) Outranks(other Summary) bool {
	rank := func(s Summary) int {
		points := 0
		if s.Complete() {
			points += 3
		}
		if card.IsModel(s.Engine) {
			points += 2
		} else if s.Engine == card.Builtin {
			points++
		}
		return points
	}
	if s.Engine != other.Engine && rank(s) != rank(other) {
		return rank(s) > rank(other)
	}
	return cmp.Or(s.Original()-other.Original(), s.ID-other.ID) > 0
}

// Evaluation is a stored card.
type Evaluation struct {
	Summary
	Card *card.Card
	// Trace is stored with a commit's new card, and not loaded with it.
	Trace *outcomes.Trace
}

// Diff maps each path of a change to its hunks.
type Diff map[string][]change.Hunk

// DiffOf gives a change's hunks, with their secrets masked.
func DiffOf(c *change.Change) Diff {
	diff := Diff{}
	for _, file := range c.Files {
		diff[file.Path] = file.SafeHunks()
	}
	return diff
}

// List is a list of stored cards that is read as it is written out.
type List = iter.Seq2[*Evaluation, error]

// One is a list of one card.
func One(evaluation *Evaluation) List {
	return func(yield func(*Evaluation, error) bool) { yield(evaluation, nil) }
}
