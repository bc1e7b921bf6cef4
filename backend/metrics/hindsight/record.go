// Package hindsight checks the panel's scores and the risk against what later happened to the code.
package hindsight

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/risk"
)

// Record is how one engine's cards compare with what happened next. It covers the commits that changed
// source code, have a score and are old enough to judge, since no other can be blamed for a fix.
type Record struct {
	Engine   string `json:"engine"`
	Commits  int    `json:"commits"`
	Troubled int    `json:"fixedOrReverted"`

	ByRecommendation []Band `json:"byRecommendation"`
	ByScore          []Band `json:"byScore"`
	ByRisk           []Band `json:"byRiskDecile"`

	// Each is nil with too few commits of either kind. Size is the lines added outside tests.
	Size  *Predictor `json:"linesAdded"`
	Score *Predictor `json:"score"`
	Risk  *Predictor `json:"risk"`
	// Discussion sets the final score against that of round 1, on the commits that had a later round.
	Discussion *Predictor `json:"discussion"`
	Confidence []Band     `json:"confidence"`
}

// Band is a group of commits, and the share of them that were fixed or reverted. For confidence, it is calls and the share that held.
type Band struct {
	Label string         `json:"label"`
	Count int            `json:"count"`
	Hits  int            `json:"hits"`
	Rate  stats.Estimate `json:"rate"`
	// Predicted is the mean risk or confidence.
	Predicted *float64 `json:"predicted,omitempty"`
}

// Predictor is how well a figure ranks the troubled commits first, and its gain over a baseline on the same commits.
type Predictor struct {
	Commits  int            `json:"commits"`
	AUC      stats.Estimate `json:"auc"`
	Baseline stats.Estimate `json:"baselineAuc"`
	Gain     stats.Estimate `json:"gain"`
}

type judgedCommit struct {
	*digest.Commit
	troubled bool
}

func judge(commits []*digest.Commit, outcomes map[string]card.Outcome) (all []judgedCommit) {
	for _, c := range commits {
		outcome, known := outcomes[c.Hash]
		if known && !outcome.TooRecent && digest.Score(c) != nil &&
			slices.ContainsFunc(c.Files, func(f digest.File) bool { return f.Kind == facts.Source }) {
			all = append(all, judgedCommit{c, outcome.Troubled()})
		}
	}
	return all
}

// NewRecord uses only the published model's risk, which no outcome of the repository has touched.
func NewRecord(engine string, commits []*digest.Commit, outcomes map[string]card.Outcome) Record {
	all := judge(commits, outcomes)
	r := Record{Engine: engine, Commits: len(all), Troubled: bandOf("", all).Hits, ByRecommendation: []Band{}, ByScore: []Band{}}
	for _, verdict := range []card.Recommendation{card.Ship, card.ShipWithFollowUps, card.NeedsDiscussion, card.NeedsWork} {
		r.ByRecommendation = appendBand(
			r.ByRecommendation,
			string(verdict),
			lo.Filter(all, func(c judgedCommit, _ int) bool { return c.Recommendation == verdict }),
		)
	}
	for _, band := range []struct {
		label     string
		from, end float64
	}{{"9 to 10", 9, 11}, {"8 to 8.9", 8, 9}, {"7 to 7.9", 7, 8}, {"6 to 6.9", 6, 7}, {"5 to 5.9", 5, 6}, {"under 5", 0, 5}} {
		r.ByScore = appendBand(r.ByScore, band.label, lo.Filter(all, func(c judgedCommit, _ int) bool {
			return *c.Metrics.CommitScore >= band.from && *c.Metrics.CommitScore < band.end
		}))
	}
	size, lowScore := func(c judgedCommit) float64 { return float64(c.Added) }, func(c judgedCommit) float64 { return -*c.Metrics.CommitScore }
	withRisk := lo.Filter(all, func(c judgedCommit, _ int) bool { return c.Risk != nil })
	r.Size, r.Score = predictor(all, size, size), predictor(all, lowScore, size)
	r.Risk, r.ByRisk = predictor(withRisk, func(c judgedCommit) float64 { return *c.Risk }, size), deciles(withRisk)
	r.Discussion = predictor(
		lo.Filter(all, func(c judgedCommit, _ int) bool { return c.FirstScore != nil }),
		lowScore,
		func(c judgedCommit) float64 { return -*c.FirstScore },
	)
	r.Confidence = confidenceBands(Calls(commits, outcomes))
	return r
}

func newBand(label string, hits, count int) Band {
	b := Band{Label: label, Count: count, Hits: hits}
	if count > 0 {
		b.Rate.Value = float64(hits) / float64(count)
		b.Rate.Low, b.Rate.High = stats.WilsonInterval(b.Rate.Value, count)
	}
	return b
}

func bandOf(label string, commits []judgedCommit) Band {
	return newBand(label, lo.CountBy(commits, func(c judgedCommit) bool { return c.troubled }), len(commits))
}

func appendBand(bands []Band, label string, commits []judgedCommit) []Band {
	if len(commits) == 0 {
		return bands
	}
	return append(bands, bandOf(label, commits))
}

func deciles(commits []judgedCommit) []Band {
	const parts = 10
	bands := []Band{}
	slices.SortStableFunc(commits, func(a, b judgedCommit) int { return cmp.Or(cmp.Compare(*a.Risk, *b.Risk), cmp.Compare(a.Hash, b.Hash)) })
	for part := 0; part < parts && len(commits) >= parts*parts; part++ {
		some, sum := commits[part*len(commits)/parts:(part+1)*len(commits)/parts], 0.0
		for _, c := range some {
			sum += *c.Risk
		}
		bands = append(bands, bandOf(fmt.Sprint(part+1), some))
		bands[part].Predicted = new(sum / float64(len(some)))
	}
	return bands
}

// Fewest is how many troubled commits, and how many others, an AUC takes.
const Fewest = 10

func predictor(commits []judgedCommit, figure, baseline func(judgedCommit) float64) *Predictor {
	if troubled := bandOf("", commits).Hits; min(troubled, len(commits)-troubled) < Fewest {
		return nil
	}
	figures := make([]float64, len(commits))
	baselines := make([]float64, len(commits))
	labels := make([]bool, len(commits))
	for i, c := range commits {
		figures[i], baselines[i], labels[i] = figure(c), baseline(c), c.troubled
	}
	own, other := stats.Rank(figures, labels), stats.Rank(baselines, labels)
	return &Predictor{len(commits), own.AUC(), other.AUC(), own.Gain(other)}
}

// Call is a model reviewer's confidence in its view of a commit. It held if a commit that it took for sound
// was neither fixed nor reverted, or if one that it objected to was.
type Call struct {
	Reviewer   card.Role
	Confidence float64
	Held       bool
}

// AgentType names a reviewer's calls in the table of calibration, apart from its runs.
func AgentType(reviewer card.Role) string { return string(reviewer) + " (against outcomes)" }

// Calls lists those on the commits that can be judged.
func Calls(commits []*digest.Commit, outcomes map[string]card.Outcome) (calls []Call) {
	for _, c := range judge(commits, outcomes) {
		for _, call := range c.Calls {
			calls = append(calls, Call{call.Reviewer, call.Confidence, call.Sound != c.troubled})
		}
	}
	return calls
}

func confidenceBands(calls []Call) []Band {
	bands := []Band{}
	for _, role := range card.Roles {
		own, sum := lo.Filter(calls, func(c Call, _ int) bool { return c.Reviewer == role }), 0.0
		for _, call := range own {
			sum += call.Confidence
		}
		if len(own) > 0 {
			band := newBand(string(role), lo.CountBy(own, func(c Call) bool { return c.Held }), len(own))
			band.Predicted = new(sum / float64(len(own)))
			bands = append(bands, band)
		}
	}
	return bands
}

// TrackRecord is all that hindsight says of a repository.
type TrackRecord struct {
	Branch string `json:"branch"`
	// Commits have an outcome. Fixed and Reverted count among all of them, the TooRecent too.
	Commits       int                 `json:"commits"`
	TooRecent     int                 `json:"tooRecent"`
	Fixed         int                 `json:"fixed"`
	Reverted      int                 `json:"reverted"`
	Engines       []Record            `json:"engines"`
	Recalibration *risk.Recalibration `json:"recalibration"`
	Assisted      Assisted            `json:"assisted"`
	// Summary says it in words.
	Summary []string `json:"summary"`
}

// NewTrackRecord counts the outcomes, and leaves the engines to the caller.
func NewTrackRecord(branch string, outcomes map[string]card.Outcome, recalibration *risk.Recalibration) TrackRecord {
	t := TrackRecord{Branch: branch, Commits: len(outcomes), Engines: []Record{}, Recalibration: recalibration}
	for _, outcome := range outcomes {
		t.TooRecent += int(stats.Indicator(outcome.TooRecent))
		t.Fixed += min(1, len(outcome.FixedBy))
		t.Reverted += int(stats.Indicator(outcome.RevertedBy != nil))
	}
	return t
}
