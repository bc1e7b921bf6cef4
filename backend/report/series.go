package report

import (
	"slices"

	"quorum/backend/evaluation/panel"
	"quorum/backend/render/chart"
	"quorum/backend/trend"
)

// timeSeries makes charts with a point for each bucket.
type timeSeries struct {
	unit    trend.Unit
	buckets []trend.Bucket
}

var scoreScale = chart.Scale{LeastSpan: 3, Ceiling: 10}

// plot starts a chart. behind counts the commits of a bucket that the slice holds.
func (t timeSeries) plot(title, note string, scale chart.Scale, slice trend.Slice, behind func(trend.Bucket) int) Plot {
	plot := Plot{Chart: chart.Chart{Title: title, Note: note, Kind: chart.Lines, Scale: scale}, Picks: []Pick{}}
	for _, bucket := range t.buckets {
		slice.From, slice.Before = bucket.Start.Unix(), bucket.End.Unix()
		plot.Labels, plot.Picks = append(plot.Labels, t.unit.Label(bucket.Span)), append(plot.Picks, Pick{t.unit.Title(bucket.Span), behind(bucket), slice})
	}
	return plot
}

func (t timeSeries) line(name string, value func(trend.Bucket) *float64, word func(*float64) string) chart.Series {
	series := chart.Series{Name: name, Points: []chart.Point{}}
	for _, bucket := range t.buckets {
		series.Points = append(series.Points, chart.Point{Value: value(bucket), Text: word(value(bucket))})
	}
	return series
}

func (t timeSeries) score() Plot {
	plot := t.plot("Commit score", "Mean for each "+string(t.unit), scoreScale, trend.Slice{Scored: true}, func(b trend.Bucket) int { return b.Scored })
	plot.Series = []chart.Series{t.line("Score", func(b trend.Bucket) *float64 { return b.Metrics.CommitScore }, Score)}
	return plot
}

func (t timeSeries) convergence() Plot {
	plot := t.plot("Convergence", "Mean agreement before and after discussion", chart.Scale{LeastSpan: 0.2, Ceiling: 1}, trend.Slice{}, func(b trend.Bucket) int { return b.Commits })
	plot.Series = []chart.Series{
		t.line("First round", func(b trend.Bucket) *float64 { return b.FirstRoundConvergence }, Convergence),
		t.line("Final", func(b trend.Bucket) *float64 { return b.Convergence }, Convergence),
	}
	return plot
}

func (t timeSeries) debt() Plot {
	plot := t.plot("Net debt, accumulating", "Estimated hours of clean-up added, less those saved", chart.Scale{FromZero: true, LeastSpan: 2, Unit: " h"},
		trend.Slice{Pillar: panel.DebtAdded}, func(b trend.Bucket) int { return b.Assessed[panel.DebtAdded] })
	plot.Kind = chart.Area
	plot.Series = []chart.Series{t.line("So far", func(b trend.Bucket) *float64 { return &b.DebtSoFar }, func(v *float64) string { return PillarValue(panel.DebtAdded, v) })}
	return plot
}

func pillarKeys() (keys []panel.Metric) {
	for _, wording := range pillarWording {
		keys = append(keys, wording.pillar)
	}
	return keys
}

func (t timeSeries) pillars(wanted ...panel.Metric) (plots []Plot) {
	for _, wording := range pillarWording {
		pillar := wording.pillar
		if !slices.Contains(wanted, pillar) {
			continue
		}
		note, scale := "Mean, of 10", scoreScale
		value := func(b trend.Bucket) *float64 { return b.Metrics.Value(pillar) }
		switch {
		case pillar == panel.Complexity:
			note = "Mean; lower is simpler"
		case pillar == panel.DebtAdded:
			note, scale = "Mean estimate for a commit", chart.Scale{FromZero: true, LeastSpan: 0.5, Unit: " h"}
			value = func(b trend.Bucket) *float64 { return b.Metrics.NetDebtHours }
		case pillar.InHours():
			note, scale = "Median estimate for a commit", chart.Scale{FromZero: true, LeastSpan: 1, Unit: " h"}
		}
		plot := t.plot(wording.label, note, scale, trend.Slice{Pillar: pillar}, func(b trend.Bucket) int { return b.Assessed[pillar] })
		plot.Series = []chart.Series{t.line(wording.label, value, func(v *float64) string { return PillarValue(pillar, v) })}
		plots = append(plots, plot)
	}
	return plots
}
