// Package closeread finds the places in a change that a person should look at. It blames nobody and scores nothing.
//
// Most of what it knows is in tables of patterns, one table for each reason. A pattern reads pieces: the statements
// or settings that a change touched. What one piece cannot show, such as a check that is gone, has a function beside the table.
package closeread

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
)

// reasons are in the order in which a card shows them.
var reasons = []struct {
	name     card.CloseReadReason
	patterns []pattern
	finders  []func(*reading) []spot
}{
	{card.GuardWeakened, guardPatterns, []func(*reading) []spot{weakenedGuards, bypassedGuards}},
	{card.DataLoss, dataLossPatterns, nil},
	{card.AccessWidens, accessPatterns, nil},
	{card.CheckSoftened, softenedPatterns,
		[]func(*reading) []spot{softenedExpectations, removedSteps, easedThresholds, exemptions, newHeaders, lostOwners, teamSettings}},
	{card.ContractBreak, renamePatterns, []func(*reading) []spot{brokenSurface}},
}

// spot is a place to read, before it is merged with its like. Its line counts from 0.
type spot struct {
	file *facts.File
	line int
	old  bool
	// message is a sentence without its full stop.
	message string
}

// Find lists a change's close reads.
func Find(measured *facts.Change) []card.CloseRead {
	r := read(measured)
	matched := matchPatterns(r)
	found := []card.CloseRead{}
	for _, reason := range reasons {
		var spots []spot
		for _, find := range reason.finders {
			spots = append(spots, find(r)...)
		}
		found = append(found, summarise(reason.name, append(spots, matched[reason.name]...))...)
	}
	return found
}

// summarise keeps a card readable: one close read for each file, and a few files for each reason.
func summarise(reason card.CloseReadReason, spots []spot) []card.CloseRead {
	const mostFiles, mostSentences = 3, 2
	spots = lo.UniqBy(spots, func(s spot) string { return s.message })
	byFile := lo.PartitionBy(spots, func(s spot) *facts.File { return s.file })
	var found []card.CloseRead
	for i, group := range byFile[:min(len(byFile), mostFiles)] {
		var sentences []string
		for _, s := range group[:min(len(group), mostSentences)] {
			sentences = append(sentences, s.message+".")
		}
		if len(group) > mostSentences {
			sentences = append(sentences, fmt.Sprintf("The file has %s more.", text.Number(len(group)-mostSentences)))
		}
		if i == mostFiles-1 && len(byFile) > mostFiles {
			sentences = append(sentences, fmt.Sprintf("There is more in %s.", text.Count(len(byFile)-mostFiles, "other file")))
		}
		found = append(found, group[0].closeRead(reason, strings.Join(sentences, " ")))
	}
	return found
}

func (s spot) closeRead(reason card.CloseReadReason, message string) card.CloseRead {
	side := card.NewSide
	if s.old {
		side = card.OldSide
	}
	return card.CloseRead{
		Reason: reason, File: s.file.Path, Line: s.line + 1, Side: side, Message: message,
		Excerpt: card.Excerpt(s.file.File, side, s.line+1),
	}
}

const longestQuote = 90

// quote shows some of the repository's code in a sentence.
func quote(code string) string {
	code = text.OneLine(strings.ReplaceAll(code, "`", ""))
	return text.Code(text.Clip(secrets.Mask(code), longestQuote))
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
