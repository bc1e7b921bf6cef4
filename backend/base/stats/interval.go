package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// z is the normal quantile of the 95% intervals here.
const z = 1.96

// MeanInterval is Student's 95% interval. It takes two values.
func MeanInterval(values []float64) (low, high float64) {
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)
	return mean - margin, mean + margin
}

// ShareInterval is Wilson's 95% interval, for values that are 0 or 1. It takes one.
func ShareInterval(values []float64) (low, high float64) {
	return WilsonInterval(*Mean(values), len(values))
}

// WilsonInterval is ShareInterval for a share that is known already.
func WilsonInterval(share float64, count int) (low, high float64) {
	n := float64(count)
	centre, margin := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return max(0, min(share, (centre-margin)/(1+z*z/n))), min(1, max(share, (centre+margin)/(1+z*z/n)))
}

// MedianInterval is the 95% interval that the order of the values gives. It takes one.
func MedianInterval(values []float64) (low, high float64) {
	sorted, n := slices.Sorted(slices.Values(values)), float64(len(values))
	outside := max(0, int((n-z*math.Sqrt(n))/2)-1)
	return sorted[outside], sorted[len(sorted)-1-outside]
}
