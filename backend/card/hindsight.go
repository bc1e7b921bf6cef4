package card

import (
	"slices"
	"time"

	"quorum/backend/base/stats"

	"github.com/samber/lo"
)

// RiskReason is one factor in a change's risk. Effect is what it adds to the log-odds of a usual commit.
type RiskReason struct {
	Text   string  `json:"text"`
	Effect float64 `json:"effect"`
}

// Outcome is what later commits on the integration branch did to a commit.
type Outcome struct {
	// TooRecent is set until three weeks of history follow it.
	TooRecent  bool          `json:"tooRecent"`
	RevertedBy *LaterCommit  `json:"revertedBy,omitempty"`
	FixedBy    []LaterCommit `json:"fixedBy,omitempty"`
	// LinesRewritten of its LinesWritten were changed or removed within three weeks.
	LinesWritten   int           `json:"linesWritten"`
	LinesRewritten int           `json:"linesRewritten"`
	RewrittenBy    []LaterCommit `json:"rewrittenBy,omitempty"`
}

// Troubled reports whether the commit was fixed or reverted.
func (o Outcome) Troubled() bool { return o.RevertedBy != nil || len(o.FixedBy) > 0 }

// JoinOutcomes is the outcome of commits that landed together. What they did to one another was part of the work, and is left out.
func JoinOutcomes(each []Outcome, hashes []string) (whole Outcome) {
	isOwn := func(later LaterCommit) bool { return slices.Contains(hashes, later.Commit) }
	join := func(known, more []LaterCommit) []LaterCommit {
		return lo.UniqBy(slices.DeleteFunc(slices.Concat(known, more), isOwn), func(later LaterCommit) string { return later.Commit })
	}
	for _, part := range each {
		reworked := lo.SumBy(part.RewrittenBy, func(later LaterCommit) int { return lo.Ternary(isOwn(later), later.Lines, 0) })
		whole.TooRecent = whole.TooRecent || part.TooRecent
		whole.LinesWritten += part.LinesWritten - reworked
		whole.LinesRewritten += part.LinesRewritten - reworked
		whole.FixedBy, whole.RewrittenBy = join(whole.FixedBy, part.FixedBy), join(whole.RewrittenBy, part.RewrittenBy)
		if part.RevertedBy != nil && !isOwn(*part.RevertedBy) {
			whole.RevertedBy = part.RevertedBy
		}
	}
	return whole
}

// LaterCommit is a later commit that changed so many Lines of an earlier one. File and Line give the first, as it stood just before.
type LaterCommit struct {
	Commit  string    `json:"commit"`
	Subject string    `json:"subject"`
	Date    time.Time `json:"date" ts_type:"string"`
	File    string    `json:"file,omitempty"`
	Line    int       `json:"line,omitempty"`
	Lines   int       `json:"lines,omitempty"`
}

// Hours says how far to trust a card's times.
type Hours struct {
	// Entered is set if a user gave the actual time. Otherwise Scale is what the reviewers' estimate of it was multiplied by.
	Entered bool    `json:"entered"`
	Scale   float64 `json:"scale"`
	// The ranges hold 80% of real times.
	ActualRange []float64 `json:"actualRange"`
	IdealRange  []float64 `json:"idealRange"`
}

// HoursRange is the span that holds 80% of real times around an estimate.
func HoursRange(estimate float64) (low, high float64) {
	return hoursLow * estimate, hoursHigh * estimate
}

// Timed lays a repository's scale over the actual time, or an entered time in its place unless that is 0.
func (m Totals) Timed(scale, entered float64) Totals {
	if estimate, given := m.Get(ActualTime); entered > 0 {
		m.Set(ActualTime, entered)
	} else if given {
		m.Set(ActualTime, stats.Round(scale*estimate, 2))
	}
	return m
}

// SetHours is Timed for a whole card.
func (c *Card) SetHours(scale, entered float64) {
	around := func(estimate *float64) []float64 {
		if estimate == nil {
			return nil
		}
		low, high := HoursRange(*estimate)
		return []float64{stats.Round(low, 2), stats.Round(high, 2)}
	}
	c.Metrics = c.Metrics.Timed(scale, entered)
	c.Hours = &Hours{Scale: scale, ActualRange: around(c.Metrics.ActualTimeHours), IdealRange: around(c.Metrics.IdealTimeHours)}
	if entered > 0 {
		c.Hours.Entered = true
		c.Hours.Scale = 1
		c.Hours.ActualRange = []float64{entered, entered}
	}
}
