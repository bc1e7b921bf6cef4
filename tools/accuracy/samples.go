package main

import (
	"fmt"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
)

// item is something on a card.
type item[T any] struct {
	card *card.Card
	it   T
}

func printFindings(h *history, o options) error {
	var all []item[card.Finding]
	for _, reportCard := range h.cards {
		for _, finding := range reportCard.Findings {
			if finding.Severity != card.Info && (o.rule == "" || finding.Rule == o.rule) {
				all = append(all, item[card.Finding]{reportCard, finding})
			}
		}
	}
	fmt.Println(text.Count(len(all), "finding"))
	for _, drawn := range sample(all, o) {
		printHeading(drawn.card)
		printFinding(drawn.it)
		printExcerpt(drawn.it.Excerpt)
		for _, examination := range examinations(drawn.card) {
			if examination.Finding.ID == drawn.it.ID {
				fmt.Printf("    %s: %s\n", examination.Ruling, examination.Text)
			}
		}
	}
	return nil
}

// printWithdrawn samples the findings that did not stand as they were made.
func printWithdrawn(h *history, o options) error {
	var all []item[card.Examination]
	for _, reportCard := range h.cards {
		for _, examination := range examinations(reportCard) {
			if examination.Ruling != card.Upheld && (o.rule == "" || examination.Finding.Rule == o.rule) {
				all = append(all, item[card.Examination]{reportCard, examination})
			}
		}
	}
	fmt.Println(text.Count(len(all), "finding"), "lowered or withdrawn")
	for _, drawn := range sample(all, o) {
		printHeading(drawn.card)
		printFinding(drawn.it.Finding)
		printExcerpt(drawn.it.Finding.Excerpt)
		fmt.Printf("    %s: %s\n", drawn.it.Ruling, drawn.it.Text)
	}
	return nil
}

func printCloseReads(h *history, o options) error {
	var all []item[card.CloseRead]
	for _, reportCard := range h.cards {
		for _, closeRead := range reportCard.CloseRead {
			if strings.Contains(string(closeRead.Reason), o.rule) {
				all = append(all, item[card.CloseRead]{reportCard, closeRead})
			}
		}
	}
	fmt.Println(text.Count(len(all), "close read"))
	for _, drawn := range sample(all, o) {
		printHeading(drawn.card)
		fmt.Printf("  %s, %s:%d: %s\n", drawn.it.Reason, drawn.it.File, drawn.it.Line, drawn.it.Message)
		printExcerpt(drawn.it.Excerpt)
	}
	return nil
}

func printCards(h *history, o options) error {
	for _, reportCard := range sample(h.cards, o) {
		printHeading(reportCard)
		fmt.Printf("  %s %s; score %s", reportCard.Recommendation, reportCard.Label, figure(reportCard.Metrics.CommitScore))
		for _, metric := range []card.Metric{card.Quality, card.Tests, card.Complexity, card.IdealTime} {
			fmt.Printf(", %s %s", metric.Label(), figure(reportCard.Metrics.Value(metric)))
		}
		fmt.Printf("\n  %s%s\n", reportCard.Overview.Details, reportCard.Reason)
		for _, keyChange := range reportCard.Overview.KeyChanges {
			fmt.Println("  -", keyChange)
		}
		for _, closeRead := range reportCard.CloseRead {
			fmt.Printf("  %s: %s\n", closeRead.Reason, closeRead.Message)
		}
		for _, finding := range reportCard.Findings {
			printFinding(finding)
		}
		for _, examination := range examinations(reportCard) {
			fmt.Printf("    %s %s: %s\n", examination.Finding.Rule, examination.Ruling, examination.Text)
		}
	}
	return nil
}

func examinations(card *card.Card) (all []card.Examination) {
	for _, round := range card.Rounds {
		all = append(all, round.Examinations...)
	}
	return all
}

func printHeading(card *card.Card) {
	fmt.Printf("\n%s %s [%s]\n", change.ShortHash(*card.Commit), text.Clip(card.Subject, 100), card.Intent)
}

func printFinding(f card.Finding) {
	fmt.Printf("  %s %s %s:%d: %s\n", f.Severity, f.Rule, f.File, f.Line, f.Message)
}

func printExcerpt(lines []card.ExcerptLine) {
	for _, line := range lines {
		fmt.Printf("    | %s\n", text.Clip(line.Text, 140))
	}
}

func figure(value *float64) string {
	if value == nil {
		return "none"
	}
	return fmt.Sprint(*value)
}
