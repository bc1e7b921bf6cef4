package cardview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

// Detail is how much of a card goes into a document.
type Detail struct {
	Files, Findings, CloseReads, Examinations int
	// Working adds how each reviewer reached each score.
	Working bool
}

// The extents. Brief stays under the 65,536 characters that GitHub allows a comment.
var (
	Full  = Detail{Files: 1000, Findings: 200, CloseReads: 200, Examinations: 200, Working: true}
	Brief = Detail{Files: 40, Findings: 20, CloseReads: 8, Examinations: 8}
)

// Conversation is the panel's discussion alone.
func (v View) Conversation() doc.Document {
	return doc.Document{Kind: "Conversation", Title: v.Title, Byline: Byline(&v.Card), Blocks: v.conversation(Full.Examinations)}
}

// Document lays the card out for handing on. The hunks, by path, may be nil.
func (v View) Document(extent Detail, hunks map[string][]change.Hunk) doc.Document {
	reportCard := &v.Card
	d := doc.Document{Kind: "Report card", Title: v.Title, Byline: Byline(reportCard)}
	verdict := doc.Verdict{
		Gauge:   doc.Gauge{Value: v.Verdict.Score, Label: v.Verdict.Label, Note: v.Verdict.Basis, Tone: v.Verdict.Tone},
		Because: doc.Sentence(v.Verdict.Because),
	}
	if score := reportCard.Metrics.CommitScore; score != nil {
		verdict.Fill = *score / 10
	}
	d.Add(verdict)
	if v.Rescored != "" {
		d.Add(doc.Notice{Tone: doc.Neutral, Text: doc.Sentence(v.Rescored)})
	}
	for _, limit := range reportCard.Limits {
		d.Add(doc.Notice{Tone: doc.Neutral, Text: doc.Sentence(limit)})
	}
	if len(reportCard.CloseRead) > 0 {
		d.Add(v.CloseReads(extent.CloseReads))
	}
	if slices.ContainsFunc(v.Pillars, func(p Pillar) bool { return p.Assessed }) {
		d.Add(doc.Section{Title: "Pillars", Blocks: []doc.Block{Gauges(v.Pillars)}})
	}
	d.Add(doc.Section{Title: "Overview", Blocks: overviewBlocks(reportCard)})
	if len(v.Timeline) > 0 {
		d.Add(doc.Section{Title: "Findings", Blocks: append(v.findingBlocks(extent.Findings), DismissedBlocks(reportCard)...)})
		d.Add(v.Asides()...)
		d.Add(doc.Section{Title: "Conversation", Secondary: true, Blocks: v.conversation(extent.Examinations)})
	}
	if convergence, drawn := convergenceChart(reportCard); drawn {
		d.Add(doc.Section{Title: "Convergence", Blocks: []doc.Block{doc.Charts{PerRow: 1, Charts: []chart.Chart{convergence}}}})
	}
	if extent.Working && reportCard.Engine == card.Builtin {
		d.Add(doc.Section{Title: "How the scores were reached", Secondary: true, Blocks: v.working()})
	}
	d.Add(
		doc.Section{Title: "Files", Secondary: true, Blocks: fileBlocks(reportCard.Files, extent.Files)},
		doc.Section{Title: "Diff", Secondary: true, Blocks: diffBlocks(reportCard.Files, hunks)},
		doc.Section{Title: "Method", Secondary: true, Blocks: v.methodBlocks()})
	return d
}

// Asides are those of the sections on coverage, documents, risk and outcome that have something to say.
func (v View) Asides() (sections []doc.Block) {
	for _, section := range []doc.Section{
		{Title: "Coverage", Blocks: v.coverageBlocks()},
		{Title: "Documents", Blocks: DocumentChanges(&v.Card)},
		{Title: "Risk", Blocks: v.Risk.Blocks()},
		{Title: "What happened next", Blocks: v.WhatHappenedNext.Blocks()},
	} {
		if len(section.Blocks) > 0 {
			sections = append(sections, section)
		}
	}
	return sections
}

func overviewBlocks(card *card.Card) (blocks []doc.Block) {
	const mostLines = 40
	overview := card.Overview
	if overview.Failure != "" {
		blocks = append(blocks, doc.Notice{Tone: doc.Fair, Text: doc.Sentence(overview.Failure)})
	}
	for _, part := range []string{overview.Summary, overview.Details} {
		if part != "" && part != card.Subject {
			blocks = append(blocks, render.Prose(part))
		}
	}
	if changes := append(
		render.Bullets("", overview.KeyChanges),
		render.Bullets("Breaking change: ", overview.Breaking)...); len(
		changes,
	) > 0 {
		blocks = append(blocks, changes)
	}
	if lines := strings.Split(card.Body, "\n"); card.Body != "" {
		if len(lines) > mostLines {
			lines = append(lines[:mostLines], "… and "+text.Count(len(lines)-mostLines, "more line"))
		}
		blocks = append(blocks, doc.Item{Aside: "From the commit message", Blocks: []doc.Block{doc.Verbatim(strings.Join(lines, "\n"))}})
	}
	return blocks
}

var severityTones = map[card.Severity]doc.Tone{card.Critical: doc.Poor, card.Major: doc.Poor, card.Minor: doc.Fair, card.Info: doc.Neutral}

// FindingItem is a finding as an item of a report.
func FindingItem(finding card.Finding) doc.Item {
	tone := severityTones[finding.Severity]
	code := excerpt(finding.Excerpt, finding.Line, tone)
	item := doc.Item{
		Tone:   tone,
		Tag:    text.Capitalize(string(finding.Severity)),
		Place:  Place(finding),
		Aside:  Source(finding, ruleTitles()[finding.Rule]),
		Blocks: []doc.Block{render.Prose(finding.Message), code},
	}
	if note := strings.TrimSpace(Ruled(finding) + " " + finding.Advice); note != "" {
		item.Blocks = append(item.Blocks, render.Muted("%s", note))
	}
	if finding.Mark != nil {
		item.Blocks = append(item.Blocks, render.Muted("%s", Remark(*finding.Mark)))
	}
	return item
}

func excerpt(lines []card.ExcerptLine, marked int, tone doc.Tone) doc.Code {
	code, indent := doc.Code{Marked: marked, Tone: tone}, sharedIndent(lines)
	for _, line := range lines {
		code.Lines = append(code.Lines, doc.CodeLine{Number: line.Line, Text: strings.TrimPrefix(line.Text, indent)})
	}
	return code
}

func sharedIndent(lines []card.ExcerptLine) (indent string) {
	first := true
	for _, line := range lines {
		if code := strings.TrimLeft(line.Text, " \t"); code != "" && (first || len(line.Text)-len(code) < len(indent)) {
			indent, first = line.Text[:len(line.Text)-len(code)], false
		}
	}
	return indent
}

func (v View) findingBlocks(most int) (blocks []doc.Block) {
	findings := v.Card.Findings
	for _, finding := range findings[:min(most, len(findings))] {
		blocks = append(blocks, FindingItem(finding))
	}
	if len(findings) == 0 {
		blocks = append(blocks, render.Prose(v.NoFindings))
	} else if len(findings) > most {
		blocks = append(blocks, render.Muted("Left out: %s, none of them more severe.", text.Count(len(findings)-most, "finding")))
	}
	if v.Withdrawn != "" {
		blocks = append(blocks, render.Muted("%s The conversation says why.", v.Withdrawn))
	}
	return blocks
}

// working covers the pillars that make the commit score.
func (v View) working() (blocks []doc.Block) {
	const scoring = 4
	for _, pillar := range v.Pillars[:scoring] {
		table := doc.Table{Columns: []doc.Column{{Title: "Reviewer (weight): value"}, {Title: "Effect", Numeric: true}, {Title: "Reason"}}}
		for _, voice := range pillar.Reviewers {
			who := fmt.Sprintf("%s (%s): %s", strings.TrimSuffix(voice.Reviewer, " (Test Automation Engineer)"), voice.Share, voice.Value)
			for _, step := range voice.Steps {
				table.Rows = append(
					table.Rows,
					[]doc.Cell{{Text: who, Tone: doc.Neutral}, {Text: step.Effect}, {Text: strings.Join(doc.Sentence(step.Text).Pieces(), "")}},
				)
				who = ""
			}
		}
		if pillar.Assessed {
			blocks = append(blocks, doc.Heading{Text: pillar.Label + " " + pillar.Value, Aside: pillar.Meaning}, table)
		}
	}
	return blocks
}

func fileBlocks(files []card.FileEntry, most int) []doc.Block {
	if len(files) == 0 {
		return nil
	}
	table := doc.Table{
		Columns: []doc.Column{
			{Title: "Path"},
			{Title: "Change"},
			{Title: "Kind"},
			{Title: "Added", Numeric: true},
			{Title: "Deleted", Numeric: true},
		},
	}
	for _, file := range files[:min(most, len(files))] {
		kind := cmp.Or(file.Note, file.Kind)
		if !file.Counted {
			kind += ", not counted"
		}
		table.Rows = append(table.Rows, append([]doc.Cell{{Text: strings.TrimPrefix(file.OldPath+" → "+file.Path, " → "), Code: true}},
			doc.Cells(string(file.Status), kind, text.Number(file.Added), text.Number(file.Deleted))...))
	}
	if len(files) > most {
		return []doc.Block{table, render.Muted("And %s.", text.Count(len(files)-most, "more file"))}
	}
	return []doc.Block{table}
}

func diffBlocks(files []card.FileEntry, hunks map[string][]change.Hunk) (blocks []doc.Block) {
	room, omitted := maxDiffLines, 0
	for _, file := range files {
		lines := 0
		for _, hunk := range hunks[file.Path] {
			lines += len(hunk.Lines)
		}
		switch {
		case lines == 0 || !file.Counted:
		case lines > room:
			omitted++
		default:
			room -= lines
			blocks = append(blocks, doc.Diff{Path: file.Path, Hunks: hunks[file.Path]})
		}
	}
	if omitted > 0 {
		blocks = append(blocks, render.Muted("Left out for their length: %s.", text.Count(omitted, "file")))
	}
	return blocks
}

// EstimatesNote says what the tests pillar and the hours are not.
const EstimatesNote = "Tests is evidence of testing in the change, not measured coverage. Hours are estimates."

func (v View) methodBlocks() []doc.Block {
	spending := doc.Table{
		Columns: []doc.Column{
			{Title: "Asked by"},
			{Title: "Calls"},
			{Title: "Tokens in", Numeric: true},
			{Title: "Tokens out", Numeric: true},
			{Title: "Cost", Numeric: true},
		},
	}
	for _, row := range v.Spending {
		spending.Rows = append(spending.Rows, doc.Cells(row.Who, row.Calls, row.Input, row.Output, row.Cost))
	}
	return []doc.Block{render.Muted("%s Evaluated on %s. %s", v.Method, render.Day(v.Card.EvaluatedAt), EstimatesNote), spending}
}
