package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"quorum/backend/fault"
	"quorum/backend/lifecycle"
)

// Source is a transcript, and how far it has been read.
type Source struct {
	Key, Path, Head string
	// Version is 0 for one that is not stored yet.
	Version  int
	Progress lifecycle.Progress
}

// ErrOvertaken says that another process has read on in the same transcript, so this one must start again from there.
var ErrOvertaken = errors.New("another reader was ahead")

// Sources lists the transcripts that start with the same line.
func (s *Store) Sources(ctx context.Context, head string) ([]Source, error) {
	return queryAll(ctx, s.reader, func(row scanner) (source Source, err error) {
		var progress []byte
		if err = row.Scan(&source.Key, &source.Path, &source.Head, &source.Version, &progress); err == nil {
			err = json.Unmarshal(progress, &source.Progress)
		}
		return source, err
	}, "SELECT key, path, head, version, progress FROM transcript_sources WHERE head = ?", head)
}

// SourceRuns answers an Extractor's questions about one transcript.
type SourceRuns struct {
	ctx    context.Context
	store  *Store
	source string
}

// RunsOf is for the transcript with a key.
func (s *Store) RunsOf(ctx context.Context, source string) SourceRuns {
	return SourceRuns{ctx, s, source}
}

// State returns what was saved for a run, or nil.
func (r SourceRuns) State(key string) ([]byte, error) {
	var packed []byte
	err := r.store.reader.QueryRowContext(r.ctx, "SELECT state FROM agents WHERE source = ? AND key = ?", r.source, key).Scan(&packed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return decompressor.DecodeAll(packed, nil)
}

// Taken reports whether another transcript's run has an ID.
func (r SourceRuns) Taken(id string) (taken bool, err error) {
	err = r.store.reader.QueryRowContext(r.ctx, "SELECT count(*) FROM agents WHERE id = ? AND source != ?", id, r.source).Scan(&taken)
	return taken, err
}

// Keys lists those of the transcript's runs.
func (r SourceRuns) Keys() ([]string, error) {
	return queryAll(r.ctx, r.store.reader, scanString, "SELECT key FROM agents WHERE source = ?", r.source)
}

// PackedBatch is a batch with its slow work done, so that the database is not held up by it.
type PackedBatch struct {
	lifecycle.Batch
	Progress lifecycle.Progress
}

// Pack compresses what a batch stores compressed.
func Pack(batch lifecycle.Batch, progress lifecycle.Progress) PackedBatch {
	if len(batch.Archive) > 0 {
		batch.Archive = compressor.EncodeAll(batch.Archive, nil)
	}
	for i, run := range batch.Runs {
		batch.Runs[i].State = compressor.EncodeAll(run.State, nil)
	}
	return PackedBatch{Batch: batch, Progress: progress}
}

// SaveBatch stores a batch with the progress that it brings, and refreshes the patterns that it bears on, all or nothing.
func (s *Store) SaveBatch(ctx context.Context, source *Source, batch PackedBatch) error {
	err := s.write(ctx, func(w *writing) {
		w.expectChange(`INSERT INTO transcript_sources VALUES (?1, ?2, ?3, ?4 + 1, ?5)
			ON CONFLICT DO UPDATE SET path = ?2, version = ?4 + 1, progress = ?5 WHERE version = ?4`, source.Key, source.Path, source.Head, source.Version, asJSON(batch.Progress))
		if len(batch.Archive) > 0 {
			w.exec("INSERT INTO transcript_archive VALUES (NULL, ?, ?)", source.Key, batch.Archive)
		}
		w.runs(source.Key, batch.Runs)
		w.snippets(batch.Snippets, batch.Outcomes)
		w.failures(batch.Failures, batch.Mendings)
		w.sequences(batch.Sequences)
		w.links(batch.Edits, batch.Commits)
	})
	if err != nil {
		return fmt.Errorf("save the transcript: %w", err)
	}
	source.Version, source.Progress = source.Version+1, batch.Progress
	return nil
}

// DeleteSource takes out all that a transcript brought.
func (s *Store) DeleteSource(ctx context.Context, source Source) error {
	return s.write(ctx, func(w *writing) {
		const ofSource = " agent_id IN (SELECT id FROM agents WHERE source = ?1) "
		patterns := allRows(w, scanString, "SELECT DISTINCT pattern_id FROM agent_errors WHERE"+ofSource, source.Key)
		types := allRows(w, scanString, "SELECT DISTINCT type FROM agents WHERE source = ?", source.Key)
		w.exec(addUses("SELECT a.type, tools, -sum(uses), -sum(successes), -sum(timed), -sum(milliseconds) FROM run_sequences JOIN agents a ON a.id = agent_id WHERE a.source = ? GROUP BY 1, 2"), source.Key)
		w.exec("DELETE FROM tool_patterns WHERE usage_count <= 0")
		w.exec("DELETE FROM agent_transcripts WHERE seq IN (SELECT seq FROM agents a JOIN agent_transcripts t ON "+ofRun("a.id")+" WHERE a.source = ?)", source.Key)
		w.expectChange("DELETE FROM transcript_sources WHERE key = ? AND version = ?", source.Key, source.Version)
		w.refreshPatterns(patterns)
		w.calibrate(types)
	})
}

// WriteArchive writes the masked transcript that a run came from.
func (s *Store) WriteArchive(ctx context.Context, runID string, out io.Writer) error {
	found := false
	err := eachRow(ctx, s.reader, func(row scanner) error {
		lines, err := scanValue[[]byte](row)
		if found = true; err == nil {
			lines, err = decompressor.DecodeAll(lines, nil)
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
