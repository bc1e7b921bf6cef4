package budget

import (
	"slices"
	"strings"
	"testing"
)

var thousand = Config{2000, 0.5, 0.85, 0.95}

func TestLevels(t *testing.T) {
	for tokens, want := range map[int]Level{849: OK, 850: Warning, 949: Warning, 950: Critical, 1000: Critical, 1001: Exceeded} {
		if got := thousand.Level(tokens); got != want {
			t.Errorf("%d: %s, want %s", tokens, got, want)
		}
	}
	if c := Default(200_000); c.Context() != 140_000 || thousand.Comfortable() != 849 || Tokens("ééééé") != 2 {
		t.Errorf("context %d", c.Context())
	}
}

func sized(tokens int, source Source, similarity float64) Item {
	return Item{Text: strings.Repeat("four", tokens), Source: source, Similarity: similarity}
}

func TestPackingDropsTheLowestPriorityUntilUnderTheWarning(t *testing.T) {
	items := []Item{sized(300, System, 0), sized(200, Auto, 0), sized(200, Auto, 1), sized(200, User, 0), sized(200, AtMention, 0)}
	for extra, want := range map[int][]bool{0: {true, false, false, true, true}, -100: {true, false, true, true, true}, 400: {true, false, false, false, true}} {
		items[0] = sized(300+extra, System, 0)
		if kept, _, err := thousand.Pack(items); err != nil || !slices.Equal(kept, want) {
			t.Errorf("%+d: kept %v, %v", extra, kept, err)
		}
	}
	if _, _, err := thousand.Pack([]Item{sized(500, System, 0), sized(501, AtMention, 0)}); err == nil {
		t.Error("what cannot be dropped went over the budget")
	}
}

func TestTheDefaultsHoldOnBothSides(t *testing.T) {
	for tokens, want := range map[int]Level{118_999: OK, 119_000: Warning, 132_999: Warning, 133_000: Critical, 140_000: Critical, 140_001: Exceeded} {
		if got := Default(200_000).Level(tokens); got != want {
			t.Errorf("%d: %s, want %s", tokens, got, want)
		}
	}
	if Tokens("") != 0 || Tokens("four") != 1 || Tokens("fives") != 2 {
		t.Error("a token is not four characters, rounded up")
	}
}

func TestPackingStopsExactlyAtItsLimits(t *testing.T) {
	for fixed, want := range map[int]bool{749: true, 750: false, 1000: false} {
		if kept, _, err := thousand.Pack([]Item{sized(fixed, AtMention, 0), sized(100, User, 0)}); err != nil || !kept[0] || kept[1] != want {
			t.Errorf("%d: kept %v, %v", fixed, kept, err)
		}
	}
	// The bonus for similarity is capped, so it never lifts an item over the next source.
	if kept, _, _ := thousand.Pack([]Item{sized(500, Auto, 9), sized(500, User, -9)}); !slices.Equal(kept, []bool{false, true}) {
		t.Errorf("kept %v", kept)
	}
}

func TestAIWGBudgets(t *testing.T) {
	if c, err := ParseAIWG([]byte("\ufeff" + `{"totalTokens": 8000, "contextFraction": 0.6, "generationFraction": 0.4}`)); err != nil ||
		c != (Config{8000, 0.6, 0.85, 0.95}) {
		t.Errorf("%+v, %v", c, err)
	}
	for _, bad := range []string{`{"contextFraction": 0.69}`, `{"contextFraction": 0.71}`, `{"warningThreshold": 0.96}`, `{"totalTokens": 0}`, `[`, `null`, `{"total_tokens": 8000}`, `{"totalTokens": null, "warningThreshold": 0.8}`} {
		if _, err := ParseAIWG([]byte(bad)); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}
