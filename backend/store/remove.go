package store

import (
	"context"
	"fmt"
)

// inside tests whether a path is in the repository ?1, and in no other that lies within it.
func inside(path string) string {
	under := func(repository string) string {
		return fmt.Sprintf(`instr(replace(%s, '\', '/') || '/', replace(%s.path, '\', '/') || '/') = 1`, path, repository)
	}
	return `(SELECT r.id FROM repositories r WHERE ` + under("r") + ` ORDER BY length(r.path) DESC LIMIT 1) = ?1`
}

// Remove deletes a repository with its cards, marks, plans and outcomes, the runs and documents in its folder, and what was spent on it.
// The caches of models' replies and of indexed docs do not say whose they are, so they are emptied.
func (s *Store) Remove(ctx context.Context, repositoryID string) error {
	const targets = " FROM evaluations WHERE repository_id = ?1"
	sources, err := queryAll(ctx, s.reader, func(row scanner) (source Source, err error) {
		err = row.Scan(&source.Key, &source.Version)
		return source, err
	}, "SELECT key, version FROM transcript_sources WHERE key IN (SELECT source FROM agents WHERE task_id IN (SELECT target"+targets+") OR "+inside("run ->> 'folder'")+")", repositoryID)
	for _, source := range sources {
		if err == nil {
			err = s.DeleteSource(ctx, source)
		}
	}
	if err != nil {
		return err
	}
	if err := s.write(ctx, func(w *writing) {
		w.exec("DELETE FROM feedback_records WHERE (at, record ->> 'artifactPath') IN (SELECT at, record ->> 'artifactPath' FROM token_records WHERE "+inside("place")+")", repositoryID)
		w.exec("DELETE FROM token_records WHERE "+inside("place")+" OR place = '' AND substr(record ->> 'artifactPath', 1, 15) IN (SELECT 'Review ' || substr(target, 1, 8)"+targets+")", repositoryID)
		w.exec("DELETE FROM model_calls WHERE subject IN (SELECT target"+targets+")", repositoryID)
		for _, cache := range []string{"model_memory", "indexed_blobs", "passage_vectors", "passages"} {
			w.exec("DELETE FROM " + cache)
		}
		// A full-text index keeps deleted words until it is merged.
		w.exec("INSERT INTO passages (passages) VALUES ('rebuild')")
		w.exec("INSERT INTO snippet_index (snippet_index) VALUES ('optimize')")
		w.replaceCalls(repositoryID, nil)
		w.exec("DELETE FROM repositories WHERE id = ?", repositoryID)
	}); err != nil {
		return err
	}
	// Deleted rows stay readable in the file until it is rewritten.
	return s.exec(ctx, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
}
