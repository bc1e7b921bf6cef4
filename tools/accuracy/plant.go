package main

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/linediff"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// fault is something that can be planted in a real commit.
type fault struct {
	name string
	// rules are those that should report it.
	rules []string
	// plant spoils a change's files, and returns them. It returns nil if the change offers no place for the fault.
	plant func(*facts.Change) []*change.File
}

// printPlanted plants each fault in a sample of the commits that have no such finding, and counts how often it is found.
func printPlanted(h *history, o options) error {
	shuffled := sample(h.cards, options{seed: o.seed, count: len(h.cards)})
	planted, found := make([]int, len(faults)), make([]int, len(faults))
	for _, card := range shuffled {
		if card.Metrics.CommitScore == nil || slices.Min(planted) == o.count {
			continue
		}
		c, err := h.change(*card.Commit)
		if err != nil {
			return err
		}
		measured := h.reader.Read(c, nil)
		for i, f := range faults {
			if planted[i] == o.count || reportsAny(card, f.rules) {
				continue
			}
			spoiled := *c
			spoiled.Files = f.plant(measured)
			if spoiled.Files == nil {
				continue
			}
			result, _, err := h.evaluate(&spoiled)
			if err != nil {
				return err
			}
			planted[i]++
			if reportsAny(result, f.rules) {
				found[i]++
			} else if slices.Contains(f.rules, o.rule) {
				printHeading(card)
			}
		}
	}
	for i, f := range faults {
		fmt.Printf("%s: %d of %d\n", f.name, found[i], planted[i])
	}
	return nil
}

func reportsAny(reportCard *card.Card, rules []string) bool {
	return slices.ContainsFunc(
		reportCard.Findings,
		func(f card.Finding) bool { return f.Severity != card.Info && slices.Contains(rules, f.Rule) },
	)
}

// withLines returns a change's files, with the lines [from, to) of one file's new version replaced.
func withLines(measured *facts.Change, file *facts.File, from, to int, lines ...string) []*change.File {
	edited := *file.File
	edited.New = change.NewContent("", strings.Join(slices.Concat(file.New.Lines[:from], lines, file.New.Lines[to:]), ""))
	edited.Edits = linediff.Diff(edited.Old.Lines, edited.New.Lines)
	files := slices.Clone(measured.Change.Files)
	files[slices.Index(files, file.File)] = &edited
	return files
}
