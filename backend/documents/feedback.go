package documents

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/documents/quality"
)

// IsScore reports whether a value can be a document's score.
func IsScore(value float64) bool { return value >= 0 && value <= 100 }

// RecordFeedback keeps one round that the user has scored.
func (s Records) RecordFeedback(ctx context.Context, f quality.Feedback) (quality.Feedback, error) {
	if !IsScore(f.Before) || !IsScore(f.After) || strings.TrimSpace(f.Path) == "" {
		return f, fault.New(fault.Usage, "feedback needs an artifact's path, and two scores from 0 to 100")
	}
	f.Agent, f.At = cmp.Or(f.Agent, "unknown"), s.Now().UTC()
	f.Settle()
	if _, err := s.Save(ctx, nil, []quality.Feedback{f}); err != nil {
		return f, err
	}
	stored, err := s.Feedback(ctx, RecordQuery{Since: f.At})
	if at := slices.IndexFunc(stored, func(other quality.Feedback) bool { return other.At.Equal(f.At) }); at >= 0 {
		f = stored[at]
	}
	return f, err
}

// CompareFeedback runs an A/B test. Each side is a recorded strategy, or else a file of numbers.
func (s Records) CompareFeedback(ctx context.Context, a, b string, alpha float64, fewest int) (quality.Trial, error) {
	if !(alpha > 0 && alpha < 1) || fewest < 2 {
		return quality.Trial{}, fault.New(fault.Usage, "alpha must be between 0 and 1, and the least number of samples 2 or more")
	}
	records, err := s.Feedback(ctx, RecordQuery{})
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
