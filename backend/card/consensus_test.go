package card

import (
	"math"
	"math/rand/v2"
	"testing"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
)

func metricsOf(values map[Metric]float64) *Metrics {
	var m Metrics
	for metric, value := range values {
		m.Set(metric, value)
	}
	return &m
}

func opinionsOn(metric Metric, values ...float64) Opinions {
	opinions := Opinions{}
	for i, value := range values {
		opinions[Roles[i]] = metricsOf(map[Metric]float64{metric: value})
	}
	return opinions
}

func TestConvergenceOfKnownScores(t *testing.T) {
	for want, scores := range map[float64][]float64{
		1: {8, 8, 8}, 0.757: {7, 6, 7, 6, 7}, 0.743: {7, 7, 8}, 0.686: {7, 7, 8, 6, 7},
		0.628: {7, 6, 6, 5, 7}, 0.556: {7, 6, 8}, 0.297: {8, 5, 6, 4, 7}, 0: {1, 10},
	} {
		if got := *opinionsOn(Quality, scores...).Convergence(); got != want {
			t.Errorf("%v: got %v, want %v", scores, got, want)
		}
	}
	if got := opinionsOn(Quality, 7).Convergence(); got != nil {
		t.Errorf("one value gave %v", *got)
	}
}

func TestConvergenceWeighsPillarsAndTakesDebtAsNet(t *testing.T) {
	opinions := Opinions{
		Analyst: metricsOf(map[Metric]float64{Quality: 5, DebtAdded: 2, DebtRemoved: 1}),
		SDET:    metricsOf(map[Metric]float64{Quality: 5, DebtAdded: 0}),
	}
	want := stats.Round(1-math.Asinh(1)/math.Sqrt2/3, 3)
	if got := *opinions.Convergence(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestConvergenceStaysInRangeInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		opinions, shuffled, order := Opinions{}, Opinions{}, random.Perm(len(Roles))
		for i, role := range Roles {
			opinions[role] = metricsOf(
				map[Metric]float64{Quality: 1 + 9*random.Float64(), AllMetrics[random.IntN(len(AllMetrics))]: 1 + 9*random.Float64()},
			)
			shuffled[Roles[order[i]]] = opinions[role]
		}
		if a, b := *opinions.Convergence(), *shuffled.Convergence(); !(a >= 0 && a <= 1) || a != b {
			t.Fatalf("%v, and %v in another order", a, b)
		}
	}
}

func TestConsensusCountsOnlyThoseWhoGaveAValue(t *testing.T) {
	consensus := Opinions{
		Analyst: metricsOf(map[Metric]float64{Impact: 8}), SDET: {}, Author: metricsOf(map[Metric]float64{Impact: 4}),
	}.Consensus()
	if impact, _ := consensus.Get(Impact); impact != 7.08 || consensus.CodeQuality != nil {
		t.Errorf("impact %v, quality %v", impact, consensus.CodeQuality)
	}
}

func TestCommitScore(t *testing.T) {
	for _, c := range []struct {
		values map[Metric]float64
		lines  int
		want   float64
	}{
		{map[Metric]float64{Quality: 8, Tests: 6, Complexity: 3, DebtAdded: 0}, 50, 7.6},
		{map[Metric]float64{Quality: 8, Impact: 1, ActualTime: 40}, 50, 8},
		{map[Metric]float64{DebtAdded: 2, DebtRemoved: 1}, 50, 6},
		{map[Metric]float64{DebtAdded: 1}, 950, 8.7},
		{map[Metric]float64{DebtAdded: 50}, 1, 1},
	} {
		if got, _ := CommitScore(*metricsOf(c.values), c.lines); *got != c.want {
			t.Errorf("%v: got %v, want %v", c.values, *got, c.want)
		}
	}
	if got, _ := CommitScore(*metricsOf(map[Metric]float64{Impact: 9}), 5); got != nil {
		t.Errorf("impact alone gave %v", *got)
	}
}

func TestTheFirstRecommendationThatAppliesWins(t *testing.T) {
	major, critical := []Finding{{Severity: Major}}, []Finding{{Severity: Critical}}
	for i, c := range []struct{ got, want Recommendation }{
		{recommend(nil, nil, major), NotAssessed},
		{recommend(nil, nil, critical), NeedsWork},
		{(&Card{CloseRead: []CloseRead{{Reason: DataLoss}}}).Recommend(), NeedsDiscussion},
		{(&Card{Engine: Builtin, Metrics: Totals{CommitScore: new(7.0)}, ConvergenceScore: new(0.1)}).Recommend(), Ship},
		{recommend(new(9.0), new(0.1), critical), NeedsWork},
		{recommend(new(4.9), new(1.0), nil), NeedsWork},
		{recommend(new(5.0), new(0.599), major), NeedsDiscussion},
		{recommend(new(5.0), new(0.6), major), ShipWithFollowUps},
		{recommend(new(5.0), nil, []Finding{{Severity: Minor}}), Ship},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %q, want %q", i, c.got, c.want)
		}
	}
}

func TestMarkupInAnOverviewStaysText(t *testing.T) {
	for sentence, want := range map[string]string{
		"<b>*x*</b> [a](b) in `a_<b>`": "&lt;b&gt;\\*x\\*&lt;/b&gt; \\[a\\](b) in `a_<b>`",
		"one ` <i>":                    "one \\` &lt;i&gt;",
		"``a` <i>`":                    "\\`\\`a\\` &lt;i&gt;\\`",
		"a\n# b":                       "a # b",
	} {
		if got := text.MarkdownSentence(sentence); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func recommend(score, convergence *float64, findings []Finding) Recommendation {
	card := Card{Engine: "ollama/test", Metrics: Totals{CommitScore: score}, ConvergenceScore: convergence, Findings: findings}
	return card.Recommend()
}
