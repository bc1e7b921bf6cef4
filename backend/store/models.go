package store

import (
	"context"
	"slices"
	"time"

	"quorum/backend/evaluation/retrieval"
)

// Recall returns what was remembered under a key. If it cannot be read, it is as good as unknown.
func (s *Store) Recall(ctx context.Context, key string) (value string, known bool) {
	err := s.reader.QueryRowContext(ctx, "SELECT value FROM model_memory WHERE key = ?", key).Scan(&value)
	return value, err == nil
}

// Remember keeps a value under a key.
func (s *Store) Remember(ctx context.Context, key, value string) error {
	return s.exec(ctx, "INSERT OR REPLACE INTO model_memory VALUES (?, ?)", key, value)
}

// Call is a paid call to a model.
type Call struct {
	At                        time.Time
	Engine, Subject, Asker    string
	InputTokens, OutputTokens int
	Cost                      *float64
}

// RecordCall adds a call to the ledger.
func (s *Store) RecordCall(ctx context.Context, c Call) error {
	return s.exec(ctx, "INSERT INTO model_calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
		c.At.Unix(), c.Engine, c.Subject, c.Asker, c.InputTokens, c.OutputTokens, c.Cost, s.session)
}

// Queries lists the tracked queries behind a repository's current cards: those of one target, or of all if that is "".
func (s *Store) Queries(ctx context.Context, repositoryID, target string, since time.Time) ([]retrieval.Query, error) {
	lists, err := queryAll(ctx, s.reader, scanJSON[[]retrieval.Query], `SELECT q.queries FROM retrieval_queries q JOIN current_cards c USING (evaluation_id)
		WHERE c.repository_id = ? AND ? IN ('', c.target) ORDER BY q.evaluation_id`, repositoryID, target)
	return slices.DeleteFunc(slices.Concat(lists...), func(q retrieval.Query) bool { return time.UnixMilli(q.Timestamp).Before(since) }), err
}

// ClearQueries forgets the tracked queries of one target, or of all if that is "". Cards keep their own copy.
func (s *Store) ClearQueries(ctx context.Context, repositoryID, target string) error {
	return s.exec(ctx, `DELETE FROM retrieval_queries
		WHERE evaluation_id IN (SELECT id FROM evaluations WHERE repository_id = ? AND ? IN ('', target))`, repositoryID, target)
}

// Calls lists paid calls in order of time. An agent is a reviewer's name, in any letter case.
func (s *Store) Calls(ctx context.Context, span Span) ([]Call, error) {
	return queryAll(ctx, s.reader, func(row scanner) (c Call, err error) {
		var at int64
		err = row.Scan(&at, &c.Engine, &c.Asker, &c.InputTokens, &c.OutputTokens, &c.Cost)
		c.At = time.Unix(at, 0)
		return c, err
	}, `WITH own AS (SELECT * FROM model_calls WHERE lower(?1) IN ('', lower(asker)) AND called_at >= ?2)
		SELECT called_at, engine, asker, input_tokens, output_tokens, cost FROM own WHERE NOT ?3 OR session = (SELECT max(session) FROM own) ORDER BY called_at`,
		span.Agent, span.Since.Unix(), span.LatestRun)
}
