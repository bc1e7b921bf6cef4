// Package history is the one read model: the commits that match a filter, with identities, hours, risk and outcomes laid over their cards.
package history

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/hours"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

// History reads one repository's.
type History struct {
	Repo   *repository.Repository
	DB     *store.DB
	Cards  cards.Store
	People people.Store
	Now    func() time.Time

	cache historyCache
}

// Branch is the integration branch as one engine saw it. It is shared, so nothing in it may be changed.
type Branch struct {
	Name string
	// Changes are what is added up. Commits are the same work, commit by commit.
	Changes, Commits []*digest.Commit
	// Unreviewed have no card by the engine.
	Unreviewed []*change.Commit
	// Sightings list who wrote the commits, before and after .mailmap is applied.
	Sightings []people.CommitIdentity
}

// Integrated lists the integration branch's commits, merges aside, newest first.
func (h *History) Integrated(ctx context.Context) (branch string, commits []*change.Commit, err error) {
	branch, log, err := h.integrationLog(ctx)
	return branch, log.commits, err
}

// Branch gives the integration branch as one engine saw it.
func (h *History) Branch(ctx context.Context, engine string) (Branch, error) {
	name, log, err := h.integrationLog(ctx)
	if err != nil || len(log.commits) == 0 {
		return Branch{Name: name}, err
	}
	mailmap := h.Repo.Mailmap.Load()
	branch, err := h.reviewed(ctx, engine, log, mailmap)
	if err != nil {
		return Branch{}, err
	}
	branch.Name = name
	branch.Sightings, err = h.cache.sightings.Get(version{tip: log.tip, mailmap: mailmap}, func() ([]people.CommitIdentity, error) {
		return people.IdentitiesIn(log.commits, mailmap.Apply), nil
	})
	return branch, err
}

// BranchWithHours lays real hours over the changes that have them, and adds the repository's credits to those given.
func (h *History) BranchWithHours(ctx context.Context, engine string, credits map[string]people.Credit) (Branch, error) {
	own, err := h.People.Credits(ctx, h.Repo.ID)
	if err != nil {
		return Branch{}, err
	}
	maps.Copy(credits, own)
	engines, err := h.Cards.Engines(ctx, h.Repo.ID)
	if err != nil {
		return Branch{}, err
	}
	estimates := map[string]*digest.Commit{}
	for _, other := range slices.DeleteFunc(engines, func(e string) bool { return e == card.Builtin }) {
		branch, err := h.Branch(ctx, other)
		if err != nil {
			return branch, err
		}
		for _, c := range branch.Changes {
			if c.Metrics.IdealTimeHours != nil && c.Metrics.ActualTimeHours != nil && (estimates[c.Key()] == nil || other == engine) {
				estimates[c.Key()] = c
			}
		}
	}
	overlays, err := h.Overlays(ctx, "")
	if err != nil {
		return Branch{}, err
	}
	branch, err := h.Branch(ctx, engine)
	branch.Changes = branch.ChangesUnder(own)
	for i, c := range branch.Changes {
		estimate, entered := estimates[c.Key()], enteredHours(c, own)
		if scale := hours.ScaleFor(engine, overlays.HoursScale); scale != 1 || entered > 0 {
			branch.Changes[i] = new(*c)
			branch.Changes[i].Metrics = c.Metrics.Timed(scale, entered)
		}
		if estimate != nil || entered > 0 {
			branch.Changes[i] = branch.Changes[i].WithHours(cmp.Or(estimate, c), entered)
		}
	}
	return branch, err
}

// HasCards reports whether anything has been evaluated or imported here.
func (h *History) HasCards(ctx context.Context) bool {
	engines, _ := h.Cards.Engines(ctx, h.Repo.ID) // whatever comes next will meet the error too
	return len(engines) > 0
}

// CheckEngine refuses an engine that has made no card here, and names those that have.
func (h *History) CheckEngine(ctx context.Context, engine string) error {
	engines, err := h.Cards.Engines(ctx, h.Repo.ID)
	if err != nil || engine == "" || engine == card.Builtin || slices.Contains(engines, engine) {
		return err
	}
	return fault.New(
		fault.NotFound,
		"no card here was made by %q; the engines with cards are: %s",
		engine,
		cmp.Or(strings.Join(engines, ", "), "none"),
	)
}
