package hindsight

import (
	"fmt"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/review/cardview"
)

// TrackSummary says what the track record comes to, also where that is unflattering.
func TrackSummary(t TrackRecord) []string {
	if t.Commits == 0 {
		return []string{"No commit has been followed yet."}
	}
	said := []string{fmt.Sprintf("Of %s followed on %s, %s had lines changed by a later fix. Reverted: %s. Too recent to judge: %s.",
		text.Count(t.Commits, "commit"), text.Code(t.Branch), text.Number(t.Fixed), text.Number(t.Reverted), text.Number(t.TooRecent))}
	for _, r := range t.Engines {
		lead := text.Capitalize(cardview.EngineLabel(r.Engine)) + ": "
		if r.Score == nil {
			said = append(
				said,
				fmt.Sprintf(
					"%stoo few outcomes to judge by. That takes %d commits that were fixed or reverted and %[2]d that were not. "+
						"Of those that changed source and are old enough, there are %d and %d.",
					lead,
					Fewest,
					r.Troubled,
					r.Commits-r.Troubled,
				),
			)
			continue
		}
		sentence := lead + "the commit score foretells fixes " + against(r.Score, "size") + "."
		if r.Risk != nil {
			sentence += " Risk does so " + against(r.Risk, "size") + "."
		}
		if r.Discussion != nil {
			sentence += " After discussion, the score does so " + against(r.Discussion, "in round 1") + "."
		}
		said = append(said, sentence)
	}
	switch r := t.Recalibration; {
	case r == nil:
		return append(said, "Risk is the published model’s, since there are too few outcomes to recalibrate it.")
	case r.Kept:
		return append(
			said,
			fmt.Sprintf(
				"Cards show risk recalibrated on the first %s, since that did better on the %s after them (log loss %.3f against %.3f). "+
					"The figures here use the published model, which saw none of these outcomes.",
				text.Count(r.Fitted, "commit"),
				text.Number(r.Tested),
				r.Loss,
				r.LossPublished,
			),
		)
	default:
		return append(
			said,
			fmt.Sprintf(
				"Risk is the published model’s: recalibrating it on the first %s did no better on the %s after them.",
				text.Count(r.Fitted, "commit"),
				text.Number(r.Tested),
			),
		)
	}
}

// against calls a predictor better only if the whole interval of its gain is above 0.
func against(p *Predictor, baseline string) string {
	how := "no better than"
	if p.Gain.Low > 0 {
		how = "better than"
	} else if p.Gain.High < 0 {
		how = "worse than"
	}
	return fmt.Sprintf("%s %s (AUC %.2f against %.2f)", how, baseline, p.AUC.Value, p.Baseline.Value)
}

func interval(e stats.Estimate, format string) string {
	return fmt.Sprintf(format+" to "+format, e.Low, e.High)
}

// TrackSheets are the track record's tables.
func TrackSheets(t TrackRecord) []render.Sheet {
	ranking := render.Sheet{
		Title: "What foretells a fix",
		Head:  []string{"Figure", "Engine", "Commits", "AUC", "95% interval", "Gain", "Its interval"},
		Words: 2,
		Rows:  [][]string{},
		Note: "AUC is the chance that a commit that was fixed or reverted ranks above one that was not: 0.5 is a coin, and 1 is perfect. " +
			"Gain is over lines added, or over round 1. " +
			"Only commits that changed source code count. A larger commit has more lines for a fix to touch, so size is hard to beat.",
	}
	var bands []render.Sheet
	for _, r := range t.Engines {
		for i, p := range []*Predictor{r.Size, r.Score, r.Risk, r.Discussion} {
			if p == nil {
				continue
			}
			row := []string{[]string{"Lines added outside tests", "Commit score", "Risk", "Commit score, where there was a discussion"}[i], r.Engine,
				text.Number(p.Commits), fmt.Sprintf("%.3f", p.AUC.Value), interval(p.AUC, "%.3f"), "–", "–"}
			if p != r.Size {
				row[5], row[6] = fmt.Sprintf("%+.3f", p.Gain.Value), interval(p.Gain, "%+.3f")
			}
			ranking.Rows = append(ranking.Rows, row)
		}
		of := ", " + cardview.EngineLabel(r.Engine)
		troubled := []string{"Commits", "Fixed or reverted"}
		confidence := bandSheet("Confidence against outcomes"+of, "Reviewer", []string{"Calls", "Held"}, "Mean confidence", r.Confidence)
		confidence.Note = "A call held if a commit that the reviewer took for sound needed no fix, or if one that it objected to did."
		bands = append(
			bands,
			bandSheet("By recommendation"+of, "Recommendation", troubled, "", r.ByRecommendation),
			bandSheet("By score"+of, "Score", troubled, "", r.ByScore),
			bandSheet("By risk"+of, "Tenth", troubled, "Mean risk", r.ByRisk),
			confidence,
		)
	}
	sheets := []render.Sheet{ranking}
	if assisted := t.Assisted.Sheet(); len(assisted.Rows) > 0 {
		sheets = append(sheets, assisted)
	}
	return append(sheets, bands...)
}

func bandSheet(title, group string, counts []string, predicted string, bands []Band) render.Sheet {
	s := render.Sheet{Title: title, Head: []string{group, counts[0], counts[1], "Rate", "95% interval"}, Words: 1, Rows: [][]string{}}
	if predicted != "" {
		s.Head = append(s.Head, predicted)
	}
	for _, b := range bands {
		row := []string{
			b.Label,
			text.Number(b.Count),
			text.Number(b.Hits),
			render.Percent(b.Rate.Value),
			render.Percent(b.Rate.Low) + " to " + render.Percent(b.Rate.High),
		}
		if b.Predicted != nil {
			row = append(row, render.Percent(*b.Predicted))
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

// TrackPlots draw the rate of fixes by score and by risk, for each engine with enough outcomes.
func TrackPlots(t TrackRecord) ([]render.Plot, error) {
	plots := []render.Plot{}
	for _, r := range t.Engines {
		if r.Score != nil {
			plots = append(plots, bandPlot("Fixed or reverted, by score", r, r.ByScore))
		}
		if r.Risk != nil {
			plots = append(plots, bandPlot("Fixed or reverted, by tenth of risk", r, r.ByRisk))
		}
	}
	return plots, render.Prepare(plots)
}

func bandPlot(title string, r Record, bands []Band) render.Plot {
	plot := render.Plot{Chart: chart.Chart{
		Title: title + ": " + cardview.EngineLabel(r.Engine), Note: "From " + text.Count(r.Commits, "commit") + " that changed source code.",
		Kind: chart.Bars, Series: []chart.Series{{Name: "Observed"}}, Scale: chart.Scale{FromZero: true, LeastSpan: 10, Unit: "%"},
	}}
	if bands[0].Predicted != nil {
		plot.Series = append(plot.Series, chart.Series{Name: "Published model"})
	}
	for _, b := range bands {
		plot.Labels = append(plot.Labels, b.Label)
		plot.Picks = append(plot.Picks, render.ChartLink{Title: b.Label})
		plot.Series[0].Points = append(plot.Series[0].Points, chart.Point{Value: new(100 * b.Rate.Value), Text: render.Percent(b.Rate.Value)})
		if b.Predicted != nil {
			plot.Series[1].Points = append(plot.Series[1].Points, chart.Point{Value: new(100 * *b.Predicted), Text: render.Percent(*b.Predicted)})
		}
	}
	return plot
}
