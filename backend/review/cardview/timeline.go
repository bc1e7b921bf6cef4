package cardview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

// Round is one round of the conversation.
type Round struct {
	Title       string `json:"title"`
	Convergence string `json:"convergence"`
	// Examinations open the round, and Turns follow from them.
	Examinations []Examination `json:"examinations"`
	Turns        []Turn        `json:"turns"`
	// Shifts says how the round moved the consensus.
	Shifts []Value `json:"shifts"`
}

// Turn is what one reviewer was asked, and answered.
type Turn struct {
	Role     card.Role      `json:"role"`
	Reviewer string         `json:"reviewer"`
	Concerns []card.Concern `json:"concerns"`
	Summary  string         `json:"summary"`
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

func timeline(card *card.Card) []Round {
	rounds := []Round{}
	for _, record := range card.Rounds {
		round := Round{
			Title: fmt.Sprintf("Round %d: %s", record.Number, subjectOf(record)), Convergence: convergenceWithBand(record.Convergence),
			Examinations: examinations(card, record), Turns: []Turn{}, Shifts: []Value{},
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

func subjectOf(record card.RoundRecord) string {
	switch {
	case len(record.Examinations) > 0:
		return "cross-examination"
	case record.Number == 1:
		return "each reviewer alone"
	case record.Number == 2:
		return "concerns"
	}
	return "validation"
}

// LiveTurn words an answer that has just come, before its round is over.
func LiveTurn(assessment card.Assessment) Turn {
	return turn(card.RoundRecord{Number: 1, Concerns: []card.Concern{}}, assessment)
}

func turn(round card.RoundRecord, assessment card.Assessment) Turn {
	// A ruling is shown with its examination, and not again as a concern.
	isAsked := func(c card.Concern, _ int) bool { return c.To == assessment.AgentRole && c.Kind != card.Overruled }
	t := Turn{
		Role:     assessment.AgentRole,
		Reviewer: assessment.AgentRole.Name(),
		Summary:  assessment.Summary,
		Values:   []Value{},
		Raised:   append([]string{}, assessment.Concerns...),
		Concerns: lo.Filter(round.Concerns, isAsked),
	}
	for _, move := range assessment.Moves {
		t.Values = append(t.Values, moved(move))
	}
	for _, wording := range PillarWordings {
		if value, given := assessment.Metrics.Pillar(wording.Pillar); given && round.Number == 1 {
			t.Values = append(t.Values, Value{Label: wording.Label, To: wording.Pillar.Format(value)})
		}
	}
	return t
}

func moved(move card.Move) Value {
	format := func(value *float64) string {
		if value == nil {
			return "not assessed"
		}
		return move.Metric.Format(*value)
	}
	return Value{text.Capitalize(move.Metric.Label()), format(move.From), format(move.To)}
}

// outcomeOfRules speaks of evidence and not of the target, since rules that weigh different evidence do not disagree.
func outcomeOfRules(reportCard *card.Card) string {
	isUnexamined := func(f card.Finding) bool { return f.Severity != card.Info && f.Ruling == "" }
	switch {
	case len(reportCard.Rounds) > 1:
		return "No reviewer had further evidence, so the panel stopped after " + text.Count(len(reportCard.Rounds), "round") + "."
	case slices.ContainsFunc(reportCard.AllFindings(), isUnexamined):
		return "The panel stopped after round 1, and its findings were not cross-examined."
	}
	return "No finding would cost points, so there was nothing to cross-examine."
}

func outcome(reportCard *card.Card) string {
	isCutShort := reportCard.StopReason == card.MaxRounds && len(reportCard.Rounds) > 1
	if reportCard.Engine == card.Builtin && len(reportCard.Rounds) > 0 && !isCutShort {
		return outcomeOfRules(reportCard)
	}
	after := "after " + text.Count(len(reportCard.Rounds), "round")
	switch {
	case reportCard.StopReason == card.Converged:
		return fmt.Sprintf("The panel reached the target of %v %s.", reportCard.ConvergenceTarget, after)
	case reportCard.StopReason == card.NoNewConcerns && reportCard.ConvergenceScore == nil:
		return "No pillar had two values to compare, so the panel stopped " + after + "."
	case reportCard.StopReason == card.NoNewConcerns:
		return fmt.Sprintf(
			"The panel stopped %s, short of the target of %v, with no new concern to discuss. The disagreement stands.",
			after,
			reportCard.ConvergenceTarget,
		)
	case reportCard.StopReason == card.MaxRounds:
		return fmt.Sprintf(
			"The panel stopped at its limit of %s, short of the target of %v. The disagreement stands.",
			text.Count(len(reportCard.Rounds), "round"),
			reportCard.ConvergenceTarget,
		)
	}
	return ""
}

// conversation shows up to so many examinations in a round.
func (v View) conversation(most int) (blocks []doc.Block) {
	if v.DiscussionSummary != "" {
		blocks = append(blocks, doc.Notice{Tone: doc.Neutral, Text: doc.Sentence(v.DiscussionSummary)})
	}
	for _, round := range v.Timeline {
		blocks = append(blocks, doc.Heading{Text: round.Title, Aside: "convergence " + round.Convergence})
		for _, examination := range round.Examinations[:min(most, len(round.Examinations))] {
			blocks = append(blocks, examination.Item())
		}
		if len(round.Examinations) > most {
			blocks = append(blocks, render.Muted("Left out: %s.", text.Count(len(round.Examinations)-most, "more examination")))
		}
		if len(round.Examinations) > 0 && len(round.Turns) > 0 {
			blocks = append(blocks, doc.Heading{Text: "How the scores followed"})
		}
		for _, turn := range round.Turns {
			blocks = append(blocks, turn.item())
		}
		if len(round.Shifts) > 0 {
			blocks = append(blocks, render.Muted("The consensus moved: %s.", Values(round.Shifts)))
		}
	}
	if v.Outcome != "" {
		blocks = append(blocks, render.Prose(v.Outcome))
	}
	return blocks
}

func (t Turn) item() doc.Item {
	item := doc.Item{Title: t.Reviewer, Aside: Values(t.Values)}
	for _, concern := range t.Concerns {
		item.Blocks = append(item.Blocks, render.Muted("Asked: %s", concern.Text))
	}
	item.Blocks = append(item.Blocks, render.Prose(t.Summary))
	if len(t.Raised) > 0 {
		item.Blocks = append(item.Blocks, render.Bullets("", t.Raised))
	}
	return item
}
