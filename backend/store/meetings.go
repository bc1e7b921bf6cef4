package store

import (
	"context"
	"database/sql"
	"time"
)

// Meeting is a one-to-one with its private notes. HeldAt is zero for the one to come.
type Meeting struct {
	ID     int64     `json:"id"`
	HeldAt time.Time `json:"heldAt" ts_type:"string"`
	Notes  string    `json:"notes"`
}

const ofPerson = " person IN (SELECT value FROM json_each(?)) "

// Meetings lists those with a person, who may have several keys: any to come, and then the latest first.
func (s *Store) Meetings(ctx context.Context, keys []string) ([]Meeting, error) {
	return queryAll(ctx, s.reader, func(row scanner) (m Meeting, err error) {
		var heldAt sql.NullInt64
		if err = row.Scan(&m.ID, &heldAt, &m.Notes); heldAt.Valid {
			m.HeldAt = time.Unix(heldAt.Int64, 0)
		}
		return m, err
	}, "SELECT id, held_at, notes FROM meetings WHERE"+ofPerson+"ORDER BY held_at DESC NULLS FIRST, id DESC", asJSON(keys))
}

// SaveMeeting replaces the meeting to come, which is then past unless heldAt is zero.
func (s *Store) SaveMeeting(ctx context.Context, key string, keys []string, notes string, heldAt time.Time) error {
	return s.write(ctx, func(w *writing) {
		w.exec("DELETE FROM meetings WHERE held_at IS NULL AND"+ofPerson, asJSON(keys))
		w.exec("INSERT INTO meetings VALUES (NULL, ?, ?, ?)", key, sql.NullInt64{Int64: heldAt.Unix(), Valid: !heldAt.IsZero()}, notes)
	})
}

// ReopenMeeting makes a past meeting one to come again.
func (s *Store) ReopenMeeting(ctx context.Context, id int64) error {
	return s.exec(ctx, "UPDATE meetings SET held_at = NULL WHERE id = ?", id)
}
