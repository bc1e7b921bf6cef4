package trends

import (
	"cmp"
	"context"
	"slices"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/review/cardview"
)

// ExportTeam writes the report on a selection.
func (t Service) ExportTeam(ctx context.Context, filter history.Filter, style render.Style) (render.File, error) {
	team, err := t.TeamReport(ctx, filter)
	if err != nil {
		return render.File{}, err
	}
	return t.Renderer.Render(
		files.Name(cmp.Or(team.Name, team.Repository), "team report", team.Until.Format(time.DateOnly)),
		team.Document(),
		team,
		style,
	)
}

// TeamReport adds up the commits that a filter selects, and compares them with the period before.
func (t Service) TeamReport(ctx context.Context, filter history.Filter) (TeamReport, error) {
	s, err := t.History.Select(ctx, filter)
	if err != nil {
		return TeamReport{}, err
	}
	if len(s.Changes) == 0 {
		return TeamReport{}, whyEmpty(s)
	}
	s.Changes, err = t.History.ChangesToTally(ctx, s)
	if err != nil {
		return TeamReport{}, err
	}
	now := t.Now()
	var before []*digest.Commit
	if !s.Period.Since.IsZero() {
		before = history.InPeriod(s.AllTime, s.Period.Before(now))
	}
	team := TeamReport{
		Repository: t.Repo.Name(),
		Branch:     s.Branch,
		Engine:     s.Engine,
		Name:       s.Team.Name,
		Paths:      append(append([]string{}, s.Team.Paths...), s.Paths...),
		Since: cmp.Or(s.Period.Since, s.Changes[len(s.Changes)-1].Date).
			Truncate(time.Second),
		Until:      cmp.Or(s.Period.Until, now).Truncate(time.Second),
		Unreviewed: s.Unreviewed,
		Summary:    Summarize(s.Changes, now.Location()),
		Previous:   TallyOf(before),
		Direction:  DirectionOf(s.Changes, before),
		Authors:    s.Authors(s.Changes),
	}
	team.Commits = len(s.Commits)
	if s.Named != nil {
		team.Author = s.Named[0].Name
	}
	team.Brief, err = t.brief(ctx, filter, s, before)
	if err != nil {
		return team, err
	}
	team.Queue, err = t.queued(ctx, s.Changes)
	return team, err
}

func whyEmpty(s history.Selection) error {
	if len(s.AllTime) == 0 {
		return fault.New(
			fault.NotFound,
			"no commit on %s both fits the team, author and path, and has a card by %s",
			s.Branch,
			cardview.EngineName(s.Engine),
		)
	}
	return fault.New(
		fault.NotFound,
		"no commit on %s falls in that period; the latest is from %s",
		s.Branch,
		s.AllTime[0].Date.Format(time.DateOnly),
	)
}

func (t Service) queued(ctx context.Context, commits []*digest.Commit) ([]Queued, error) {
	handled, err := t.History.Handled(ctx)
	if err != nil {
		return nil, err
	}
	flagged := digest.Where(commits, (*digest.Commit).NeedsAttention)
	queue := []Queued{}
	withCode := 3
	slices.SortStableFunc(flagged, digest.WorstFirst)
	for _, c := range flagged {
		entry := Queued{
			Commit: c.Hash, Subject: c.Subject, Date: c.Date, Score: c.Metrics.CommitScore, Handled: c.IsHandled(handled),
			Recommendation: c.Recommendation, CloseReads: append([]card.CloseReadReason{}, c.CloseReads...),
		}
		if !entry.Handled && len(c.Findings)+len(c.CloseReads) > 0 && withCode > 0 {
			evaluation, err := t.History.Card(ctx, c.ID)
			if err != nil {
				return nil, err
			}
			entry.ShowCause(evaluation.Card)
			withCode--
		}
		queue = append(queue, entry)
	}
	return queue, nil
}
