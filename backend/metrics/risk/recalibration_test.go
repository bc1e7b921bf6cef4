package risk

import (
	"math"
	"math/rand/v2"
	"testing"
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
