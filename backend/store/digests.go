package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"quorum/backend/digest"
)

// Digests lists, oldest first, the digests of one engine's current commit cards that were stored after the given ID.
func (s *Store) Digests(ctx context.Context, repositoryID, engine string, afterID int64) ([]*digest.Commit, error) {
	var stale []*digest.Commit
	commits, err := queryAll(ctx, s.reader, func(row scanner) (*digest.Commit, error) {
		c, encoded := &digest.Commit{}, []byte(nil)
		err := row.Scan(&c.ID, &c.Hash, &c.Fingerprint, &encoded)
		if err == nil && json.Unmarshal(encoded, c) != nil {
			stale = append(stale, c)
		}
		return c, err
	}, `SELECT e.id, e.target, e.fingerprint, d.digest FROM current_cards c JOIN evaluations e ON e.id = c.evaluation_id
		LEFT JOIN digests d ON d.evaluation_id = e.id AND d.version = ?
		WHERE c.evaluation_id > ? AND +c.repository_id = ? AND +c.engine = ? AND e.origin = 'commit' ORDER BY c.evaluation_id`,
		digest.Version, afterID, repositoryID, engine)
	if err != nil {
		return nil, err
	}
	const perTransaction = 200
	for some := range slices.Chunk(stale, perTransaction) {
		if err := s.inTransaction(ctx, func(tx *sql.Tx) error { return s.redigest(ctx, tx, repositoryID, some) }); err != nil {
			return nil, err
		}
	}
	return commits, nil
}

func (s *Store) redigest(ctx context.Context, tx *sql.Tx, repositoryID string, stale []*digest.Commit) error {
	for _, c := range stale {
		evaluation, err := s.Evaluation(ctx, repositoryID, c.ID)
		if err != nil {
			return err
		}
		*c = *digest.Of(evaluation.Card)
		c.ID, c.Hash, c.Fingerprint = evaluation.ID, evaluation.Target, evaluation.Fingerprint
		encoded, err := json.Marshal(c)
		if err == nil {
			err = saveDigest(ctx, tx, c.ID, encoded)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func saveDigest(ctx context.Context, tx statements, id int64, encoded []byte) error {
	_, err := tx.ExecContext(ctx, "INSERT OR REPLACE INTO digests VALUES (?, ?, ?)", id, digest.Version, string(encoded))
	return err
}

// Engines lists, by name, those that have made a current card for one of the repository's commits.
func (s *Store) Engines(ctx context.Context, repositoryID string) ([]string, error) {
	return queryAll(ctx, s.reader, scanString, "SELECT DISTINCT engine FROM current_cards WHERE repository_id = ? ORDER BY engine", repositoryID)
}

// Handled is the set of commits that the user has taken off the queue.
func (s *Store) Handled(ctx context.Context, repositoryID string) (map[string]bool, error) {
	targets, err := queryAll(ctx, s.reader, scanString, "SELECT target FROM handled WHERE repository_id = ?", repositoryID)
	handled := make(map[string]bool, len(targets))
	for _, target := range targets {
		handled[target] = true
	}
	return handled, err
}

// SetHandled takes a commit off the queue, or puts it back.
func (s *Store) SetHandled(ctx context.Context, repositoryID, target string, handled bool, now time.Time) (err error) {
	if handled {
		_, err = s.writer.ExecContext(ctx, "INSERT OR IGNORE INTO handled VALUES (?, ?, ?)", repositoryID, target, now.Unix())
	} else {
		_, err = s.writer.ExecContext(ctx, "DELETE FROM handled WHERE repository_id = ? AND target = ?", repositoryID, target)
	}
	return err
}
