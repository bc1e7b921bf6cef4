// Package risk gives the chance that a change will need a fix, and says which risks are high. It does no I/O.
package risk

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// Factor is one thing that is known of a change when it is made. Dates and authors are never among them.
type Factor struct {
	Count int
	// More words it as a cause of risk, and Less as a comfort.
	More, Less string
}

// FactorNames are in the order of Factors.
var FactorNames = []string{
	"lines of source written",
	"deepest nesting written",
	"recent changes to its files",
	"recent fixes to its files",
	"it is a fix",
}

// Factors measures a change.
func Factors(measured *facts.Change) []Factor {
	written, depth, deepest := 0, 0, ""
	for _, file := range measured.Select(func(f *facts.File) bool { return f.Kind == facts.Source }) {
		written += file.After.ChangedCode()
		for _, line := range file.After.Changed {
			if nesting := int(file.After.Depth[line]); nesting > depth && !file.IsTestLine(file.After, line) {
				depth, deepest = nesting, text.Code(fmt.Sprint(path.Base(file.Path), ":", line+1))
			}
		}
	}
	h, lines := measured.History, text.Count(written, "line")+" of source code."
	lately := func(count int) string {
		return fmt.Sprintf("%d of the %s before it.", count, text.Count(h.Looked, "commit"))
	}
	factors := []Factor{
		{written, "It writes " + lines, "It writes only " + lines},
		{
			depth,
			fmt.Sprintf("It writes code inside %s of branches or loops, at %s.", text.Count(depth, "level"), deepest),
			"It writes nothing inside a branch or a loop.",
		},
		{
			h.Changes,
			"Its source files changed in " + lately(h.Changes),
			"Its source files have had only " + text.Count(h.Changes, "recent change") + ".",
		},
		{h.Fixes, "Its source files were fixed in " + lately(h.Fixes), "Its source files needed no fix lately."},
		{int(stats.Indicator(measured.Message.Intent == change.Fix)), "It is a fix, and fixes often need another.", "It is not a fix."},
	}
	if written == 0 {
		factors[0].Less = "It writes no source code."
	}
	if h.Changes == 0 {
		factors[2].Less = "It touches no source file that changed lately."
	}
	return factors
}

// Inputs puts the factors on the scale that the model weighs.
func Inputs(factors []Factor) []float64 {
	inputs := make([]float64, len(factors))
	for i, factor := range factors {
		inputs[i] = math.Log1p(float64(factor.Count))
	}
	return inputs
}

// Model is a logistic regression. Usual holds the mean inputs of the commits that it was fitted on.
type Model struct {
	Intercept      float64
	Weights, Usual []float64
}

// Predict gives the probability of a fix.
func (m Model) Predict(inputs []float64) float64 {
	logit := m.Intercept
	for i, input := range inputs {
		logit += m.Weights[i] * input
	}
	return stats.Sigmoid(logit)
}

// AssessRisk gives a card its risk, and the three factors that take it furthest from a usual commit's.
func AssessRisk(reportCard *card.Card, measured *facts.Change) {
	const shown = 3
	factors := Factors(measured)
	inputs := Inputs(factors)
	reportCard.Risk, reportCard.RiskReasons = new(stats.Round(published.Predict(inputs), 4)), nil
	for i, factor := range factors {
		reason := card.RiskReason{Text: factor.More, Effect: stats.Round(published.Weights[i]*(inputs[i]-published.Usual[i]), 2)}
		if inputs[i] < published.Usual[i] {
			reason.Text = factor.Less
		}
		reportCard.RiskReasons = append(reportCard.RiskReasons, reason)
	}
	slices.SortStableFunc(
		reportCard.RiskReasons,
		func(a, b card.RiskReason) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) },
	)
	reportCard.RiskReasons = reportCard.RiskReasons[:shown]
}
