// Package builtin holds the five reviewers that judge by rules. They need no model or network, and
// the same change with the same settings always gets the same card.
package builtin

import (
	"context"
	"slices"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/rules"
)

const (
	// RuleVersion rises whenever a change to the syntax, facts, rules or scoring can alter a card,
	// so that stored cards are made again.
	RuleVersion = 6
)

// judge weighs one reviewer's own evidence into its sheet, and says in a sentence what it saw.
type judge func(measured *facts.Change, sheet *sheet) (summary string)

var judges = map[panel.Role]judge{
	panel.Analyst: judgeAsAnalyst, panel.SDET: judgeAsSDET, panel.Author: judgeAsAuthor,
	panel.Architect: judgeAsArchitect, panel.Peer: judgeAsPeer,
}

// Reviewers runs the rules, less those switched off, and seats the panel for one change.
func Reviewers(measured *facts.Change, disabledRules []string) []panel.Reviewer {
	report := rules.Run(measured, disabledRules)
	reviewers := make([]panel.Reviewer, len(panel.Roles))
	for i, role := range panel.Roles {
		reviewers[i] = &reviewer{role: role, measured: measured, report: report, own: report.ByReviewer[role]}
	}
	return reviewers
}

type reviewer struct {
	role     panel.Role
	measured *facts.Change
	report   *rules.Report
	own      rules.Results
	// heard holds the other reviewers' findings that the panel has put to this one.
	heard []panel.Finding
	// overruled holds the examinations that lowered or withdrew its own.
	overruled []panel.Examination
}

func (r *reviewer) Role() panel.Role { return r.role }

// Review scores from the reviewer's own evidence and the findings that it knows. It never looks at
// the consensus, so a value can move only because of a finding that is new to it, or was overruled.
func (r *reviewer) Review(_ context.Context, request panel.Request) (panel.Assessment, error) {
	r.heard = append(r.heard, request.Evidence...)
	r.accept(request.Overruled)
	sheet := &sheet{results: r.own, overruled: r.overruled}
	summary := judges[r.role](r.measured, sheet)
	written, _ := r.measured.Lines(facts.Source, facts.Test)
	sheet.weighFindings(slices.Concat(r.own.Findings, r.heard), len(r.own.Findings), written)
	assessment := sheet.assessment()
	if request.Round == 1 {
		assessment.Summary, assessment.Findings = summary, r.own.Findings
	} else {
		assessment.Summary = reply(request, assessment)
	}
	return assessment, nil
}

// accept applies rulings to the reviewer's own findings.
func (r *reviewer) accept(examinations []panel.Examination) {
	findings := slices.Clone(r.own.Findings)
	for _, examination := range examinations {
		made := examination.Finding
		at := slices.IndexFunc(findings, func(f panel.Finding) bool { return f.File == made.File && f.Message == made.Message })
		findings[at] = examination.Result()
	}
	r.own.Findings = slices.DeleteFunc(findings, func(f panel.Finding) bool { return f.Ruling == panel.Withdrawn })
	r.overruled = append(r.overruled, examinations...)
}

// Examine looks beyond the change for what would clear each of another reviewer's findings.
func (r *reviewer) Examine(_ context.Context, _ int, findings []panel.Finding) ([]panel.Examination, error) {
	var examinations []panel.Examination
	for _, finding := range findings {
		examination, examined := r.report.Examine(finding)
		if examined {
			examinations = append(examinations, examination)
		}
	}
	return examinations, nil
}
