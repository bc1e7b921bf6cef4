package report

import (
	"fmt"
	"strconv"
	"time"

	"quorum/backend/evaluation/panel"
	"quorum/backend/stats"
)

// Score writes a commit score, or a dash for none.
func Score(score *float64) string { return decimal(score, 1) }

// Convergence writes a convergence figure, or a dash for none. It rounds down, so that a figure
// just short of a threshold never reads as having reached it.
func Convergence(convergence *float64) string {
	if convergence == nil {
		return decimal(nil, 0)
	}
	return decimal(new(float64(int(stats.Round(*convergence*1000, 0))/10)/100), 2)
}

func decimal(value *float64, places int) string {
	if value == nil {
		return "–"
	}
	return strconv.FormatFloat(stats.Round(*value, places), 'f', places, 64)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// Bytes writes a size.
func Bytes(size int64) string {
	if size >= 1e9 {
		return fmt.Sprintf("%.2f GB", float64(size)/1e9)
	}
	return fmt.Sprintf("%.1f MB", float64(size)/1e6)
}

func moment(at time.Time) string { return at.Local().Format("2006-01-02 15:04") }

func exact(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Money writes a cost in US dollars, or says that it is unknown.
func Money(cost *float64) string {
	switch {
	case cost == nil:
		return "unknown"
	case *cost > 0 && *cost < 0.1:
		return fmt.Sprintf("$%.4f", *cost)
	}
	return fmt.Sprintf("$%.2f", *cost)
}

// Risk writes a probability, or gives "" for none.
func Risk(risk *float64) string {
	switch {
	case risk == nil:
		return ""
	case *risk < 0.01:
		return "under 1%"
	}
	return percent(*risk)
}

func signed(metric panel.Metric, value float64) string {
	switch {
	case value > 0:
		return "+" + metric.Format(value)
	case value < 0:
		return "−" + metric.Format(-value)
	}
	return metric.Format(0)
}

// PillarValue writes a pillar's value, or a dash for none.
func PillarValue(pillar panel.Metric, value *float64) string {
	switch {
	case value == nil:
		return "–"
	case pillar == panel.DebtAdded:
		return signed(pillar, *value)
	}
	return pillar.Format(*value)
}

func day(date time.Time) string { return date.Format("2 Jan 2006") }

// Days writes a span of dates.
func Days(first, last time.Time) string {
	if first.Year() == last.Year() {
		return first.Format("2 Jan") + " to " + day(last)
	}
	return day(first) + " to " + day(last)
}

// EngineName words an engine for a sentence.
func EngineName(engine string) string {
	switch engine {
	case panel.Builtin:
		return "the built-in rules"
	case panel.Imported:
		return "CodeWave, whose formulas differ"
	}
	return "the model " + engine
}

// engineLabel words an engine for a title.
func engineLabel(engine string) string {
	switch engine {
	case panel.Builtin:
		return "built-in reviewers"
	case panel.Imported:
		return "imported cards"
	}
	return engine
}

func hoursRange(metric panel.Metric, estimate float64) string {
	low, high := panel.HoursRange(estimate)
	if estimate < 0 {
		return signed(metric, low) + " to " + signed(metric, high)
	}
	return metric.Format(low) + " to " + metric.Format(high)
}
