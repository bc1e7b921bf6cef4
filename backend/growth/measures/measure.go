// Package measures sets a person's commits against their own past and their team's median, and finds their habits. It does no I/O.
package measures

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/metrics/digest"
)

// Fewest is the least number of commits that anything is claimed on.
const Fewest = 5

// Unit is what a measure is counted in.
type Unit string

// The units. A share runs from 0 to 1.
const (
	Points Unit = "points"
	Share  Unit = "share"
	Hours  Unit = "hours"
	Lines  Unit = "lines"
	Ratio  Unit = "ratio"

	Statements Unit = "statements"
	Number     Unit = "in all"
)

// Measure is a figure that each commit has or lacks, and that adds up over a person's.
type Measure struct {
	ID string
	// Name is a noun phrase, such as "the mean quality score".
	Name string
	// Before is the word before a place's name, if it is not "in".
	Before string
	Unit   Unit
	// A share is of the commits that Among names, and counts those that Did something.
	Among, Did string
	Median     bool
	// Good is the level from which the measure is a strength, and Ideal the one that targets move toward.
	// Lower is better where Ideal is the lower. Step is the least change worth speaking of.
	Good, Ideal, Step float64
	// Steps say what to do about it.
	Steps []string

	of func(*digest.Commit) (value float64, applies bool)
}

// Sign is 1 where higher is better, and -1 where lower is.
func (m *Measure) Sign() float64 { return math.Copysign(1, m.Ideal-m.Good) }

// Lead is how much better a is than b.
func (m *Measure) Lead(a, b float64) float64 { return stats.Round(m.Sign()*(a-b), 6) }

// Range is the values that the measure can take.
func (m *Measure) Range() (least, most float64) {
	switch m.Unit {
	case Points:
		return 1, 10
	case Share:
		return 0, 1
	case Hours:
		if m.ID == NetDebt.ID || m.ID == ComplexFeatureDebt.ID {
			return -debtCap, debtCap
		}
	}
	return 0, 100_000
}

// Format writes a value.
func (m *Measure) Format(value float64) string {
	switch m.Unit {
	case Share:
		return fmt.Sprintf("%.0f%%", stats.Round(100*value, 0))
	case Hours:
		if value < 0 {
			return card.DescribeDebt(value)
		}
		return card.DebtAdded.Format(stats.Round(60*value, 0) / 60)
	case Lines:
		return text.Count(int(math.Round(value)), "line")
	case Statements:
		return text.Count(int(math.Round(value)), "statement")
	case Number:
		return text.Number(int(math.Round(value)))
	case Ratio:
		return fmt.Sprintf("%.1f×", value)
	}
	return card.Quality.Format(value)
}

// Measurement is a measure over some commits. Low and High bound its 95% interval, and are nil with fewer than Fewest.
type Measurement struct {
	Value *float64 `json:"value"`
	digest.Count
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

// Firm reports whether there are enough commits to claim something.
func (r Measurement) Firm() bool { return r.Changes >= Fewest }

// Values lists the measure for each commit that it applies to.
func (m *Measure) Values(commits []*digest.Commit) (values []float64) {
	for _, c := range commits {
		if value, applies := m.of(c); applies {
			values = append(values, value)
		}
	}
	return values
}

func (m *Measure) appliesTo(c *digest.Commit) bool {
	_, applies := m.of(c)
	return applies
}

func (m *Measure) middle(values []float64) *float64 {
	middle := stats.Mean
	if m.Median {
		middle = stats.Median
	}
	if value := middle(values); value != nil {
		return new(stats.Round(*value, 2))
	}
	return nil
}

// Read adds the measure up. Every commit weighs the same, so that a huge one cannot dominate.
func (m *Measure) Read(commits []*digest.Commit) Measurement {
	values := m.Values(commits)
	r := Measurement{Value: m.middle(values), Count: digest.CountOf(digest.Where(commits, m.appliesTo))}
	if !r.Firm() {
		return r
	}
	interval := stats.MeanInterval
	if m.Median {
		interval = stats.MedianInterval
	} else if m.Unit == Share {
		interval = stats.ShareInterval
	}
	low, high := interval(values)
	least, most := m.Range()
	r.Low = new(stats.Round(max(least, low), 2))
	r.High = new(stats.Round(min(most, high), 2))
	return r
}

// Showing lists the commits that do better than a level, or else those that do worse, the clearest first.
func (m *Measure) Showing(commits []*digest.Commit, better bool, level float64) []*digest.Commit {
	side := lo.Ternary(better, 1.0, -1.0)
	distance := func(c *digest.Commit) float64 {
		value, applies := m.of(c)
		if !applies {
			return -1
		}
		return side * m.Lead(value, level)
	}
	showing := digest.Where(commits, func(c *digest.Commit) bool { return distance(c) > 0 || better && distance(c) == 0 })
	// Of two that show a thing equally, the larger is the better example, up to a point.
	size := func(c *digest.Commit) int { return min(c.Lines, 150) }
	slices.SortStableFunc(showing, func(a, b *digest.Commit) int { return cmp.Or(cmp.Compare(distance(b), distance(a)), size(b)-size(a)) })
	return showing
}
