package rules

import (
	"slices"
	"strings"

	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
)

var conflictMarker = &Rule{
	ID: "conflict-marker", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "An unresolved merge conflict breaks the file.",
	Advice: "Resolve the conflict and remove its markers.",
	mended: "merge conflict", everyFile: true, examine: examineConflict,
	line: func(l *line) *hit {
		const opener = "<<<<<<< "
		if !strings.HasPrefix(l.raw, opener) || l.file.Role == facts.TestData || !strings.HasPrefix(l.side.Code(l.number), opener) {
			return nil
		}
		fences := 0
		for _, above := range l.side.Lines[:l.number] {
			if l.file.Kind == facts.Docs && strings.HasPrefix(above, "```") {
				fences++
			}
		}
		if fences%2 == 1 ||
			!slices.ContainsFunc(l.side.Lines[l.number:], func(below string) bool { return strings.HasPrefix(below, ">>>>>>>") }) {
			return nil
		}
		return l.report(card.Critical, 0.25, "holds an unresolved merge conflict")
	},
}

func examineConflict(_ *facts.Change, h hit) ruling {
	below := h.file.New.Lines[h.line:]
	end := h.line + slices.IndexFunc(below, func(line string) bool { return strings.HasPrefix(line, ">>>>>>>") })
	above := strings.ToLower(strings.Join(h.file.New.Lines[:h.line], ""))
	if h.file.Kind == facts.Docs && strings.Contains(above, "conflict marker") {
		return withdraw("The page is about conflict markers, so this is its example.")
	}
	return uphold("The conflict runs on to line %d, and is not inside a string or an example.", end+1).citing(h.file.Path, h.file.New, end)
}
