package cardview

import (
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

// RiskView is a card's risk in words. It is empty where there is none.
type RiskView struct {
	Headline string   `json:"headline"`
	Reasons  []string `json:"reasons"`
	Basis    string   `json:"basis"`
}

func riskView(reportCard *card.Card) RiskView {
	f := RiskView{Reasons: []string{}}
	if reportCard.Risk == nil {
		return f
	}
	f.Headline = "The chance that this change will need a fix is " + Risk(reportCard.Risk) + "."
	if slices.Contains(digest.VerdictOf(reportCard).CloseReads, card.HighRisk) {
		f.Headline += " That is high enough to ask for a close read."
	}
	for _, reason := range reportCard.RiskReasons {
		f.Reasons = append(f.Reasons, lo.Ternary(reason.Effect > 0, "Raises it: ", "Lowers it: ")+reason.Text)
	}
	f.Basis = "From a model of public Java projects, where 6% of commits did."
	if reportCard.PublishedRisk != nil {
		f.Basis = "Recalibrated to this repository’s own fixes, from " + Risk(reportCard.PublishedRisk) + " by the model of public projects."
	}
	f.Basis += " Each reason is set against a usual commit there, which writes about five lines. " +
		"Risk says where to look first, and stays out of the score."
	return f
}

// Blocks lays the forecast out.
func (f RiskView) Blocks() []doc.Block {
	if f.Headline == "" {
		return nil
	}
	return []doc.Block{render.Prose(f.Headline), render.Bullets("", f.Reasons), render.Muted("%s", f.Basis)}
}

// OutcomeView is what happened next, in words. It is empty for work that is no commit.
type OutcomeView struct {
	Summary string  `json:"summary"`
	Events  []Event `json:"events"`
	Note    string  `json:"note"`
}

// Event is a later commit, and what it did to this one.
type Event struct {
	Kind    string   `json:"kind"`
	Tone    doc.Tone `json:"tone"`
	Commit  string   `json:"commit"`
	Subject string   `json:"subject"`
	Detail  string   `json:"detail"`
}

func outcomeView(reportCard *card.Card) OutcomeView {
	a, o := OutcomeView{Events: []Event{}}, reportCard.Outcome
	switch {
	case reportCard.Commit == nil || reportCard.Merge || reportCard.Status == card.Skipped || reportCard.Status == card.Failed:
		return a
	case o == nil:
		a.Summary = "Not known. That takes a commit on the integration branch, with all the later ones evaluated."
		return a
	case o.Troubled():
		a.Summary = lo.Ternary(o.RevertedBy != nil, "It was reverted.", "A later fix changed its lines.")
	case o.TooRecent:
		a.Summary = "Too recent to judge: less than three weeks of history follow it."
	default:
		a.Summary = "It was not reverted, and no later fix changed its lines."
	}
	if len(o.FixedBy) > 0 {
		a.Note = "A fix is a commit whose message says so. It may have changed these lines without their being at fault. "
	}
	if o.LinesRewritten > 0 {
		a.Summary += fmt.Sprintf(
			" Rewritten %s: %s of %s.",
			lo.Ternary(o.TooRecent, "so far", "within three weeks"),
			text.Number(o.LinesRewritten),
			text.Count(o.LinesWritten, "line"),
		)
	}
	a.Note += "None of this moves its scores."
	listed := map[string]bool{}
	add := func(kind string, tone doc.Tone, sequels ...card.LaterCommit) {
		for _, s := range sequels {
			detail := s.Date.Format(time.DateOnly)
			if s.Lines > 0 {
				detail += fmt.Sprintf(", %s, the first at %s:%d", text.Count(s.Lines, "line"), s.File, s.Line)
			}
			if !listed[s.Commit] {
				listed[s.Commit] = true
				a.Events = append(a.Events, Event{kind, tone, s.Commit, s.Subject, detail})
			}
		}
	}
	if o.RevertedBy != nil {
		add("reverted by", doc.Poor, *o.RevertedBy)
	}
	add("fixed by", doc.Fair, o.FixedBy...)
	add("rewritten by", doc.Neutral, o.RewrittenBy...)
	return a
}

// Blocks lays the aftermath out.
func (a OutcomeView) Blocks() []doc.Block {
	if a.Summary == "" {
		return nil
	}
	blocks := []doc.Block{render.Prose(a.Summary)}
	for _, e := range a.Events {
		blocks = append(
			blocks,
			doc.Item{
				Tone:   e.Tone,
				Tag:    e.Kind,
				Title:  text.Clip(e.Subject, 70),
				Place:  change.ShortHash(e.Commit),
				Blocks: []doc.Block{render.Muted("%s", e.Detail)},
			},
		)
	}
	if a.Note != "" {
		blocks = append(blocks, render.Muted("%s", a.Note))
	}
	return blocks
}

// explainHours says where the actual time is not the reviewers' own estimate.
func explainHours(pillar *Pillar, hours *card.Hours) {
	switch {
	case hours == nil || pillar.Key != card.ActualTime:
	case hours.Entered:
		pillar.Scale = "as entered"
		pillar.Meaning = "The time that was entered, in the place of the reviewers’ estimates. " +
			"It stays out of the commit score."
	case hours.Scale != 1:
		pillar.Meaning += fmt.Sprintf(" The reviewers’ figure is multiplied by %.2f, from the times entered for this repository.", hours.Scale)
	}
}
