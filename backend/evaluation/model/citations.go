package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
)

// copiedNumber is the prefix that the prompt gives each line, which models often copy with it.
var copiedNumber = regex.New(`^[ +-]?\d+ |^[+-]`)

// piecesOf allows for a folder too many or too few, unless a file has the very name.
func (m *dividedDiff) piecesOf(name string) []*piece {
	var exact, near []*piece
	for _, p := range m.pieces {
		if path := p.file.Path; path == name {
			exact = append(exact, p)
		} else if strings.HasSuffix(path, "/"+name) || strings.HasSuffix(name, "/"+path) {
			near = append(near, p)
		}
	}
	if exact != nil {
		return exact
	}
	return near
}

// cite finds a claim's quote in the change, on the line nearest to the one that it names. It is false if the quote is not there.
func (m *dividedDiff) cite(c claim, fallback card.Metric) (card.Finding, bool) {
	const shortestPart = 4
	first, _, _ := strings.Cut(strings.TrimSpace(c.Quote), "\n")
	quotes := []string{text.OneLine(first), text.OneLine(copiedNumber.ReplaceAllString(first, ""))}
	claimed, _ := strconv.Atoi(strings.Trim(string(c.Line), `"`)) // without a number, the first match serves
	var best card.Finding
	var bestFile *change.File
	nearest := -1
	for _, piece := range m.piecesOf(strings.TrimPrefix(c.File, "./")) {
		for _, line := range piece.lines {
			shown := text.OneLine(line.Text)
			if !slices.ContainsFunc(quotes, func(q string) bool {
				return q != "" && (q == shown || len(q) >= shortestPart && strings.Contains(shown, q))
			}) {
				continue
			}
			number, side := line.New, card.NewSide
			// On a tie, an added line wins.
			distance := 2 * max(cmp.Or(line.New, line.Old)-claimed, claimed-cmp.Or(line.New, line.Old))
			if line.Op != change.Insert {
				distance++
			}
			if line.Op == change.Remove {
				number, side = line.Old, card.OldSide
			}
			if nearest < 0 || distance < nearest {
				nearest = distance
				bestFile = piece.file.File
				best = card.Finding{File: piece.file.Path, Line: number, Side: side}
			}
		}
	}
	if nearest < 0 || strings.TrimSpace(c.Message) == "" {
		return best, false
	}
	best.Severity = card.Severity(strings.ToLower(string(c.Severity)))
	if best.Severity.Rank() < 0 {
		best.Severity = card.Minor
	}
	if !slices.Contains(card.AllMetrics, c.Pillar) {
		c.Pillar = fallback
	}
	best.Message = text.Clip(c.Message, 1000)
	best.Pillars = []card.Metric{
		c.Pillar,
	}
	best.Excerpt = card.Excerpt(bestFile, best.Side, best.Line)
	return best, true
}
