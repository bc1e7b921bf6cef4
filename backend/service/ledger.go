package service

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/scanner"
)

// ledger keeps in memory what trends and profiles add up, and catches up with git and the database on demand.
type ledger struct {
	mu sync.Mutex
	// commits are those that tip reaches, merges aside, newest first.
	tip     string
	commits []*change.Commit
	// requested came in through a pull request.
	requested map[string]bool
	// sightings are of those commits, as mapped names them.
	sightings []people.Sighting
	mapped    *scanner.Mailmap
	books     map[string]*book
}

// book is one engine's digests.
type book struct {
	byHash map[string]*digest.Commit
	lastID int64
	// history is good while what it was made from stays the same.
	history history
	from    historyInputs
}

type historyInputs struct {
	tip     string
	lastID  int64
	mailmap *scanner.Mailmap
}

// history is the integration branch as one engine saw it. It is shared, so nothing in it may be changed.
type history struct {
	branch  string
	commits []*digest.Commit
	// unreviewed have no card by the engine.
	unreviewed []*change.Commit
	sightings  []people.Sighting
}

// integrationBranch is the branch whose commits count, with its tip. That is nil if there are no commits yet.
func (p *Project) integrationBranch(ctx context.Context) (name string, tip *change.Commit, err error) {
	settings, err := p.Settings(ctx)
	if err != nil {
		return "", nil, err
	}
	refs, err := p.repo.Refs()
	if err != nil {
		return "", nil, err
	}
	tip, err = p.repo.Resolve(cmp.Or(settings.IntegrationBranch, refs.RemoteDefault(), "HEAD"))
	if fault.Is(err, fault.NotFound) && settings.IntegrationBranch != "" {
		return "", nil, fault.New(fault.NotFound, "the setting repository.integrationBranch names %q, which this repository does not have", settings.IntegrationBranch)
	} else if fault.Is(err, fault.NotFound) {
		err = nil
	}
	return cmp.Or(settings.IntegrationBranch, refs.RemoteDefault(), refs.CurrentBranch(), "HEAD"), tip, err
}

// integrated lists the integration branch's commits, merges aside, newest first.
func (p *Project) integrated(ctx context.Context) (branch string, commits []*change.Commit, err error) {
	branch, tip, err := p.integrationBranch(ctx)
	if err != nil || tip == nil {
		return branch, nil, err
	}
	l := &p.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tip == tip.Hash {
		return branch, l.commits, nil
	}
	for commit, err := range p.repo.History(tip) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return branch, nil, err
		}
		commits = append(commits, commit)
	}
	l.requested = change.Requested(commits)
	commits = slices.DeleteFunc(commits, (*change.Commit).IsMerge)
	l.tip, l.commits, l.mapped = tip.Hash, commits, nil
	return branch, commits, nil
}

func (p *Project) history(ctx context.Context, engine string) (history, error) {
	branch, commits, err := p.integrated(ctx)
	if err != nil || len(commits) == 0 {
		return history{branch: branch}, err
	}
	l := &p.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.books == nil {
		l.books = map[string]*book{}
	}
	if l.books[engine] == nil {
		l.books[engine] = &book{byHash: map[string]*digest.Commit{}}
	}
	b := l.books[engine]
	news, err := p.store.Digests(ctx, p.id, engine, b.lastID)
	if err != nil {
		return history{}, err
	}
	for _, c := range news {
		b.byHash[c.Hash], b.lastID = c, c.ID
	}
	if from := (historyInputs{l.tip, b.lastID, p.mailmap.Load()}); from != b.from {
		b.history, b.from = b.compile(l.commits, *from.mailmap), from
		// A squash has its pull request in its subject, and a merged branch should fare no worse.
		for _, c := range b.history.commits {
			c.Explained = c.Explained || l.requested[c.Hash]
		}
	}
	if l.mapped != b.from.mailmap {
		l.sightings, l.mapped = sightingsIn(l.commits, b.from.mailmap.Apply), b.from.mailmap
	}
	b.history.branch, b.history.sightings = branch, l.sightings
	return b.history, nil
}

func (b *book) compile(commits []*change.Commit, mailmap scanner.Mailmap) (h history) {
	reviewed := make([]*digest.Commit, 0, len(b.byHash))
	for _, commit := range commits {
		if c := b.byHash[commit.Hash]; c != nil {
			reviewed = append(reviewed, c)
		} else {
			h.unreviewed = append(h.unreviewed, commit)
		}
	}
	h.commits = digest.History(reviewed, mailmap.Apply)
	return h
}

// touches reports whether a commit on any branch changed one of some paths, as far as its built-in card says.
func (l *ledger) touches(hash string, paths digest.Paths) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := l.books[panel.Builtin]
	return len(paths) == 0 || b != nil && b.byHash[hash] != nil && len(paths.Narrow([]*digest.Commit{b.byHash[hash]})) > 0
}

// forget makes the ledger read everything again.
func (l *ledger) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.books = nil
}

// Backlog is a batch of the integration branch's commits in a period, for the built-in reviewers.
// The command line runs it before adding anything up; in the window, the background job does.
func (p *Project) Backlog(ctx context.Context, period Period) (*Batch, error) {
	_, commits, err := p.integrated(ctx)
	if err != nil {
		return nil, err
	}
	var chosen []*change.Commit
	for _, commit := range commits {
		if period.holds(commit.Date) {
			chosen = append(chosen, commit)
		}
	}
	return p.NewBatch(ctx, chosen, Options{})
}

// sightingsIn lists the identities in commits, newest first.
func sightingsIn(commits []*change.Commit, proper func(change.Person) change.Person) (sightings []people.Sighting) {
	index := map[change.Person]int{}
	for _, commit := range commits {
		for _, identity := range append(commit.CoAuthors(), commit.Author) {
			if _, seen := index[identity]; !seen {
				index[identity], sightings = len(sightings), append(sightings, people.Sighting{Raw: identity, Proper: proper(identity)})
			}
			sightings[index[identity]].Commits++
		}
	}
	return sightings
}

// timedHistory lays real hours over the commits that have them, and adds the repository's credits to those given.
func (p *Project) timedHistory(ctx context.Context, engine string, credits map[string]people.Credit) (history, error) {
	own, err := p.store.Credits(ctx, p.id)
	if err != nil {
		return history{}, err
	}
	maps.Copy(credits, own)
	engines, err := p.store.Engines(ctx, p.id)
	if err != nil {
		return history{}, err
	}
	estimates := map[string]*digest.Commit{}
	for _, other := range slices.DeleteFunc(engines, func(e string) bool { return e == panel.Builtin }) {
		h, err := p.history(ctx, other)
		if err != nil {
			return h, err
		}
		for _, c := range h.commits {
			if c.Metrics.IdealTimeHours != nil && c.Metrics.ActualTimeHours != nil && (estimates[c.Hash] == nil || other == engine) {
				estimates[c.Hash] = c
			}
		}
	}
	layers, err := p.store.Layers(ctx, p.id, "")
	if err != nil {
		return history{}, err
	}
	h, err := p.history(ctx, engine)
	h.commits = slices.Clone(h.commits)
	for i, c := range h.commits {
		estimate, entered := estimates[c.Hash], own[c.Hash].Hours
		if scale := scaleFor(engine, layers.HoursScale); scale != 1 || entered > 0 {
			h.commits[i] = new(*c)
			h.commits[i].Metrics = c.Metrics.Timed(scale, entered)
		}
		if estimate != nil || entered > 0 {
			h.commits[i] = h.commits[i].WithHours(cmp.Or(estimate, c), entered)
		}
	}
	return h, err
}
