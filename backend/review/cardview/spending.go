package cardview

import (
	"fmt"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/render"
)

// ReviewerCost is what one reviewer's calls took.
type ReviewerCost struct {
	Who    string `json:"who"`
	Calls  string `json:"calls"`
	Input  string `json:"input"`
	Output string `json:"output"`
	Cost   string `json:"cost"`
}

func spending(reportCard *card.Card) []ReviewerCost {
	rows := []ReviewerCost{}
	if reportCard.Model == nil {
		return rows
	}
	for _, call := range reportCard.Model.Calls {
		if !slices.ContainsFunc(rows, func(row ReviewerCost) bool { return row.Who == call.AgentName }) {
			own := slices.DeleteFunc(slices.Clone(reportCard.Model.Calls), func(c card.Call) bool { return c.AgentName != call.AgentName })
			rows = append(rows, costOf(call.AgentName, own))
		}
	}
	return append(rows, costOf("In all", reportCard.Model.Calls))
}

func costOf(who string, calls []card.Call) ReviewerCost {
	sum, cached := card.NoTokens(), 0
	for _, call := range calls {
		sum.Add(call.Tokens)
		if call.Cached {
			cached++
		}
	}
	row := ReviewerCost{
		who,
		text.Count(len(calls), "call"),
		text.Number(sum.InputTokens),
		text.Number(sum.OutputTokens),
		render.Money(sum.TotalCost),
	}
	if cached > 0 {
		row.Calls += fmt.Sprintf(" (%d paid for earlier)", cached)
	}
	return row
}

func budgetUse(card *card.Card) string {
	if card.Model == nil {
		return ""
	}
	use := card.Model.Budget
	sentence := fmt.Sprintf(
		"The fullest prompt took %s of a budget of %s tokens (%s).",
		text.Number(use.LargestPrompt),
		text.Number(use.ContextTokens),
		use.Level,
	)
	if len(use.Dropped) > 0 {
		sentence += " Dropped from at least one prompt: " + text.List(use.Dropped, 8) + "."
	}
	return sentence
}
