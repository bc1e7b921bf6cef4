package cardview

import (
	"fmt"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
	"quorum/backend/render/doc"

	"github.com/samber/lo"
)

// rescored says what dismissing findings did to a card, or is "".
func rescored(card *card.Card) string {
	r := card.Rescoring
	if r == nil {
		return ""
	}
	said := fmt.Sprintf(
		"Rescored without %s marked wrong or muted. The panel gave %s",
		text.Count(len(r.Dismissed), "finding"),
		Score(r.ScoreBefore),
	)
	if r.RecommendationBefore != card.Recommendation {
		before := digest.VerdictOf(card)
		before.Recommendation = r.RecommendationBefore
		said += " and “" + VerdictName(card.Status, before) + "”"
	}
	return said + "; the conversation is shown as it was."
}

// DismissedBlocks lists the findings that no longer count.
func DismissedBlocks(reportCard *card.Card) (blocks []doc.Block) {
	add := func(f card.Finding, source, remark string) {
		blocks = append(blocks, doc.Item{
			Tone: doc.Neutral, Tag: "Not counted", Place: Place(f), Aside: source,
			Blocks: []doc.Block{render.Muted("%s", f.Message), render.Muted("%s", remark)},
		})
	}
	for _, f := range lo.FromPtr(reportCard.Rescoring).Dismissed {
		add(f, Source(f, f.Rule), Remark(*f.Mark))
	}
	for _, f := range reportCard.Muted {
		add(f, f.Rule, MuteRemark(f))
	}
	return blocks
}

// MuteRemark words the comment that muted a finding.
func MuteRemark(muted card.Finding) string {
	return "A comment mutes " + text.Code(muted.Rule) + " here: " + muted.Mark.Reason
}

// Remark words a mark.
func Remark(mark card.Mark) string {
	if mark.Constraint != "" {
		return "By the constraint " + mark.Constraint + ": " + mark.Reason
	}
	if mark.Reason == "" {
		return "Marked " + string(mark.Judgement) + "."
	}
	return "Marked " + string(mark.Judgement) + ": " + mark.Reason
}
