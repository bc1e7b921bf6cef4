// Package hours keeps the times that users enter, and scales a repository's estimates toward them.
package hours

import (
	"math"

	"quorum/backend/base/stats"
	"quorum/backend/card"
)

// Scale is what a repository's estimates of actual time are multiplied by, given the ratios of entered to estimated hours.
// It starts at 1 and moves toward their median, since one ratio alone can be off by a factor of four.
func Scale(ratios []float64) float64 {
	const doubt = 3
	if len(ratios) == 0 {
		return 1
	}
	logs := make([]float64, len(ratios))
	for i, ratio := range ratios {
		logs[i] = math.Log(ratio)
	}
	return stats.Round(math.Exp(*stats.Median(logs)*float64(len(logs))/float64(len(logs)+doubt)), 3)
}

// ScaleFor leaves a model's hours alone, since the scale is measured against the built-in estimates.
func ScaleFor(engine string, scale float64) float64 {
	if engine != card.Builtin {
		return 1
	}
	return scale
}
