package lifecycle

import (
	"context"
	"fmt"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/store"
)

// Retention deletes old snippets and rare patterns.
type Retention struct {
	DB    *store.DB
	Paths config.Paths
	Now   func() time.Time
}

// Prune applies the rules of retention, or with dryRun only counts what they would take.
func (r Retention) Prune(ctx context.Context, dryRun bool) (Pruned, error) {
	const snippetDays, patternDays = 90, 30
	expired, err := r.deleteExpired(ctx, r.Now().AddDate(0, 0, -snippetDays), r.Now().AddDate(0, 0, -patternDays), dryRun)
	return Pruned{
		expired,
		dryRun,
		fmt.Sprintf(
			"%s %s older than %d days, and %s seen only once, over %d days ago. Runs and their archived transcripts stay.",
			lo.Ternary(dryRun, "Would delete", "Deleted"),
			text.Count(expired.Snippets, "snippet"),
			snippetDays,
			text.Count(expired.Patterns, "failure pattern"),
			patternDays,
		),
	}, err
}

// Pruned says what retention took, or would take.
type Pruned struct {
	Expired
	DryRun  bool   `json:"dryRun"`
	Summary string `json:"summary"`
}

// PruneIfDue applies retention if the user has switched that on, at most once a day.
func (r Retention) PruneIfDue(ctx context.Context) error {
	const key = "pruned"
	settings, err := r.Paths.Settings.Load()
	if err != nil || settings.Retention != "automatic" {
		return err
	}
	today := r.Now().Format(time.DateOnly)
	if last, err := r.DB.Value(ctx, key); err != nil || last == today {
		return err
	}
	if _, err := r.Prune(ctx, false); err != nil {
		return err
	}
	return r.DB.SetValue(ctx, key, today)
}

// Expired counts what the rules of retention take.
type Expired struct {
	Snippets int `json:"snippets"`
	Patterns int `json:"patterns"`
}

const (
	oldSnippets  = " FROM agent_transcripts WHERE created_at < ?1"
	rarePatterns = " FROM agent_failure_patterns WHERE occurrence_count < 2 AND created_at < ?2"
)

// deleteExpired deletes the snippets from before one moment, and the patterns seen just once, before another. A dry run only counts them.
func (r Retention) deleteExpired(ctx context.Context, snippetsBefore, patternsBefore time.Time, dryRun bool) (expired Expired, err error) {
	const count = "SELECT (SELECT count(*)" + oldSnippets + "), (SELECT count(*)" + rarePatterns + ")"
	limits := []any{store.Time(snippetsBefore), store.Time(patternsBefore)}
	if err := r.DB.Reader.QueryRowContext(ctx, count, limits...).
		Scan(&expired.Snippets, &expired.Patterns); err != nil || dryRun ||
		expired == (Expired{}) {
		return expired, err
	}
	return expired, r.DB.Write(ctx, func(tx *store.Tx) {
		tx.Exec("DELETE"+oldSnippets, limits[0])
		tx.Exec("DELETE FROM agent_errors WHERE pattern_id IN (SELECT id"+rarePatterns+")", limits...)
		tx.Exec("DELETE"+rarePatterns, limits...)
	})
}
