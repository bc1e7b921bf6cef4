package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"

	"quorum/backend/retrieval"
)

// OpenInMemory makes a store that lasts until it is closed, for an index of text that should not be kept.
func OpenInMemory(ctx context.Context) (*Store, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each connection would have a database of its own
	if err := migrate(ctx, db, ""); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{writer: db, reader: db}, nil
}

func jsonList(items []string) string {
	encoded, _ := json.Marshal(append([]string{}, items...)) // strings always encode
	return string(encoded)
}

// Missing returns the blobs whose passages have not been added.
func (s *Store) Missing(ctx context.Context, blobs []string) ([]string, error) {
	return queryAll(ctx, s.reader, scanString, "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT blob FROM indexed_blobs) ORDER BY value", jsonList(blobs))
}

// Add indexes a blob's passages, unless that has been done meanwhile.
func (s *Store) Add(ctx context.Context, blob string, passages []retrieval.Passage) error {
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, "INSERT OR IGNORE INTO indexed_blobs VALUES (?)", blob)
		if err != nil {
			return err
		}
		if added, err := result.RowsAffected(); added == 0 {
			return err
		}
		for _, passage := range passages {
			if _, err := tx.ExecContext(ctx, "INSERT INTO passages VALUES (?, ?, ?)", passage.Text, blob, passage.Line); err != nil {
				return err
			}
		}
		return nil
	})
}

// Search ranks by BM25 the passages of the given blobs that hold any of the words, which are letters and digits only.
func (s *Store) Search(ctx context.Context, words, blobs []string, limit int) ([]retrieval.Passage, error) {
	return queryAll(ctx, s.reader, func(row scanner) (p retrieval.Passage, err error) {
		err = row.Scan(&p.Blob, &p.Line, &p.Text)
		return p, err
	}, "SELECT blob, line, text FROM passages WHERE passages MATCH ? AND blob IN (SELECT value FROM json_each(?)) ORDER BY rank LIMIT ?",
		`"`+strings.Join(words, `" OR "`)+`"`, jsonList(blobs), limit)
}
