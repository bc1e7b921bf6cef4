package rules

import (
	"fmt"
	"slices"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/quality"
	"quorum/backend/text"
)

var incompleteDocument = &Rule{
	ID: "incomplete-document", Reviewer: panel.Architect, Pillars: []panel.Metric{panel.Quality},
	Reason: "A decision record, use case, test plan or architecture document is added without a required section, or loses points.",
	Advice: "The Documents screen, or `quorum quality-assess`, lists what it lacks.",
	whole: func(measured *facts.Change) (hits []hit) {
		const clearLoss = -5
		for _, d := range measured.Documents {
			h := hit{file: d.File, line: -1, severity: panel.Minor}
			switch lacks := d.MissingSections(); {
			case d.Before == nil && len(lacks) > 0:
				h.message = fmt.Sprintf("The new document %s scores %.0f of 100. It lacks: %s.", text.FileName(d.File.Path), *d.After.Score, text.List(lacks, 5))
			case d.Gain() <= clearLoss:
				h.message = fmt.Sprintf("The document %s falls from %.0f to %.0f of 100.", text.FileName(d.File.Path), *d.Before.Score, *d.After.Score)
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
