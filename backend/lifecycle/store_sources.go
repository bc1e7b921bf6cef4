package lifecycle

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/secrets"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

// Source is a transcript, and how far it has been read.
type Source struct {
	Key, Path, Head string
	// Version is 0 for one that is not stored yet.
	Version  int
	Progress Progress
}

// ErrOvertaken says that another process has read on in the same transcript, so this one must start again from there.
var ErrOvertaken = errors.New("another reader was ahead")

// Sources lists the transcripts that start with the same line.
func (s Store) Sources(ctx context.Context, head string) ([]Source, error) {
	return store.All(ctx, s.DB.Reader, func(row store.Row) (source Source, err error) {
		var progress []byte
		err = row.Scan(&source.Key, &source.Path, &source.Head, &source.Version, &progress)
		if err == nil {
			err = json.Unmarshal(progress, &source.Progress)
		}
		return source, err
	}, "SELECT key, path, head, version, progress FROM transcript_sources WHERE head = ?", head)
}

// MoveSource notes where a transcript was last seen.
func (s Store) MoveSource(ctx context.Context, source *Source, path string) error {
	source.Path = path
	return s.DB.Exec(ctx, "UPDATE transcript_sources SET path = ? WHERE key = ?", path, source.Key)
}

// SourceRuns answers an Extractor's questions about one transcript.
type SourceRuns struct {
	ctx    context.Context
	db     *store.DB
	source string
}

// RunsOf is for the transcript with a key.
func (s Store) RunsOf(ctx context.Context, source string) SourceRuns {
	return SourceRuns{ctx, s.DB, source}
}

// State returns what was saved for a run, or nil.
func (r SourceRuns) State(key string) ([]byte, error) {
	var packed []byte
	err := r.db.Reader.QueryRowContext(r.ctx, "SELECT state FROM agents WHERE source = ? AND key = ?", r.source, key).Scan(&packed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return store.Decompress(packed)
}

// Taken reports whether another transcript's run has an ID.
func (r SourceRuns) Taken(id string) (taken bool, err error) {
	err = r.db.Reader.QueryRowContext(r.ctx, "SELECT count(*) FROM agents WHERE id = ? AND source != ?", id, r.source).Scan(&taken)
	return taken, err
}

// Keys lists those of the transcript's runs.
func (r SourceRuns) Keys() ([]string, error) {
	return store.All(r.ctx, r.db.Reader, store.ScanString, "SELECT key FROM agents WHERE source = ?", r.source)
}

// PackedBatch is a batch with its slow work done, so that the database is not held up by it.
type PackedBatch struct {
	Batch
	Progress Progress
}

// PackBatch compresses what a batch stores compressed.
func PackBatch(batch Batch, progress Progress) PackedBatch {
	if len(batch.Archive) > 0 {
		batch.Archive = store.Compress(batch.Archive)
	}
	for i, run := range batch.Runs {
		batch.Runs[i].State = store.Compress(run.State)
	}
	return PackedBatch{Batch: batch, Progress: progress}
}

// SaveBatch stores a batch with the progress that it brings, and refreshes the patterns that it bears on, all or nothing.
func (s Store) SaveBatch(ctx context.Context, source *Source, batch PackedBatch) error {
	err := s.DB.Write(ctx, func(tx *store.Tx) {
		expectChange(tx, `INSERT INTO transcript_sources VALUES (?1, ?2, ?3, ?4 + 1, ?5)
			ON CONFLICT DO UPDATE SET path = ?2, version = ?4 + 1, progress = ?5 WHERE version = ?4`, source.Key, source.Path, source.Head, source.Version, store.JSON(batch.Progress))
		if len(batch.Archive) > 0 {
			tx.Exec("INSERT INTO transcript_archive VALUES (NULL, ?, ?)", source.Key, batch.Archive)
		}
		saveRuns(tx, source.Key, batch.Runs)
		saveSnippets(tx, batch.Snippets, batch.Outcomes)
		saveFailures(tx, batch.Failures, batch.Mendings)
		saveSequences(tx, batch.Sequences)
		saveLinks(tx, batch.Edits, batch.Commits)
	})
	if err != nil {
		return fmt.Errorf("save the transcript: %w", err)
	}
	source.Version, source.Progress = source.Version+1, batch.Progress
	return nil
}

// DeleteSource takes out all that a transcript brought.
func (s Store) DeleteSource(ctx context.Context, source Source) error {
	return s.DB.Write(ctx, func(tx *store.Tx) {
		const ofSource = " agent_id IN (SELECT id FROM agents WHERE source = ?1) "
		patterns := store.AllIn(tx, store.ScanString, "SELECT DISTINCT pattern_id FROM agent_errors WHERE"+ofSource, source.Key)
		types := store.AllIn(tx, store.ScanString, "SELECT DISTINCT type FROM agents WHERE source = ?", source.Key)
		tx.Exec(
			addUses(
				"SELECT a.type, tools, -sum(uses), -sum(successes), -sum(timed), "+
					"-sum(milliseconds) FROM run_sequences JOIN agents a ON a.id = agent_id WHERE a.source = ? GROUP BY 1, 2",
			),
			source.Key,
		)
		tx.Exec("DELETE FROM tool_patterns WHERE usage_count <= 0")
		tx.Exec(
			"DELETE FROM agent_transcripts WHERE seq IN (SELECT seq FROM agents a JOIN agent_transcripts t ON "+ofRun("a.id")+" WHERE a.source = ?)",
			source.Key,
		)
		expectChange(tx, "DELETE FROM transcript_sources WHERE key = ? AND version = ?", source.Key, source.Version)
		refreshPatterns(tx, patterns)
		Calibrate(tx, types)
	})
}

// WriteArchive writes the masked transcript that a run came from.
func (s Store) WriteArchive(ctx context.Context, runID string, out io.Writer) error {
	found := false
	err := store.Each(ctx, s.DB.Reader, func(row store.Row) error {
		lines, err := store.ScanValue[[]byte](row)
		found = true
		if err == nil {
			lines, err = store.Decompress(lines)
		}
		if err == nil {
			_, err = out.Write(lines)
		}
		return err
	}, "SELECT lines FROM transcript_archive WHERE source = (SELECT source FROM agents WHERE id = ?) ORDER BY id", runID)
	if err == nil && !found {
		return fault.New(fault.NotFound, "there is no run %q", runID)
	}
	return err
}

// EachArchivedLine reads a transcript's masked lines in order, until read fails.
func (s Store) EachArchivedLine(ctx context.Context, source string, read func(line string) error) error {
	return store.Each(ctx, s.DB.Reader, func(row store.Row) error {
		packed, err := store.ScanValue[[]byte](row)
		if err != nil {
			return err
		}
		lines, err := store.Decompress(packed)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(lines)) {
			if err := read(strings.TrimSuffix(line, "\n")); err != nil {
				return err
			}
		}
		return nil
	}, "SELECT lines FROM transcript_archive WHERE source = ? ORDER BY id", source)
}

// DeleteRuns takes out the transcripts of the runs in a repository's folder, and of those with no folder whose task is one of its commits.
func (s Store) DeleteRuns(ctx context.Context, repositoryID string) error {
	query := `SELECT key, version FROM transcript_sources WHERE key IN (SELECT source FROM agents
		WHERE ` + repository.HoldsPathSQL("run ->> 'folder'") + `
		OR coalesce(run ->> 'folder', '') IN ('', '` + secrets.Masked + `') AND task_id IN (` + cards.TargetsSQL + `))`
	sources, err := store.All(ctx, s.DB.Reader, func(row store.Row) (source Source, err error) {
		err = row.Scan(&source.Key, &source.Version)
		return source, err
	}, query, repositoryID)
	if err != nil {
		return err
	}
	for _, source := range sources {
		if err := s.DeleteSource(ctx, source); err != nil {
			return err
		}
	}
	// A full-text index keeps deleted words until it is merged.
	return s.DB.Exec(ctx, "INSERT INTO snippet_index (snippet_index) VALUES ('optimize')")
}
