package store

import (
	"context"
	"strings"

	"quorum/backend/evaluation/retrieval"
)

// Missing returns the blobs whose passages have not been added.
func (s *Store) Missing(ctx context.Context, blobs []string) ([]string, error) {
	return queryAll(ctx, s.reader, scanString, "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT blob FROM indexed_blobs) ORDER BY value", jsonList(blobs))
}

// Add indexes a blob's passages, unless that has been done meanwhile.
func (s *Store) Add(ctx context.Context, blob string, passages []retrieval.Passage) error {
	return s.write(ctx, func(w *writing) {
		if w.exec("INSERT OR IGNORE INTO indexed_blobs VALUES (?)", blob) == 0 {
			return
		}
		for _, passage := range passages {
			w.exec("INSERT INTO passages VALUES (?, ?, ?)", passage.Text, blob, passage.Line)
		}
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
