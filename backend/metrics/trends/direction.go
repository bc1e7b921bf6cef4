package trends

import (
	"math"

	"quorum/backend/base/stats"
	"quorum/backend/metrics/digest"
)

// Direction says how the mean score moved.
type Direction string

// The directions. Steady is any change too small, or too uncertain, to tell from chance.
const (
	Improving Direction = "improving"
	Steady    Direction = "steady"
	Slipping  Direction = "slipping"
)

// FewestScores is the least sample that a verdict is given on.
const FewestScores = 5

// DirectionOf compares the scores of two periods.
func DirectionOf(now, before []*digest.Commit) Direction {
	const leastChange, alpha = 0.2, 0.05
	a, b := digest.Values(now, digest.Score), digest.Values(before, digest.Score)
	if min(len(a), len(b)) < FewestScores {
		return ""
	}
	moved := *stats.Mean(a) - *stats.Mean(b)
	if test, possible := stats.Compare(a, b); math.Abs(moved) < leastChange || possible && test.P >= alpha {
		return Steady
	}
	if moved > 0 {
		return Improving
	}
	return Slipping
}
