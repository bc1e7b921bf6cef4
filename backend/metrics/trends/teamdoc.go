package trends

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/render"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"
)

// TeamReport is the report on a period. Its JSON keys may be added to, and never renamed.
type TeamReport struct {
	Repository string `json:"repository"`
	Branch     string `json:"branch"`
	Engine     string `json:"engine"`
	// Name, Author and Paths say how the commits were narrowed, if they were.
	Name   string    `json:"team"`
	Author string    `json:"author"`
	Paths  []string  `json:"paths"`
	Since  time.Time `json:"since"`
	Until  time.Time `json:"until"`
	// Unreviewed counts the period's commits that have no card by the engine.
	Unreviewed int `json:"unreviewed"`
	Summary
	Brief
	// Previous is the period of the same length just before. Direction is "" if either has too few scores.
	Previous  Tally     `json:"previous"`
	Direction Direction `json:"direction"`
	// Authors are in alphabetical order. Queue is worst first.
	Authors []string `json:"authors"`
	Queue   []Queued `json:"queue"`
}

// Document lays the report out for handing on. It names no one beside a score.
func (t TeamReport) Document() doc.Document {
	trends := wordTrends(t.Summary)
	d := doc.Document{Kind: "Team report", Title: cmp.Or(t.Name, t.Repository) + ", " + render.Days(t.Since, t.Until), Byline: t.byline()}
	d.Add(t.verdict())
	if t.Unreviewed > 0 {
		d.Add(
			doc.Notice{
				Tone: doc.Fair,
				Text: doc.Sentence(
					fmt.Sprintf("Left out, for want of a card by %s: %s.", cardview.EngineName(t.Engine), text.Count(t.Unreviewed, "commit")),
				),
			},
		)
	}
	d.Add(t.sections()...)
	// The map is everyone's, and has no place in a report on one person.
	theCode, hasMap := t.mapSection()
	hasMap = hasMap && t.Author == ""
	if hasMap {
		d.Add(theCode)
	}
	d.Add(
		doc.Section{Title: "Over the period", Chapter: !hasMap, Blocks: []doc.Block{
			doc.Figures(trends.Figures), doc.Charts{PerRow: 2, Charts: render.ChartsOf(trends.Headlines)},
		}},
		doc.Section{
			Title:  "Pillars",
			Blocks: []doc.Block{t.gauges(), render.Muted("For the average change. Scores are of 10, and lower complexity is simpler.")},
		},
	)
	if len(t.Queue) > 0 {
		d.Add(doc.Section{Title: "What needs attention", Blocks: t.queueBlocks()})
	}
	var places []doc.Block
	for _, listing := range trends.Places {
		places = append(places, doc.Heading{Text: listing.Title}, listing.Table())
	}
	if places != nil {
		d.Add(doc.Section{Title: "Where to look", Blocks: places})
	}
	if len(t.Rules) > 0 {
		d.Add(doc.Section{Title: trends.Rules.Title, Blocks: []doc.Block{trends.Rules.Table()}})
	}
	const namesListed = 60
	d.Add(
		doc.Section{Title: "Each pillar over time", Blocks: []doc.Block{doc.Charts{PerRow: 3, Charts: render.ChartsOf(trends.Pillars)}}},
		doc.Section{Title: "Method and limits", Blocks: []doc.Block{
			render.Muted(
				"Each change was scored by %s. A merged branch is one change. Those of only generated or binary files are left out, "+
					"and a repeated change counts once. "+
					"Most changes that touch no code have no score. %s",
				cardview.EngineName(t.Engine),
				cardview.EstimatesNote,
			),
			render.Muted("Commits show only part of a team's work: not reviewing, mentoring, design, support or planning. No one is ranked here."),
			render.Muted("Authors, in alphabetical order: %s.", strings.ReplaceAll(text.List(t.Authors, namesListed), "`", "'")),
		}})
	return d
}

func (t TeamReport) byline() string {
	parts := []string{text.Count(t.Changes, "change") + " on " + t.Branch, "by " + cmp.Or(t.Author, text.Count(len(t.Authors), "author"))}
	if len(t.Paths) > 0 {
		parts = append(parts, "in "+text.List(t.Paths, 4))
	}
	return strings.Join(parts, " ") + " · scored by " + cardview.EngineName(t.Engine)
}

func (t TeamReport) verdict() doc.Verdict {
	score := t.Metrics.CommitScore
	v := doc.Verdict{Gauge: doc.Gauge{Value: cardview.Score(score), Label: "Too few scored changes to judge", Tone: doc.Neutral}}
	if score != nil {
		v.Fill = *score / 10
	}
	if t.Scored >= FewestScores {
		v.Tone = cardview.ToneOf(*score)
		v.Label = map[doc.Tone]string{doc.Good: "In good shape", doc.Fair: "Mixed", doc.Poor: "Needs attention"}[v.Tone]
	}
	if t.Direction != "" {
		joint := " and "
		if v.Tone == doc.Good && t.Direction == Slipping || v.Tone != doc.Good && t.Direction == Improving {
			joint = ", but "
		}
		v.Label += joint + string(t.Direction)
	}
	v.Because = doc.Sentence(t.verdictCounts())
	v.Note = "This period or the one before has too few scores for a comparison."
	if t.Direction != "" {
		v.Note = fmt.Sprintf(
			"The period before had a mean of %s over %s.",
			cardview.Score(t.Previous.Metrics.CommitScore),
			text.Count(t.Previous.Scored, "change"),
		)
	}
	if t.Direction == Steady {
		v.Note += " The difference is small or within chance."
	}
	return v
}

func (t TeamReport) verdictCounts() string {
	var counts []string
	judged := 0
	for _, part := range []struct {
		count int
		words string
	}{
		{t.Verdicts[card.Ship], "ready to ship"},
		{t.Verdicts[card.ShipWithFollowUps], "with follow-ups"},
		{t.ReadClosely, "to read closely"},
		{t.Verdicts[card.NeedsDiscussion] - t.ReadClosely, "in need of discussion"},
		{t.Verdicts[card.NeedsWork], "in need of work"},
	} {
		if part.count > 0 {
			counts = append(counts, text.Number(part.count)+" "+part.words)
			judged += part.count
		}
	}
	if judged == 0 {
		return "No change touched code, so none has a score."
	}
	// A change with no score may still need work or a close read.
	having := lo.Ternary(judged == t.Scored, "a score", "a verdict")
	return fmt.Sprintf("%s with %s: %s.", text.Count(judged, "change"), having, text.List(counts, len(counts)))
}

func (t TeamReport) gauges() doc.Gauges {
	// The mean of the net debts is not the difference of two means over unlike commits.
	metrics := t.Metrics.Metrics
	metrics.TechnicalDebtHours, metrics.DebtReductionHours = t.Metrics.NetDebtHours, nil
	row := cardview.Gauges(cardview.Pillars(metrics, nil))
	for i, wording := range cardview.PillarWordings {
		before := t.Previous.Metrics.Value(wording.Pillar)
		if wording.Pillar == card.DebtAdded {
			before = t.Previous.Metrics.NetDebtHours
		}
		if count := t.Assessed[wording.Pillar]; count > 0 {
			row[i].Note = text.Count(count, "change")
			if t.Previous.Assessed[wording.Pillar] >= FewestScores {
				row[i].Note += "; before\u00a0" + strings.ReplaceAll(cardview.PillarValue(wording.Pillar, before), " ", "\u00a0")
			}
		}
	}
	return row
}
