// Package chart describes a chart once, and gives it as ECharts options for the window and as plain shapes for files.
package chart

import (
	"math"
	"strconv"
	"strings"

	"quorum/backend/base/stats"
)

// Kind is how a chart's values are drawn.
type Kind string

// The kinds.
const (
	Lines Kind = "lines"
	Area  Kind = "area"
	Bars  Kind = "bars"
	// Treemap has Tiles and nothing else. It is only for files, since the window draws its own.
	Treemap Kind = "treemap"
)

// Chart is values over categories. Text from a repository belongs only in its Tiles.
// The window gets its Options instead, and Wails needs to be told so field by field.
type Chart struct {
	Title string `json:"-"`
	// Note says what the values are.
	Note   string   `json:"-"`
	Kind   Kind     `json:"-"`
	Labels []string `json:"-"`
	Series []Series `json:"-"`
	Scale  Scale    `json:"-"`
	// Target is drawn as a dashed line.
	Target *float64 `json:"-"`
	Tiles  []Tile   `json:"-"`
}

// Series has a point for each of its chart's labels.
type Series struct {
	Name   string
	Points []Point
}

// Point is a value with its wording. A nil value is a gap.
type Point struct {
	Value *float64
	Text  string
}

// Scale shapes the axis of values.
type Scale struct {
	// LeastSpan keeps noise from filling the height. Ceiling, unless 0, is the highest possible value.
	LeastSpan, Ceiling float64
	FromZero           bool
	Unit               string
}

// axis is a range that holds every value, with round ends.
func (c Chart) axis() (low, high, step float64) {
	low, high = math.Inf(1), math.Inf(-1)
	include := func(value *float64) {
		if value != nil {
			low, high = min(low, *value), max(high, *value)
		}
	}
	include(c.Target)
	for _, series := range c.Series {
		for _, point := range series.Points {
			include(point.Value)
		}
	}
	if c.Scale.FromZero || low > high {
		include(new(0.0))
	}
	if short := max(c.Scale.LeastSpan, 1e-3) - (high - low); short > 0 {
		if low > 0 {
			low = max(0, low-short/2)
		}
		high = low + max(c.Scale.LeastSpan, 1e-3)
		if c.Scale.Ceiling > 0 && high > c.Scale.Ceiling {
			low, high = max(0, low-(high-c.Scale.Ceiling)), c.Scale.Ceiling
		}
	}
	const mostSteps, slack = 4, 1e-9
	magnitude := math.Pow(10, math.Floor(math.Log10((high-low)/mostSteps)))
	for _, multiple := range []float64{1, 2, 5, 10} {
		step = multiple * magnitude
		if (high-low)/step <= mostSteps+slack {
			break
		}
	}
	return tidy(math.Floor(low/step+slack) * step), tidy(math.Ceil(high/step-slack) * step), tidy(step)
}

// tidy drops the dust that multiplying leaves.
func tidy(value float64) float64 { return stats.Round(value, 6) }

func (c Chart) tick(value float64) string {
	return strings.Replace(strconv.FormatFloat(tidy(value), 'f', -1, 64), "-", "−", 1) + c.Scale.Unit
}

// labelsBars reports whether there is room to write each bar's value above it.
func (c Chart) labelsBars() bool { return c.Kind == Bars && len(c.Series)*len(c.Labels) <= 16 }

// Ink is the colour of a series. The last is the strongest, since it is the latest.
func (c Chart) ink(series int) Ink {
	inks := []Ink{Pale, Strong, Deep}
	if len(c.Series) == 1 {
		return Strong
	}
	return inks[series%len(inks)]
}

// Summary gives the values in words, for those who cannot see the chart.
func (c Chart) Summary() string {
	if c.Kind == Treemap {
		return c.Title + ". " + c.Note
	}
	var parts []string
	for _, series := range c.Series {
		var values []string
		for i, point := range series.Points {
			if point.Value != nil {
				values = append(values, c.Labels[i]+" "+point.Text)
			}
		}
		parts = append(parts, series.Name+": "+strings.Join(values, ", ")+".")
	}
	return strings.Join(parts, " ")
}
