package overview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

// Page is the overview as the window shows it.
type Page struct {
	Summary    string `json:"summary"`
	Changes    int    `json:"changes"`
	LastActive string `json:"lastActive"`

	Shipped []Area `json:"shipped"`
	// Needs are the open ones, worst first.
	Needs    []Need             `json:"needs"`
	Handled  int                `json:"handled"`
	Setbacks []Link             `json:"setbacks"`
	Moves    []MoveView         `json:"moves"`
	AtRisk   []trends.KeyResult `json:"atRisk"`
}

// Area is what shipped in one area.
type Area struct {
	Name    string       `json:"name"`
	Kinds   string       `json:"kinds"`
	Changes history.Page `json:"changes"`
}

// Need is a change that needs someone, with the reason.
type Need struct {
	Change history.Row `json:"change"`
	Reason string      `json:"reason"`
}

// Link is a revert or a fix, with the changes that it undid or mended.
type Link struct {
	Change history.Row   `json:"change"`
	Verb   string        `json:"verb"`
	Causes []history.Row `json:"causes"`
}

// MoveView is a file whose health moved. Path is "" in another repository, whose map is not open.
type MoveView struct {
	Path     string       `json:"path"`
	Sentence string       `json:"sentence"`
	IsBetter bool         `json:"isBetter"`
	Changes  history.Page `json:"changes"`
}

func pageOf(changes []*digest.Commit, repository string) history.Page {
	page := history.PageOf(changes, card.Builtin)
	for i := range page.Rows {
		page.Rows[i].Repository = repository
	}
	return page
}

func (e *Entry) row() history.Row { return pageOf([]*digest.Commit{e.gist}, e.Repository).Rows[0] }

func inRepository(repository, sentence string) string {
	return lo.Ternary(repository == "", sentence, repository+" · "+sentence)
}

// Page words the overview for the window.
func (s Service) Page(ctx context.Context, filter history.Filter) (Page, error) {
	const mostNeeds = 200
	o, err := s.Overview(ctx, filter)
	if err != nil {
		return Page{}, err
	}
	open := o.open()
	return Page{
		Summary: o.summary(), Changes: o.Changes, LastActive: o.LastActive, AtRisk: o.AtRisk, Setbacks: o.links(),
		Handled: len(lo.Union(o.NeedsWork, o.CloseRead)) - len(open),
		Needs:   lo.Map(lo.Slice(open, 0, mostNeeds), func(e *Entry, _ int) Need { return Need{e.row(), e.Reason} }),
		Shipped: lo.Map(o.deliveries, func(d delivery, _ int) Area {
			return Area{
				inRepository(d.repository, text.Capitalize(digest.AreaName(d.Area))),
				digest.CountKinds(d.Changes),
				pageOf(d.Changes, d.repository),
			}
		}),
		Moves: lo.Map(o.Moved, func(m Move, _ int) MoveView {
			return MoveView{
				lo.Ternary(m.Repository == "", m.Path, ""),
				inRepository(m.Repository, m.Sentence),
				m.IsBetter(),
				pageOf(m.Changes, m.Repository),
			}
		}),
	}, nil
}

func (o Overview) links() []Link {
	links := []Link{}
	for i, setbacks := range [][]Setback{o.Reverted, o.Fixed} {
		for _, group := range lo.PartitionBy(setbacks, func(s Setback) *Entry { return s.By }) {
			link := Link{Change: group[0].By.row(), Verb: []string{"reverts", "changes lines of"}[i], Causes: []history.Row{}}
			for _, s := range group {
				if s.Entry != nil {
					link.Causes = append(link.Causes, s.row())
				}
			}
			links = append(links, link)
		}
	}
	return links
}

func (o Overview) summary() string {
	days := render.Days(o.Since, o.Until)
	summary := "Nothing landed from " + days + "."
	switch {
	case o.Changes > 0:
		changes := lo.Map(o.Shipped, func(e *Entry, _ int) *digest.Commit { return e.gist })
		people := lo.Uniq(lo.FilterMap(changes, func(c *digest.Commit, _ int) (string, bool) { return c.Author.Name, !c.Author.IsTool() }))
		by := lo.Ternary(len(people) > 0, ", by "+text.Count(len(people), "author"), "")
		summary = fmt.Sprintf("%s landed from %s%s: %s.", text.Count(o.Changes, "change"), days, by, digest.CountKinds(changes))
	case o.Unreviewed > 0:
		summary = "No change from " + days + " has a card yet."
	case o.LastActive != "":
		summary = "A quiet time: nothing landed from " + days + ". The last change was on " + render.Day(text.ParseTime(o.LastActive)) + "."
	}
	if o.Changes > 0 && o.Unreviewed > 0 {
		summary += " Still to be evaluated: " + text.Count(o.Unreviewed, "commit") + "."
	}
	return summary
}

func cite(row history.Row) string {
	return inRepository(row.Repository, strings.ReplaceAll(row.Subject, "`", "'")+" ("+text.Code(change.ShortHash(row.Hash))+")")
}

// firstOf cuts a list short, and says so.
func firstOf(sentences []string, most int) doc.Bullets {
	if len(sentences) > most {
		sentences = append(slices.Clone(sentences[:most]), "And "+text.Number(len(sentences)-most)+" more.")
	}
	return lo.Map(sentences, func(sentence string, _ int) doc.Sentence { return doc.Sentence(sentence) })
}

// Document lays the overview out for a stand-up. A part with nothing in it is left out.
func (o Overview) Document() doc.Document {
	const listed, examples = 12, 5
	d := doc.Document{Kind: "Overview", Title: o.title + ", " + render.Days(o.Since, o.Until)}
	d.Add(render.Prose(o.summary()))
	add := func(title string, sentences []string) {
		if len(sentences) > 0 {
			d.Add(doc.Section{Title: title, Blocks: []doc.Block{firstOf(sentences, listed)}})
		}
	}
	add("What shipped", lo.Map(o.deliveries, func(d delivery, _ int) string { return inRepository(d.repository, d.Sentence(examples)) }))
	add("What needs a look", lo.Map(o.open(), func(e *Entry, _ int) string { return cite(e.row()) + ": " + e.Reason }))
	add("What went wrong", lo.Map(o.links(), func(link Link, _ int) string {
		if len(link.Causes) == 0 {
			return cite(link.Change) + " is a revert."
		}
		return cite(
			link.Change,
		) + " " + link.Verb + " " + text.List(
			lo.Map(link.Causes, func(row history.Row, _ int) string { return cite(row) }),
			2,
		) + "."
	}))
	moves := lo.Map(o.Moved, func(m Move, _ int) string { return inRepository(m.Repository, m.Sentence) })
	add("What moved", append(moves, lo.Map(o.AtRisk, func(kr trends.KeyResult, _ int) string { return kr.Sentence() })...))
	return d
}
