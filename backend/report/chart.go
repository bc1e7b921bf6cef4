package report

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"quorum/backend/panel"
)

// ConvergenceChart returns ECharts options, as JSON, for the agreement in each round: overall, against
// the target, and on each pillar that had two voices. It is "" if there is nothing to draw.
// Colours are left to the page's theme, and no text from the repository is in it.
func ConvergenceChart(card *panel.Card) (string, error) {
	if card.ConvergenceScore == nil {
		return "", nil
	}
	chart := charts.NewBar()
	chart.SetGlobalOptions(
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: "axis"}),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(true), Top: "0", Left: "0"}),
		charts.WithGridOpts(opts.Grid{Left: "36", Right: "76", Top: "40", Bottom: "28"}),
		charts.WithXAxisOpts(opts.XAxis{AxisLabel: &opts.AxisLabel{Show: opts.Bool(true), Interval: "0"}}),
		charts.WithYAxisOpts(opts.YAxis{Min: 0, Max: 1}),
		charts.WithAnimation(false),
	)
	opinions, labels := panel.Opinions{}, []string{"Overall"}
	for i, round := range card.Rounds {
		for _, assessment := range round.Assessments {
			opinions[assessment.AgentRole] = &assessment.Metrics
		}
		bars := []opts.BarData{{Value: Convergence(round.Convergence)}}
		for _, wording := range pillarWording {
			if spread, measured := opinions.Spread(wording.pillar); measured {
				if !slices.Contains(labels, wording.label) {
					labels = append(labels, wording.label)
				}
				at := slices.Index(labels, wording.label)
				bars = append(bars, make([]opts.BarData, max(0, at+1-len(bars)))...)
				bars[at].Value = Convergence(new(1 - spread))
			}
		}
		options := []charts.SeriesOpts{charts.WithLabelOpts(opts.Label{Show: opts.Bool(len(card.Rounds) < 3), Position: "top"})}
		if i == 0 {
			options = append(options,
				charts.WithMarkLineNameYAxisItemOpts(opts.MarkLineNameYAxisItem{Name: "Target", YAxis: card.ConvergenceTarget}),
				charts.WithMarkLineStyleOpts(opts.MarkLineStyle{Symbol: []string{"none", "none"}, Label: &opts.Label{Show: opts.Bool(true), Formatter: "{b} {c}"}}))
		}
		chart.AddSeries(fmt.Sprint("Round ", round.Number), bars, options...)
	}
	chart.SetXAxis(labels)
	chart.Validate()
	options := chart.JSON()
	for _, unused := range []string{"color", "title", "toolbox"} {
		delete(options, unused)
	}
	encoded, err := json.Marshal(options)
	return string(encoded), err
}
