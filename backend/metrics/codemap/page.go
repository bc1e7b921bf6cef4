package codemap

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

// The words that explain the map where it stands.
const (
	Legend = "Size is lines. Red is a hotspot, and amber is poor health. A deeper colour means more changes."
	Method = "A hotspot changes and is fixed often, and is in poor health. " +
		"Health runs from 1 to 10, and falls with long, branching or deeply nested functions and large classes."
)

// Page is the map as the window shows it.
type Page struct {
	Basis  string `json:"basis"`
	Legend string `json:"legend"`
	Method string `json:"method"`
	Tiles  []Tile `json:"tiles"`
	// Rows are the worst of the files that changed.
	Rows  []Row      `json:"rows"`
	Risks []AreaRisk `json:"risks"`
	// LastActive is the day of the last change, if the period has none.
	LastActive string `json:"lastActive"`
}

// Row is a file in the table.
type Row struct {
	Path      string   `json:"path"`
	Changes   int      `json:"changes"`
	Fixes     int      `json:"fixes"`
	Health    string   `json:"health"`
	Tone      doc.Tone `json:"tone"`
	IsHotspot bool     `json:"isHotspot"`
}

func (f *File) tone() doc.Tone {
	switch {
	case f.IsHotspot:
		return doc.Poor
	case lo.FromPtrOr(f.Health, 10) < poorHealth:
		return doc.Fair
	}
	return doc.Neutral
}

// Facts words a file's counts and health.
func (f *File) Facts() string {
	facts := text.Count(f.Changes, "change") + ", with " + text.Count(f.Fixes, "fix")
	if f.Health != nil {
		facts += "; health " + render.Decimal(f.Health, 1) + " of 10"
	}
	return facts
}

// Basis says what the map is of.
func (m Map) Basis() string {
	return fmt.Sprintf("%s of source, of which %s changed from %s.",
		text.Count(len(m.Files), "file"), text.Number(len(m.Changed())), render.Days(m.Period.Since, m.Period.Until))
}

// WhyEmpty is for the terminal, where no file changed.
func (m Map) WhyEmpty() string {
	switch {
	case len(m.Files) == 0:
		return "there is no source file there"
	case m.lastActive != "":
		return "no file changed in that period; " + text.Code("--until "+m.lastActive) + " gives the last in which some did"
	}
	return "none of these files changed in that period"
}

// Page shows the files under a folder, which may be "". Whether one is a hotspot still goes by the whole repository.
func (s *Service) Page(ctx context.Context, filter history.Filter, folder string) (Page, error) {
	const shape, heading, listed = 1.35, 0.032, 50
	m, err := s.Map(ctx, filter)
	if err != nil {
		return Page{}, err
	}
	page := Page{Legend: Legend, Method: Method, LastActive: m.lastActive}
	m.Files = lo.Filter(m.Files, func(f *File, _ int) bool { return strings.HasPrefix(f.Path, folder) })
	page.Basis, page.Tiles = m.Basis(), tiles(m.Files, shape, heading)
	page.Risks = lo.Filter(m.Risks, func(r AreaRisk, _ int) bool {
		return strings.HasPrefix(r.Area, folder) || strings.HasPrefix(folder, r.Area)
	})
	page.Rows = lo.Map(lo.Slice(m.Changed(), 0, listed), func(f *File, _ int) Row {
		return Row{f.Path, f.Changes, f.Fixes, render.Decimal(f.Health, 1), f.tone(), f.IsHotspot}
	})
	return page, nil
}

// FilePage is all that the map knows of one file.
type FilePage struct {
	File  *File  `json:"file"`
	Facts string `json:"facts"`
	// Plot is its health over the period, or nil.
	Plot    *render.Plot `json:"plot"`
	Changes history.Page `json:"changes"`
}

// FilePage shows one file.
func (s *Service) FilePage(ctx context.Context, filter history.Filter, path string) (FilePage, error) {
	m, err := s.Map(ctx, filter)
	if err != nil {
		return FilePage{}, err
	}
	f := m.File(path)
	if f == nil {
		return FilePage{}, fault.New(fault.NotFound, "%s is not among the source files on this map", path)
	}
	page := FilePage{File: f, Facts: text.Capitalize(f.Facts()) + ".", Changes: history.PageOf(f.History, card.Builtin)}
	if f.Health != nil {
		page.Plot = s.healthPlot(ctx, m, f)
		err = page.Plot.Prepare()
	}
	return page, err
}

func (s *Service) healthPlot(ctx context.Context, m Map, f *File) *render.Plot {
	const steps = 12
	plot := &render.Plot{Chart: chart.Chart{
		Title: "Health over time", Note: "Of 10", Kind: chart.Lines, Series: []chart.Series{{Name: "Health"}},
		Scale: chart.Scale{LeastSpan: 3, Ceiling: 10},
	}}
	step := m.Period.Until.Sub(m.Period.Since) / steps
	for i := range steps + 1 {
		moment, point := m.Period.Until.Add(-time.Duration(steps-i)*step), chart.Point{Text: "not there yet"}
		if health := s.HealthAt(ctx, m.changes, f.today, moment); health != nil {
			point = chart.Point{Value: &health.Score, Text: render.Decimal(&health.Score, 1)}
		}
		plot.Labels = append(plot.Labels, moment.Format("2 Jan"))
		plot.Picks = append(plot.Picks, render.ChartLink{Title: render.Day(moment)})
		plot.Series[0].Points = append(plot.Series[0].Points, point)
	}
	return plot
}

// Touched is a hotspot that a change touches.
type Touched struct {
	Path  string `json:"path"`
	Facts string `json:"facts"`
}

// TouchedBy lists today's hotspots among a card's files.
func (s *Service) TouchedBy(ctx context.Context, reportCard *card.Card) ([]Touched, error) {
	m, err := s.Map(ctx, history.Filter{})
	touched := []Touched{}
	for _, f := range m.Hotspots() {
		isIt := func(entry card.FileEntry) bool { return entry.Path == f.Path && entry.Added+entry.Deleted > 0 }
		isInHistory := func(c *digest.Commit) bool {
			return reportCard.Commit != nil && c.IsAmong([]string{*reportCard.Commit}) && c.Parts == nil
		}
		if slices.ContainsFunc(reportCard.Files, isIt) || slices.ContainsFunc(f.History, isInHistory) {
			touched = append(touched, Touched{f.Path, f.Facts()})
		}
	}
	return touched, err
}

// Table lists the worst files, for a report or the terminal.
func (m Map) Table(most int) doc.Table {
	table := doc.Table{Columns: []doc.Column{
		{
			Title: "File",
		},
		{Title: "Changes", Numeric: true},
		{Title: "Fixes", Numeric: true},
		{Title: "Health", Numeric: true},
		{Title: "Worst function"},
	}}
	for _, f := range lo.Slice(m.Changed(), 0, most) {
		health := doc.Cell{Text: render.Decimal(f.Health, 1), Tone: f.tone()}
		table.Rows = append(table.Rows, []doc.Cell{
			{Text: f.Path, Code: true}, {Text: text.Number(f.Changes)}, {Text: text.Number(f.Fixes)}, health,
			{Text: lo.FirstOrEmpty(f.Worst).Name, Code: true},
		})
	}
	return table
}

// RiskBullets words the first few risks.
func (m Map) RiskBullets(most int) doc.Bullets {
	return lo.Map(lo.Slice(m.Risks, 0, most), func(r AreaRisk, _ int) doc.Sentence { return doc.Sentence(r.Sentence) })
}
