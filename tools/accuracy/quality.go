package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/card"
)

// printQuality shows how far quality spreads, and how much of that is only size.
func printQuality(h *history, _ options) error {
	cards := lo.Filter(h.cards, func(c *card.Card, _ int) bool { return isGraded(c) && h.sourceLines[c] > 0 })
	if len(cards) == 0 {
		return nil
	}
	lines := lo.Map(cards, func(c *card.Card, _ int) float64 { return float64(h.sourceLines[c]) })
	fmt.Printf("Spearman of quality with source lines: %.2f\n", stats.Spearman(qualitiesOf(cards), lines))
	for _, band := range []struct {
		name         string
		fewest, most int
	}{{"1 or more", 1, math.MaxInt}, {"1 to 9", 1, 9}, {"10 to 99", 10, 99}, {"100 or more", 100, math.MaxInt}} {
		values := qualitiesOf(lo.Filter(cards, func(c *card.Card, _ int) bool {
			return h.sourceLines[c] >= band.fewest && h.sourceLines[c] <= band.most
		}))
		if len(values) == 0 {
			continue
		}
		slices.Sort(values)
		fmt.Printf("%s source lines, %d cards: 10th, 50th and 90th percentile %.1f, %.1f, %.1f; %.0f%% within one half point\n",
			band.name, len(values), values[len(values)/10], values[len(values)/2], values[len(values)*9/10], 100*densestHalfPoint(values))
	}
	labelled := lo.Filter(h.cards, func(c *card.Card, _ int) bool { return c.Label != "" })
	printShare("Routine changes that have a score", labelled, func(c *card.Card) bool { return c.Metrics.CommitScore != nil })
	printShare("Routine changes that have a quality", labelled, isGraded)
	return nil
}

// printGrades samples cards with each reviewer's reasons for its quality.
func printGrades(h *history, o options) error {
	for _, reportCard := range sample(lo.Filter(h.cards, func(c *card.Card, _ int) bool { return isGraded(c) }), o) {
		printHeading(reportCard)
		fmt.Printf("  quality %s, for %d source lines %s\n", figure(reportCard.Metrics.CodeQuality), h.sourceLines[reportCard], reportCard.Label)
		for _, answer := range reportCard.LatestAssessments() {
			for _, reason := range answer.Reasons {
				if reason.Metric == card.Quality {
					fmt.Printf("  %s %+.1f %s:%d: %s\n", answer.AgentRole, reason.Effect, reason.File, reason.Line, reason.Text)
				}
			}
		}
	}
	return nil
}

func isGraded(card *card.Card) bool { return card.Metrics.CodeQuality != nil }

func qualitiesOf(cards []*card.Card) []float64 {
	return lo.Map(cards, func(c *card.Card, _ int) float64 { return *c.Metrics.CodeQuality })
}
