package okr

import (
	"math/rand/v2"
	"strings"
	"testing"

	"quorum/backend/base/stats"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
)

func TestATargetIsInRangeAndOnTheRightSideOfItsBaseline(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 8))
	for _, m := range measures.Measures {
		least, most := m.Range()
		for range 200 {
			baseline := stats.Round(least+random.Float64()*(min(most, 50)-least), 2)
			improved, held := target(m, baseline, true), target(m, baseline, false)
			if checkTarget(m, &improved) != "" || checkTarget(m, &held) != "" || m.Lead(held, baseline) > 0 ||
				m.Lead(baseline, m.Good) < 0 && m.Lead(improved, baseline) <= 0 {
				t.Fatalf("%s from %v: %v to improve, %v to hold", m.ID, baseline, improved, held)
			}
		}
	}
}

func TestStatus(t *testing.T) {
	for _, test := range []struct {
		target, now float64
		commits     int
		elapsed     float64
		want        Status
	}{
		{0.6, 1, 2, 0.5, Waiting}, {0.6, 0.2, 5, 0.1, OnTrack}, {0.6, 0.4, 5, 0.5, OnTrack}, {0.6, 0.3, 5, 0.5, AtRisk}, {0.6, 0.2, 5, 0.5, OffTrack},
		{0.6, 0.6, 9, 0.5, OnTrack}, {0.6, 0.6, 10, 0.5, Done}, {0.6, 0.6, 3, 1, Done}, {0.6, 0.59, 30, 1, OffTrack},
		{0.2, 0.9, 30, 0.5, OnTrack}, {0.2, 0.15, 30, 0.5, AtRisk}, {0.2, 0.05, 30, 0.5, OffTrack}, {0.2, 0.2, 30, 1, Done},
	} {
		if got := status(
			measures.TestedCommits,
			new(0.2),
			test.target,
			measures.Measurement{Value: &test.now, Count: digest.Count{Changes: test.commits}},
			test.elapsed,
		); got != test.want {
			t.Errorf("%+v is %s", test, got)
		}
	}
}

func TestOnlyALargeMoveOfTheBaselineQuestionsTheTarget(t *testing.T) {
	for now, want := range map[float64]bool{8.7: false, 8.9: false, 7.6: true, 9.5: true} {
		note := describeRebase(measures.Quality, 8.8, now)
		if strings.Contains(note, "setting again") != want {
			t.Errorf("from 8.8 to %v: %s", now, note)
		}
	}
}
