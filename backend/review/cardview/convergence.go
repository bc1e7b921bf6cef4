package cardview

import (
	"fmt"
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/render"
	"quorum/backend/render/chart"
)

const conformity = "How closely the reviewers agree, from 0 to 1. " +
	"Agreement after discussion can be mere conformity, so round 1 is always shown."

// ConvergencePlot shows the agreement in each round: overall, against the target, and on each pillar
// that had two voices. It is nil if there is nothing to draw.
func ConvergencePlot(card *card.Card) (*render.Plot, error) {
	c, drawn := convergenceChart(card)
	if !drawn {
		return nil, nil
	}
	plots := []render.Plot{{Chart: c}}
	for _, label := range c.Labels {
		plots[0].Picks = append(plots[0].Picks, render.ChartLink{Title: label})
	}
	return &plots[0], render.Prepare(plots)
}

// convergenceChart draws nothing for an imported card, whose figure follows another formula than the pillars' would.
func convergenceChart(reportCard *card.Card) (c chart.Chart, drawn bool) {
	c = chart.Chart{
		Kind:   chart.Bars,
		Note:   conformity,
		Labels: []string{"Overall"},
		Target: &reportCard.ConvergenceTarget,
		Scale:  chart.Scale{FromZero: true, LeastSpan: 1},
	}
	opinions := card.Opinions{}
	var rounds []map[string]*float64
	for _, round := range reportCard.Rounds {
		for _, assessment := range round.Assessments {
			opinions[assessment.AgentRole] = &assessment.Metrics
		}
		values := map[string]*float64{"Overall": round.Convergence}
		for _, wording := range PillarWordings {
			if spread, measured := opinions.Spread(wording.Pillar); measured {
				values[wording.Label] = new(stats.Round(1-spread, 3))
				if !slices.Contains(c.Labels, wording.Label) {
					c.Labels = append(c.Labels, wording.Label)
				}
			}
		}
		rounds = append(rounds, values)
	}
	for i, values := range rounds {
		series := chart.Series{Name: fmt.Sprint("Round ", i+1)}
		for _, label := range c.Labels {
			series.Points = append(series.Points, chart.Point{Value: values[label], Text: Convergence(values[label])})
		}
		c.Series = append(c.Series, series)
	}
	return c, reportCard.ConvergenceScore != nil && reportCard.Engine != card.Imported
}
