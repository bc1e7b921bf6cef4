package desktop

import (
	"context"
	"slices"
	"time"

	"quorum/backend/documents"
	"quorum/backend/render"
)

// Usage words one of the Documents screen's tabs: "tokens", "feedback" or "cost", for the last so many days or for all time.
func (w *Workspace) Usage(ctx context.Context, tab string, days int) (insights render.Report, err error) {
	query := documents.RecordQuery{}
	insights.Plots, insights.Strategies = []render.Plot{}, []string{}
	if days > 0 {
		query.Since = w.Now().Add(-time.Duration(days) * 24 * time.Hour)
	}
	switch tab {
	case "tokens":
		tokens, err := w.Records.TokenReport(ctx, query)
		insights.Sheets = documents.TokenSheets(tokens.Agents, tokens.Records)
		return insights, err
	case "feedback":
		feedback, err := w.Records.FeedbackReport(ctx, query)
		insights.Sheets = documents.FeedbackSheets(feedback.Overall, feedback.Agents, feedback.Records)
		for _, f := range feedback.Records {
			if f.Strategy != "" && !slices.Contains(insights.Strategies, f.Strategy) {
				insights.Strategies = append(insights.Strategies, f.Strategy)
			}
		}
		return insights, err
	}
	costs, err := w.Calls.Costs(ctx, query)
	insights.Sheets = costs.Sheets(true)
	if err == nil {
		insights.Plots, err = costs.Plots()
	}
	return insights, err
}
