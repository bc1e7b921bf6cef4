package lifecycle

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"errors"
	"io"
	"quorum/backend/lifecycle/transcript"
	"quorum/backend/store"
)

// archiveReader gives a transcript's masked lines, holding one batch at a time.
type archiveReader struct {
	ctx    context.Context
	db     *store.DB
	source string
	lastID int64
	batch  bytes.Reader
}

func (r *archiveReader) Read(into []byte) (int, error) {
	for r.batch.Len() == 0 {
		var packed []byte
		const next = "SELECT id, lines FROM transcript_archive WHERE source = ? AND id > ? ORDER BY id LIMIT 1"
		err := r.db.Reader.QueryRowContext(r.ctx, next, r.source, r.lastID).Scan(&r.lastID, &packed)
		if errors.Is(err, sql.ErrNoRows) {
			return 0, io.EOF
		}
		if err != nil {
			return 0, err
		}
		lines, err := store.Decompress(packed)
		if err != nil {
			return 0, err
		}
		r.batch.Reset(lines)
	}
	return r.batch.Read(into)
}

// WriteTranscript writes the archived transcript that a run came from, with its secrets masked.
func (s Store) WriteTranscript(ctx context.Context, id string, out io.Writer) error {
	run, err := s.Run(ctx, id)
	if err != nil {
		return err
	}
	source, err := store.ScanString(s.DB.Reader.QueryRowContext(ctx, "SELECT source FROM agents WHERE id = ?", run.ID))
	if err != nil {
		return err
	}
	_, err = io.Copy(out, &archiveReader{ctx: ctx, db: s.DB, source: source})
	return err
}

// EachArchivedLine reads a transcript's masked lines in order, until read fails.
func (s Store) EachArchivedLine(ctx context.Context, source string, read func(line string) error) error {
	lines := bufio.NewScanner(&archiveReader{ctx: ctx, db: s.DB, source: source})
	lines.Buffer(nil, 2*transcript.MaxLineBytes) // masking can make a line longer
	for lines.Scan() {
		if err := read(lines.Text()); err != nil {
			return err
		}
	}
	return lines.Err()
}
