package builtin

import (
	"fmt"
	"slices"

	"quorum/backend/panel"
	"quorum/backend/quality"
	"quorum/backend/signals"
	"quorum/backend/text"
)

var incompleteDocument = &Rule{
	ID: "incomplete-document", Reviewer: panel.Architect, Pillars: []panel.Metric{panel.Quality},
	Reason: "A decision record, use case, test plan or architecture document is added without a required section, or loses points.",
	Advice: "The Documents screen, or `quorum quality-assess`, lists what it lacks.",
	whole: func(facts *signals.Facts) (hits []hit) {
		const clearLoss = -5
		for _, d := range facts.Documents {
			h := hit{file: d.File, line: -1, severity: panel.Minor}
			switch lacks := requiredMisses(d.After); {
			case d.Before == nil && len(lacks) > 0:
				h.message = fmt.Sprintf("The new document %s scores %.0f of 100. It lacks: %s.", fileName(d.File.Path), *d.After.Score, text.List(lacks, 5))
			case d.Gain() <= clearLoss:
				h.message = fmt.Sprintf("The document %s falls from %.0f to %.0f of 100.", fileName(d.File.Path), *d.Before.Score, *d.After.Score)
				if at := slices.IndexFunc(d.After.Antipatterns, func(c quality.Check) bool { return d.File.After.Has(c.Line - 1) }); at >= 0 {
					h.line = d.After.Antipatterns[at].Line - 1
				}
			default:
				continue
			}
			hits = append(hits, h)
		}
		return hits
	},
}

func requiredMisses(a quality.Assessment) (ids []string) {
	for _, check := range a.Missing {
		if check.Kind == "required" {
			ids = append(ids, check.ID)
		}
	}
	return ids
}

// weighDocuments credits the best of a change's documents. An edit that leaves a score as it was is no evidence.
func weighDocuments(facts *signals.Facts, s *sheet) (summary string) {
	const soundScore, pointsPerCredit = 75, 20
	var best signals.Document
	credit := 0.0
	for _, d := range facts.Documents {
		gain := d.Gain()
		if d.Before == nil && len(requiredMisses(d.After)) == 0 {
			gain = max(1, *d.After.Score-soundScore)
		}
		if gain/pointsPerCredit > credit {
			best, credit = d, gain/pointsPerCredit
		}
	}
	if credit == 0 && !slices.ContainsFunc(s.results.findings, func(f panel.Finding) bool { return f.Rule == incompleteDocument.ID }) {
		return ""
	}
	summary = fmt.Sprintf("I checked %s for the sections of its type.", text.Count(len(facts.Documents), "document"))
	if !s.opened(panel.Quality) {
		point(s.start(panel.Quality, 8, "%s", summary), facts.Documents[0].File, -1)
	}
	if credit > 0 && best.Before == nil {
		point(s.add(panel.Quality, min(1, credit), "The new document %s is complete, and scores %.0f of 100.", fileName(best.File.Path), *best.After.Score), best.File, -1)
	} else if credit > 0 {
		point(s.add(panel.Quality, min(1, credit), "The document %s rises from %.0f to %.0f of 100.", fileName(best.File.Path), *best.Before.Score, *best.After.Score), best.File, -1)
	}
	return " " + summary
}
