package service

import (
	"context"
	"fmt"
	"time"

	"github.com/samber/lo"

	"quorum/backend/store"
	"quorum/backend/text"
)

// Prune applies the rules of retention, or with dryRun only counts what they would take.
func (s *Service) Prune(ctx context.Context, dryRun bool) (Pruned, error) {
	const snippetDays, patternDays = 90, 30
	expired, err := s.store.Prune(ctx, s.Now().AddDate(0, 0, -snippetDays), s.Now().AddDate(0, 0, -patternDays), dryRun)
	return Pruned{expired, dryRun, fmt.Sprintf("%s %s older than %d days, and %s seen only once, over %d days ago. Runs and their archived transcripts stay.",
		lo.Ternary(dryRun, "Would delete", "Deleted"), text.Count(expired.Snippets, "snippet"), snippetDays, text.Count(expired.Patterns, "failure pattern"), patternDays)}, err
}

// Pruned says what retention took, or would take.
type Pruned struct {
	store.Expired
	DryRun  bool   `json:"dryRun"`
	Summary string `json:"summary"`
}

// PruneIfDue applies retention if the user has switched that on, at most once a day.
func (s *Service) PruneIfDue(ctx context.Context) error {
	const key = "pruned"
	settings, err := s.Paths.Settings.Load()
	if err != nil || settings.Retention != "automatic" {
		return err
	}
	today := s.Now().Format(time.DateOnly)
	if last, err := s.store.Value(ctx, key); err != nil || last == today {
		return err
	}
	if _, err := s.Prune(ctx, false); err != nil {
		return err
	}
	return s.store.SetValue(ctx, key, today)
}
