package cardview

import (
	"math"
	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/render"
)

// Score writes a commit score, or a dash for none.
func Score(score *float64) string { return render.Decimal(score, 1) }

// Convergence writes a convergence figure, or a dash for none. It rounds down, so that a figure
// just short of a threshold never reads as having reached it.
func Convergence(convergence *float64) string {
	if convergence == nil {
		return render.Decimal(nil, 0)
	}
	return render.Decimal(new(float64(int(stats.Round(*convergence*1000, 0))/10)/100), 2)
}

// Risk writes a probability, or gives "" for none.
func Risk(risk *float64) string {
	switch {
	case risk == nil:
		return ""
	case *risk < 0.01:
		return "under 1%"
	}
	return render.Percent(*risk)
}

// Signed writes a value with its plus or minus sign.
func Signed(metric card.Metric, value float64) string {
	switch {
	case value > 0:
		return "+" + metric.Format(value)
	case value < 0:
		return "−" + metric.Format(-value)
	}
	return metric.Format(0)
}

// PillarValue writes a pillar's value, or a dash for none.
func PillarValue(pillar card.Metric, value *float64) string {
	switch {
	case value == nil:
		return "–"
	case pillar == card.DebtAdded:
		return card.DescribeDebt(*value)
	}
	return pillar.Format(*value)
}

// EngineName words an engine for a sentence.
func EngineName(engine string) string {
	switch engine {
	case card.Builtin:
		return "the built-in rules"
	case card.Imported:
		return "CodeWave, whose formulas differ"
	}
	return "the model " + engine
}

// EngineLabel words an engine for a title.
func EngineLabel(engine string) string {
	switch engine {
	case card.Builtin:
		return "built-in reviewers"
	case card.Imported:
		return "imported cards"
	}
	return engine
}

// HoursRange writes the range that an estimate is shown with, whichever its sign.
func HoursRange(metric card.Metric, estimate float64) string {
	low, high := card.HoursRange(math.Abs(estimate))
	return metric.Format(low) + " to " + metric.Format(high)
}
