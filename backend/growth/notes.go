package growth

import (
	"context"
	"database/sql"
	"quorum/backend/metrics/history"
	"quorum/backend/store"
	"time"
)

// Meeting is a one-to-one with its private notes. HeldAt is zero for the one to come.
type Meeting struct {
	ID     int64     `json:"id"`
	HeldAt time.Time `json:"heldAt" ts_type:"string"`
	Notes  string    `json:"notes"`
}

const ofPerson = " person IN (SELECT value FROM json_each(?)) "

// List lists those with a person, who may have several keys: any to come, and then the latest first.
func (m Meetings) List(ctx context.Context, keys []string) ([]Meeting, error) {
	return store.All(ctx, m.DB.Reader, func(row store.Row) (meeting Meeting, err error) {
		var heldAt sql.NullInt64
		err = row.Scan(&meeting.ID, &heldAt, &meeting.Notes)
		if heldAt.Valid {
			meeting.HeldAt = time.Unix(heldAt.Int64, 0)
		}
		return meeting, err
	}, "SELECT id, held_at, notes FROM meetings WHERE"+ofPerson+"ORDER BY held_at DESC NULLS FIRST, id DESC", store.JSON(keys))
}

// NoteEdit replaces the text that was Seen in a note. Its ID is 0 for a new note.
type NoteEdit struct {
	ID   int64  `json:"id"`
	Seen string `json:"seen"`
	Text string `json:"text"`
}

// SaveNote returns the ID of the note that has the text. That is a new one if the note has meanwhile been changed or filed,
// so that nothing is overwritten unseen. A note stays with the identity that it was written for, whoever that is merged with.
func (m Meetings) SaveNote(ctx context.Context, filter history.Filter, name string, edit NoteEdit) (id int64, err error) {
	_, person, err := m.Rosters.person(ctx, filter, name)
	if err != nil {
		return 0, err
	}
	id = edit.ID
	err = m.DB.Write(ctx, func(tx *store.Tx) {
		const update = "UPDATE meetings SET notes = ?1 WHERE id = ?2 AND held_at IS NULL AND notes IN (?1, ?3)"
		if tx.Exec(update, edit.Text, edit.ID, edit.Seen) == 0 {
			const insert = "INSERT INTO meetings VALUES (NULL, coalesce((SELECT person FROM meetings WHERE id = ?), ?), NULL, ?)"
			id = tx.Insert(insert, edit.ID, person.ID, edit.Text)
		}
	})
	return id, err
}

// File closes the meeting to come, with all its notes. It does nothing if more than the past meetings that were seen are filed,
// since it has then been done already.
func (m Meetings) File(ctx context.Context, filter history.Filter, name string, seenPast int) error {
	_, person, err := m.Rosters.person(ctx, filter, name)
	if err != nil {
		return err
	}
	keys, now := store.JSON(person.Keys), m.Now().Unix()
	return m.DB.Write(ctx, func(tx *store.Tx) {
		past, _ := store.First(tx, store.ScanValue[int], "SELECT count(*) FROM meetings WHERE held_at IS NOT NULL AND"+ofPerson, keys)
		if past > seenPast {
			return
		}
		if tx.Exec("UPDATE meetings SET held_at = ? WHERE held_at IS NULL AND notes != '' AND"+ofPerson, now, keys) == 0 {
			tx.Exec("INSERT INTO meetings VALUES (NULL, ?, ?, '')", person.ID, now)
		}
	})
}

// Reopen makes a past meeting one to come again.
func (m Meetings) Reopen(ctx context.Context, id int64) error {
	return m.DB.Exec(ctx, "UPDATE meetings SET held_at = NULL WHERE id = ?", id)
}
