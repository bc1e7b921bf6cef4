package trends

import (
	"slices"

	"quorum/backend/card"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/review/cardview"
)

// TimeSeries makes charts with a point for each bucket.
type TimeSeries struct {
	Unit    Unit
	Buckets []Bucket
}

var scoreScale = chart.Scale{LeastSpan: 3, Ceiling: 10}

// plot starts a chart. behind counts the commits of a bucket that the slice holds.
func (t TimeSeries) plot(title, note string, scale chart.Scale, slice render.CommitSubset, behind func(Bucket) int) render.Plot {
	plot := render.Plot{Chart: chart.Chart{Title: title, Note: note, Kind: chart.Lines, Scale: scale}, Picks: []render.ChartLink{}}
	for _, bucket := range t.Buckets {
		slice.From, slice.Before = bucket.Start.Unix(), bucket.End.Unix()
		plot.Labels = append(plot.Labels, t.Unit.Label(bucket.Span))
		plot.Picks = append(plot.Picks, render.ChartLink{Title: t.Unit.Title(bucket.Span), Count: behind(bucket), Slice: slice})
	}
	return plot
}

func (t TimeSeries) line(name string, value func(Bucket) *float64, word func(*float64) string) chart.Series {
	series := chart.Series{Name: name, Points: []chart.Point{}}
	for _, bucket := range t.Buckets {
		series.Points = append(series.Points, chart.Point{Value: value(bucket), Text: word(value(bucket))})
	}
	return series
}

// Score draws the mean commit score of each period.
func (t TimeSeries) Score() render.Plot {
	plot := t.plot(
		"Commit score",
		"Mean for each "+string(t.Unit),
		scoreScale,
		render.CommitSubset{Scored: true},
		func(b Bucket) int { return b.Scored },
	)
	plot.Series = []chart.Series{t.line("Score", func(b Bucket) *float64 { return b.Metrics.CommitScore }, cardview.Score)}
	return plot
}

func (t TimeSeries) convergence() render.Plot {
	plot := t.plot(
		"Convergence",
		"Mean agreement before and after discussion",
		chart.Scale{LeastSpan: 0.2, Ceiling: 1},
		render.CommitSubset{},
		func(b Bucket) int { return b.Changes },
	)
	plot.Series = []chart.Series{
		t.line("First round", func(b Bucket) *float64 { return b.FirstRoundConvergence }, cardview.Convergence),
		t.line("Final", func(b Bucket) *float64 { return b.Convergence }, cardview.Convergence),
	}
	return plot
}

func (t TimeSeries) debt() render.Plot {
	plot := t.plot(
		"Debt, accumulating",
		"Estimated hours of clean-up added, less those saved",
		chart.Scale{FromZero: true, LeastSpan: 2, Unit: " h"},
		render.CommitSubset{Pillar: card.DebtAdded},
		func(b Bucket) int { return b.Assessed[card.DebtAdded] },
	)
	plot.Kind = chart.Area
	plot.Series = []chart.Series{
		t.line(
			"So far",
			func(b Bucket) *float64 { return &b.DebtSoFar },
			func(v *float64) string { return cardview.PillarValue(card.DebtAdded, v) },
		),
	}
	return plot
}

func pillarKeys() (keys []card.Metric) {
	for _, wording := range cardview.PillarWordings {
		keys = append(keys, wording.Pillar)
	}
	return keys
}

// Pillars draws one plot for each pillar.
func (t TimeSeries) Pillars(wanted ...card.Metric) (plots []render.Plot) {
	for _, wording := range cardview.PillarWordings {
		pillar := wording.Pillar
		if !slices.Contains(wanted, pillar) {
			continue
		}
		note, scale := "Mean, of 10", scoreScale
		value := func(b Bucket) *float64 { return b.Metrics.Value(pillar) }
		switch {
		case pillar == card.Complexity:
			note = "Mean; lower is simpler"
		case pillar == card.DebtAdded:
			note = "Mean estimate for a change"
			scale = chart.Scale{FromZero: true, LeastSpan: 0.5, Unit: " h"}
			value = func(b Bucket) *float64 { return b.Metrics.NetDebtHours }
		case pillar.InHours():
			note = "Median estimate for a change"
			scale = chart.Scale{FromZero: true, LeastSpan: 1, Unit: " h"}
		}
		plot := t.plot(wording.Label, note, scale, render.CommitSubset{Pillar: pillar}, func(b Bucket) int { return b.Assessed[pillar] })
		plot.Series = []chart.Series{t.line(wording.Label, value, func(v *float64) string { return cardview.PillarValue(pillar, v) })}
		plots = append(plots, plot)
	}
	return plots
}
