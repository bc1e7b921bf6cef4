// Package builtin holds the five reviewers that judge by rules. They need no model or network, and
// the same change with the same settings always gets the same card.
package builtin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/rules"
	"quorum/backend/text"
)

const (
	// RuleVersion rises whenever a change to the signals, rules or scoring can alter a card,
	// so that stored cards are made again.
	RuleVersion = 5
)

// judge weighs one reviewer's own evidence into its sheet, and says in a sentence what it saw.
type judge func(measured *facts.Change, sheet *sheet) (summary string)

var judges = map[panel.Role]judge{
	panel.Analyst: judgeAsAnalyst, panel.SDET: judgeAsSDET, panel.Author: judgeAsAuthor,
	panel.Architect: judgeAsArchitect, panel.Peer: judgeAsPeer,
}

// Reviewers runs the rules, less those switched off, and seats the panel for one change.
func Reviewers(measured *facts.Change, disabledRules []string) []panel.Reviewer {
	results := rules.Run(measured, disabledRules)
	reviewers := make([]panel.Reviewer, len(panel.Roles))
	for i, role := range panel.Roles {
		reviewers[i] = &reviewer{role: role, measured: measured, own: results[role]}
	}
	return reviewers
}

type reviewer struct {
	role     panel.Role
	measured *facts.Change
	own      rules.Results
	// heard holds the other reviewers' findings that the panel has put to this one.
	heard []panel.Finding
}

func (r *reviewer) Role() panel.Role { return r.role }

// Review scores from the reviewer's own evidence and the findings that it knows. It never looks at
// the consensus, so a value can move only because of a finding that is new to it.
func (r *reviewer) Review(_ context.Context, request panel.Request) (panel.Assessment, error) {
	r.heard = append(r.heard, request.Evidence...)
	sheet := &sheet{results: r.own}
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

// reply says what moved and which findings moved it, or what the reviewer stands on.
func reply(request panel.Request, now panel.Assessment) string {
	var moves, sentences []string
	var moved []panel.Metric
	for _, metric := range panel.AllMetrics {
		before, _ := request.Own.Metrics.Get(metric)
		if after, _ := now.Metrics.Get(metric); after != before {
			moved = append(moved, metric)
			moves = append(moves, fmt.Sprintf("%s from %s to %s", metric.Label(), metric.Format(before), metric.Format(after)))
		}
	}
	if len(moves) > 0 {
		var causes []string
		for _, finding := range request.Evidence {
			if slices.ContainsFunc(moved, finding.BearsOn) {
				causes = append(causes, cite(finding))
			}
		}
		sentences = append(sentences, fmt.Sprintf("I had not seen %s, so I move %s.", text.List(causes, 3), text.List(moves, 4)))
	}
	for _, concern := range request.Concerns {
		if concern.Metric == "" || slices.Contains(moved, concern.Metric) {
			continue
		}
		moved = append(moved, concern.Metric)
		if value, given := now.Metrics.Get(concern.Metric); given {
			sentences = append(sentences, fmt.Sprintf("I hold %s at %s, on this evidence: %s", concern.Metric.Label(), concern.Metric.Format(value), mainReason(now, concern.Metric)))
		}
	}
	if len(sentences) == 0 {
		return "This bears on nothing that I have evidence for, so my scores stand."
	}
	return strings.Join(sentences, " ")
}

func cite(finding panel.Finding) string {
	if finding.File == "" {
		return text.Code(finding.Rule)
	}
	return text.Code(finding.Rule) + " at " + text.Place(finding.File, finding.Line-1)
}

// mainReason is the step that moved a value most, or its starting point if nothing moved it.
func mainReason(assessment panel.Assessment, metric panel.Metric) string {
	reasons := slices.DeleteFunc(slices.Clone(assessment.Reasons), func(r panel.Reason) bool { return r.Metric != metric })
	main := reasons[0]
	for i, reason := range reasons[1:] {
		if i == 0 && !metric.InHours() || reason.Effect*reason.Effect > main.Effect*main.Effect {
			main = reason
		}
	}
	return main.Text
}
