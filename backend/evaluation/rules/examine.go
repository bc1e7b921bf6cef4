package rules

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// ruling is what a rule's examine function makes of one hit. Its text is the examiner's, in the first person.
type ruling struct {
	outcome  card.Ruling
	text     string
	evidence *card.Evidence
}

func uphold(format string, args ...any) ruling {
	return ruling{outcome: card.Upheld, text: fmt.Sprintf(format, args...)}
}

func lower(format string, args ...any) ruling {
	return ruling{outcome: card.Lowered, text: fmt.Sprintf(format, args...)}
}

func withdraw(format string, args ...any) ruling {
	return ruling{outcome: card.Withdrawn, text: fmt.Sprintf(format, args...)}
}

// citing shows a line, counted from 0, of a file as it stands after the change.
func (r ruling) citing(path string, content *change.Content, line int) ruling {
	r.evidence = &card.Evidence{File: path, Line: line + 1, Side: card.NewSide, Excerpt: card.ExcerptOf(content, line+1)}
	return r
}

// citingOld shows a line that the change removed.
func (r ruling) citingOld(file *facts.File, line int) ruling {
	r = r.citing(file.Path, file.Old, line)
	r.evidence.Side = card.OldSide
	return r
}

// Examine looks beyond the change for what would clear one of the findings. It is false for a finding that the rules did not make.
func (r *Report) Examine(finding card.Finding) (card.Examination, bool) {
	at := slices.IndexFunc(r.hits, func(h reportedHit) bool {
		return h.rule.ID == finding.Rule && h.message == finding.Message && h.path() == finding.File
	})
	if at < 0 || r.hits[at].rule.examine == nil {
		return card.Examination{}, false
	}
	reported := r.hits[at]
	// A finding stands for all the like faults of its file, so it falls only as far as the worst of them does.
	const mostExamined = 8
	leniency := []card.Ruling{card.Upheld, card.Lowered, card.Withdrawn}
	strictest := reported.rule.examine(r.measured, reported.hit)
	for _, other := range reported.others[:min(len(reported.others), mostExamined)] {
		if strictest.outcome == card.Upheld {
			break
		}
		result := reported.rule.examine(r.measured, other)
		if slices.Index(leniency, result.outcome) < slices.Index(leniency, strictest.outcome) {
			result.text = fmt.Sprintf("The first can be explained, but not the one at line %d. %s", other.line+1, result.text)
			strictest = result
		}
	}
	if strictest.outcome == card.Upheld && finding.Severity != card.Critical && isPlainRevert(r.measured) {
		strictest = lower("This change reverts an earlier one, so it only brings back what was there before.")
	}
	return card.Examination{Finding: finding, Ruling: strictest.outcome, Text: strictest.text, Evidence: strictest.evidence}, true
}

// isPlainRevert asks for the subject that git writes, since a commit that merely says "revert" may do more.
func isPlainRevert(measured *facts.Change) bool {
	return strings.HasPrefix(measured.Change.Commit.Subject(), `Revert "`)
}
