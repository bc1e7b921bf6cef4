package main

import (
	"fmt"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
)

// item is something on a card.
type item[T any] struct {
	card *panel.Card
	it   T
}

func printFindings(h *history, o options) error {
	var all []item[panel.Finding]
	for _, card := range h.cards {
		for _, finding := range card.Findings {
			if finding.Severity != panel.Info && (o.rule == "" || finding.Rule == o.rule) {
				all = append(all, item[panel.Finding]{card, finding})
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
	var all []item[panel.Examination]
	for _, card := range h.cards {
		for _, examination := range examinations(card) {
			if examination.Ruling != panel.Upheld && (o.rule == "" || examination.Finding.Rule == o.rule) {
				all = append(all, item[panel.Examination]{card, examination})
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
	var all []item[panel.CloseRead]
	for _, card := range h.cards {
		for _, closeRead := range card.CloseRead {
			if strings.Contains(string(closeRead.Reason), o.rule) {
				all = append(all, item[panel.CloseRead]{card, closeRead})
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
	for _, card := range sample(h.cards, o) {
		printHeading(card)
		fmt.Printf("  %s %s; score %s", card.Recommendation, card.Label, figure(card.Metrics.CommitScore))
		for _, metric := range []panel.Metric{panel.Quality, panel.Tests, panel.Complexity, panel.IdealTime} {
			fmt.Printf(", %s %s", metric.Label(), figure(card.Metrics.Value(metric)))
		}
		fmt.Printf("\n  %s%s\n", card.Overview.Details, card.Reason)
		for _, keyChange := range card.Overview.KeyChanges {
			fmt.Println("  -", keyChange)
		}
		for _, closeRead := range card.CloseRead {
			fmt.Printf("  %s: %s\n", closeRead.Reason, closeRead.Message)
		}
		for _, finding := range card.Findings {
			printFinding(finding)
		}
		for _, examination := range examinations(card) {
			fmt.Printf("    %s %s: %s\n", examination.Finding.Rule, examination.Ruling, examination.Text)
		}
	}
	return nil
}

func examinations(card *panel.Card) (all []panel.Examination) {
	for _, round := range card.Rounds {
		all = append(all, round.Examinations...)
	}
	return all
}

func printHeading(card *panel.Card) {
	fmt.Printf("\n%s %s [%s]\n", change.ShortHash(*card.Commit), text.Clip(card.Subject, 100), card.Intent)
}

func printFinding(f panel.Finding) {
	fmt.Printf("  %s %s %s:%d: %s\n", f.Severity, f.Rule, f.File, f.Line, f.Message)
}

func printExcerpt(lines []panel.ExcerptLine) {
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
