package panel

import (
	"context"
	"slices"

	"quorum/backend/change"
)

// Reviewer is one member of the panel, already given the change to review.
type Reviewer interface {
	Role() Role
	Review(ctx context.Context, request Request) (Assessment, error)
}

// Request is all that a reviewer learns from the panel. It never holds another reviewer's scores.
// In round 1 only Round is set.
type Request struct {
	Round     int
	Own       Assessment
	Consensus Metrics
	// Shifts says, from round 3 on, how the last round moved the consensus.
	Shifts   []Shift
	Concerns []Concern
	// Evidence holds the findings that the concerns cite and this reviewer has not seen.
	Evidence []Finding
	// Overruled holds the examinations that have just lowered or withdrawn this reviewer's own findings.
	Overruled []Examination
}

// Assessment is a reviewer's answer in one round.
type Assessment struct {
	AgentRole Role     `json:"agentRole"`
	Summary   string   `json:"summary"`
	Metrics   Metrics  `json:"metrics"`
	Reasons   []Reason `json:"reasons"`
	// A model gives Details and Confidence in place of Reasons.
	Details    string   `json:"details,omitempty"`
	Confidence *float64 `json:"confidence,omitempty"`
	// Concerns are those that an imported reviewer raised, in its own words.
	Concerns []string `json:"concerns,omitempty"`
	// Moves, filled in by the engine, lists the values that differ from the reviewer's previous answer.
	Moves []Move `json:"moves"`

	// Findings holds only those that are new in this round. The engine gathers them onto the card.
	Findings []Finding `json:"-"`
	// Doubts are the reviewer's own concerns, each for the owner of its metric.
	Doubts         []Doubt `json:"-"`
	UnclearPurpose bool    `json:"-"`
}

// Reason is one step toward a reviewer's value. A metric's effects add up to it, before it is held to its range.
type Reason struct {
	Metric Metric  `json:"metric"`
	Text   string  `json:"text"`
	Effect float64 `json:"effect"`
	File   string  `json:"file,omitempty"`
	Line   int     `json:"line,omitempty"`
	Side   Side    `json:"side,omitempty"`
}

// Move is a change in one value between rounds.
type Move struct {
	Metric Metric   `json:"metric"`
	From   *float64 `json:"from"`
	To     *float64 `json:"to"`
}

// Shift is a move of the consensus, with the findings that were put to those who moved it.
type Shift struct {
	Move
	Findings []int `json:"findings"`
}

// Doubt is a concern that a reviewer raises.
type Doubt struct {
	Metric Metric `json:"metric"`
	Text   string `json:"text"`
}

// Severity ranks a finding.
type Severity string

// The severities.
const (
	Info     Severity = "info"
	Minor    Severity = "minor"
	Major    Severity = "major"
	Critical Severity = "critical"
)

var severities = []Severity{Info, Minor, Major, Critical}

// Rank is 0 for Info and 3 for Critical.
func (s Severity) Rank() int { return slices.Index(severities, s) }

// Side says which version of a file a line number refers to.
type Side string

// The sides of a diff.
const (
	NewSide Side = "new"
	OldSide Side = "old"
)

// Finding is something that a reviewer saw. Line is 0 for a whole file, and File is empty for the whole commit.
type Finding struct {
	// ID numbers the findings of one card from 1, in the order in which they were made.
	ID        int      `json:"id"`
	AgentRole Role     `json:"agentRole"`
	Rule      string   `json:"rule"`
	Severity  Severity `json:"severity"`
	File      string   `json:"file"`
	Line      int      `json:"line"`
	Side      Side     `json:"side"`
	Message   string   `json:"message"`
	Advice    string   `json:"advice"`
	// Pillars lists the metrics that it bears on.
	Pillars   []Metric      `json:"pillars"`
	DebtHours float64       `json:"debtHours"`
	Excerpt   []ExcerptLine `json:"excerpt"`
	// Ruling is empty for a finding that was not cross-examined.
	Ruling Ruling `json:"ruling,omitempty"`
	Mark   *Mark  `json:"mark,omitempty"`
}

// ExcerptLine is a line of the code around a finding.
type ExcerptLine struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Excerpt returns the code around a line, counted from 1, with its secrets masked.
func Excerpt(file *change.File, side Side, line int) []ExcerptLine {
	if side == OldSide {
		return ExcerptOf(file.Old, line)
	}
	return ExcerptOf(file.New, line)
}

// ExcerptOf is Excerpt for any text.
func ExcerptOf(content *change.Content, line int) []ExcerptLine {
	const above, below, width = 1, 3, 200
	lines := []ExcerptLine{}
	for n := max(1, line-above); line > 0 && n <= min(len(content.Lines), line+below); n++ {
		lines = append(lines, ExcerptLine{n, content.SafeLine(n-1, width)})
	}
	return lines
}

// BearsOn reports whether the finding is evidence for a metric.
func (f Finding) BearsOn(metric Metric) bool { return slices.Contains(f.Pillars, metric) }

// MovesBetween lists the values that differ.
func MovesBetween(before, after Metrics) []Move {
	moves := []Move{}
	for _, metric := range AllMetrics {
		from, had := before.Get(metric)
		to, has := after.Get(metric)
		if from != to || had != has {
			moves = append(moves, Move{metric, *before.field(metric), *after.field(metric)})
		}
	}
	return moves
}
