package service

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/metrics/outcomes"
	"quorum/backend/metrics/risk"
	"quorum/backend/render"
	"quorum/backend/store"
)

// FollowOutcomes finds what became of the integration branch's commits, from the traces that their evaluations left.
// It reads no diff again but a new merge's, and does nothing if there is no new commit or card.
func (p *Project) FollowOutcomes(ctx context.Context) error {
	_, tip, err := p.integrationBranch(ctx)
	if err != nil || tip == nil {
		return err
	}
	then, now, err := p.store.Followed(ctx, p.id, tip.Hash)
	if err != nil || then == now {
		return err
	}
	// New cards may have new estimates, which the scale of the entered hours is measured against.
	err = p.tuneHours(ctx)
	if err != nil {
		return err
	}
	traces, err := p.store.Traces(ctx, p.id)
	if err != nil {
		return err
	}
	lineage, err := p.tracedLineage(ctx, tip, traces)
	if err != nil {
		return err
	}
	pass := store.Pass{Followed: now, Outcomes: outcomes.Follow(lineage, traces, p.Now())}
	if pass.Recalibration, err = p.recalibrate(ctx, lineage, pass.Outcomes); err != nil {
		return err
	}
	engines, err := p.store.Engines(ctx, p.id)
	for _, engine := range slices.DeleteFunc(engines, func(e string) bool { return !panel.IsModel(e) }) {
		h, historyErr := p.history(ctx, engine)
		pass.Calls, err = append(pass.Calls, hindsight.Calls(h.commits, pass.Outcomes)...), cmp.Or(err, historyErr)
	}
	if err != nil {
		return err
	}
	return p.store.SaveOutcomes(ctx, p.id, pass)
}

// tracedLineage reads back to where the evaluated commits end, and adds the traces of the merges among them.
func (p *Project) tracedLineage(ctx context.Context, tip *change.Commit, traces map[string]*outcomes.Trace) (*outcomes.Lineage, error) {
	const mostUntraced = 200
	var commits []*change.Commit
	untraced := 0
	for commit, err := range p.repo.History(tip) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		} else if commits = append(commits, commit); commit.IsMerge() {
			continue
		}
		if untraced++; traces[commit.Hash] != nil {
			untraced = 0
		} else if untraced == mostUntraced {
			break
		}
	}
	lineage := outcomes.NewLineage(commits)
	var merges []*change.Commit
	for i, watched := range lineage.Watched(func(hash string) bool { return traces[hash] != nil }) {
		if merge := lineage.Commits[i]; watched && traces[merge.Hash] == nil {
			merges = append(merges, merge)
		}
	}
	added := p.traceMerges(ctx, merges)
	maps.Copy(traces, added)
	return lineage, p.store.SaveTraces(ctx, p.id, added)
}

// traceMerges leaves out one that cannot be read. Its lines then belong to no one, and it is tried again next time.
func (p *Project) traceMerges(ctx context.Context, merges []*change.Commit) map[string]*outcomes.Trace {
	var mu sync.Mutex
	var workers sync.WaitGroup
	traces := map[string]*outcomes.Trace{}
	for share := range slices.Chunk(merges, 1+len(merges)/usualWorkers()) {
		workers.Go(func() {
			for _, merge := range slices.Backward(share) {
				_ = p.guarded(func() error {
					sides, err := p.repo.MergeChanges(merge)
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

func (p *Project) recalibrate(ctx context.Context, lineage *outcomes.Lineage, outcomes map[string]panel.Outcome) (*risk.Recalibration, error) {
	cards, err := p.store.CurrentCommits(ctx, p.id, 0)
	riskOf := make(map[string]*float64, len(cards))
	for _, card := range cards {
		riskOf[card.Target] = cmp.Or(card.Risk, riskOf[card.Target])
	}
	var risks []float64
	var troubled []bool
	for _, commit := range lineage.Commits {
		if outcome, known := outcomes[commit.Hash]; known && !outcome.TooRecent && riskOf[commit.Hash] != nil {
			risks, troubled = append(risks, *riskOf[commit.Hash]), append(troubled, outcome.Troubled())
		}
	}
	return risk.Recalibrate(risks, troubled), err
}

// layOver adds to a stored card what history and the user have said since.
func (p *Project) layOver(ctx context.Context, evaluation *store.Evaluation) error {
	card := evaluation.Card
	layers, err := p.store.Layers(ctx, p.id, evaluation.Target)
	if err != nil {
		return err
	}
	threshold, err := p.riskThreshold(ctx)
	if err != nil {
		return err
	}
	risk.FlagHighRisk(card, threshold)
	card.Outcome = layers.Outcome
	if card.Risk != nil && layers.Recalibration != nil && layers.Recalibration.Kept {
		card.PublishedRisk, card.Risk = card.Risk, new(layers.Recalibration.Apply(*card.Risk))
	}
	card.SetHours(scaleFor(card.Engine, layers.HoursScale), layers.EnteredHours)
	return nil
}

// TrackRecord sets each engine's cards against the outcomes found so far.
func (p *Project) TrackRecord(ctx context.Context) (record hindsight.TrackRecord, err error) {
	branch, _, err := p.integrationBranch(ctx)
	if err != nil {
		return record, err
	}
	outcomes, outcomesErr := p.store.Outcomes(ctx, p.id)
	layers, layersErr := p.store.Layers(ctx, p.id, "")
	engines, err := p.store.Engines(ctx, p.id)
	if err = cmp.Or(err, outcomesErr, layersErr); err != nil {
		return record, err
	}
	record = hindsight.NewTrackRecord(branch, outcomes, layers.Recalibration)
	for _, engine := range engines {
		h, err := p.history(ctx, engine)
		if err != nil {
			return record, err
		}
		commits, err := p.withCloseReads(ctx, h.commits)
		if err != nil {
			return record, err
		}
		record.Engines = append(record.Engines, hindsight.NewRecord(engine, commits, outcomes))
	}
	record.Summary = hindsight.TrackSummary(record)
	return record, nil
}

// RecordPage is the track record as the window shows it.
type RecordPage struct {
	Summary  []string        `json:"summary"`
	Insights render.Insights `json:"insights"`
}

// RecordPage words the track record.
func (p *Project) RecordPage(ctx context.Context) (page RecordPage, err error) {
	record, err := p.TrackRecord(ctx)
	if err != nil {
		return page, err
	}
	page.Summary, page.Insights.Sheets = record.Summary, hindsight.TrackSheets(record)
	page.Insights.Plots, err = hindsight.TrackPlots(record)
	return page, err
}
