package rules

import (
	"fmt"
	"slices"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
)

// ruling is what a rule's examine function makes of one hit. Its text is the examiner's, in the first person.
type ruling struct {
	outcome  panel.Ruling
	text     string
	evidence *panel.Evidence
}

func uphold(format string, args ...any) ruling {
	return ruling{outcome: panel.Upheld, text: fmt.Sprintf(format, args...)}
}

func lower(format string, args ...any) ruling {
	return ruling{outcome: panel.Lowered, text: fmt.Sprintf(format, args...)}
}

func withdraw(format string, args ...any) ruling {
	return ruling{outcome: panel.Withdrawn, text: fmt.Sprintf(format, args...)}
}

// citing shows a line, counted from 0, of a file as it stands after the change.
func (r ruling) citing(path string, content *change.Content, line int) ruling {
	r.evidence = &panel.Evidence{File: path, Line: line + 1, Side: panel.NewSide, Excerpt: panel.ExcerptOf(content, line+1)}
	return r
}

// citingOld shows a line that the change removed.
func (r ruling) citingOld(file *facts.File, line int) ruling {
	r = r.citing(file.Path, file.Old, line)
	r.evidence.Side = panel.OldSide
	return r
}

// Examine looks beyond the change for what would clear one of the findings. It is false for a finding that the rules did not make.
func (r *Report) Examine(finding panel.Finding) (panel.Examination, bool) {
	at := slices.IndexFunc(r.hits, func(h reportedHit) bool {
		return h.rule.ID == finding.Rule && h.message == finding.Message && h.path() == finding.File
	})
	if at < 0 || r.hits[at].rule.examine == nil {
		return panel.Examination{}, false
	}
	reported := r.hits[at]
	// A finding stands for all the like faults of its file, so it falls only as far as the worst of them does.
	const mostExamined = 8
	leniency := []panel.Ruling{panel.Upheld, panel.Lowered, panel.Withdrawn}
	strictest := reported.rule.examine(r.measured, reported.hit)
	for _, other := range reported.others[:min(len(reported.others), mostExamined)] {
		if strictest.outcome == panel.Upheld {
			break
		}
		result := reported.rule.examine(r.measured, other)
		if slices.Index(leniency, result.outcome) < slices.Index(leniency, strictest.outcome) {
			result.text = fmt.Sprintf("The first can be explained, but not the one at line %d. %s", other.line+1, result.text)
			strictest = result
		}
	}
	return panel.Examination{Finding: finding, Ruling: strictest.outcome, Text: strictest.text, Evidence: strictest.evidence}, true
}
