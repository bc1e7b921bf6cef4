package service

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/models"
	"quorum/backend/render"
	"quorum/backend/store"
)

// TokenReport is the token efficiency of some artifacts.
type TokenReport struct {
	Benchmark int                   `json:"benchmark"`
	Agents    []quality.Efficiency  `json:"agents"`
	Records   []quality.TokenRecord `json:"records"`
	// Recommendations are for the artifacts that are red.
	Recommendations []quality.Recommendation `json:"recommendations"`
}

// Tokens reports on a span.
func (s *Service) Tokens(ctx context.Context, span store.Span) (TokenReport, error) {
	records, err := s.store.TokenRecords(ctx, span)
	return TokenReport{quality.Benchmark, quality.Efficiencies(records), records, quality.Recommend(records)}, err
}

// Costs adds up the paid calls of a span.
func (s *Service) Costs(ctx context.Context, span store.Span) (models.Costs, error) {
	calls, err := s.store.Calls(ctx, span)
	var costs models.CostTally
	for _, c := range calls {
		costs.Add(c.At, c.Engine, c.Asker, c.InputTokens, c.OutputTokens, c.Cost)
	}
	return costs.Costs(), err
}

// FeedbackReport says whether feedback has helped. Overall is nil if none is recorded.
type FeedbackReport struct {
	Overall *quality.Accuracy  `json:"overall"`
	Agents  []quality.Accuracy `json:"agents"`
	Records []quality.Feedback `json:"records"`
}

// Feedback reports on a span.
func (s *Service) Feedback(ctx context.Context, span store.Span) (result FeedbackReport, err error) {
	result.Records, err = s.store.Feedback(ctx, span)
	result.Overall, result.Agents = quality.Accuracies(result.Records)
	return result, err
}

func isScore(value float64) bool { return value >= 0 && value <= 100 }

// RecordFeedback keeps one round that the user has scored.
func (s *Service) RecordFeedback(ctx context.Context, f quality.Feedback) (quality.Feedback, error) {
	if !isScore(f.Before) || !isScore(f.After) || strings.TrimSpace(f.Path) == "" {
		return f, fault.New(fault.Usage, "feedback needs an artifact's path, and two scores from 0 to 100")
	}
	f.Agent, f.At = cmp.Or(f.Agent, "unknown"), s.Now().UTC()
	f.Settle()
	if _, err := s.store.SaveQuality(ctx, nil, []quality.Feedback{f}); err != nil {
		return f, err
	}
	stored, err := s.store.Feedback(ctx, store.Span{Since: f.At})
	if at := slices.IndexFunc(stored, func(other quality.Feedback) bool { return other.At.Equal(f.At) }); at >= 0 {
		f = stored[at]
	}
	return f, err
}

// CompareFeedback runs an A/B test. Each side is a recorded strategy, or else a file of numbers.
func (s *Service) CompareFeedback(ctx context.Context, a, b string, alpha float64, fewest int) (quality.Trial, error) {
	if !(alpha > 0 && alpha < 1) || fewest < 2 {
		return quality.Trial{}, fault.New(fault.Usage, "alpha must be between 0 and 1, and the least number of samples 2 or more")
	}
	records, err := s.store.Feedback(ctx, store.Span{})
	sides := []quality.Variant{{Name: a}, {Name: b}}
	for i := 0; i < len(sides) && err == nil; i++ {
		side := &sides[i]
		for _, f := range records {
			if f.Strategy == side.Name {
				side.Deltas = append(side.Deltas, f.Delta)
			}
		}
		if _, absent := os.Stat(side.Name); side.Deltas == nil && absent != nil {
			err = fault.New(fault.NotFound, "%q is neither a strategy with recorded feedback nor a file", side.Name)
		} else if side.Deltas == nil {
			side.Deltas, err = readNumbers(side.Name)
		}
	}
	return quality.Compare(sides[0], sides[1], alpha, fewest), err
}

func readNumbers(path string) ([]float64, error) {
	data, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	numbers, err := quality.ParseNumbers(data)
	if err != nil {
		return nil, fault.New(fault.Invalid, "%s: %w", path, err)
	}
	return numbers, nil
}

// Usage words one of the Documents screen's tabs: "tokens", "feedback" or "cost", for the last so many days or for all time.
func (s *Service) Usage(ctx context.Context, tab string, days int) (insights render.Insights, err error) {
	span := store.Span{}
	if insights.Plots, insights.Strategies = []render.Plot{}, []string{}; days > 0 {
		span.Since = s.Now().Add(-time.Duration(days) * 24 * time.Hour)
	}
	switch tab {
	case "tokens":
		tokens, err := s.Tokens(ctx, span)
		insights.Sheets = documents.TokenSheets(tokens.Agents, tokens.Records)
		return insights, err
	case "feedback":
		feedback, err := s.Feedback(ctx, span)
		insights.Sheets = documents.FeedbackSheets(feedback.Overall, feedback.Agents, feedback.Records)
		for _, f := range feedback.Records {
			if f.Strategy != "" && !slices.Contains(insights.Strategies, f.Strategy) {
				insights.Strategies = append(insights.Strategies, f.Strategy)
			}
		}
		return insights, err
	}
	costs, err := s.Costs(ctx, span)
	if insights.Sheets = costs.Sheets(true); err == nil {
		insights.Plots, err = costs.Plots()
	}
	return insights, err
}
