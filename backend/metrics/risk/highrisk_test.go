package risk

import (
	"slices"
	"testing"

	"github.com/samber/lo"

	"quorum/backend/card"
)

func TestTheThresholdTakesAboutTheRiskiestTwentieth(t *testing.T) {
	falling := func(count int, from, step float64) []float64 {
		return lo.Times(count, func(i int) float64 { return from - float64(i)*step })
	}
	for name, c := range map[string]struct {
		risks []float64
		high  int
	}{
		"a hundred commits":                 {falling(100, 0.2, 0.001), 5},
		"a twentieth is rounded up":         {falling(101, 0.2, 0.001), 6},
		"where all are risky":               {falling(200, 0.9, 0.001), 10},
		"where none is risky":               {falling(100, 0.03, 0.0001), 0},
		"the top of five trivial commits":   {falling(5, 0.08, 0.01), 0},
		"a plainly risky one among five":    {append([]float64{0.5}, falling(4, 0.08, 0.01)...), 1},
		"a short tie stays in":              {slices.Concat(falling(3, 0.3, 0.01), falling(5, 0.2, 0), falling(92, 0.1, 0.001)), 8},
		"a long tie stays out":              {slices.Concat(falling(3, 0.3, 0.01), falling(97, 0.2, 0)), 3},
		"commits that are all alike":        {falling(100, 0.2, 0), 0},
		"two risky ones among quiet others": {slices.Concat(falling(2, 0.1, 0.01), falling(98, 0.02, 0.0001)), 2},
	} {
		threshold := NewThreshold(len(c.risks), c.risks[:RisksNeeded(len(c.risks))])
		if high := lo.CountBy(c.risks, func(risk float64) bool { return threshold.IsReachedBy(&risk) }); high != c.high {
			t.Errorf("%s: %d are high, from %v on, and %d should be", name, high, threshold.Risk, c.high)
		}
	}
}

func TestAHighRiskSaysWhyAndWhereAndNeverSoftensAVerdict(t *testing.T) {
	for score, want := range map[float64]card.Recommendation{9: card.NeedsDiscussion, 3: card.NeedsWork} {
		card := &card.Card{
			Engine: card.Builtin, Risk: new(0.6), Metrics: card.Totals{CommitScore: &score},
			Files:       []card.FileEntry{{Path: "big.go", Kind: "source", Added: 300}, {Path: "cart/deep.go", Kind: "source", Added: 9}},
			RiskReasons: []card.RiskReason{{Text: "It is not a fix.", Effect: -2}, {Text: "It nests at `deep.go:7`.", Effect: 1}},
		}
		FlagHighRisk(card, FixedThreshold)
		read := card.CloseRead[0]
		if card.Recommendation != want || read.File != "cart/deep.go" || read.Line != 7 {
			t.Errorf("at a score of %v: %s, %+v", score, card.Recommendation, read)
		}
		if read.Message != "It is much likelier to need a fix than a usual commit. It nests at `deep.go:7`." {
			t.Errorf("it says %q", read.Message)
		}
	}
}
