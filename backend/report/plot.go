package report

import (
	"fmt"
	"slices"

	"quorum/backend/evaluation/panel"
	"quorum/backend/render/chart"
	"quorum/backend/stats"
	"quorum/backend/text"
	"quorum/backend/trend"
)

// Plot is a chart for the window.
type Plot struct {
	chart.Chart `json:"-"`
	Caption     string `json:"title"`
	Subtitle    string `json:"note"`
	// Options are for ECharts, as JSON. Spoken gives the values in words.
	Options string `json:"options"`
	Spoken  string `json:"spoken"`
	// Picks and Tips have an entry for each category. A tip says what it holds, a line for each thing.
	Picks []Pick   `json:"picks"`
	Tips  []string `json:"tips"`
}

// Pick names a point of a chart or a row of a table, and leads to the commits behind it if Commits is not 0.
type Pick struct {
	Title   string      `json:"title"`
	Commits int         `json:"commits"`
	Slice   trend.Slice `json:"slice"`
}

// prepare fills in what only the window needs.
func prepare(plots ...[]Plot) error {
	for _, some := range plots {
		for i := range some {
			if err := some[i].prepare(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Plot) prepare() (err error) {
	p.Caption, p.Subtitle, p.Spoken, p.Tips = p.Title, p.Note, p.Summary(), make([]string, len(p.Picks))
	for i, pick := range p.Picks {
		p.Tips[i] = pick.Title
		for _, series := range p.Series {
			p.Tips[i] += "\n" + series.Name + ": " + series.Points[i].Text
		}
		if pick.Commits > 0 && p.Kind != chart.Bars {
			p.Tips[i] += "\nFrom " + text.Count(pick.Commits, "commit")
		}
	}
	p.Options, err = p.Chart.Options()
	return err
}

func chartsOf(plots []Plot) (charts []chart.Chart) {
	for _, plot := range plots {
		charts = append(charts, plot.Chart)
	}
	return charts
}

const conformity = "How closely the reviewers agree, from 0 to 1. Agreement after discussion can be mere conformity, so round 1 is always shown."

// ConvergencePlot shows the agreement in each round: overall, against the target, and on each pillar
// that had two voices. It is nil if there is nothing to draw.
func ConvergencePlot(card *panel.Card) (*Plot, error) {
	c, drawn := convergenceChart(card)
	if !drawn {
		return nil, nil
	}
	plots := []Plot{{Chart: c}}
	for _, label := range c.Labels {
		plots[0].Picks = append(plots[0].Picks, Pick{Title: label})
	}
	return &plots[0], prepare(plots)
}

// convergenceChart draws nothing for an imported card, whose figure follows another formula than the pillars' would.
func convergenceChart(card *panel.Card) (c chart.Chart, drawn bool) {
	c = chart.Chart{Kind: chart.Bars, Note: conformity, Labels: []string{"Overall"}, Target: &card.ConvergenceTarget, Scale: chart.Scale{FromZero: true, LeastSpan: 1}}
	opinions := panel.Opinions{}
	var rounds []map[string]*float64
	for _, round := range card.Rounds {
		for _, assessment := range round.Assessments {
			opinions[assessment.AgentRole] = &assessment.Metrics
		}
		values := map[string]*float64{"Overall": round.Convergence}
		for _, wording := range pillarWording {
			if spread, measured := opinions.Spread(wording.pillar); measured {
				if values[wording.label] = new(stats.Round(1-spread, 3)); !slices.Contains(c.Labels, wording.label) {
					c.Labels = append(c.Labels, wording.label)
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
	return c, card.ConvergenceScore != nil && card.Engine != panel.Imported
}
