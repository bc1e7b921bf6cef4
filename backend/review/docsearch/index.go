package docsearch

import (
	"context"
	"strings"

	"quorum/backend/evaluation/retrieval"
	"quorum/backend/llm/vectors"
	"quorum/backend/store"
)

// Index is the full-text index of passages, once for each blob.
type Index struct{ DB *store.DB }

// VectorTable is where the passages' vectors go.
var VectorTable = vectors.Table{
	Waiting: "SELECT rowid, text FROM passages WHERE rowid NOT IN (SELECT passage FROM passage_vectors)",
	Save:    "INSERT OR REPLACE INTO passage_vectors SELECT ?2, ?1 WHERE ?3 IS NOT NULL",
	Clear:   "DELETE FROM passage_vectors",
}

// Missing returns the blobs whose passages have not been added.
func (x Index) Missing(ctx context.Context, blobs []string) ([]string, error) {
	return store.All(
		ctx,
		x.DB.Reader,
		store.ScanString,
		"SELECT value FROM json_each(?) WHERE value NOT IN (SELECT blob FROM indexed_blobs) ORDER BY value",
		store.JSONList(blobs),
	)
}

// Add indexes a blob's passages, unless that has been done meanwhile.
func (x Index) Add(ctx context.Context, blob string, passages []retrieval.Passage) error {
	return x.DB.Write(ctx, func(tx *store.Tx) {
		if tx.Exec("INSERT OR IGNORE INTO indexed_blobs VALUES (?)", blob) == 0 {
			return
		}
		for _, passage := range passages {
			tx.Exec("INSERT INTO passages VALUES (?, ?, ?)", passage.Text, blob, passage.Line)
		}
	})
}

// Search ranks by BM25 the passages of the given blobs that hold any of the words, which are letters and digits only.
func (x Index) Search(ctx context.Context, words, blobs []string, limit int) ([]retrieval.Passage, error) {
	return store.All(ctx, x.DB.Reader, func(row store.Row) (p retrieval.Passage, err error) {
		err = row.Scan(&p.Blob, &p.Line, &p.Text)
		return p, err
	}, "SELECT blob, line, text FROM passages WHERE passages MATCH ? AND blob IN (SELECT value FROM json_each(?)) ORDER BY rank LIMIT ?",
		`"`+strings.Join(words, `" OR "`)+`"`, store.JSONList(blobs), limit)
}

// Forget empties the index, since a passage does not say which repository it is from.
func Forget(tx *store.Tx) {
	for _, table := range []string{"indexed_blobs", "passage_vectors", "passages"} {
		tx.Exec("DELETE FROM " + table)
	}
	// A full-text index keeps deleted words until it is merged.
	tx.Exec("INSERT INTO passages (passages) VALUES ('rebuild')")
}
