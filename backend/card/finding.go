package card

import (
	"quorum/backend/change"
	"slices"
)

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
	ID        int    `json:"id"`
	AgentRole Role   `json:"agentRole"`
	Rule      string `json:"rule"`
	// Tool names the other program that reported it, if one did. Rule then starts with that name.
	Tool     string   `json:"tool,omitempty"`
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Side     Side     `json:"side"`
	Message  string   `json:"message"`
	Advice   string   `json:"advice"`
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
