package growth

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

// PersonReport is what is exported about one person.
type PersonReport struct {
	Profile
	OKRs OKRs `json:"okrs"`
}

// Document lays out a profile and its OKRs, if it has any.
func (g PersonReport) Document() doc.Document {
	return doc.Document{Kind: "Growth profile", Title: g.Label, Blocks: g.blocks()}
}

// ProfilesDocument gives each person a chapter, in the order given.
func ProfilesDocument(team string, all []PersonReport) doc.Document {
	d := doc.Document{
		Kind:   "Growth profiles",
		Title:  team + ": profiles and OKRs",
		Byline: render.Days(all[0].Since, all[0].Until) + " · in alphabetical order",
	}
	contents := doc.Table{Columns: []doc.Column{{Title: "Person"}, {Title: "OKRs"}}}
	chapters := []doc.Block{}
	var few []string
	for _, g := range all {
		if !g.Enough && !g.OKRs.Adopted {
			few = append(few, g.Label)
			continue
		}
		contents.Rows = append(contents.Rows, doc.Cells(g.Label, g.OKRs.standing()))
		chapters = append(chapters, doc.Section{Title: g.Label, Chapter: true, Blocks: g.blocks()})
	}
	d.Add(doc.Notice{Tone: doc.Neutral, Text: unseen}, contents)
	if len(few) > 0 {
		d.Add(render.Muted("With too few changes in this period for a profile: %s.", strings.ReplaceAll(text.List(few, 80), "`", "'")))
	}
	d.Add(chapters...)
	return d
}

func (g PersonReport) blocks() []doc.Block {
	v := g.view()
	var groups []string
	for _, group := range v.Groups {
		groups = append(groups, group.Title)
	}
	blocks := []doc.Block{render.Prose(v.Basis + " " + strings.Join(groups, "; ") + ".")}
	if g.Changes > 0 {
		blocks = append(blocks, g.Work.section())
	}
	if v.Caveat != "" {
		blocks = append(blocks, doc.Notice{Tone: doc.Fair, Text: doc.Sentence(v.Caveat)})
	} else {
		if v.Narrative != "" {
			blocks = append(blocks, render.Prose(v.Narrative), render.Muted("%s", v.NarrativeBy))
		}
		blocks = append(
			blocks,
			doc.Section{Title: "Strengths", Blocks: g.claims(true, "No habit stands out from these commits.")},
			doc.Section{Title: "Growth areas", Blocks: g.claims(false, "The commits show none.")},
			doc.Section{
				Title: "Pillars",
				Blocks: []doc.Block{
					pillarsTable(v.PillarSummaries),
					render.Muted("%s", v.Reading),
					doc.Charts{PerRow: 2, Charts: render.ChartsOf(v.Plots)},
				},
			},
		)
	}
	if g.Changes > 0 {
		blocks = append(blocks, doc.Section{Title: "Kinds and areas", Blocks: []doc.Block{v.Kinds.Table(), v.Areas.Table()}})
	}
	if len(g.Adjustments) > 0 {
		table := doc.Table{Columns: []doc.Column{{Title: "Commit"}, {Title: "Subject"}, {Title: "What was done"}, {Title: "Reason"}}}
		for _, a := range g.Adjustments {
			table.Rows = append(table.Rows, doc.Cells(change.ShortHash(a.Commit), a.Subject, a.Action, a.Reason))
		}
		blocks = append(blocks, doc.Section{Title: "Excluded or reassigned", Blocks: []doc.Block{table}})
	}
	if len(g.OKRs.Objectives) > 0 {
		blocks = append(blocks, doc.Section{Title: g.OKRs.Title(), Blocks: g.OKRs.Blocks()})
	}
	return append(blocks, doc.Section{Title: "What Quorum cannot see", Blocks: []doc.Block{render.Prose(v.Unseen)}})
}

func (w Work) section() doc.Section {
	blocks := []doc.Block{render.Prose(w.Summary), render.Bullets("", w.Built)}
	if len(w.Notable) > 0 {
		notable := lo.Map(w.Notable, func(n Notable, _ int) string {
			return n.gist.Quoted() + " (" + text.Code(change.ShortHash(n.Commit)) + "). " + n.Why
		})
		blocks = append(blocks, doc.Heading{Text: "Largest and hardest"}, render.Bullets("", notable))
	}
	if w.Fared != "" {
		blocks = append(blocks, doc.Heading{Text: "How it fared"}, render.Prose(w.Fared))
	}
	return doc.Section{Title: "What they built", Blocks: blocks}
}

func (p Profile) claims(strengths bool, none string) (blocks []doc.Block) {
	const examples = 3
	for _, pattern := range p.Patterns {
		if pattern.Strength != strengths {
			continue
		}
		item := doc.Item{
			Tone:   lo.Ternary(strengths, doc.Good, doc.Fair),
			Title:  pattern.Title,
			Blocks: []doc.Block{render.Prose(pattern.Sentence)},
		}
		var cited doc.Bullets
		for _, c := range pattern.Commits[:min(examples, len(pattern.Commits))] {
			cited = append(cited, doc.Sentence(text.Code(change.ShortHash(c.Hash))+" "+strings.ReplaceAll(text.Clip(c.Subject, 100), "`", "'")))
		}
		item.Blocks = append(item.Blocks, cited)
		blocks = append(blocks, item)
	}
	if blocks == nil {
		return []doc.Block{render.Prose(none)}
	}
	return blocks
}

func pillarsTable(standings []PillarSummary) doc.Table {
	table := doc.Table{Columns: []doc.Column{
		{
			Title: "Pillar",
		},
		{Title: "Now", Numeric: true},
		{Title: "Range"},
		{Title: "Changes", Numeric: true},
		{Title: "Before (changes)"},
		{Title: "Difference"},
		{Title: "Team's median"},
	}}
	for _, s := range standings {
		table.Rows = append(
			table.Rows,
			append(
				doc.Cells(s.Label, s.Value, s.Interval, text.Number(s.Pick.Count), s.Previous),
				doc.Cell{Text: s.Change, Tone: s.Tone},
				doc.Cell{Text: s.Team},
			),
		)
	}
	return table
}

// PeopleBlocks lists people in the order given, with their habits and no score.
func PeopleBlocks(profiles []Profile) []doc.Block {
	table := doc.Table{
		Columns: []doc.Column{{Title: "name"}, {Title: "changes", Numeric: true}, {Title: "co-authored", Numeric: true}, {Title: "patterns"}},
	}
	for _, p := range profiles {
		var habits []string
		for _, pattern := range p.Patterns {
			habits = append(habits, lo.Ternary(pattern.Strength, "+", "-")+pattern.ID)
		}
		note := doc.Cell{Text: strings.Join(habits, " ")}
		if p.Bot {
			note.Text = "(a bot)"
		} else if !p.Enough {
			note.Text = "(too few changes)"
		}
		table.Rows = append(table.Rows, append(doc.Cells(p.Label, text.Number(p.Changes), text.Number(p.CoAuthored)), note))
	}
	note := "+ is a strength, and - a growth area. `quorum people NAME` shows the evidence. "
	if slices.ContainsFunc(profiles, func(p Profile) bool { return p.Label != p.Name }) {
		note += "Addresses that share a name stay apart until .mailmap, or Identities in the window, joins them. "
	}
	return []doc.Block{render.Prose(profiles[0].view().Basis), table, render.Muted("%s", note+unseen)}
}
