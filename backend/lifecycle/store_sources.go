package lifecycle

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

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
	return s.sourcesWhere(ctx, "head = ?", head)
}

func (s Store) sourcesWhere(ctx context.Context, condition string, args ...any) ([]Source, error) {
	return store.All(ctx, s.DB.Reader, func(row store.Row) (source Source, err error) {
		var progress []byte
		err = row.Scan(&source.Key, &source.Path, &source.Head, &source.Version, &progress)
		if err == nil {
			err = json.Unmarshal(progress, &source.Progress)
		}
		return source, err
	}, "SELECT key, path, head, version, progress FROM transcript_sources WHERE "+condition+" ORDER BY rowid", args...)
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

// FreeID adds a number to an ID that another transcript's run has.
func (r SourceRuns) FreeID(_, wanted string) (string, error) {
	for n, id := 2, wanted; ; n++ {
		taken, err := store.ScanValue[bool](
			r.db.Reader.QueryRowContext(r.ctx, "SELECT count(*) FROM agents WHERE id = ? AND source != ?", id, r.source),
		)
		if !taken || err != nil {
			return id, err
		}
		id = fmt.Sprint(wanted, "~", n)
	}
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
		saveProgress(tx, *source, batch.Progress)
		if len(batch.Archive) > 0 {
			tx.Exec("INSERT INTO transcript_archive VALUES (NULL, ?, ?)", source.Key, batch.Archive)
		}
		saveSteps(tx, source.Key, batch.Batch)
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
		deleteRunsOf(tx, source.Key)
		expectChange(tx, "DELETE FROM transcript_sources WHERE key = ? AND version = ?", source.Key, source.Version)
	})
}

// deleteRunsOf leaves a transcript's archive and progress.
func deleteRunsOf(tx *store.Tx, source string) {
	patterns := store.AllIn(tx, store.ScanString,
		"SELECT DISTINCT pattern_id FROM agent_errors WHERE agent_id IN (SELECT id FROM agents WHERE source = ?)", source)
	types := store.AllIn(tx, store.ScanString, "SELECT DISTINCT type FROM agents WHERE source = ?", source)
	tx.Exec(addUses(`SELECT a.type, tools, -sum(uses), -sum(successes), -sum(timed), -sum(milliseconds)
		FROM run_sequences JOIN agents a ON a.id = agent_id WHERE a.source = ? GROUP BY 1, 2`), source)
	tx.Exec("DELETE FROM tool_patterns WHERE usage_count <= 0")
	tx.Exec("DELETE FROM agent_transcripts WHERE seq IN (SELECT seq FROM "+snippetsOfSource+")", source)
	tx.Exec("DELETE FROM transcript_openings WHERE source = ?", source)
	tx.Exec("DELETE FROM agents WHERE source = ?", source)
	refreshPatterns(tx, patterns)
	Calibrate(tx, types)
}

var snippetsOfSource = "agents a JOIN agent_transcripts t ON " + ofRun("a.id") + " WHERE a.source = ?1"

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
