package report

import (
	"fmt"

	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/rules"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
	"quorum/backend/text"
	"quorum/backend/trend"
)

// Trends is a summary ready to be shown.
type Trends struct {
	Commits int         `json:"commits"`
	Figures []doc.Gauge `json:"figures"`
	// Headlines are the score, its spread, convergence and accumulated debt.
	Headlines []Plot    `json:"headlines"`
	Pillars   []Plot    `json:"pillars"`
	Places    []Listing `json:"places"`
	Rules     Listing   `json:"rules"`
}

// Listing is a table whose rows lead to commits. Its first column is a name, and the others are numbers.
type Listing struct {
	Title string   `json:"title"`
	Head  []string `json:"head"`
	Rows  []Entry  `json:"rows"`
	// Empty is what to say when there are no rows.
	Empty string `json:"empty"`
}

// Entry is a row of a Listing.
type Entry struct {
	Cells []string `json:"cells"`
	Note  string   `json:"note"`
	Pick  Pick     `json:"pick"`
}

// NewTrends words a summary for the window.
func NewTrends(s trend.Summary) (Trends, error) {
	trends := wordTrends(s)
	return trends, prepare(trends.Headlines, trends.Pillars)
}

func wordTrends(s trend.Summary) Trends {
	series := timeSeries{s.Unit, s.Buckets}
	return Trends{
		Commits: s.Commits, Figures: figures(s), Rules: ruleListing(s.Rules), Pillars: series.pillars(pillarKeys()...),
		Headlines: []Plot{series.score(), spreadPlot(s.Spread), series.convergence(), series.debt()},
		Places: []Listing{
			placeListing("Folders where debt gathers", "Folder", s.Folders.ByDebt, "No folder gained as much as 15 minutes of debt."),
			placeListing("Files where debt gathers", "File", s.Files.ByDebt, "No file gained as much as 15 minutes of debt."),
			placeListing("Folders with the lowest scores", "Folder", s.Folders.ByScore, "No folder with three scored commits is under the mean."),
			placeListing("Files with the lowest scores", "File", s.Files.ByScore, "No file with three scored commits is under the mean."),
		},
	}
}

func figures(s trend.Summary) []doc.Gauge {
	flagged := s.Verdicts[panel.NeedsWork] + s.Verdicts[panel.NeedsDiscussion] - s.ReadClosely
	flaggedNote := "for work or discussion"
	if s.ReadClosely > 0 {
		flaggedNote = "and " + text.Number(s.ReadClosely) + " to read closely"
	}
	return []doc.Gauge{
		{Label: "Commits", Value: text.Number(s.Commits), Note: text.Number(s.Scored) + " with a score"},
		{Label: "Mean score", Value: Score(s.Metrics.CommitScore), Note: "of 10"},
		{Label: "Flagged", Value: text.Number(flagged), Note: flaggedNote},
		{Label: "Net debt", Value: PillarValue(panel.DebtAdded, s.NetDebtTotal), Note: debtNote(s.NetDebtTotal)},
		{Label: "Convergence", Value: Convergence(s.Convergence), Note: "first round " + Convergence(s.FirstRoundConvergence)},
	}
}

func spreadPlot(spread []int) Plot {
	plot := Plot{Chart: chart.Chart{
		Title: "Spread of scores", Note: "Commits with each score, by its whole part", Kind: chart.Bars,
		Series: []chart.Series{{Name: "Commits"}}, Scale: chart.Scale{FromZero: true, LeastSpan: 4},
	}}
	for band, count := range spread {
		label, title := fmt.Sprint(band+1), fmt.Sprintf("Scores from %d.0 to %d.9", band+1, band+1)
		if band == trend.Bands-1 {
			label, title = "9+", "Scores of 9 and over"
		}
		plot.Labels, plot.Picks = append(plot.Labels, label), append(plot.Picks, Pick{title, count, trend.Slice{Band: band + 1}})
		plot.Series[0].Points = append(plot.Series[0].Points, chart.Point{Value: new(float64(count)), Text: text.Number(count)})
	}
	return plot
}

func placeListing(title, kind string, places []trend.Place, empty string) Listing {
	listing := Listing{Title: title, Head: []string{kind, "Commits", "Score", "Net debt"}, Rows: []Entry{}, Empty: empty}
	for _, place := range places {
		listing.Rows = append(listing.Rows, Entry{
			Cells: []string{place.Path, text.Number(place.Commits), Score(place.MeanScore), signed(panel.DebtAdded, place.NetDebt)},
			Pick:  Pick{"Changes to " + place.Path, place.Commits, trend.Slice{Place: place.Path}},
		})
	}
	return listing
}

func ruleListing(recurring []trend.Recurring) Listing {
	const listed = 8
	listing := Listing{Title: "Recurring findings", Head: []string{"Rule", "Commits", "Findings"}, Rows: []Entry{}, Empty: "No rule found anything."}
	for _, r := range recurring[:min(listed, len(recurring))] {
		listing.Rows = append(listing.Rows, Entry{
			Cells: []string{r.Rule, text.Number(r.Commits), text.Number(r.Findings)}, Note: rules.Named(r.Rule).Reason,
			Pick: Pick{"Commits with " + r.Rule, r.Commits, trend.Slice{Rule: r.Rule}},
		})
	}
	return listing
}

func (l Listing) table() doc.Block {
	if len(l.Rows) == 0 {
		return muted("%s", l.Empty)
	}
	table, noted := doc.Table{Columns: []doc.Column{{Title: l.Head[0]}}}, l.Rows[0].Note != ""
	if noted {
		table.Columns = append(table.Columns, doc.Column{Title: "Why it matters"})
	}
	for _, title := range l.Head[1:] {
		table.Columns = append(table.Columns, doc.Column{Title: title, Numeric: true})
	}
	for _, row := range l.Rows {
		cells := []doc.Cell{{Text: row.Cells[0], Code: true}}
		if noted {
			cells = append(cells, doc.Cell{Text: row.Note})
		}
		table.Rows = append(table.Rows, append(cells, doc.Cells(row.Cells[1:]...)...))
	}
	return table
}

// debtNote keeps the range of one estimate, since the estimates err alike and their errors do not cancel.
func debtNote(total *float64) string {
	if total == nil || *total == 0 {
		return "estimated, in all"
	}
	return "estimated: " + hoursRange(panel.DebtAdded, *total)
}
