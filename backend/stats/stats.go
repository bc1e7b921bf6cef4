// Package stats sums up samples. A figure that a sample is too small for is nil, never NaN.
package stats

import "slices"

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
