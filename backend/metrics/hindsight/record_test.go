package hindsight

import (
	"fmt"
	"testing"

	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/metrics/digest"
)

func TestTheRecordSetsEachFigureAgainstSizeOnCommitsThatCanBeJudged(t *testing.T) {
	var commits []*digest.Commit
	outcomes := map[string]card.Outcome{}
	for i := range 130 {
		c := &digest.Commit{
			Hash:           fmt.Sprint(i),
			Added:          i % 2,
			Risk:           new(float64(i) / 200),
			FirstScore:     new(7.0),
			Recommendation: card.Ship,
			Metrics: card.Totals{
				CommitScore: new(9.0),
			},
			Files: []digest.File{{Kind: facts.Source}},
			Calls: []digest.Call{{Reviewer: card.SDET, Sound: true, Confidence: 0.9}},
		}
		outcome := card.Outcome{TooRecent: i >= 120}
		if i >= 80 {
			outcome.FixedBy, c.Metrics.CommitScore = []card.LaterCommit{{}}, new(4.0)
		}
		if i >= 100 && i < 120 {
			c.Files[0].Kind = facts.Test
		}
		commits, outcomes[c.Hash] = append(commits, c), outcome
	}
	r := NewRecord("model", commits, outcomes)
	if r.Commits != 100 || r.Troubled != 20 || r.Size.AUC.Value != 0.5 || r.Risk.AUC.Value != 1 || r.Score.Gain.Value != 0.5 ||
		r.Discussion.Baseline.Value != 0.5 {
		t.Errorf("%+v", r)
	}
	if r.ByRisk[7].Hits != 0 || r.ByRisk[8].Hits != 10 || r.ByScore[1].Label != "under 5" || r.ByScore[1].Rate.Value != 1 ||
		r.Confidence[0].Rate.Value != 0.8 {
		t.Errorf("%+v", r)
	}
	if few := NewRecord("model", commits[:89], outcomes); few.Score != nil {
		t.Errorf("nine fixes give %+v", few.Score)
	}
}
