package render

import (
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/render/chart"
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
	Picks []ChartLink `json:"picks"`
	Tips  []string    `json:"tips"`
}

// ChartLink names a point of a chart or a row of a table, and leads to the changes behind it if Count is not 0.
type ChartLink struct {
	Title string       `json:"title"`
	Count int          `json:"count"`
	Slice CommitSubset `json:"slice"`
}

// CommitSubset picks the commits behind a point of a chart or a row of a table. What is unset lets all through.
type CommitSubset struct {
	// From and Before are Unix seconds, and count only if Before is not 0.
	From   int64 `json:"from,omitempty"`
	Before int64 `json:"before,omitempty"`
	// Pillar keeps the commits in which it was assessed, and Scored those with a score.
	Pillar card.Metric `json:"pillar,omitempty"`
	Scored bool        `json:"scored,omitempty"`
	// Band is one more than an index in Spread.
	Band int `json:"band,omitempty"`
	// Place is a path from Hotspots.
	Place  string `json:"place,omitempty"`
	Rule   string `json:"rule,omitempty"`
	Area   string `json:"area,omitempty"`
	Intent string `json:"intent,omitempty"`
	// Hashes names the commits outright. Group names a list that only a profile knows, such as a pattern's.
	Hashes []string `json:"hashes,omitempty"`
	Group  string   `json:"group,omitempty"`
}

// Prepare fills in what only the window needs.
func Prepare(plots ...[]Plot) error {
	for _, some := range plots {
		for i := range some {
			if err := some[i].Prepare(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Prepare fills in the captions, tooltips and options from which the page draws the plot.
func (p *Plot) Prepare() (err error) {
	p.Caption, p.Subtitle, p.Spoken, p.Tips = p.Title, p.Note, p.Summary(), make([]string, len(p.Picks))
	for i, pick := range p.Picks {
		p.Tips[i] = pick.Title
		for _, series := range p.Series {
			p.Tips[i] += "\n" + series.Name + ": " + series.Points[i].Text
		}
		if pick.Count > 0 && p.Kind != chart.Bars {
			p.Tips[i] += "\nFrom " + text.Count(pick.Count, "change")
		}
	}
	p.Options, err = p.Chart.Options()
	return err
}

// ChartsOf gives the charts of some plots, for a report.
func ChartsOf(plots []Plot) (charts []chart.Chart) {
	for _, plot := range plots {
		charts = append(charts, plot.Chart)
	}
	return charts
}
