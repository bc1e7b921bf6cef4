package report

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/evaluation/panel"
	"quorum/backend/text"
)

// Round is one round of the conversation.
type Round struct {
	Title       string `json:"title"`
	Convergence string `json:"convergence"`
	Turns       []Turn `json:"turns"`
	// Shifts says how the round moved the consensus.
	Shifts []Value `json:"shifts"`
}

// Turn is what one reviewer was asked, and answered.
type Turn struct {
	Role     panel.Role      `json:"role"`
	Reviewer string          `json:"reviewer"`
	Concerns []panel.Concern `json:"concerns"`
	Summary  string          `json:"summary"`
	// Raised are an imported reviewer's own concerns.
	Raised []string `json:"raised"`
	// Values are the scores given in round 1, and those that moved in a later one.
	Values []Value `json:"values"`
}

// Value is a metric's value, with the one before it if it moved.
type Value struct {
	Label string `json:"label"`
	From  string `json:"from"`
	To    string `json:"to"`
}

// Values writes values on one line.
func Values(values []Value) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = strings.ToLower(value.Label) + " " + strings.TrimPrefix(value.From+" → "+value.To, " → ")
	}
	return strings.Join(parts, ", ")
}

func timeline(card *panel.Card) []Round {
	rounds := []Round{}
	for _, record := range card.Rounds {
		round := Round{
			Title:       fmt.Sprintf("Round %d: %s", record.Number, []string{"each reviewer alone", "concerns", "validation"}[min(record.Number, 3)-1]),
			Convergence: convergenceWithBand(record.Convergence), Turns: []Turn{}, Shifts: []Value{},
		}
		for _, assessment := range record.Assessments {
			round.Turns = append(round.Turns, turn(record, assessment))
		}
		for _, shift := range record.Shifts {
			if value := moved(shift.Move); value.From != value.To {
				round.Shifts = append(round.Shifts, value)
			}
		}
		rounds = append(rounds, round)
	}
	return rounds
}

// LiveTurn words an answer that has just come, before its round is over.
func LiveTurn(assessment panel.Assessment) Turn {
	return turn(panel.RoundRecord{Number: 1, Concerns: []panel.Concern{}}, assessment)
}

func turn(round panel.RoundRecord, assessment panel.Assessment) Turn {
	t := Turn{
		Role: assessment.AgentRole, Reviewer: assessment.AgentRole.Name(), Summary: assessment.Summary, Values: []Value{}, Raised: append([]string{}, assessment.Concerns...),
		Concerns: slices.DeleteFunc(slices.Clone(round.Concerns), func(c panel.Concern) bool { return c.To != assessment.AgentRole }),
	}
	for _, move := range assessment.Moves {
		t.Values = append(t.Values, moved(move))
	}
	for _, wording := range pillarWording {
		if value, given := assessment.Metrics.Pillar(wording.pillar); given && round.Number == 1 {
			t.Values = append(t.Values, Value{Label: wording.label, To: wording.pillar.Format(value)})
		}
	}
	return t
}

func moved(move panel.Move) Value {
	format := func(value *float64) string {
		if value == nil {
			return "not assessed"
		}
		return move.Metric.Format(*value)
	}
	return Value{text.Capitalize(move.Metric.Label()), format(move.From), format(move.To)}
}

func outcome(card *panel.Card) string {
	after := "after " + text.Count(len(card.Rounds), "round")
	switch {
	case card.StopReason == panel.Converged:
		return fmt.Sprintf("The panel reached the target of %v %s.", card.ConvergenceTarget, after)
	case card.StopReason == panel.NoNewConcerns && card.ConvergenceScore == nil:
		return "No pillar had two values to compare, so the panel stopped " + after + "."
	case card.StopReason == panel.NoNewConcerns:
		return fmt.Sprintf("The panel stopped %s, short of the target of %v, with no new concern to discuss. The disagreement stands.", after, card.ConvergenceTarget)
	case card.StopReason == panel.MaxRounds:
		return fmt.Sprintf("The panel stopped at its limit of %s, short of the target of %v. The disagreement stands.", text.Count(len(card.Rounds), "round"), card.ConvergenceTarget)
	}
	return ""
}
