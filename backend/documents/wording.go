package documents

import (
	"fmt"
	"slices"
	"time"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/documents/quality"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

// AssessmentBlocks lists documents, each with what it lacks.
func AssessmentBlocks(assessments []quality.Assessment) (blocks []doc.Block) {
	for _, a := range assessments {
		item := doc.Item{Tag: "no known type", Aside: "· " + a.Path}
		if a.Score != nil {
			item.Tag, item.Aside = render.Exact(*a.Score)+" "+*a.Grade, "· "+*a.Type+" "+item.Aside
			item.Tone = map[string]doc.Tone{"excellent": doc.Good, "good": doc.Good, "acceptable": doc.Fair, "needs-work": doc.Poor}[*a.Grade]
		}
		var advice doc.Bullets
		for _, c := range a.Missing {
			advice = append(advice, doc.Sentence(fmt.Sprintf("Missing (%s, -%s): %s. %s", c.Kind, render.Exact(c.Points), c.Description, c.Advice)))
		}
		for _, c := range a.Antipatterns {
			advice = append(advice, doc.Sentence(fmt.Sprintf("Line %d (-%s): %s. %s", c.Line, render.Exact(c.Points), c.Description, c.Advice)))
		}
		for _, recommendation := range a.Recommendations {
			advice = append(advice, doc.Sentence(recommendation))
		}
		item.Blocks = []doc.Block{
			render.Muted(
				"%s on %s: %s a line, %s",
				text.Count(a.Tokens.Total, "token"),
				text.Count(a.Tokens.Lines, "line"),
				render.Exact(a.Tokens.PerLine),
				a.Status,
			),
		}
		if advice != nil {
			item.Blocks = append(item.Blocks, advice)
		}
		blocks = append(blocks, item)
	}
	return blocks
}

// ScoredVersion is a document as one commit left it.
type ScoredVersion struct {
	Commit *change.Commit
	Score  float64
}

// DocumentPlot draws a document's score over its versions, the oldest first.
func DocumentPlot(versions []ScoredVersion) (*render.Plot, error) {
	plots := []render.Plot{
		{
			Chart: chart.Chart{
				Title:  "Score by commit",
				Kind:   chart.Lines,
				Series: []chart.Series{{Name: "Score"}},
				Scale:  chart.Scale{LeastSpan: 20, Ceiling: 100},
			},
		},
	}
	plot := &plots[0]
	for _, v := range versions {
		day := v.Commit.Date.Format(time.DateOnly)
		plot.Labels = append(plot.Labels, day)
		plot.Picks = append(plot.Picks, render.ChartLink{Title: change.ShortHash(v.Commit.Hash) + ", " + day})
		plot.Series[0].Points = append(plot.Series[0].Points, chart.Point{Value: &v.Score, Text: render.Exact(v.Score)})
	}
	return plot, render.Prepare(plots)
}

// mostRecords is how many of the latest a sheet lists.
const mostRecords = 50

// TokenSheets sum up each agent's artifacts, advise on those that are red, and list the latest.
func TokenSheets(agents []quality.Efficiency, records []quality.TokenRecord) []render.Sheet {
	summary := render.Sheet{
		Title: "Tokens by agent",
		Head:  []string{"Agent", "Trend", "Records", "Tokens", "A line", "Least", "Most", "Against 124"},
		Words: 2,
		Rows:  [][]string{},
		Note: "A document’s tokens are estimated at four characters each. " +
			"Most documents take 9 to 23 a line, far under the benchmark, so watch the trend.",
	}
	for _, e := range agents {
		trend := "–"
		if e.Trend != nil {
			trend = *e.Trend
		}
		summary.Rows = append(
			summary.Rows,
			[]string{
				e.Agent,
				trend,
				text.Number(e.Records),
				text.Number(e.Tokens),
				render.Exact(e.Average),
				render.Exact(e.Least),
				render.Exact(e.Most),
				fmt.Sprintf("%+.0f%%", e.Against),
			},
		)
	}
	latest := render.Sheet{
		Title: "Latest artifacts",
		Head:  []string{"Artifact", "Agent", "Recorded", "Status", "Tokens", "A line"},
		Words: 4,
		Rows:  [][]string{},
	}
	for _, r := range slices.Backward(records[max(0, len(records)-mostRecords):]) {
		latest.Rows = append(
			latest.Rows,
			[]string{r.Path, r.Agent, render.Moment(r.At), r.Status, text.Number(r.Tokens.Total), render.Exact(r.Tokens.PerLine)},
		)
	}
	advice := render.Sheet{
		Title: "Recommendations",
		Head:  []string{"Artifact", "Agent", "What to do"},
		Words: 3,
		Rows:  [][]string{},
	}
	red := quality.Recommend(records)
	for _, r := range red[:min(len(red), mostRecords)] {
		advice.Rows = append(advice.Rows, []string{r.Path, r.Agent, r.Advice})
	}
	return []render.Sheet{summary, advice, latest}
}

// FeedbackSheets say whether feedback helped each agent, and list the latest rounds.
func FeedbackSheets(overall *quality.Accuracy, agents []quality.Accuracy, records []quality.Feedback) []render.Sheet {
	summary := render.Sheet{
		Title: "Feedback accuracy",
		Head:  []string{"Agent", "Rounds", "Improved", "Worsened", "Mean change", "Median change"},
		Words: 1,
		Rows:  [][]string{},
		Note:  "A round is an edit between two assessments of a document, or one that you recorded. Those that changed nothing count too.",
	}
	if len(agents) > 1 {
		all := *overall
		all.Agent = "All together"
		agents = append(slices.Clip(agents), all)
	}
	for _, a := range agents {
		summary.Rows = append(
			summary.Rows,
			[]string{
				a.Agent,
				text.Number(a.Records),
				render.Percent(a.Accuracy / 100),
				render.Percent(a.FalsePositives / 100),
				fmt.Sprintf("%+.1f", a.Mean),
				fmt.Sprintf("%+.1f", a.Median),
			},
		)
	}
	latest := render.Sheet{
		Title: "Latest rounds",
		Head:  []string{"Artifact", "Agent", "Strategy", "Recorded", "Before", "After"},
		Words: 4,
		Rows:  [][]string{},
	}
	for _, f := range slices.Backward(records[max(0, len(records)-mostRecords):]) {
		latest.Rows = append(
			latest.Rows,
			[]string{f.Path, f.Agent, f.Strategy, render.Moment(f.At), render.Exact(f.Before), render.Exact(f.After)},
		)
	}
	return []render.Sheet{summary, latest}
}
