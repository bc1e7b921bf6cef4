package chart

import (
	"encoding/json"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"
)

// Options returns the chart as ECharts options in JSON. Colours are named as the page's theme names them.
func (c Chart) Options() (string, error) {
	var options map[string]any
	if c.Kind == Bars {
		options = c.barOptions()
	} else {
		options = c.lineOptions()
	}
	var inks []Ink
	for i := range c.Series {
		inks = append(inks, c.ink(i))
	}
	options["color"] = inks
	delete(options, "title")
	delete(options, "toolbox")
	encoded, err := json.Marshal(options)
	return string(encoded), err
}

func (c Chart) frame() []charts.GlobalOpts {
	low, high, step := c.axis()
	grid := opts.Grid{
		Left:         "4",
		Right:        "14",
		Top:          "18",
		Bottom:       "4",
		ContainLabel: opts.Bool(true),
	}
	labels := &opts.AxisLabel{
		Show:        opts.Bool(true),
		HideOverlap: opts.Bool(true),
	}
	if len(c.Series) > 1 {
		grid.Top = "40"
	}
	if c.Target != nil {
		grid.Right = "76"
	}
	if c.Kind == Bars {
		labels.Interval = "0"
	}
	return []charts.GlobalOpts{
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: "axis"}),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(len(c.Series) > 1), Top: "0", Left: "0"}),
		charts.WithGridOpts(grid),
		charts.WithXAxisOpts(opts.XAxis{AxisLabel: labels}),
		charts.WithYAxisOpts(opts.YAxis{
			Min:         low,
			Max:         high,
			MinInterval: step,
			MaxInterval: step,
			AxisLabel: &opts.AxisLabel{
				Show:         opts.Bool(true),
				Formatter:    types.FuncStr("{value}" + c.Scale.Unit),
				ShowMinLabel: opts.Bool(true),
				ShowMaxLabel: opts.Bool(true),
			},
		}),
		charts.WithAnimation(false),
	}
}

// marks hangs the target on the first series.
func (c Chart) marks(series int, more ...charts.SeriesOpts) []charts.SeriesOpts {
	if c.Target == nil || series > 0 {
		return more
	}
	return append(
		more,
		charts.WithMarkLineNameYAxisItemOpts(opts.MarkLineNameYAxisItem{Name: "Target " + c.tick(*c.Target), YAxis: *c.Target}),
		charts.WithMarkLineStyleOpts(
			opts.MarkLineStyle{Symbol: []string{"none", "none"}, Label: &opts.Label{Show: opts.Bool(true), Formatter: "{b}"}},
		),
	)
}

func (p Point) datum() any {
	if p.Value == nil {
		return "-"
	}
	return *p.Value
}

func (c Chart) barOptions() map[string]any {
	bar := charts.NewBar()
	bar.SetGlobalOptions(c.frame()...)
	bar.SetXAxis(c.Labels)
	for i, series := range c.Series {
		data := make([]opts.BarData, len(series.Points))
		for at, point := range series.Points {
			data[at] = opts.BarData{Name: point.Text, Value: point.datum()}
		}
		bar.AddSeries(
			series.Name,
			data,
			c.marks(i, charts.WithLabelOpts(opts.Label{Show: opts.Bool(c.labelsBars()), Position: "top", Formatter: "{b}"}))...)
	}
	bar.Validate()
	return bar.JSON()
}

func (c Chart) lineOptions() map[string]any {
	line := charts.NewLine()
	line.SetGlobalOptions(c.frame()...)
	line.SetXAxis(c.Labels)
	for i, series := range c.Series {
		data := make([]opts.LineData, len(series.Points))
		for at, point := range series.Points {
			data[at].Value = point.datum()
		}
		style := []charts.SeriesOpts{
			charts.WithLineChartOpts(opts.LineChart{ShowSymbol: opts.Bool(true), Symbol: "circle", SymbolSize: 5, ConnectNulls: opts.Bool(true)}),
		}
		if c.Kind == Area {
			style = append(style, charts.WithAreaStyleOpts(opts.AreaStyle{Opacity: opts.Float(0.12)}))
		}
		if c.dashed(i) {
			style = append(style, charts.WithLineStyleOpts(opts.LineStyle{Type: "dashed"}))
		}
		line.AddSeries(series.Name, data, c.marks(i, style...)...)
	}
	line.Validate()
	return line.JSON()
}

// dashed tells lines apart without colour: all but the last are dashed.
func (c Chart) dashed(series int) bool { return series < len(c.Series)-1 }
