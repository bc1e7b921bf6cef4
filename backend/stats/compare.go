package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Welch is the outcome of Welch's two-sided t-test. T has the sign of the first sample's mean less the second's.
type Welch struct{ T, DF, P float64 }

// Compare runs Welch's test. It is not possible with fewer than two values on a side, or with no variance on either.
func Compare(a, b []float64) (result Welch, possible bool) {
	if len(a) < 2 || len(b) < 2 {
		return Welch{}, false
	}
	meanA, varianceA := stat.MeanVariance(a, nil)
	meanB, varianceB := stat.MeanVariance(b, nil)
	nA, nB := float64(len(a)), float64(len(b))
	errorA, errorB := varianceA/nA, varianceB/nB
	if errorA+errorB <= 0 {
		return Welch{}, false
	}
	result.T = (meanA - meanB) / math.Sqrt(errorA+errorB)
	result.DF = (errorA + errorB) * (errorA + errorB) / (errorA*errorA/(nA-1) + errorB*errorB/(nB-1))
	result.P = 2 * distuv.StudentsT{Sigma: 1, Nu: result.DF}.Survival(math.Abs(result.T))
	return result, true
}
