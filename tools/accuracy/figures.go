package main

import (
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/samber/lo"

	"quorum/backend/card"
)

// printFigures gives the figures that need no labels.
func printFigures(h *history, _ options) error {
	const sizeable = 10
	var qualities []float64
	findings, rulings := map[string]int{}, map[card.Ruling]int{}
	for _, reportCard := range h.cards {
		if quality, assessed := reportCard.Metrics.Get(card.Quality); assessed {
			qualities = append(qualities, quality)
		}
		for _, finding := range reportCard.Findings {
			if finding.Severity != card.Info {
				findings[finding.Rule]++
			}
		}
		for _, examination := range examinations(reportCard) {
			rulings[examination.Ruling]++
		}
	}
	large := lo.Filter(h.cards, func(c *card.Card, _ int) bool { return h.sourceLines[c] >= sizeable })
	printShare("Cards with a score", h.cards, func(c *card.Card) bool { return c.Metrics.CommitScore != nil })
	printShare(
		"Changes of 10 or more source lines that have a quality",
		large,
		func(c *card.Card) bool { return c.Metrics.CodeQuality != nil },
	)
	fmt.Printf("Quality values within one half point: %.0f%%\n", 100*densestHalfPoint(qualities))
	printShare("Cards with a close read", h.cards, func(c *card.Card) bool { return len(c.CloseRead) > 0 })
	fmt.Println("Verdicts:", lo.CountValuesBy(h.cards, func(c *card.Card) card.Recommendation { return c.Recommendation }))
	fmt.Println("Rounds:", lo.CountValuesBy(h.cards, func(c *card.Card) int { return len(c.Rounds) }))
	fmt.Println("Rulings:", rulings)
	fmt.Print("Findings above info:")
	for _, rule := range slices.Sorted(maps.Keys(findings)) {
		fmt.Printf(" %s %d,", rule, findings[rule])
	}
	fmt.Println(" in all", lo.Sum(lo.Values(findings)))
	return nil
}

func printShare(name string, cards []*card.Card, counts func(*card.Card) bool) {
	count := lo.CountBy(cards, counts)
	fmt.Printf("%s: %d of %d, %.0f%%\n", name, count, len(cards), 100*float64(count)/float64(max(1, len(cards))))
}

// densestHalfPoint is the largest share of the values that any span of half a point holds, both ends included.
func densestHalfPoint(values []float64) float64 {
	const span = 0.5 + 1e-9
	slices.Sort(values)
	most := 0
	for i, low := range values {
		most = max(most, sort.SearchFloat64s(values, low+span)-i)
	}
	return float64(most) / float64(max(1, len(values)))
}
