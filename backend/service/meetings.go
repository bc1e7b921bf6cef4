package service

import (
	"context"
	"strings"
	"time"

	"quorum/backend/evaluation/panel"
	"quorum/backend/growth"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
	"quorum/backend/store"
)

// OneToOne is what there is to talk about since the last meeting.
type OneToOne struct {
	// Since is the last meeting, or 30 days ago if Past is empty.
	Since   time.Time `json:"since" ts_type:"string"`
	Commits int       `json:"commits"`
	Best    Page      `json:"best"`
	// FollowUps stay open, whatever their date within the lens's period, until they are marked handled.
	FollowUps Page              `json:"followUps"`
	Movement  []growth.Movement `json:"movement"`
	// Notes are for the meeting to come. They and Past are never exported.
	Notes string          `json:"notes"`
	Past  []store.Meeting `json:"past"`
}

// OneToOne prepares a meeting with a person.
func (p *Project) OneToOne(ctx context.Context, lens Lens, name string) (OneToOne, error) {
	const firstLookBack, praised = 30, 5
	c, person, err := p.person(ctx, lens, name)
	if err != nil {
		return OneToOne{}, err
	}
	meetings, err := p.store.Meetings(ctx, person.Keys)
	if err != nil {
		return OneToOne{}, err
	}
	page := OneToOne{Since: c.period.Until.AddDate(0, 0, -firstLookBack), Movement: []growth.Movement{}, Past: []store.Meeting{}}
	var upcoming []string
	for _, meeting := range meetings {
		if !meeting.HeldAt.IsZero() {
			page.Past = append(page.Past, meeting)
		} else if meeting.Notes != "" {
			upcoming = append(upcoming, meeting.Notes)
		}
	}
	if page.Notes = strings.Join(upcoming, "\n\n"); len(page.Past) > 0 {
		page.Since = page.Past[0].HeldAt
	}
	own := c.work[person].Own
	recent := c.within(Period{page.Since, c.period.Until}, own)
	page.Commits, page.Best = len(recent), c.page(measures.Best(recent, praised))
	if page.FollowUps, err = p.followUps(ctx, c, c.within(Period{earlier(page.Since, c.period.Since), c.period.Until}, own)); err != nil {
		return page, err
	}
	if plan, _ := c.latest(person); plan.State == store.Adopted {
		okrs, err := p.tracked(ctx, c, person, plan)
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

func (p *Project) followUps(ctx context.Context, c *census, commits []*digest.Commit) (Page, error) {
	projects, err := p.projects(ctx, c.home == "")
	if err != nil {
		return Page{}, err
	}
	commits = digest.Where(commits, func(c *digest.Commit) bool { return c.NeedsAttention() || c.Recommendation == panel.ShipWithFollowUps })
	for _, project := range projects {
		handled, err := p.store.Handled(ctx, project.id)
		if err != nil {
			return Page{}, err
		}
		commits = digest.Where(commits, func(c *digest.Commit) bool { return !handled[c.Hash] })
	}
	return c.page(commits), nil
}

// SaveMeeting keeps the notes for the meeting to come. If held is set, that meeting is now over.
func (p *Project) SaveMeeting(ctx context.Context, lens Lens, name, notes string, held bool) error {
	_, person, err := p.person(ctx, lens, name)
	if err != nil {
		return err
	}
	var heldAt time.Time
	if held {
		heldAt = p.Now()
	}
	return p.store.SaveMeeting(ctx, person.ID, person.Keys, notes, heldAt)
}

// ReopenMeeting undoes the closing of a meeting.
func (s *Service) ReopenMeeting(ctx context.Context, id int64) error {
	return s.store.ReopenMeeting(ctx, id)
}
