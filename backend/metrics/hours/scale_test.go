package hours

import "testing"

func TestEnteredHoursPullTheScaleFurtherAsTheyAddUp(t *testing.T) {
	for want, ratios := range map[float64][]float64{1: nil, 2: {16}, 4: {16, 16, 1000}} {
		if got := Scale(ratios); got != want {
			t.Errorf("%v give %v, not %v", ratios, got, want)
		}
	}
}
