package builtin

import (
	"fmt"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/grade"
)

// weighDocuments credits the best of a change's documents. An edit that leaves a score as it was is no evidence.
func weighDocuments(measured *facts.Change, s *scoreSheet) (summary string) {
	const soundScore, pointsPerCredit = 75, 20
	var best facts.Document
	credit := 0.0
	for _, d := range measured.Documents {
		gain := d.Gain()
		if d.Before == nil && len(d.MissingSections()) == 0 {
			gain = max(1, *d.After.Score-soundScore)
		}
		if gain/pointsPerCredit > credit {
			best, credit = d, gain/pointsPerCredit
		}
	}
	if credit == 0 && !slices.ContainsFunc(s.results.Findings, func(f card.Finding) bool { return f.Rule == "incomplete-document" }) {
		return ""
	}
	summary = fmt.Sprintf("I checked %s for the sections of its type.", text.Count(len(measured.Documents), "document"))
	if !s.opened(card.Quality) {
		point(s.start(card.Quality, grade.Middling, "%s", summary), measured.Documents[0].File, -1)
	}
	if credit > 0 && best.Before == nil {
		point(s.add(card.Quality, min(1, credit), "The new document %s is complete, and scores %.0f of 100.",
			text.FileName(best.File.Path), *best.After.Score), best.File, -1)
	} else if credit > 0 {
		point(s.add(card.Quality, min(1, credit), "The document %s rises from %.0f to %.0f of 100.",
			text.FileName(best.File.Path), *best.Before.Score, *best.After.Score), best.File, -1)
	}
	return " " + summary
}
