package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/llm/budget"
)

// Examine puts the findings to the model in one call, with the code from beyond the diff that bears on them.
// A model that cannot give rulings leaves them standing, and stays on the panel.
func (r *reviewer) Examine(ctx context.Context, round int, findings []card.Finding) (_ []card.Examination, err error) {
	defer fault.Recover(&err) // it has a goroutine of its own, where a panic would end the program
	worst := r.worstThatFit(findings)
	q := r.examinationOf(worst)
	q.round = round
	verdicts, shown, err := ask(ctx, r.review, q, func(reply string) (map[int]verdict, error) { return parseRulings(reply, worst) })
	_, isUnusable := errors.AsType[unusableError](err)
	if err != nil && !isUnusable {
		return nil, err
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	var examinations []card.Examination
	for _, finding := range findings {
		v, ruled := verdicts[finding.ID]
		wasShown := slices.ContainsFunc(shown, func(p part) bool { return p.finding != nil && p.finding.ID == finding.ID })
		if ruled && wasShown {
			examinations = append(examinations, v.checked(finding, shown))
		} else {
			r.unanswered[finding.ID] = true
		}
	}
	return examinations, nil
}

// worstThatFit leaves most of the prompt to the code, without which no finding can be judged.
func (r *reviewer) worstThatFit(findings []card.Finding) []card.Finding {
	const mostInOneCall = 12
	worst := slices.SortedStableFunc(slices.Values(findings), func(a, b card.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	room := r.Budget.Comfortable() / 5
	for i, finding := range worst {
		room -= budget.Tokens(partFor(finding).Text)
		if i == mostInOneCall || i > 0 && room < 0 {
			return worst[:i]
		}
	}
	return worst
}

func partFor(finding card.Finding) part {
	title := fmt.Sprintf("Finding %d, by the %s: %s", finding.ID, finding.AgentRole.Name(), finding.Severity)
	claimed := fmt.Sprintf("At %s:%d (%s side): %s", finding.File, finding.Line, finding.Side, text.Clip(finding.Message, 500))
	content := strings.Join(appendExcerpt([]string{claimed}, finding.Excerpt), "\n")
	item := budget.Item{Name: fmt.Sprint("finding ", finding.ID), Text: asData(title, content), Source: budget.User, Similarity: 1}
	return part{Item: item, finding: &finding}
}

// examinationOf lays out the code, and then the findings. Where room is short, the findings and the code round them outlast the rest.
func (r *reviewer) examinationOf(findings []card.Finding) question {
	q := question{asker: r.role.Name(), task: "\nYou are the panel's " + r.role.Name() + "." + examinationTask, key: "examination"}
	q.parts = partsOf(r.material.piecesBeyondCore(findings), 1)
	for _, p := range r.beyond.passagesFor(findings) {
		item := budget.Item{Name: p.name(), Text: p.text(), Source: budget.Auto, Similarity: 1}
		if p.holdsFinding {
			item.Source, item.Similarity = budget.User, 0
		}
		q.parts = append(q.parts, part{Item: item, passage: p})
		// The same change may have other surroundings on another branch, and then the answer is not the same.
		q.key += p.path + joinText(p.lines)
	}
	for _, finding := range findings {
		q.parts = append(q.parts, partFor(finding))
		q.key += fmt.Sprint(finding.ID, finding.Severity, finding.File, finding.Message)
	}
	if instructions := r.Instructions[r.role]; instructions != "" {
		q.task, q.key = "\nFrom the team lead:"+instructions+q.task, q.key+instructions
	}
	return q
}

// checked lets a verdict move a finding only on a quote that is in what the model was shown.
func (v verdict) checked(finding card.Finding, shown []part) card.Examination {
	examination := card.Examination{
		Finding: finding, Ruling: v.Ruling, Text: text.Clip(text.OneLine(v.Reason), 600), Evidence: findQuote(v.Quote, v.File, shown),
	}
	if v.Ruling != card.Upheld && examination.Evidence == nil {
		examination.Ruling = card.Upheld
		examination.Text = fmt.Sprintf(
			"I would have %s it, but I quoted nothing that is in the code I was shown, so it stands. My reason, unproven: %s",
			v.Ruling,
			examination.Text,
		)
	}
	return examination
}

// unexamined says which of a card's findings no second reviewer ruled on, and why.
func (r *review) unexamined(reportCard *card.Card) []string {
	unanswered, late := 0, 0
	for _, finding := range reportCard.Findings {
		switch {
		case r.unanswered[finding.ID]:
			unanswered++
		case finding.Severity != card.Info && finding.Ruling == "" && reportCard.Status == card.Evaluated:
			late++
		}
	}
	var limits []string
	if unanswered > 0 {
		limits = append(
			limits,
			fmt.Sprintf(
				"Left standing, unexamined: %s on which the model gave no usable ruling, or for which it had no room.",
				text.Count(unanswered, "finding"),
			),
		)
	}
	if late > 0 {
		limits = append(limits, fmt.Sprintf("Left standing, unexamined: %s made in the last round.", text.Count(late, "finding")))
	}
	return limits
}
