package transcript

import (
	"bytes"
	"context"
	"database/sql"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/store"
)

// OpenCodeSessions picks among those in a database. Its zero value takes all.
type OpenCodeSessions struct {
	// ID is one session, which is taken with its subagents.
	ID           string
	UpdatedSince time.Time
}

// Each gives the sessions as lines, the oldest first. It never writes to the database.
func (s OpenCodeSessions) Each(ctx context.Context, path string, read func(id string, lines []byte) error) error {
	db, err := store.OpenReadOnly(path)
	if err != nil {
		return err
	}
	defer db.Close()
	type session struct{ id, parent, directory, title string }
	scan := func(row store.Row) (s session, err error) {
		err = row.Scan(&s.id, &s.parent, &s.directory, &s.title)
		return s, err
	}
	sessions, err := store.All(ctx, db, scan, `SELECT id, coalesce(parent_id, ''), directory, title FROM session
		WHERE ?1 IN ('', id, parent_id) AND time_updated >= ?2 ORDER BY time_created, id`, s.ID, s.UpdatedSince.UnixMilli())
	if err != nil {
		return fault.New(fault.Invalid, "%s is a database, but OpenCode's sessions cannot be read from it: %w", path, err)
	}
	for _, one := range sessions {
		var lines bytes.Buffer
		writeOpenCodeHead(&lines, one.id, one.parent, one.directory, one.title)
		if err := writeOpenCodeMessages(ctx, db, one.id, &lines); err != nil {
			return fault.New(fault.Invalid, "the session %s in %s cannot be read: %w", one.id, path, err)
		}
		if err := read(one.id, lines.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func writeOpenCodeMessages(ctx context.Context, db *sql.DB, session string, lines *bytes.Buffer) error {
	const query = `SELECT '{"info":' || m.data || ',"parts":[' ||
			coalesce((SELECT group_concat(p.data, ',' ORDER BY p.id) FROM part p WHERE p.message_id = m.id), '') || ']}'
		FROM message m WHERE m.session_id = ? ORDER BY m.time_created, m.id`
	return store.Each(ctx, db, func(row store.Row) error {
		message, err := store.ScanString(row)
		writeLine(lines, message)
		return err
	}, query, session)
}
