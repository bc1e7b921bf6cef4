package cli

import (
	"fmt"
	"math"
	"strings"

	"quorum/backend/card"
	"quorum/backend/review/cardview"
)

func (p *Program) printCard(view cardview.View) error {
	out, reportCard, verdict := p.newPrinter(), &view.Card, view.Verdict
	out.line(out.paint(bold, view.Title))
	out.line(out.paint(dim, cardview.Byline(reportCard)))
	out.line()
	if reportCard.Status == card.Skipped || reportCard.Status == card.Failed {
		out.paragraph(plain, verdict.Label+": ", reportCard.Reason)
		out.closeReads(view)
		return out.err
	}
	out.line(
		out.paint(toneStyles[verdict.Tone], strings.ToUpper(verdict.Label)),
		"   score ",
		out.paint(bold, verdict.Score),
		"   convergence ",
		verdict.Convergence,
	)
	out.paragraph(plain, "", verdict.Because)
	out.paragraph(dim, "", verdict.Formula)
	out.paragraph(yellow, "", view.Rescored)
	out.closeReads(view)

	out.heading("Overview")
	out.paragraph(yellow, "  ", reportCard.Overview.Failure)
	if reportCard.Overview.Summary != reportCard.Subject {
		out.paragraph(plain, "  ", reportCard.Overview.Summary)
	}
	out.paragraph(plain, "  ", reportCard.Overview.Details)
	for _, item := range reportCard.Overview.KeyChanges {
		out.paragraph(plain, "  - ", item)
	}
	for _, item := range reportCard.Overview.Breaking {
		out.paragraph(yellow, "  - ", "Breaking change: "+item)
	}
	out.pillars(view.Pillars, p.verbose)
	out.findings(reportCard.Findings, view.NoFindings)
	out.paragraph(dim, "  ", view.Withdrawn)
	out.blocks("  ", cardview.DismissedBlocks(reportCard)...)
	for _, section := range view.Asides() {
		out.blocks("", section)
	}
	out.timeline(view)
	out.line()
	for _, limit := range reportCard.Limits {
		out.paragraph(dim, "", limit)
	}
	out.paragraph(dim, "", view.Method+" "+view.Budget)
	for i, row := range view.Spending {
		if p.verbose || i == len(view.Spending)-1 {
			out.paragraph(dim, "", fmt.Sprintf("%s: %s, %s tokens in and %s out. Cost: %s.", row.Who, row.Calls, row.Input, row.Output, row.Cost))
		}
	}
	if !p.verbose {
		out.paragraph(dim, "", "--verbose shows how each score was reached.")
	}
	return out.err
}

func (p *printer) closeReads(view cardview.View) {
	if len(view.Card.CloseRead) > 0 {
		p.blocks("", view.CloseReads(cardview.Full.CloseReads))
	}
}

func (p *printer) pillars(pillars []cardview.Pillar, withWorking bool) {
	const cells = 10
	p.heading("Pillars")
	for _, pillar := range pillars {
		if !pillar.Assessed {
			p.line(fmt.Sprintf("  %-12s ", pillar.Label), p.paint(dim, pillar.Value))
			continue
		}
		filled := int(math.Round(pillar.Fill * cells))
		p.line(
			fmt.Sprintf("  %-12s ", pillar.Label),
			p.paint(toneStyles[pillar.Tone], strings.Repeat("█", filled)),
			p.paint(dim, strings.Repeat("·", cells-filled)),
			fmt.Sprintf(" %8s  ", pillar.Value),
			p.paint(dim, pillar.Scale),
		)
		if !withWorking {
			continue
		}
		for _, voice := range pillar.Reviewers {
			p.line(fmt.Sprintf("    %s: %s ", voice.Reviewer, voice.Value), p.paint(dim, "(weight "+voice.Share+") "+voice.Note))
			for _, step := range voice.Steps {
				p.paragraph(dim, fmt.Sprintf("    %8s  ", step.Effect), step.Text)
			}
		}
	}
}

var severityStyles = map[card.Severity]style{card.Critical: red, card.Major: red, card.Minor: yellow, card.Info: dim}

func (p *printer) findings(findings []card.Finding, none string) {
	p.heading("Findings")
	if len(findings) == 0 {
		p.paragraph(plain, "  ", none)
	}
	for i, finding := range findings {
		if i > 0 {
			p.line()
		}
		p.line(
			"  ",
			p.paint(severityStyles[finding.Severity], string(finding.Severity)),
			"  ",
			p.paint(bold, cardview.Place(finding)),
			p.paint(dim, "  "+cardview.Source(finding, finding.Rule)),
		)
		p.paragraph(plain, "    ", finding.Message)
		for _, line := range finding.Excerpt {
			p.codeLine("    ", line.Line, line.Text, line.Line == finding.Line)
		}
		p.paragraph(dim, "    ", cardview.Ruled(finding)+" "+finding.Advice)
		if finding.Mark != nil {
			p.paragraph(dim, "    ", cardview.Remark(*finding.Mark))
		}
	}
}

func (p *printer) timeline(view cardview.View) {
	if view.DiscussionSummary != "" {
		p.heading("Conversation")
		p.paragraph(plain, "  ", view.DiscussionSummary)
	}
	for _, round := range view.Timeline {
		p.heading(round.Title + ", convergence " + round.Convergence)
		for _, examination := range round.Examinations {
			p.blocks("  ", examination.Item())
			p.line()
		}
		for _, turn := range round.Turns {
			p.line("  ", turn.Reviewer, "  ", p.paint(dim, cardview.Values(turn.Values)))
			for _, concern := range turn.Concerns {
				p.paragraph(dim, "    ? ", concern.Text)
			}
			p.paragraph(plain, "    ", turn.Summary)
		}
	}
	p.line()
	p.paragraph(plain, "", view.Outcome)
}
