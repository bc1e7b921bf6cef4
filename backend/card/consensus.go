package card

import (
	"math"

	"quorum/backend/base/stats"
)

// Opinions holds each reviewer's latest values.
type Opinions map[Role]*Metrics

// Consensus is each metric's weighted mean over the reviewers who gave it a value.
func (o Opinions) Consensus() Metrics {
	var consensus Metrics
	for _, metric := range AllMetrics {
		var sum, weights float64
		for _, role := range Roles {
			if o[role] == nil {
				continue
			}
			if value, given := o[role].Get(metric); given {
				// The conversion stops a fused multiply-add, so that every processor rounds alike.
				sum += float64(value * metric.Weight(role))
				weights += metric.Weight(role)
			}
		}
		if weights > 0 {
			consensus.Set(metric, stats.Round(sum/weights, 2))
		}
	}
	return consensus
}

// Pillars lists the seven pillars. DebtAdded stands for net debt.
var Pillars = []Metric{Impact, IdealTime, Tests, Quality, Complexity, ActualTime, DebtAdded}

// spreadWeights says how much disagreement on each pillar matters.
var spreadWeights = map[Metric]float64{Impact: 1.5, IdealTime: 1, Tests: 2, Quality: 2, Complexity: 1, ActualTime: 1, DebtAdded: 1}

// Convergence runs from 0 to 1, which is full agreement. It is nil when no pillar has two values.
func (o Opinions) Convergence() *float64 {
	var sum, weights float64
	for _, pillar := range Pillars {
		if spread, measured := o.Spread(pillar); measured {
			sum += spreadWeights[pillar] * spread
			weights += spreadWeights[pillar]
		}
	}
	if weights == 0 {
		return nil
	}
	return new(stats.Round(1-sum/weights, 3))
}

// Spread is the disagreement on one pillar, from 0 to 1. It takes two values to measure.
func (o Opinions) Spread(pillar Metric) (spread float64, measured bool) {
	const quarterOfRange = 2.25
	values := o.pillarValues(pillar)
	if len(values) < 2 {
		return 0, false
	}
	if !pillar.InHours() {
		return min(1, sampleDeviation(values)/quarterOfRange), true
	}
	for i := range values {
		values[i] = math.Asinh(values[i])
	}
	return min(1, sampleDeviation(values)), true
}

func (o Opinions) pillarValues(pillar Metric) []float64 {
	var values []float64
	for _, role := range Roles {
		if o[role] == nil {
			continue
		}
		if value, given := o[role].Pillar(pillar); given {
			values = append(values, value)
		}
	}
	return values
}

func sampleDeviation(values []float64) float64 {
	var mean, squares float64
	for _, value := range values {
		mean += value / float64(len(values))
	}
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return math.Sqrt(squares / float64(len(values)-1))
}

// LowConvergence is the figure under which a card needs discussion.
const LowConvergence = 0.6

// Band names a convergence figure.
func Band(convergence float64) string {
	switch {
	case convergence >= 0.9:
		return "excellent"
	case convergence >= 0.7:
		return "good"
	case convergence >= 0.5:
		return "moderate"
	}
	return "low"
}
