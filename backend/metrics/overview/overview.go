// Package overview answers a lead's questions about a period: what shipped, what needs them, what went wrong and what moved.
package overview

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/dates"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/trends"
)

// Service serves one repository.
type Service struct {
	History *history.History
	CodeMap *codemap.Service
	// Plans tells how the OKRs stand. Others lists the other repositories that have cards.
	Plans  trends.PlanStandings
	Others func(context.Context) ([]Service, error)
	Now    func() time.Time
}

// Overview is one period. Its JSON keys may be added to, and never renamed.
type Overview struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
	digest.Count
	// Shipped is by area, and then by kind.
	Shipped []*Entry `json:"shipped"`
	// NeedsWork and CloseRead are worst first, and include those that were handled.
	NeedsWork []*Entry `json:"needsWork"`
	CloseRead []*Entry `json:"closeRead"`
	// Reverted and Fixed are the changes that one of the period's undid or mended.
	Reverted []Setback          `json:"reverted"`
	Fixed    []Setback          `json:"fixed"`
	Moved    []Move             `json:"moved"`
	AtRisk   []trends.KeyResult `json:"keyResultsAtRisk"`
	// LastActive is the day of the last change, if the period has none. Unreviewed counts the period's commits that have no card yet.
	LastActive string `json:"lastActive"`
	Unreviewed int    `json:"unreviewed"`

	title      string
	deliveries []delivery
}

// Entry is a change.
type Entry struct {
	Commit      string    `json:"commit"`
	Subject     string    `json:"subject"`
	Author      string    `json:"author"`
	Date        time.Time `json:"date"`
	Area        string    `json:"area"`
	Kind        string    `json:"kind"`
	CommitScore *float64  `json:"commitScore"`
	// Repository is "" for the one that was asked.
	Repository string `json:"repository,omitempty"`
	// Reason says why it needs someone, if it does.
	Reason    string `json:"reason,omitempty"`
	IsHandled bool   `json:"handled,omitempty"`

	gist *digest.Commit
}

// Move is a file whose health moved, in one of the repositories.
type Move struct {
	codemap.Move
	Repository string `json:"repository,omitempty"`
}

type delivery struct {
	digest.Delivery
	repository string
}

// periodOf is the filter's, or else the seven days up to its end.
func periodOf(filter history.Filter, now time.Time) (dates.Period, error) {
	const usualDays = 7
	period, err := filter.Period(now)
	period.Until = cmp.Or(period.Until, now)
	period.Since = cmp.Or(period.Since, period.Until.AddDate(0, 0, -usualDays).Add(time.Nanosecond))
	return period, err
}

// Overview takes the filter's dates and team, and with Everywhere the other repositories too.
func (s Service) Overview(ctx context.Context, filter history.Filter) (Overview, error) {
	period, err := periodOf(filter, s.Now())
	if err != nil {
		return Overview{}, err
	}
	o := Overview{
		Since: period.Since.Truncate(time.Second), Until: period.Until.Truncate(time.Second), title: cmp.Or(filter.Team, s.History.Repo.Name()),
		Shipped: []*Entry{}, NeedsWork: []*Entry{}, CloseRead: []*Entry{}, Reverted: []Setback{}, Fixed: []Setback{}, Moved: []Move{},
	}
	sources := []Service{s}
	if filter.Everywhere {
		others, err := s.Others(ctx)
		if err != nil {
			return o, err
		}
		sources, o.title = append(sources, others...), cmp.Or(filter.Team, "All repositories")
	}
	for i, source := range sources {
		err := source.addTo(
			ctx,
			&o,
			history.Filter{Until: filter.Until, Team: filter.Team},
			period,
			lo.Ternary(i == 0, "", source.History.Repo.Name()),
		)
		if err != nil {
			return o, err
		}
	}
	if o.Changes > 0 {
		o.LastActive = ""
	}
	slices.SortStableFunc(o.NeedsWork, worstFirst)
	slices.SortStableFunc(o.CloseRead, worstFirst)
	standings, err := s.Plans(ctx, history.Filter{Team: filter.Team, Everywhere: filter.Everywhere})
	o.AtRisk = standings.AtRisk
	return o, err
}

func (s Service) addTo(ctx context.Context, o *Overview, filter history.Filter, period dates.Period, repository string) error {
	scope := filter
	scope.Since = period.Since.Format(time.RFC3339Nano)
	selection, err := s.History.Select(ctx, scope)
	if err != nil {
		return err
	}
	// A second clone repeats the first one's changes.
	seen := lo.KeyBy(o.Shipped, func(e *Entry) string { return e.gist.Key() })
	fresh := digest.Where(history.InPeriod(selection.Changes, period), func(c *digest.Commit) bool { return seen[c.Key()] == nil })
	changes, err := s.History.WithCloseReads(ctx, fresh)
	if err != nil {
		return err
	}
	o.Unreviewed += selection.Unreviewed
	if len(changes) == 0 {
		lastActive, err := s.History.LastActiveBefore(ctx, period)
		o.LastActive = max(o.LastActive, lastActive)
		return err
	}
	var entries []*Entry
	for _, d := range digest.Delivered(changes) {
		o.deliveries = append(o.deliveries, delivery{d, repository})
		for _, c := range d.Changes {
			o.Add(c)
			entries = append(entries, newEntry(c, repository))
		}
	}
	o.Shipped = append(o.Shipped, entries...)
	if err := s.addNeeds(ctx, o, entries); err != nil {
		return err
	}
	if err := s.addSetbacks(ctx, o, entries, filter.Until); err != nil {
		return err
	}
	m, err := s.CodeMap.Map(ctx, filter)
	for _, move := range s.CodeMap.Moves(ctx, m, period) {
		o.Moved = append(o.Moved, Move{move, repository})
	}
	return err
}

func newEntry(c *digest.Commit, repository string) *Entry {
	return &Entry{
		Commit:      c.Hash,
		Subject:     c.Subject,
		Author:      c.Author.Name,
		Date:        c.Date,
		Area:        c.MainArea(),
		Kind:        cmp.Or(string(c.Intent), string(change.Unstated)),
		CommitScore: c.Metrics.CommitScore,
		Repository:  repository,
		gist:        c,
	}
}

// worstFirst puts a change that only has a high risk after one with a reason in its lines.
func worstFirst(a, b *Entry) int {
	urgency := func(e *Entry) int {
		hasCritical := slices.ContainsFunc(e.gist.Findings, func(f digest.Finding) bool { return f.Severity == card.Critical })
		return lo.Ternary(hasCritical, 100, 0) + len(e.gist.StoredCloseReads)
	}
	return cmp.Or(urgency(b)-urgency(a), digest.WorstFirst(a.gist, b.gist))
}
