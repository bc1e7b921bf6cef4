package stats

import (
	"math"
	"testing"
)

// The expected values are scikit-learn's, and DeLong's formula worked out pair by pair in NumPy.
func TestPredictionsMatchAnIndependentImplementation(t *testing.T) {
	a, b := []float64{1, 2, 2, 3, 4, 4, 5, 6, 7, 7, 8, 9}, []float64{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}
	labels := []bool{false, false, true, false, false, true, false, true, true, false, true, true}
	var rows [][]float64
	var tenths []float64
	for i := range a {
		rows, tenths = append(rows, []float64{a[i], b[i]}), append(tenths, a[i]/10)
	}
	weights, auc, gain := Logistic(rows, labels), Rank(a, labels).AUC(), Rank(b, labels).Gain(Rank(a, labels))
	for name, pair := range map[string][2]float64{
		"intercept": {weights[0], -4.873927}, "first weight": {weights[1], 0.151697}, "second weight": {weights[2], 0.985323},
		"AUC": {auc.Value, 0.763889}, "its margin": {auc.Value - auc.Low, 0.288607}, "gain": {gain.Value, 0.944444 - 0.763889},
		"the gain's margin": {gain.High - gain.Value, 0.288607}, "log loss": {LogLoss(tenths, labels), 0.567905},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 1e-5) {
			t.Errorf("%s is %v, not %v", name, pair[0], pair[1])
		}
	}
	if Rank(a[:3], labels[:3]) != nil {
		t.Error("one true case gives an AUC")
	}
}

func TestSpearmanGivesTiesTheirMeanRank(t *testing.T) {
	// The ranks are 1, 2.5, 2.5, 4 and 1, 3, 2, 4.
	got, want := Spearman([]float64{1, 5, 5, 900}, []float64{-2, 7, 3, 8}), 4.5/math.Sqrt(4.5*5)
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}
