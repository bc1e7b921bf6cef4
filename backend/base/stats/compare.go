package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Welch is the outcome of Welch's two-sided t-test. T has the sign of the first sample's mean less the second's.
type Welch struct {
	T, DF, P float64
	// Difference is that of the means, with its standard error. D is Cohen's, over the pooled deviation.
	Difference, Error, D float64
}

// Interval is where the difference lies, with a confidence of 1 - alpha.
func (w Welch) Interval(alpha float64) (low, high float64) {
	margin := w.Error * distuv.StudentsT{Sigma: 1, Nu: w.DF}.Quantile(1-alpha/2)
	return w.Difference - margin, w.Difference + margin
}

// TwoSided is the chance of a t at least so far from 0.
func TwoSided(t, df float64) float64 {
	return 2 * distuv.StudentsT{Sigma: 1, Nu: df}.Survival(math.Abs(t))
}

// Compare runs Welch's test. It is not possible with fewer than two values on a side, or with no variance on either.
func Compare(a, b []float64) (result Welch, possible bool) {
	if len(a) < 2 || len(b) < 2 {
		return Welch{}, false
	}
	meanA, varianceA := stat.MeanVariance(a, nil)
	meanB, varianceB := stat.MeanVariance(b, nil)
	nA, nB := float64(len(a)), float64(len(b))
	errorA, errorB := varianceA/nA, varianceB/nB
	// Equal values can leave a variance that is only rounding.
	if slices.Min(a) == slices.Max(a) && slices.Min(b) == slices.Max(b) || errorA+errorB <= 0 {
		return Welch{}, false
	}
	result.Difference, result.Error = meanA-meanB, math.Sqrt(errorA+errorB)
	result.T = result.Difference / result.Error
	result.D = result.Difference / math.Sqrt(((nA-1)*varianceA+(nB-1)*varianceB)/(nA+nB-2))
	result.DF = (errorA + errorB) * (errorA + errorB) / (errorA*errorA/(nA-1) + errorB*errorB/(nB-1))
	result.P = TwoSided(result.T, result.DF)
	return result, true
}
