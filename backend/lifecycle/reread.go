package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"quorum/backend/lifecycle/transcript"
	"quorum/backend/store"
	"time"
)

// BatchBytes is how much of a transcript is held, and stored, at a time.
const BatchBytes = 4 << 20

// RereadOutdated reads again, from the archive, the transcripts that were read by earlier rules. progress may be nil.
func (s Store) RereadOutdated(ctx context.Context, progress func(done, total int)) error {
	sources, err := s.sourcesWhere(ctx, "coalesce(progress ->> 'edition', 1) < ?", Edition)
	if err != nil {
		return err
	}
	return s.rereadAll(ctx, sources, progress)
}

// RereadForksOf reads again the forks of a session that were read before it, and so hold its steps as their own.
func (s Store) RereadForksOf(ctx context.Context, session string) error {
	sources, err := s.sourcesWhere(ctx, `progress ->> 'fork' IS NULL
		AND key IN (SELECT source FROM agents WHERE run ->> 'forkedFrom' != '' AND run ->> 'forkedFrom' = ?)`, session)
	if err != nil {
		return err
	}
	return s.rereadAll(ctx, sources, nil)
}

func (s Store) rereadAll(ctx context.Context, sources []Source, progress func(done, total int)) error {
	for i, source := range sources {
		if progress != nil {
			progress(i, len(sources))
		}
		if err := s.Reread(ctx, source); err != nil && !errors.Is(err, ErrOvertaken) {
			return fmt.Errorf("read %s again: %w", source.Path, err)
		}
	}
	return nil
}

// Reread replaces a transcript's runs with what its archive gives now, all or nothing. Runs keep their IDs and labels.
func (s Store) Reread(ctx context.Context, source Source) error {
	extractor, err := s.archiveExtractor(ctx, source)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) {
		progress := source.Progress
		if extractor != nil {
			replaceRuns(tx, source.Key, extractor)
			progress = extractor.Progress
			progress.Position = source.Progress.Position // in the file, which may have lines that the archive has not
		}
		progress.Edition = Edition
		saveProgress(tx, source, progress)
	})
}

// archiveExtractor is nil where the stored runs are better left: the panel's own, those of a shape that is now refused,
// and those of which retention has deleted steps, which would come back.
func (s Store) archiveExtractor(ctx context.Context, source Source) (*Extractor, error) {
	isLeft, err := store.ScanValue[bool](
		s.DB.Reader.QueryRowContext(ctx, `SELECT count(*) > 0 FROM agents a WHERE source = ? AND (type LIKE 'panel-%'
		OR tool_calls > (SELECT count(*) FROM agent_transcripts t WHERE `+ofRun("a.id")+` AND snippet_type = 'tool_use'))`, source.Key),
	)
	if err != nil || isLeft {
		return nil, err
	}
	archive := &transcript.Replayer{Restart: func() (io.Reader, error) { return &archiveReader{ctx: ctx, db: s.DB, source: source.Key}, nil }}
	head, err := transcript.ReadHead(archive)
	if err != nil || head.Format == "" {
		return nil, err
	}
	head, err = head.WithLastSession(archive)
	if err != nil {
		return nil, err
	}
	runs := &rereadRuns{stored: s.RunsOf(ctx, source.Key), ids: map[string]string{}}
	extractor := &Extractor{Head: head, Runs: runs, Progress: Progress{Labels: source.Progress.Labels}, Name: transcript.NameOf(source.Path)}
	err = store.Each(ctx, s.DB.Reader, func(row store.Row) error {
		var key, id, folder string
		var started int64
		err := row.Scan(&key, &id, &folder, &started)
		runs.ids[key] = id
		extractor.Undated = cmp.Or(extractor.Undated, head.Start, time.Unix(started, 0))
		extractor.Head.Folder = cmp.Or(extractor.Head.Folder, folder)
		return err
	}, "SELECT key, id, run ->> 'folder', unixepoch(started_at) FROM agents WHERE source = ? ORDER BY started_at", source.Key)
	if err != nil {
		return nil, err
	}
	extractor.Head = extractor.Head.WithSurroundings(source.Path)
	extractor.Undated = cmp.Or(extractor.Undated, head.Start, time.Now())
	extractor.Progress.Fork, err = s.FindFork(ctx, source.Key, head, archive)
	if err != nil {
		return nil, err
	}
	extractor.Reader, err = transcript.NewReader(archive)
	return extractor, err
}

// replaceRuns carries over what cannot be read again: how often a search returned each snippet, and its vector.
func replaceRuns(tx *store.Tx, source string, extractor *Extractor) {
	tx.Exec(`CREATE TEMP TABLE IF NOT EXISTS kept_snippets (run TEXT, type TEXT, line INTEGER, words TEXT, uses INTEGER, vector BLOB)`)
	tx.Exec(`CREATE INDEX IF NOT EXISTS temp.kept_by_words ON kept_snippets (run, words)`)
	tx.Exec(`CREATE INDEX IF NOT EXISTS temp.kept_by_line ON kept_snippets (run, line)`)
	tx.Exec(`INSERT INTO kept_snippets SELECT t.agent_id, snippet_type, metadata ->> 'line_number', snippet, usage_count, embedding
		FROM `+snippetsOfSource+` AND (usage_count > 0 OR embedding IS NOT NULL)`, source)
	deleteRunsOf(tx, source)
	extractor.Runs.(*rereadRuns).tx = tx
	for more := true; more; {
		batch, further, err := extractor.Next(BatchBytes)
		tx.Fail(err)
		more = further
		batch.Archive = nil
		saveSteps(tx, source, PackBatch(batch, Progress{}).Batch)
	}
	// An error's words may have changed, so it is also known by its line.
	const sameWords = ` FROM kept_snippets k WHERE k.run = t.agent_id AND k.words = t.snippet`
	const sameLine = ` FROM kept_snippets k WHERE k.run = t.agent_id AND k.line = t.metadata ->> 'line_number' AND k.type = t.snippet_type`
	tx.Exec(`UPDATE agent_transcripts AS t SET embedding = (SELECT max(vector)`+sameWords+`), usage_count = coalesce(
				(SELECT uses`+sameLine+` AND (k.words = t.snippet OR k.type = 'error')), (SELECT min(uses)`+sameWords+`), 0)
		WHERE EXISTS (SELECT 1 FROM kept_snippets) AND seq IN (SELECT seq FROM `+snippetsOfSource+`)`, source)
	tx.Exec("DELETE FROM kept_snippets")
}

// rereadRuns reads states within the transaction, where the old ones are gone, and gives runs the IDs that they had.
type rereadRuns struct {
	stored SourceRuns
	tx     *store.Tx
	ids    map[string]string
}

func (r *rereadRuns) State(key string) ([]byte, error) {
	packed, found := store.First(r.tx, store.ScanValue[[]byte], "SELECT state FROM agents WHERE source = ? AND key = ?", r.stored.source, key)
	if !found {
		return nil, nil
	}
	return store.Decompress(packed)
}

func (r *rereadRuns) FreeID(key, wanted string) (string, error) {
	if id := r.ids[key]; id != "" {
		return id, nil
	}
	return r.stored.FreeID(key, wanted)
}
