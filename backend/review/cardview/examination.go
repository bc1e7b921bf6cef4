package cardview

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

// Examination is a second reviewer's look at a finding, ready to be shown.
type Examination struct {
	// Finding is as it was made.
	Finding card.Finding `json:"finding"`
	// Role and Examiner say who looked, and Text what they found.
	Role     card.Role   `json:"role"`
	Examiner string      `json:"examiner"`
	Text     string      `json:"text"`
	Ruling   card.Ruling `json:"ruling"`
	Tone     doc.Tone    `json:"tone"`
	// Effect says what the ruling did to the finding.
	Effect string `json:"effect"`
	// Evidence is nil where nothing was found. InChange is set if its file is one that the change touched.
	Evidence *card.Evidence `json:"evidence"`
	InChange bool           `json:"inChange"`
}

func examinations(reportCard *card.Card, record card.RoundRecord) []Examination {
	all := []Examination{}
	for _, e := range record.Examinations {
		worded := Examination{Finding: e.Finding, Role: e.By, Examiner: e.By.Name(), Text: e.Text, Ruling: e.Ruling, Evidence: e.Evidence}
		result := e.Result().Severity
		switch {
		case e.Ruling == card.Withdrawn:
			worded.Tone, worded.Effect = doc.Good, "It does not count."
		case e.Ruling == card.Upheld:
			worded.Tone = severityTones[result]
			worded.Effect = fmt.Sprintf("It stands as %s.", result)
		case result == card.Info:
			worded.Tone = doc.Neutral
			worded.Effect = fmt.Sprintf("From %s to a note, at no cost.", e.Finding.Severity)
		default:
			worded.Tone = severityTones[result]
			worded.Effect = fmt.Sprintf("From %s to %s.", e.Finding.Severity, result)
		}
		if e.Evidence != nil {
			worded.InChange = slices.ContainsFunc(reportCard.Files, func(f card.FileEntry) bool { return f.Path == e.Evidence.File })
		}
		all = append(all, worded)
	}
	return all
}

func allExaminations(reportCard *card.Card) []card.Examination {
	return lo.FlatMap(reportCard.Rounds, func(round card.RoundRecord, _ int) []card.Examination { return round.Examinations })
}

// CountRulings counts a card's findings that got a ruling.
func CountRulings(reportCard *card.Card, ruling card.Ruling) int {
	return lo.CountBy(allExaminations(reportCard), func(e card.Examination) bool { return e.Ruling == ruling })
}

// discussionSummary says what the cross-examination came to, or is "" if there was none.
func discussionSummary(reportCard *card.Card) string {
	examined := allExaminations(reportCard)
	if len(examined) == 0 {
		return ""
	}
	if len(examined) == 1 {
		return fmt.Sprintf("One finding was cross-examined, and %s.%s", examined[0].Ruling, scoreMove(reportCard))
	}
	var counts []string
	for _, ruling := range []card.Ruling{card.Upheld, card.Lowered, card.Withdrawn} {
		if count := CountRulings(reportCard, ruling); count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", ruling))
		}
	}
	return fmt.Sprintf("%d findings were cross-examined: %s.%s", len(examined), text.List(counts, len(counts)), scoreMove(reportCard))
}

// scoreMove compares the panel's own scores, before any user's marks.
func scoreMove(reportCard *card.Card) string {
	first, _ := card.CommitScore(reportCard.Rounds[0].Consensus, reportCard.MeaningfulLines)
	last, _ := card.CommitScore(reportCard.Rounds[len(reportCard.Rounds)-1].Consensus, reportCard.MeaningfulLines)
	switch {
	case first == nil || last == nil:
		return ""
	case *first == *last:
		return " The score stayed at " + Score(last) + "."
	}
	return fmt.Sprintf(" Over the discussion, the score went from %s to %s.", Score(first), Score(last))
}

// withdrawnNote stands under the findings, since a withdrawn one is not among them.
func withdrawnNote(reportCard *card.Card) string {
	withdrawn := CountRulings(reportCard, card.Withdrawn)
	if withdrawn == 0 {
		return ""
	}
	return "Withdrawn in cross-examination: " + text.Count(withdrawn, "finding") + "."
}

// Ruled says how a finding fared in cross-examination, or is "" if it was not examined.
func Ruled(finding card.Finding) string {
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
