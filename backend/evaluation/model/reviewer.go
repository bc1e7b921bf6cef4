package model

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/panel"
	"quorum/backend/llm/budget"
)

type reviewer struct {
	*review
	role card.Role
	// context is what this reviewer alone is shown, and found what it has reported.
	context []part
	found   []card.Finding
	// overruled holds the examinations that lowered or withdrew its findings.
	overruled []card.Examination
}

func (r *reviewer) Role() card.Role { return r.role }

func (r *reviewer) Review(ctx context.Context, request panel.Request) (_ card.Assessment, err error) {
	const maxQueries = 3
	defer fault.Recover(&err) // it has a goroutine of its own, where a panic would end the program
	seat := seats[r.role]
	q := question{asker: r.role.Name(), round: request.Round, task: "\nYou are the panel's " + r.role.Name() + ". " + seat.brief}
	if request.Round == 1 {
		r.context = r.shareOf(r.role)
		if err := r.lookUp(ctx, Topic(r.measured)+" "+seat.topic, card.InDocs, 0.2); err != nil {
			return card.Assessment{}, err
		}
	} else {
		r.overruled = append(r.overruled, request.Overruled...)
		followUp, key := describe(request)
		q.task, q.key = q.task+followUp, key
	}
	if instructions := r.Instructions[r.role]; instructions != "" {
		q.task, q.key = q.task+"\nFrom the team lead:"+instructions, q.key+instructions
	}
	q.task, q.parts = q.task+reviewForm, r.context
	first := q
	mayAsk := r.MayQuery && request.Round == 1
	if mayAsk {
		first.task += mayQuery
	}
	reply, shown, err := ask(ctx, r.review, first, parseReview)
	if err == nil && mayAsk && len(reply.Queries) > 0 {
		for _, query := range reply.Queries[:min(len(reply.Queries), maxQueries)] {
			if query.Store != card.InDiff && query.Store != card.InDocs {
				query.Store = card.InBoth
			}
			if err := r.lookUp(ctx, text.Clip(query.Q, 200), query.Store, 0.8); err != nil {
				return card.Assessment{}, err
			}
		}
		q.parts, q.key = r.context, q.key+fmt.Sprint(reply.Queries)
		reply, shown, err = ask(ctx, r.review, q, parseReview)
	}
	if err != nil {
		return card.Assessment{}, err
	}
	return r.assess(reply, shown), nil
}

func (r *reviewer) lookUp(ctx context.Context, query string, store card.SearchScope, similarity float64) error {
	passages, record, err := r.Library.Search(ctx, r.role.Name(), strings.TrimSpace(query), store)
	for _, passage := range passages {
		title := "From the diff of " + passage.File
		if passage.InDocs {
			title = fmt.Sprintf("From the project's docs: %s, line %d", passage.File, passage.Line)
		}
		r.context = append(r.context, part{Item: budget.Item{
			Name: fmt.Sprintf("%s:%d", passage.File, passage.Line), Source: budget.Auto, Similarity: similarity, Text: asData(title, passage.Text),
		}})
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.record.Queries = append(r.record.Queries, record)
	return err
}

// describe words a later round. Its key holds the same, less the line numbers.
func describe(request panel.Request) (followUp, key string) {
	const maxEvidence, maxRulingsShown, longestRecalled = 12, 4, 240
	// Finite numbers always encode.
	own, _ := json.Marshal(request.Own.Metrics)
	consensus, _ := json.Marshal(request.Consensus)
	lines := []string{"Your assessment: " + request.Own.Summary + " " + string(own), "The consensus: " + string(consensus)}
	for _, shift := range request.Shifts {
		if shift.From != nil && shift.To != nil {
			lines = append(
				lines,
				fmt.Sprintf(
					"The consensus on %s moved from %v to %v, after %s.",
					shift.Metric,
					*shift.From,
					*shift.To,
					text.Count(len(shift.Findings), "new finding"),
				),
			)
		}
	}
	for _, concern := range request.Concerns {
		lines = append(lines, "Concern: "+concern.Text)
	}
	key = strings.Join(lines, "\n")
	for i, e := range request.Overruled {
		ruled := fmt.Sprintf(
			"Your finding %d (%s) was: %s\nIt is %s. The %s says: %s",
			e.Finding.ID,
			e.Finding.Severity,
			text.Clip(e.Finding.Message, longestRecalled),
			e.Ruling,
			e.By.Name(),
			text.Clip(e.Text, longestRecalled),
		)
		lines, key = append(lines, ruled), key+ruled
		if e.Evidence != nil && i < maxRulingsShown {
			lines = appendExcerpt(append(lines, "From "+e.Evidence.File+":"), e.Evidence.Excerpt)
		}
	}
	for _, finding := range request.Evidence[:min(len(request.Evidence), maxEvidence)] {
		lines = append(lines, fmt.Sprintf("Evidence (%s) at %s:%d: %s", finding.Severity, finding.File, finding.Line, finding.Message))
		key += finding.Message
		lines = appendExcerpt(lines, finding.Excerpt)
	}
	followUp = asData(fmt.Sprint("Round ", request.Round), strings.Join(lines, "\n")) + answerConcerns
	if len(request.Overruled) > 0 {
		followUp += followRulings
	}
	return followUp, key
}

func appendExcerpt(lines []string, excerpt []card.ExcerptLine) []string {
	for _, line := range excerpt {
		lines = append(lines, fmt.Sprintf("  %d %s", line.Line, line.Text))
	}
	return lines
}

func (r *reviewer) assess(reply reviewReply, shown []part) card.Assessment {
	const maxFindings, maxDoubts = 20, 3
	assessment := card.Assessment{
		Summary: text.Clip(reply.Summary, 1000), Details: text.Clip(reply.Details, 4000), Confidence: reply.Confidence,
		Metrics: *reply.Metrics, Reasons: []card.Reason{},
	}
	dropped := 0
	for _, encoded := range reply.Findings[:min(len(reply.Findings), maxFindings)] {
		var claimed claim
		malformed := json.Unmarshal(encoded, &claimed) != nil
		if finding, cited := r.material.cite(claimed, seats[r.role].pillar); malformed || !cited {
			dropped++
		} else if !r.repeats(finding) {
			r.found = append(r.found, finding)
			assessment.Findings = append(assessment.Findings, finding)
		}
	}
	for _, concern := range reply.Concerns[:min(len(reply.Concerns), maxDoubts)] {
		if strings.TrimSpace(concern) != "" {
			assessment.Doubts = append(assessment.Doubts, card.Doubt{Metric: pillarOf(concern), Text: text.Clip(concern, 400)})
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.record.DroppedFindings += dropped
	for _, p := range shown {
		if p.piece != nil {
			r.read[p.piece] = true
		}
	}
	return assessment
}

// repeats is true for a finding that the reviewer has made before. One that was overruled may not come back in other words.
func (r *reviewer) repeats(finding card.Finding) bool {
	samePlace := func(f card.Finding) bool {
		return f.File == finding.File && f.Side == finding.Side && f.Line == finding.Line
	}
	return slices.ContainsFunc(r.found, func(f card.Finding) bool { return samePlace(f) && f.Message == finding.Message }) ||
		slices.ContainsFunc(r.overruled, func(e card.Examination) bool { return samePlace(e.Finding) })
}

// pillarOf guesses from its words whose concern a sentence is.
func pillarOf(concern string) card.Metric {
	words := text.Words(strings.ToLower(concern))
	begins := func(stem string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, stem) })
	}
	for _, row := range []struct {
		metric card.Metric
		stems  string
	}{
		{card.Tests, "test untest cover uncover"}, {card.Complexity, "complex coupl decoupl architect scal design"}, {card.DebtAdded, "debt"},
		{card.Impact, "impact user purpose requirement scope"}, {card.ActualTime, "hours effort"},
	} {
		if slices.ContainsFunc(strings.Fields(row.stems), begins) {
			return row.metric
		}
	}
	return card.Quality
}
