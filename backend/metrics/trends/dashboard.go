package trends

import (
	"fmt"
	"math"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/rules"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"

	"github.com/samber/lo"
)

// View is a summary ready to be shown.
type View struct {
	Changes int         `json:"changes"`
	Figures []doc.Gauge `json:"figures"`
	// Headlines are the score, its spread, convergence and accumulated debt.
	Headlines []render.Plot    `json:"headlines"`
	Pillars   []render.Plot    `json:"pillars"`
	Places    []render.Listing `json:"places"`
	Rules     render.Listing   `json:"rules"`
}

// NewView words a summary for the window.
func NewView(s Summary) (View, error) {
	trends := wordTrends(s)
	return trends, render.Prepare(trends.Headlines, trends.Pillars)
}

func wordTrends(s Summary) View {
	series := TimeSeries{s.Unit, s.Buckets}
	return View{
		Changes: s.Changes, Figures: figures(s), Rules: ruleListing(s.Rules), Pillars: series.Pillars(pillarKeys()...),
		Headlines: []render.Plot{series.Score(), spreadPlot(s.Spread), series.convergence(), series.debt()},
		Places: slices.DeleteFunc([]render.Listing{
			placeListing("Folders where debt gathers", "Folder", s.Folders.ByDebt),
			placeListing("Files where debt gathers", "File", s.Files.ByDebt),
			placeListing("Folders with the lowest scores", "Folder", clearlyLower(s.Folders.ByScore, s.Metrics.CommitScore)),
			placeListing("Files with the lowest scores", "File", clearlyLower(s.Files.ByScore, s.Metrics.CommitScore)),
		}, func(listing render.Listing) bool { return len(listing.Rows) == 0 }),
	}
}

// clearlyLower leaves out the places whose score is hardly under the mean, since some must be the lowest.
func clearlyLower(places []Hotspot, mean *float64) []Hotspot {
	const leastGap = 0.5
	return lo.Filter(places, func(place Hotspot, _ int) bool { return *place.MeanScore <= *mean-leastGap })
}

func figures(s Summary) []doc.Gauge {
	flagged := s.Verdicts[card.NeedsWork] + s.Verdicts[card.NeedsDiscussion] - s.ReadClosely
	flaggedNote := "for work or discussion"
	if s.ReadClosely > 0 {
		flaggedNote = "and " + text.Number(s.ReadClosely) + " to read closely"
	}
	return []doc.Gauge{
		{Label: "Changes", Value: text.Number(s.Changes), Note: text.Number(s.Scored) + " with a score"},
		{Label: "Mean score", Value: cardview.Score(s.Metrics.CommitScore), Note: "of 10"},
		{Label: "Flagged", Value: text.Number(flagged), Note: flaggedNote},
		debtFigure(s.NetDebtTotal),
		{Label: "Agreement", Value: cardview.Convergence(s.Convergence), Note: "of the reviewers, from 0 to 1"},
	}
}

func spreadPlot(spread []int) render.Plot {
	plot := render.Plot{Chart: chart.Chart{
		Title: "Spread of scores", Note: "Changes with each score, by its whole part", Kind: chart.Bars,
		Series: []chart.Series{{Name: "Changes"}}, Scale: chart.Scale{FromZero: true, LeastSpan: 4},
	}}
	for band, count := range spread {
		label := fmt.Sprint(band + 1)
		title := fmt.Sprintf("Scores from %d.0 to %d.9", band+1, band+1)
		if band == Bands-1 {
			label, title = "9+", "Scores of 9 and over"
		}
		plot.Labels = append(plot.Labels, label)
		plot.Picks = append(plot.Picks, render.ChartLink{Title: title, Count: count, Slice: render.CommitSubset{Band: band + 1}})
		plot.Series[0].Points = append(plot.Series[0].Points, chart.Point{Value: new(float64(count)), Text: text.Number(count)})
	}
	return plot
}

func placeListing(title, kind string, places []Hotspot) render.Listing {
	listing := render.Listing{Title: title, Head: []string{kind, "Changes", "Score", "Debt"}, Rows: []render.ListingRow{}}
	for _, place := range places {
		listing.Rows = append(listing.Rows, render.ListingRow{
			Cells: []string{place.Path, text.Number(place.Changes), cardview.Score(place.MeanScore), card.DescribeDebt(place.NetDebt)},
			Pick:  render.ChartLink{Title: "Changes to " + place.Path, Count: place.Changes, Slice: render.CommitSubset{Place: place.Path}},
		})
	}
	return listing
}

func ruleListing(recurring []Recurring) render.Listing {
	const listed = 8
	listing := render.Listing{
		Title: "Recurring findings",
		Head:  []string{"Finding", "Changes", "Times"},
		Rows:  []render.ListingRow{},
		Empty: "No rule found anything.",
	}
	for _, r := range recurring[:min(listed, len(recurring))] {
		listing.Rows = append(listing.Rows, render.ListingRow{
			Cells: []string{rules.Named(r.Rule).Title(), text.Number(r.Changes), text.Number(r.Findings)}, Note: rules.Named(r.Rule).Reason,
			Pick: render.ChartLink{Title: rules.Named(r.Rule).Title(), Count: r.Changes, Slice: render.CommitSubset{Rule: r.Rule}},
		})
	}
	return listing
}

// debtNote keeps the range of one estimate, since the estimates err alike and their errors do not cancel.
func debtFigure(total *float64) doc.Gauge {
	hours := lo.FromPtr(total)
	if hours == 0 {
		return doc.Gauge{Label: "Debt", Value: cardview.PillarValue(card.DebtAdded, total), Note: "estimated, in all"}
	}
	return doc.Gauge{
		Label: lo.Ternary(hours < 0, "Clean-up saved", "Clean-up left"),
		Value: card.DebtAdded.Format(math.Abs(hours)),
		Note:  "about " + cardview.HoursRange(card.DebtAdded, hours),
	}
}
