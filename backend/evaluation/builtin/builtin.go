// Package builtin holds the five reviewers that judge by rules. They need no model or network, and
// the same change with the same settings always gets the same card.
package builtin

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/rules"
)

const (
	// RuleVersion rises whenever a change to the syntax, facts, rules or scoring can alter a card,
	// so that stored cards are made again.
	RuleVersion = 7
)

// judge weighs one reviewer's own evidence into its sheet, and says in a sentence what it saw.
type judge func(measured *facts.Change, sheet *scoreSheet) (summary string)

var judges = map[card.Role]judge{
	card.Analyst: judgeAsAnalyst, card.SDET: judgeAsSDET, card.Author: judgeAsAuthor,
	card.Architect: judgeAsArchitect, card.Peer: judgeAsPeer,
}

// graded are the pillars that judge how code was written.
var graded = []card.Metric{card.Quality, card.Tests, card.Complexity}

// seat makes the panel for one change.
func seat(measured *facts.Change, report *rules.Report, rounds int) []panel.Reviewer {
	isRoutine := measured.Routine() != ""
	reviewers := make([]panel.Reviewer, len(card.Roles))
	for i, role := range card.Roles {
		r := &reviewer{role: role, measured: measured, report: report, own: report.ByReviewer[role], isRoutine: isRoutine}
		if rounds == 1 {
			// Nobody else will get to examine its findings, and a false one must not stand for that.
			r.accept(r.examine(r.own.Findings))
		}
		reviewers[i] = r
	}
	return reviewers
}

type reviewer struct {
	role     card.Role
	measured *facts.Change
	report   *rules.Report
	own      rules.Results
	// isRoutine is set for a chore such as a rename, whose code is not graded.
	isRoutine bool
	// heard holds the other reviewers' findings that the panel has put to this one.
	heard []card.Finding
	// overruled holds the examinations that lowered or withdrew its own.
	overruled []card.Examination
}

func (r *reviewer) Role() card.Role { return r.role }

// Review scores from the reviewer's own evidence and the findings that it knows. It never looks at
// the consensus, so a value can move only because of a finding that is new to it, or was overruled.
func (r *reviewer) Review(_ context.Context, request panel.Request) (card.Assessment, error) {
	r.heard = append(r.heard, request.Evidence...)
	r.accept(request.Overruled)
	sheet := &scoreSheet{results: r.own, overruled: r.overruled}
	summary := judges[r.role](r.measured, sheet)
	written, _ := r.measured.Lines(facts.Source, facts.Test)
	sheet.weighFindings(slices.Concat(r.own.Findings, r.heard), len(r.own.Findings), written)
	if r.isRoutine && len(r.own.Findings)+len(r.heard) == 0 {
		sheet.reasons = slices.DeleteFunc(sheet.reasons, func(reason card.Reason) bool { return slices.Contains(graded, reason.Metric) })
	}
	assessment := sheet.assessment()
	if request.Round == 1 {
		assessment.Summary, assessment.Findings = summary, r.own.Findings
	} else {
		assessment.Summary = reply(request, assessment)
	}
	return assessment, nil
}

// accept applies rulings to the reviewer's own findings.
func (r *reviewer) accept(examinations []card.Examination) {
	findings := slices.Clone(r.own.Findings)
	for _, examination := range examinations {
		made := examination.Finding
		at := slices.IndexFunc(findings, func(f card.Finding) bool { return f.File == made.File && f.Message == made.Message })
		findings[at] = examination.Result()
	}
	r.own.Findings = slices.DeleteFunc(findings, func(f card.Finding) bool { return f.Ruling == card.Withdrawn })
	overruled := lo.Filter(examinations, func(e card.Examination, _ int) bool { return e.Ruling != card.Upheld })
	r.overruled = append(r.overruled, overruled...)
}

// Examine looks beyond the change for what would clear each of another reviewer's findings.
func (r *reviewer) Examine(_ context.Context, _ int, findings []card.Finding) ([]card.Examination, error) {
	return r.examine(findings), nil
}

func (r *reviewer) examine(findings []card.Finding) []card.Examination {
	var examinations []card.Examination
	for _, finding := range findings {
		if finding.Severity == card.Info {
			continue
		}
		examination, examined := r.report.Examine(finding)
		if examined {
			examinations = append(examinations, examination)
		}
	}
	return examinations
}
