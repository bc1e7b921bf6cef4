package history

import (
	"context"
	"slices"
	"sync"

	"github.com/samber/lo"

	"quorum/backend/base/cache"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/change/steps"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/risk"
	"quorum/backend/review/cards"
	"quorum/backend/scanner"
)

// version names what a cached value was made from. A value is out of date when any part that it depends on differs.
type version struct {
	tip string
	// lastCard is the ID of the newest evaluation. Evaluations never change, so new marks and settings raise it too.
	lastCard int64
	mailmap  *scanner.Mailmap
}

// historyCache keeps in memory what is slow to read. Cards are read once: each call asks only for those stored since the last.
type historyCache struct {
	log       cache.Memo[version, commitLog]
	sightings cache.Memo[version, []people.CommitIdentity]
	threshold cache.Memo[version, risk.Threshold]
	notes     cache.Memo[version, map[string]string]

	digestsMu sync.Mutex
	digests   map[string]*engineDigests

	shownMu   sync.Mutex
	shown     map[string]cards.Summary
	lastShown int64
}

// commitLog is the commits that a tip reaches, merges aside, and the changes that they make up, both newest first.
type commitLog struct {
	tip     string
	commits []*change.Commit
	steps   []steps.Step
	// mainline is the tip and its first parents.
	mainline []*change.Commit
}

type engineDigests struct {
	byKey    map[string]*digest.Commit
	lastCard int64
	branch   cache.Memo[version, Branch]
}

// Forget makes the history read every card again. That is needed only after a relink, which brings cards with old IDs.
func (h *History) Forget() {
	c := &h.cache
	c.threshold.Forget()
	c.digestsMu.Lock()
	c.digests = nil
	c.digestsMu.Unlock()
	c.shownMu.Lock()
	c.shown, c.lastShown = nil, 0
	c.shownMu.Unlock()
}

func (h *History) integrationLog(ctx context.Context) (branch string, log commitLog, err error) {
	branch, tip, err := h.Repo.IntegrationBranch(ctx)
	if err != nil || tip == nil {
		return branch, log, err
	}
	log, err = h.cache.log.Get(version{tip: tip.Hash}, func() (commitLog, error) {
		var commits []*change.Commit
		for commit, err := range h.Repo.Git.History(tip) {
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				return commitLog{}, err
			}
			commits = append(commits, commit)
		}
		all, mainline := steps.Of(commits), steps.Mainline(commits)
		return commitLog{tip.Hash, slices.DeleteFunc(commits, (*change.Commit).IsMerge), all, mainline}, nil
	})
	return branch, log, err
}

// reviewed parts a log's commits into those that have a card by an engine and those that have none.
func (h *History) reviewed(ctx context.Context, engine string, log commitLog, mailmap *scanner.Mailmap) (Branch, error) {
	c := &h.cache
	c.digestsMu.Lock()
	defer c.digestsMu.Unlock()
	if c.digests == nil {
		c.digests = map[string]*engineDigests{}
	}
	if c.digests[engine] == nil {
		c.digests[engine] = &engineDigests{byKey: map[string]*digest.Commit{}}
	}
	known := c.digests[engine]
	added, err := h.Cards.Digests(ctx, h.Repo.ID, engine, known.lastCard)
	if err != nil {
		return Branch{}, err
	}
	for _, commit := range added {
		known.byKey[commit.Key()], known.lastCard = commit, commit.ID
	}
	return known.branch.Get(version{log.tip, known.lastCard, mailmap}, func() (branch Branch, _ error) {
		reviewed := make([]*digest.Commit, 0, len(known.byKey))
		for _, commit := range log.commits {
			if gist := known.byKey[commit.Hash]; gist != nil {
				reviewed = append(reviewed, gist)
			} else {
				branch.Unreviewed = append(branch.Unreviewed, commit)
			}
		}
		branch.Commits = digest.History(reviewed, mailmap.Apply)
		branch.Changes = digest.History(changesOf(log.steps, known.byKey), mailmap.Apply)
		return branch, nil
	})
}

// touches reports whether a commit on any branch changed one of some paths, as far as its built-in card says.
func (c *historyCache) touches(hash string, paths digest.Paths) bool {
	if len(paths) == 0 {
		return true
	}
	c.digestsMu.Lock()
	defer c.digestsMu.Unlock()
	known := c.digests[card.Builtin]
	return known != nil && known.byKey[hash] != nil && len(paths.Narrow([]*digest.Commit{known.byKey[hash]})) > 0
}

// shownSummaries has the summary of each commit's shown card, in the commits' order. It is zero for a commit without one.
func (h *History) shownSummaries(ctx context.Context, commits []*change.Commit) ([]cards.Summary, error) {
	c := &h.cache
	c.shownMu.Lock()
	defer c.shownMu.Unlock()
	added, err := h.Cards.CurrentCommits(ctx, h.Repo.ID, c.lastShown)
	if c.shown == nil {
		c.shown = make(map[string]cards.Summary, len(added))
	}
	for _, summary := range added {
		c.lastShown = summary.ID
		if summary.Outranks(c.shown[summary.Target]) {
			c.shown[summary.Target] = summary
		}
	}
	return lo.Map(commits, func(commit *change.Commit, _ int) cards.Summary { return c.shown[commit.Key()] }), err
}
