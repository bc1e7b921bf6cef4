package store

import (
	"context"
	"time"
)

// Expired counts what the rules of retention take.
type Expired struct {
	Snippets int `json:"snippets"`
	Patterns int `json:"patterns"`
}

const (
	oldSnippets  = " FROM agent_transcripts WHERE created_at < ?1"
	rarePatterns = " FROM agent_failure_patterns WHERE occurrence_count < 2 AND created_at < ?2"
)

// Prune deletes the snippets from before one moment, and the patterns seen just once, before another. A dry run only counts them.
func (s *Store) Prune(ctx context.Context, snippetsBefore, patternsBefore time.Time, dryRun bool) (expired Expired, err error) {
	const count = "SELECT (SELECT count(*)" + oldSnippets + "), (SELECT count(*)" + rarePatterns + ")"
	limits := []any{sqlTime(snippetsBefore), sqlTime(patternsBefore)}
	if err := s.reader.QueryRowContext(ctx, count, limits...).Scan(&expired.Snippets, &expired.Patterns); err != nil || dryRun || expired == (Expired{}) {
		return expired, err
	}
	return expired, s.write(ctx, func(w *writing) {
		w.exec("DELETE"+oldSnippets, limits[0])
		w.exec("DELETE FROM agent_errors WHERE pattern_id IN (SELECT id"+rarePatterns+")", limits...)
		w.exec("DELETE"+rarePatterns, limits...)
	})
}

// Size is the database's, in bytes, with how much of that is free for new data.
func (s *Store) Size(ctx context.Context) (total, free int64, err error) {
	err = s.reader.QueryRowContext(ctx, "SELECT page_count * page_size, freelist_count * page_size FROM pragma_page_count, pragma_page_size, pragma_freelist_count").Scan(&total, &free)
	return total, free, err
}
