// Package stats sums up samples. A figure that a sample is too small for is nil, never NaN.
package stats

import (
	"math"
	"slices"
)

// Sum adds the values.
func Sum(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum
}

// Mean is nil for no values.
func Mean(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	return new(Sum(values) / float64(len(values)))
}

// Median is nil for no values.
func Median(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	sorted := slices.Sorted(slices.Values(values))
	return new((sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2)
}

// Round rounds to a number of decimals, and never gives a negative zero.
func Round(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	if rounded := math.Round(value*scale) / scale; rounded != 0 {
		return rounded
	}
	return 0
}
