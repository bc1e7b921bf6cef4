package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"quorum/backend/retrieval"
)

// Recall returns what was remembered under a key. If it cannot be read, it is as good as unknown.
func (s *Store) Recall(ctx context.Context, key string) (value string, known bool) {
	err := s.reader.QueryRowContext(ctx, "SELECT value FROM model_memory WHERE key = ?", key).Scan(&value)
	return value, err == nil
}

// Remember keeps a value under a key.
func (s *Store) Remember(ctx context.Context, key, value string) error {
	_, err := s.writer.ExecContext(ctx, "INSERT OR REPLACE INTO model_memory VALUES (?, ?)", key, value)
	return err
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
	_, err := s.writer.ExecContext(ctx, "INSERT INTO model_calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
		c.At.Unix(), c.Engine, c.Subject, c.Asker, c.InputTokens, c.OutputTokens, c.Cost, s.session)
	return err
}

// Queries lists the tracked queries behind a repository's current cards: those of one target, or of all if that is "".
func (s *Store) Queries(ctx context.Context, repositoryID, target string, since time.Time) ([]retrieval.Query, error) {
	lists, err := queryAll(ctx, s.reader, func(row scanner) (queries []retrieval.Query, err error) {
		var encoded []byte
		if err = row.Scan(&encoded); err == nil {
			err = json.Unmarshal(encoded, &queries)
		}
		return queries, err
	}, `SELECT q.queries FROM retrieval_queries q JOIN current_cards c USING (evaluation_id)
		WHERE c.repository_id = ? AND ? IN ('', c.target) ORDER BY q.evaluation_id`, repositoryID, target)
	return slices.DeleteFunc(slices.Concat(lists...), func(q retrieval.Query) bool { return time.UnixMilli(q.Timestamp).Before(since) }), err
}

// ClearQueries forgets the tracked queries of one target, or of all if that is "". Cards keep their own copy.
func (s *Store) ClearQueries(ctx context.Context, repositoryID, target string) error {
	_, err := s.writer.ExecContext(ctx, `DELETE FROM retrieval_queries
		WHERE evaluation_id IN (SELECT id FROM evaluations WHERE repository_id = ? AND ? IN ('', target))`, repositoryID, target)
	return err
}
