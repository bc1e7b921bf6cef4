package hindsight

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"quorum/backend/base/jobs"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/hours"
	"quorum/backend/metrics/outcomes"
	"quorum/backend/metrics/risk"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

// Service serves one repository.
type Service struct {
	Repo    *repository.Repository
	DB      *store.DB
	Cards   cards.Store
	History *history.History
	Hours   hours.Service
	Now     func() time.Time
	Log     *slog.Logger
}

// FollowOutcomes finds what became of the integration branch's commits, from the traces that their evaluations left.
// It reads no diff again but a new merge's, and does nothing if there is no new commit or card.
func (s Service) FollowOutcomes(ctx context.Context) error {
	_, tip, err := s.Repo.IntegrationBranch(ctx)
	if err != nil || tip == nil {
		return err
	}
	then, now, err := s.followed(ctx, s.Repo.ID, tip.Hash)
	ignored := s.Repo.Git.IgnoredRevisions()
	if len(ignored) > 0 {
		now += " " + text.Sum(strings.Join(ignored, ""))
	}
	if err != nil || then == now {
		return err
	}
	// New cards may have new estimates, which the scale of the entered hours is measured against.
	err = s.Hours.Tune(ctx)
	if err != nil {
		return err
	}
	traces, err := s.traces(ctx, s.Repo.ID)
	if err != nil {
		return err
	}
	lineage, err := s.tracedGraph(ctx, tip, traces)
	if err != nil {
		return err
	}
	if err := s.lookPast(ctx, ignored, traces); err != nil {
		return err
	}
	pass := replayResult{Followed: now, Outcomes: outcomes.Follow(lineage, traces, s.Now())}
	pass.Recalibration, err = s.recalibrate(ctx, lineage, pass.Outcomes)
	if err != nil {
		return err
	}
	engines, err := s.Cards.Engines(ctx, s.Repo.ID)
	for _, engine := range slices.DeleteFunc(engines, func(e string) bool { return !card.IsModel(e) }) {
		h, historyErr := s.History.Branch(ctx, engine)
		pass.Calls = append(pass.Calls, Calls(h.Commits, pass.Outcomes)...)
		err = cmp.Or(err, historyErr)
	}
	if err != nil {
		return err
	}
	return s.saveOutcomes(ctx, s.Repo.ID, pass)
}

// tracedGraph reads back to where the evaluated commits end, and adds the traces of the merges among them.
func (s Service) tracedGraph(ctx context.Context, tip *change.Commit, traces map[string]*outcomes.Trace) (*outcomes.CommitGraph, error) {
	const mostUntraced = 200
	var commits []*change.Commit
	untraced := 0
	for commit, err := range s.Repo.Git.History(tip) {
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
		if commit.IsMerge() {
			continue
		}
		untraced++
		if traces[commit.Hash] != nil {
			untraced = 0
		} else if untraced == mostUntraced {
			break
		}
	}
	lineage := outcomes.NewCommitGraph(commits)
	var merges []*change.Commit
	for i, watched := range lineage.Watched(func(hash string) bool { return traces[hash] != nil }) {
		if merge := lineage.Commits[i]; watched && traces[merge.Hash] == nil {
			merges = append(merges, merge)
		}
	}
	added := s.traceMerges(ctx, merges)
	maps.Copy(traces, added)
	return lineage, s.saveTraces(ctx, s.Repo.ID, added)
}

// lookPast gives the commits that blame ignores other traces. Those are stored beside their own, since the list may change.
func (s Service) lookPast(ctx context.Context, ignored []string, traces map[string]*outcomes.Trace) error {
	added := map[string]*outcomes.Trace{}
	for _, hash := range ignored {
		commit, err := s.Repo.Git.Commit(hash)
		if err != nil || commit.IsMerge() || traces[hash] == nil {
			continue // such lists often name commits that were rebased away
		}
		key := "ignored " + hash
		if traces[key] == nil {
			c, err := s.Repo.Git.CommitChange(commit)
			if err != nil {
				continue // it could not be evaluated either
			}
			added[key] = outcomes.TraceIgnored(c)
		}
		traces[hash] = cmp.Or(traces[key], added[key])
	}
	return s.saveTraces(ctx, s.Repo.ID, added)
}

// traceMerges leaves out one that cannot be read. Its lines then belong to no one, and it is tried again next time.
func (s Service) traceMerges(ctx context.Context, merges []*change.Commit) map[string]*outcomes.Trace {
	var mu sync.Mutex
	var workers sync.WaitGroup
	traces := map[string]*outcomes.Trace{}
	for share := range slices.Chunk(merges, 1+len(merges)/jobs.UsualWorkers()) {
		workers.Go(func() {
			for _, merge := range slices.Backward(share) {
				_ = jobs.Recover(s.Log, func() error {
					sides, err := s.Repo.Git.MergeChanges(merge)
					if err == nil {
						mu.Lock()
						defer mu.Unlock()
						traces[merge.Hash] = outcomes.TraceMerge(sides)
					}
					return err
				})
				if ctx.Err() != nil {
					return
				}
			}
		})
	}
	workers.Wait()
	return traces
}

func (s Service) recalibrate(
	ctx context.Context,
	lineage *outcomes.CommitGraph,
	outcomes map[string]card.Outcome,
) (*risk.Recalibration, error) {
	riskOf, err := s.Cards.Risks(ctx, s.Repo.ID)
	var risks []float64
	var troubled []bool
	for _, commit := range lineage.Commits {
		outcome, isFollowed := outcomes[commit.Hash]
		if predicted, hasRisk := riskOf[commit.Hash]; isFollowed && !outcome.TooRecent && hasRisk {
			risks = append(risks, predicted)
			troubled = append(troubled, outcome.Troubled())
		}
	}
	return risk.Recalibrate(risks, troubled), err
}
