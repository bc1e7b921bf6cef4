package growth

import (
	"context"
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
	Changes int          `json:"changes"`
	Best    history.Page `json:"best"`
	// FollowUps stay open, whatever their date within the filter's period, until they are marked handled.
	FollowUps history.Page      `json:"followUps"`
	Movement  []KeyResultChange `json:"movement"`
	// Upcoming are the notes for the meeting to come, the newest first. A person who was merged from two identities may have those of both.
	// They and Past are never exported.
	Upcoming []Meeting `json:"upcoming"`
	Past     []Meeting `json:"past"`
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
	page := OneToOne{
		Since:    c.period.Until.AddDate(0, 0, -firstLookBack),
		Movement: []KeyResultChange{},
		Upcoming: []Meeting{},
		Past:     []Meeting{},
	}
	for _, meeting := range meetings {
		if !meeting.HeldAt.IsZero() {
			page.Past = append(page.Past, meeting)
		} else if meeting.Notes != "" {
			page.Upcoming = append(page.Upcoming, meeting)
		}
	}
	if len(page.Past) > 0 {
		page.Since = page.Past[0].HeldAt
	}
	own := c.work[person].Own
	recent := c.within(dates.Period{Since: page.Since, Until: c.period.Until}, own)
	page.Changes, page.Best = len(recent), c.page(measures.Best(recent, praised))
	page.FollowUps, err = m.followUps(ctx, c, c.within(dates.Period{Since: earlier(page.Since, c.period.Since), Until: c.period.Until}, own))
	if err != nil {
		return page, err
	}
	if plan, _ := c.current(person); plan.State == Adopted {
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
		commits = digest.Where(commits, func(c *digest.Commit) bool { return !c.IsHandled(handled) })
	}
	return c.page(commits), nil
}
