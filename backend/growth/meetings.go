package growth

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"quorum/backend/base/dates"
	"quorum/backend/card"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/store"
)

// Meetings prepares one-to-ones, and keeps their private notes.
type Meetings struct {
	DB      *store.DB
	Rosters Rosters
	Plans   Plans
	Now     func() time.Time
}

// OneToOne is what there is to talk about since the last meeting.
type OneToOne struct {
	// Since is the last meeting, or 30 days ago if Past is empty.
	Since   time.Time    `json:"since" ts_type:"string"`
	Commits int          `json:"commits"`
	Best    history.Page `json:"best"`
	// FollowUps stay open, whatever their date within the filter's period, until they are marked handled.
	FollowUps history.Page      `json:"followUps"`
	Movement  []KeyResultChange `json:"movement"`
	// Notes are for the meeting to come. They and Past are never exported.
	Notes string    `json:"notes"`
	Past  []Meeting `json:"past"`
}

// OneToOne prepares a meeting with a person.
func (m Meetings) OneToOne(ctx context.Context, filter history.Filter, name string) (OneToOne, error) {
	const firstLookBack, praised = 30, 5
	c, person, err := m.Rosters.person(ctx, filter, name)
	if err != nil {
		return OneToOne{}, err
	}
	meetings, err := m.List(ctx, person.Keys)
	if err != nil {
		return OneToOne{}, err
	}
	page := OneToOne{Since: c.period.Until.AddDate(0, 0, -firstLookBack), Movement: []KeyResultChange{}, Past: []Meeting{}}
	var upcoming []string
	for _, meeting := range meetings {
		if !meeting.HeldAt.IsZero() {
			page.Past = append(page.Past, meeting)
		} else if meeting.Notes != "" {
			upcoming = append(upcoming, meeting.Notes)
		}
	}
	page.Notes = strings.Join(upcoming, "\n\n")
	if len(page.Past) > 0 {
		page.Since = page.Past[0].HeldAt
	}
	own := c.work[person].Own
	recent := c.within(dates.Period{Since: page.Since, Until: c.period.Until}, own)
	page.Commits, page.Best = len(recent), c.page(measures.Best(recent, praised))
	page.FollowUps, err = m.followUps(ctx, c, c.within(dates.Period{Since: earlier(page.Since, c.period.Since), Until: c.period.Until}, own))
	if err != nil {
		return page, err
	}
	if plan, _ := c.latest(person); plan.State == Adopted {
		okrs, err := m.Plans.tracked(ctx, c, person, plan)
		if err != nil {
			return page, err
		}
		page.Movement = okrs.MovementSince(page.Since)
	}
	return page, nil
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

func (m Meetings) followUps(ctx context.Context, c *roster, commits []*digest.Commit) (history.Page, error) {
	histories, err := m.Rosters.histories(ctx, c.home == "")
	if err != nil {
		return history.Page{}, err
	}
	commits = digest.Where(commits, func(c *digest.Commit) bool { return c.NeedsAttention() || c.Recommendation == card.ShipWithFollowUps })
	for _, source := range histories {
		handled, err := source.Handled(ctx)
		if err != nil {
			return history.Page{}, err
		}
		commits = digest.Where(commits, func(c *digest.Commit) bool { return !handled[c.Hash] })
	}
	return c.page(commits), nil
}

// Save keeps the notes for the meeting to come. If held is set, that meeting is now over.
func (m Meetings) Save(ctx context.Context, filter history.Filter, name, notes string, held bool) error {
	_, person, err := m.Rosters.person(ctx, filter, name)
	if err != nil {
		return err
	}
	var heldAt time.Time
	if held {
		heldAt = m.Now()
	}
	return m.replaceUpcoming(ctx, person.ID, person.Keys, notes, heldAt)
}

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

// replaceUpcoming replaces the meeting to come, which is then past unless heldAt is zero.
func (m Meetings) replaceUpcoming(ctx context.Context, key string, keys []string, notes string, heldAt time.Time) error {
	return m.DB.Write(ctx, func(tx *store.Tx) {
		tx.Exec("DELETE FROM meetings WHERE held_at IS NULL AND"+ofPerson, store.JSON(keys))
		tx.Exec("INSERT INTO meetings VALUES (NULL, ?, ?, ?)", key, sql.NullInt64{Int64: heldAt.Unix(), Valid: !heldAt.IsZero()}, notes)
	})
}

// Reopen makes a past meeting one to come again.
func (m Meetings) Reopen(ctx context.Context, id int64) error {
	return m.DB.Exec(ctx, "UPDATE meetings SET held_at = NULL WHERE id = ?", id)
}
