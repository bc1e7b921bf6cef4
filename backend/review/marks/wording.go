package marks

import (
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/rules"
	"quorum/backend/render"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"
)

// PrecisionSheets show how often each reviewer and each rule was right.
func PrecisionSheets(rules, reviewers []learning.Precision) []render.Sheet {
	sheet := func(title, first, second string, all []learning.Precision, names func(learning.Precision) []string) render.Sheet {
		s := render.Sheet{
			Title: title,
			Head:  []string{first, second, "Useful", "Wrong", "Precision", "95% interval"},
			Words: 2,
			Rows:  [][]string{},
		}
		for _, p := range all {
			s.Rows = append(
				s.Rows,
				append(
					names(p),
					text.Number(p.Useful),
					text.Number(p.Wrong),
					render.Percent(p.Precision),
					render.Percent(p.Low)+" to "+render.Percent(p.High),
				),
			)
		}
		return s
	}
	byReviewer := sheet(
		"Precision by reviewer",
		"Reviewer",
		"Engine",
		reviewers,
		func(p learning.Precision) []string { return []string{p.Reviewer.Name(), p.Engine} },
	)
	byReviewer.Note = "The share of marked findings that were marked useful. " +
		"People mark wrong findings more readily than right ones, so it tends to be low."
	return []render.Sheet{
		byReviewer,
		sheet(
			"Precision by rule",
			"Rule",
			"Reviewer",
			rules,
			func(p learning.Precision) []string { return []string{ruleTitle(p.Rule), p.Reviewer.Name()} },
		),
	}
}

// ConstraintBlocks lists constraints with the marks behind them.
func ConstraintBlocks(constraints []learning.Constraint) (blocks []doc.Block) {
	for _, c := range constraints {
		var evidence doc.Bullets
		for _, f := range c.Evidence {
			place := strings.TrimSpace(change.ShortHash(f.Target) + " " + cardview.Place(card.Finding{File: f.File, Line: f.Line}))
			evidence = append(evidence, doc.Sentence(place+". "+cardview.Remark(f.Mark)))
		}
		item := doc.Item{Tag: string(c.State), Title: c.ID, Aside: "· " + c.Reviewer.Name(), Blocks: []doc.Block{render.Prose(c.Text), evidence}}
		item.Tone = map[learning.State]doc.Tone{learning.Proposed: doc.Fair, learning.Approved: doc.Good}[c.State]
		if c.Against > 0 {
			item.Blocks = append(item.Blocks, render.Muted("Against it: %s of this rule there marked useful.", text.Count(c.Against, "finding")))
		}
		if c.State == learning.Proposed {
			item.Blocks = append(item.Blocks, render.Muted("To approve it: `quorum feedback proposals --approve %s`", c.ID))
		}
		blocks = append(blocks, item)
	}
	return blocks
}

func ruleTitle(id string) string { return rules.Named(id).Title() }
