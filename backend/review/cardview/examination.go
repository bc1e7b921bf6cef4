package cardview

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/panel"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

// Examination is a second reviewer's look at a finding, ready to be shown.
type Examination struct {
	// Finding is as it was made.
	Finding panel.Finding `json:"finding"`
	// Role and Examiner say who looked, and Text what they found.
	Role     panel.Role   `json:"role"`
	Examiner string       `json:"examiner"`
	Text     string       `json:"text"`
	Ruling   panel.Ruling `json:"ruling"`
	Tone     doc.Tone     `json:"tone"`
	// Effect says what the ruling did to the finding.
	Effect string `json:"effect"`
	// Evidence is nil where nothing was found. InChange is set if its file is one that the change touched.
	Evidence *panel.Evidence `json:"evidence"`
	InChange bool            `json:"inChange"`
}

func examinations(card *panel.Card, record panel.RoundRecord) []Examination {
	all := []Examination{}
	for _, e := range record.Examinations {
		worded := Examination{Finding: e.Finding, Role: e.By, Examiner: e.By.Name(), Text: e.Text, Ruling: e.Ruling, Evidence: e.Evidence}
		result := e.Result().Severity
		switch {
		case e.Ruling == panel.Withdrawn:
			worded.Tone, worded.Effect = doc.Good, "It does not count."
		case e.Ruling == panel.Upheld:
			worded.Tone, worded.Effect = severityTones[result], fmt.Sprintf("It stands as %s.", result)
		case result == panel.Info:
			worded.Tone, worded.Effect = doc.Neutral, fmt.Sprintf("From %s to a note, at no cost.", e.Finding.Severity)
		default:
			worded.Tone, worded.Effect = severityTones[result], fmt.Sprintf("From %s to %s.", e.Finding.Severity, result)
		}
		if e.Evidence != nil {
			worded.InChange = slices.ContainsFunc(card.Files, func(f panel.FileEntry) bool { return f.Path == e.Evidence.File })
		}
		all = append(all, worded)
	}
	return all
}

func allExaminations(card *panel.Card) []panel.Examination {
	return lo.FlatMap(card.Rounds, func(round panel.RoundRecord, _ int) []panel.Examination { return round.Examinations })
}

func CountRulings(card *panel.Card, ruling panel.Ruling) int {
	return lo.CountBy(allExaminations(card), func(e panel.Examination) bool { return e.Ruling == ruling })
}

// upshot says what the cross-examination came to, or is "" if there was none.
func upshot(card *panel.Card) string {
	examined := allExaminations(card)
	if len(examined) == 0 {
		return ""
	}
	if len(examined) == 1 {
		return fmt.Sprintf("One finding was cross-examined, and %s.%s", examined[0].Ruling, scoreMove(card))
	}
	var counts []string
	for _, ruling := range []panel.Ruling{panel.Upheld, panel.Lowered, panel.Withdrawn} {
		if count := CountRulings(card, ruling); count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", ruling))
		}
	}
	return fmt.Sprintf("%d findings were cross-examined: %s.%s", len(examined), text.List(counts, len(counts)), scoreMove(card))
}

// scoreMove compares the panel's own scores, before any user's marks.
func scoreMove(card *panel.Card) string {
	first, _ := panel.CommitScore(card.Rounds[0].Consensus, card.MeaningfulLines)
	last, _ := panel.CommitScore(card.Rounds[len(card.Rounds)-1].Consensus, card.MeaningfulLines)
	switch {
	case first == nil || last == nil:
		return ""
	case *first == *last:
		return " The score stayed at " + Score(last) + "."
	}
	return fmt.Sprintf(" Over the discussion, the score went from %s to %s.", Score(first), Score(last))
}

// withdrawnNote stands under the findings, since a withdrawn one is not among them.
func withdrawnNote(card *panel.Card) string {
	withdrawn := CountRulings(card, panel.Withdrawn)
	if withdrawn == 0 {
		return ""
	}
	return "Withdrawn in cross-examination: " + text.Count(withdrawn, "finding") + "."
}

// Ruled says how a finding fared in cross-examination, or is "" if it was not examined.
func Ruled(finding panel.Finding) string {
	if finding.Ruling == "" {
		return ""
	}
	return text.Capitalize(string(finding.Ruling)) + " in cross-examination."
}

// Item lays the examination out: the claim, the answer, and the code that bears the answer out.
func (e Examination) Item() doc.Item {
	item := doc.Item{Tone: e.Tone, Tag: text.Capitalize(string(e.Ruling)), Place: Place(e.Finding), Aside: e.Effect}
	item.Blocks = []doc.Block{
		render.Muted("Finding %d, by the %s: %s", e.Finding.ID, e.Finding.AgentRole.Name(), e.Finding.Message),
		render.Prose("Examined by the " + e.Examiner + ": " + e.Text),
	}
	if e.Evidence == nil {
		return item
	}
	where := text.Code(place(e.Evidence.File, e.Evidence.Line, e.Evidence.Side))
	if !e.InChange {
		where += ", which the change did not touch"
	}
	item.Blocks = append(item.Blocks, render.Muted("Evidence in %s.", where), excerpt(e.Evidence.Excerpt, e.Evidence.Line, e.Tone))
	return item
}
