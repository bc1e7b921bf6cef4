package hindsight

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"quorum/backend/digest"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
)

func TestARecalibrationIsKeptOnlyIfLaterCommitsBearItOut(t *testing.T) {
	history := func(count int, early, late float64) (risks []float64, troubled []bool) {
		random := rand.New(rand.NewPCG(1, 2))
		for i := range count {
			risk, factor := 0.02+0.2*random.Float64(), early
			if 10*i >= 7*count {
				factor = late
			}
			risks, troubled = append(risks, risk), append(troubled, random.Float64() < factor*risk)
		}
		return risks, troubled
	}
	if r := Recalibrate(history(3000, 3, 3)); !r.Kept || math.Abs(r.Apply(0.1)-0.3) > 0.04 {
		t.Errorf("a repository with three times the fixes: %+v gives %v", r, r.Apply(0.1))
	}
	if r := Recalibrate(history(3000, 3, 1)); r.Kept || r.Apply(0.1) != 0.1 {
		t.Errorf("one that has since mended its ways: %+v", r)
	}
	if few, enough := Recalibrate(history(199, 3, 3)), Recalibrate(history(200, 3, 3)); few != nil || enough == nil {
		t.Errorf("199 commits give %+v, and 200 %+v", few, enough)
	}
}

func TestEnteredHoursPullTheScaleFurtherAsTheyAddUp(t *testing.T) {
	for want, ratios := range map[float64][]float64{1: nil, 2: {16}, 4: {16, 16, 1000}} {
		if got := HoursScale(ratios); got != want {
			t.Errorf("%v give %v, not %v", ratios, got, want)
		}
	}
}

func TestTheRecordSetsEachFigureAgainstSizeOnCommitsThatCanBeJudged(t *testing.T) {
	var commits []*digest.Commit
	outcomes := map[string]panel.Outcome{}
	for i := range 130 {
		c := &digest.Commit{
			Hash: fmt.Sprint(i), Added: i % 2, Risk: new(float64(i) / 200), FirstScore: new(7.0), Recommendation: panel.Ship,
			Metrics: panel.CardMetrics{CommitScore: new(9.0)}, Files: []digest.File{{Kind: facts.Source}}, Calls: []digest.Call{{Reviewer: panel.SDET, Sound: true, Confidence: 0.9}},
		}
		outcome := panel.Outcome{TooRecent: i >= 120}
		if i >= 80 {
			outcome.FixedBy, c.Metrics.CommitScore = []panel.Sequel{{}}, new(4.0)
		}
		if i >= 100 && i < 120 {
			c.Files[0].Kind = facts.Test
		}
		commits, outcomes[c.Hash] = append(commits, c), outcome
	}
	r := NewRecord("model", commits, outcomes)
	if r.Commits != 100 || r.Troubled != 20 || r.Size.AUC.Value != 0.5 || r.Risk.AUC.Value != 1 || r.Score.Gain.Value != 0.5 || r.Discussion.Baseline.Value != 0.5 {
		t.Errorf("%+v", r)
	}
	if r.ByRisk[7].Hits != 0 || r.ByRisk[8].Hits != 10 || r.ByScore[1].Label != "under 5" || r.ByScore[1].Rate.Value != 1 || r.Confidence[0].Rate.Value != 0.8 {
		t.Errorf("%+v", r)
	}
	if few := NewRecord("model", commits[:89], outcomes); few.Score != nil {
		t.Errorf("nine fixes give %+v", few.Score)
	}
}
