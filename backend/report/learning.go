package report

import (
	"fmt"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/digest"
	"quorum/backend/render/doc"
	"quorum/backend/text"
)

// rescored says what dismissing findings did to a card, or is "".
func rescored(card *panel.Card) string {
	r := card.Rescoring
	if r == nil {
		return ""
	}
	said := fmt.Sprintf("Rescored without %s marked wrong or muted. The panel gave %s", text.Count(len(r.Dismissed), "finding"), Score(r.ScoreBefore))
	if r.RecommendationBefore != card.Recommendation {
		before := digest.VerdictOf(card)
		before.Recommendation = r.RecommendationBefore
		said += " and “" + VerdictName(card.Status, before) + "”"
	}
	return said + "; the conversation is shown as it was."
}

// DismissedBlocks lists the findings that no longer count.
func DismissedBlocks(card *panel.Card) (blocks []doc.Block) {
	if card.Rescoring == nil {
		return nil
	}
	for _, f := range card.Rescoring.Dismissed {
		blocks = append(blocks, doc.Item{
			Tone: doc.Neutral, Tag: "Not counted", Place: Place(f), Aside: Source(f), Blocks: []doc.Block{muted("%s", f.Message), muted("%s", Remark(*f.Mark))},
		})
	}
	return blocks
}

// Remark words a mark.
func Remark(mark panel.Mark) string {
	if mark.Constraint != "" {
		return "By the constraint " + mark.Constraint + ": " + mark.Reason
	} else if mark.Reason == "" {
		return "Marked " + string(mark.Judgement) + "."
	}
	return "Marked " + string(mark.Judgement) + ": " + mark.Reason
}

// PrecisionSheets show how often each reviewer and each rule was right.
func PrecisionSheets(rules, reviewers []learning.Precision) []Sheet {
	sheet := func(title, first, second string, all []learning.Precision, names func(learning.Precision) []string) Sheet {
		s := Sheet{Title: title, Head: []string{first, second, "Useful", "Wrong", "Precision", "95% interval"}, Words: 2, Rows: [][]string{}}
		for _, p := range all {
			s.Rows = append(s.Rows, append(names(p), text.Number(p.Useful), text.Number(p.Wrong), percent(p.Precision), percent(p.Low)+" to "+percent(p.High)))
		}
		return s
	}
	byReviewer := sheet("Precision by reviewer", "Reviewer", "Engine", reviewers, func(p learning.Precision) []string { return []string{p.Reviewer.Name(), p.Engine} })
	byReviewer.Note = "The share of marked findings that were marked useful. People mark wrong findings more readily than right ones, so it tends to be low."
	return []Sheet{byReviewer, sheet("Precision by rule", "Rule", "Reviewer", rules, func(p learning.Precision) []string { return []string{p.Rule, p.Reviewer.Name()} })}
}

// ConstraintBlocks lists constraints with the marks behind them.
func ConstraintBlocks(constraints []learning.Constraint) (blocks []doc.Block) {
	for _, c := range constraints {
		var evidence doc.Bullets
		for _, f := range c.Evidence {
			place := strings.TrimSpace(change.ShortHash(f.Target) + " " + Place(panel.Finding{File: f.File, Line: f.Line}))
			evidence = append(evidence, doc.Sentence(place+". "+Remark(f.Mark)))
		}
		item := doc.Item{Tag: string(c.State), Title: c.ID, Aside: "· " + c.Reviewer.Name(), Blocks: []doc.Block{prose(c.Text), evidence}}
		if item.Tone = map[learning.State]doc.Tone{learning.Proposed: doc.Fair, learning.Approved: doc.Good}[c.State]; c.Against > 0 {
			item.Blocks = append(item.Blocks, muted("Against it: %s of this rule there marked useful.", text.Count(c.Against, "finding")))
		}
		if c.State == learning.Proposed {
			item.Blocks = append(item.Blocks, muted("To approve it: `quorum feedback proposals --approve %s`", c.ID))
		}
		blocks = append(blocks, item)
	}
	return blocks
}
