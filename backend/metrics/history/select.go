package history

import (
	"cmp"
	"context"
	"slices"
	"time"

	"quorum/backend/base/dates"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"

	"github.com/samber/lo"
)

// InPeriod keeps the commits that were authored in a period, or the changes that landed in it.
func InPeriod(commits []*digest.Commit, period dates.Period) []*digest.Commit {
	return digest.Where(commits, func(c *digest.Commit) bool { return period.Holds(c.Date) })
}

// Selection is the part of the integration branch that a filter chooses, ready to be added up.
type Selection struct {
	Branch, Engine string
	Period         dates.Period
	Paths          digest.Paths
	// AllTime is the changes, narrowed by all but the period, and Changes by that too.
	AllTime, Changes []*digest.Commit
	// Commits are chosen by their own dates and authors.
	Commits    []*digest.Commit
	Unreviewed int
	Directory  *people.Directory
	Team       people.Team
	// Named is nil for everyone.
	Named []*people.Person
}

// Select narrows the integration branch by a filter's dates, author, team and path.
func (h *History) Select(ctx context.Context, filter Filter) (s Selection, err error) {
	s.Period, err = filter.Period(h.Now())
	if err != nil {
		return s, err
	}
	s.Paths, err = digest.ParsePaths(filter.Path)
	if err != nil {
		return s, err
	}
	s.Engine = cmp.Or(filter.Engine, card.Builtin)
	branch, err := h.Branch(ctx, s.Engine)
	if err != nil {
		return s, err
	}
	s.Team, err = h.People.Team(ctx, filter.Team)
	if err != nil {
		return s, err
	}
	decisions, err := h.People.Decisions(ctx)
	if err != nil {
		return s, err
	}
	s.Directory = people.NewDirectory(branch.Sightings, decisions)
	if filter.Author != "" {
		s.Named, err = s.Directory.FindAll(filter.Author)
		if err != nil {
			return s, err
		}
	}
	credits, err := h.People.Credits(ctx, h.Repo.ID)
	chosen := func(hash string, identity change.Person) bool {
		if s.Named == nil && len(s.Team.Members) == 0 {
			return true
		}
		person := cmp.Or(s.Directory.ByKey(credits[hash].To), s.Directory.Of(identity))
		return s.Team.Has(person) && (s.Named == nil || slices.Contains(s.Named, person))
	}
	narrow := func(all []*digest.Commit) []*digest.Commit {
		theirs := digest.Where(all, func(c *digest.Commit) bool { return chosen(c.Key(), c.Author) })
		return s.Paths.Narrow(digest.Paths(s.Team.Paths).Narrow(theirs))
	}
	s.Branch, s.AllTime = branch.Name, narrow(branch.ChangesUnder(credits))
	s.Changes, s.Commits = InPeriod(s.AllTime, s.Period), narrow(InPeriod(branch.Commits, s.Period))
	mailmap := h.Repo.Mailmap.Load()
	for _, commit := range branch.Unreviewed {
		if s.Period.Holds(commit.Date) && chosen(commit.Hash, mailmap.Apply(commit.Author)) {
			s.Unreviewed++
		}
	}
	return s, err
}

// Authors names those of some commits, in alphabetical order.
func (s Selection) Authors(commits []*digest.Commit) []string {
	labels, seen := map[string]bool{}, map[change.Person]bool{}
	for _, c := range commits {
		if !seen[c.Author] {
			seen[c.Author] = true
			labels[cmp.Or(s.Directory.Of(c.Author), &people.Person{Name: c.Author.Name}).Name] = true
		}
	}
	return text.Alphabetical(labels)
}

// ChangesToTally is those of a selection, with their close reads unless the figures would be about one person.
func (h *History) ChangesToTally(ctx context.Context, s Selection) ([]*digest.Commit, error) {
	if s.Named != nil {
		return s.Changes, nil
	}
	return h.WithCloseReads(ctx, s.Changes)
}

// LatestActivity is the date of the integration branch's newest commit up to a moment, or zero if there is none.
// An author, unless "", narrows it to theirs.
func (h *History) LatestActivity(ctx context.Context, author string, until time.Time) (latest time.Time, err error) {
	s, err := h.Select(ctx, Filter{Author: author})
	if err != nil {
		return latest, err
	}
	_, commits, err := h.Integrated(ctx)
	for _, commit := range commits {
		if commit.Date.After(latest) && !commit.Date.After(until) &&
			(s.Named == nil || slices.Contains(s.Named, s.Directory.Of(h.Repo.Mailmap.Load().Apply(commit.Author)))) {
			latest = commit.Date
		}
	}
	return latest, err
}

// LastActiveBefore is the day on which the last change landed, if that was before a period and none landed in it. Otherwise it is "".
func (h *History) LastActiveBefore(ctx context.Context, period dates.Period) (string, error) {
	all, err := h.Steps(ctx)
	var latest time.Time
	for _, step := range all {
		if !step.Landed.After(period.Until) {
			latest = lo.Latest(latest, step.Landed)
		}
	}
	if latest.IsZero() || period.Holds(latest) {
		return "", err
	}
	return latest.In(h.Now().Location()).Format(time.DateOnly), err
}
