package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/trends"
	"quorum/backend/review/cardview"
)

// ExportTeam writes the report on a scope.
func (p *Project) ExportTeam(ctx context.Context, scope Scope, style Style) (File, error) {
	team, err := p.teamReport(ctx, scope)
	if err != nil {
		return File{}, err
	}
	return p.render(files.Name(cmp.Or(team.Name, team.Repository), "team report", team.Until.Format(time.DateOnly)), team.Document(), team, style)
}

func (p *Project) teamReport(ctx context.Context, scope Scope) (trends.TeamReport, error) {
	s, err := p.narrow(ctx, scope)
	if err != nil {
		return trends.TeamReport{}, err
	} else if len(s.commits) == 0 {
		return trends.TeamReport{}, s.nothing()
	}
	s.commits, err = p.commitsToTally(ctx, s)
	if err != nil {
		return trends.TeamReport{}, err
	}
	now := p.Now()
	var before []*digest.Commit
	if !s.period.Since.IsZero() {
		before = s.period.Before(now).of(s.always)
	}
	team := trends.TeamReport{
		Repository: p.name(), Branch: s.branch, Engine: s.engine, Name: s.team.Name,
		Paths: append(append([]string{}, s.team.Paths...), s.paths...),
		Since: cmp.Or(s.period.Since, s.commits[len(s.commits)-1].Date).Truncate(time.Second), Until: cmp.Or(s.period.Until, now).Truncate(time.Second),
		Unreviewed: s.unreviewed, Summary: trends.Summarize(s.commits, now.Location()),
		Previous: trends.TallyOf(before), Direction: trends.DirectionOf(s.commits, before), Authors: s.authors(s.commits),
	}
	if s.named != nil {
		team.Author = s.named[0].Name
	}
	team.Queue, err = p.queued(ctx, s.commits)
	return team, err
}

func (s scoped) nothing() error {
	if len(s.always) == 0 {
		return fault.New(fault.NotFound, "no commit on %s both fits the team, author and path, and has a card by %s", s.branch, cardview.EngineName(s.engine))
	}
	return fault.New(fault.NotFound, "no commit on %s falls in that period; the latest is from %s", s.branch, s.always[0].Date.Format(time.DateOnly))
}

func (p *Project) queued(ctx context.Context, commits []*digest.Commit) ([]trends.Queued, error) {
	handled, err := p.store.Handled(ctx, p.id)
	if err != nil {
		return nil, err
	}
	flagged, queue, withCode := digest.Where(commits, (*digest.Commit).NeedsAttention), []trends.Queued{}, 3
	slices.SortStableFunc(flagged, digest.WorstFirst)
	for _, c := range flagged {
		entry := trends.Queued{
			Commit: c.Hash, Subject: c.Subject, Date: c.Date, Score: c.Metrics.CommitScore, Handled: handled[c.Hash],
			Recommendation: c.Recommendation, CloseReads: append([]panel.CloseReadReason{}, c.CloseReads...),
		}
		if !entry.Handled && len(c.Findings)+len(c.CloseReads) > 0 && withCode > 0 {
			evaluation, err := p.Evaluation(ctx, c.ID)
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

// LatestActivity is the date of the integration branch's newest commit up to a moment, or zero if there is none.
// An author, unless "", narrows it to theirs.
func (p *Project) LatestActivity(ctx context.Context, author string, until time.Time) (latest time.Time, err error) {
	s, err := p.narrow(ctx, Scope{Author: author})
	if err != nil {
		return latest, err
	}
	_, commits, err := p.integrated(ctx)
	for _, commit := range commits {
		if commit.Date.After(latest) && !commit.Date.After(until) && (s.named == nil || slices.Contains(s.named, s.directory.Of(p.mailmap.Load().Apply(commit.Author)))) {
			latest = commit.Date
		}
	}
	return latest, err
}
