package codemap

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/dates"
	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
)

// Author is someone's share of the work that was done in a file. HasLeft is set after half a year without a commit.
type Author struct {
	Name    string  `json:"name"`
	Share   float64 `json:"share"`
	HasLeft bool    `json:"hasLeft"`

	Person *people.Person `json:"-"`
}

// AreaRisk is an area that only one person knows, or that no one who is still here does.
type AreaRisk struct {
	Area  string `json:"area"`
	Files int    `json:"files"`
	Lines int    `json:"lines"`
	// Knower is nil if its authors have left.
	Knower *people.Person `json:"-"`
	// Sentence states the risk, and Advice what to do about it.
	Sentence string `json:"sentence"`
	Advice   string `json:"advice"`
}

// work is lines by person.
type work map[*people.Person]int

type knowledge struct {
	byFile map[string]work
	// commitsIn counts those behind an area's knowledge.
	commitsIn map[string]int
	present   map[*people.Person]bool
}

// newKnowledge takes commits newest first, and not changes, so that each author of a branch counts for their own lines.
func newKnowledge(directory *people.Directory, commits []*digest.Commit, until time.Time) knowledge {
	// One large commit is not as much knowledge as the same lines over many.
	const mostLines, monthsAway = 300, 6
	k := knowledge{byFile: map[string]work{}, commitsIn: map[string]int{}, present: map[*people.Person]bool{}}
	if len(commits) == 0 {
		return k
	}
	// In a dormant repository no one has left: the work has stopped.
	lastSeen, start := dates.AddMonths(commits[0].Date, -monthsAway), dates.AddMonths(until, -KnowledgeMonths)
	for _, c := range commits {
		person := directory.Of(c.Author)
		if person == nil || person.Bot || c.Date.Before(start) {
			continue
		}
		k.present[person] = k.present[person] || c.Date.After(lastSeen)
		if c.IsSweeping() {
			continue
		}
		sources := lo.Filter(c.Files, func(file digest.File, _ int) bool { return file.Kind == facts.Source && file.IsWork() })
		for area := range lo.KeyBy(sources, func(file digest.File) string { return digest.Area(file.Path) }) {
			k.commitsIn[area]++
		}
		for _, file := range sources {
			k.byFile[file.Path] = lo.CoalesceMapOrEmpty(k.byFile[file.Path])
			k.byFile[file.Path][person] += min(file.Lines, mostLines)
		}
	}
	return k
}

func (k knowledge) authorsOf(f *File) []Author {
	const listed = 8
	return lo.Slice(k.shares(k.byFile[f.today]), 0, listed)
}

func (k knowledge) shares(done work) []Author {
	total, authors := float64(lo.Sum(lo.Values(done))), []Author{}
	for person, lines := range done {
		authors = append(authors, Author{person.Label, stats.Round(float64(lines)/total, 2), !k.present[person], person})
	}
	slices.SortFunc(authors, func(a, b Author) int {
		return cmp.Or(done[b.Person]-done[a.Person], cmp.Compare(a.Person.ID, b.Person.ID))
	})
	return authors
}

// besideTheProduct matches areas whose code no one needs to know, such as completion scripts and samples.
var besideTheProduct = regexp.MustCompile(`^(docs?|examples?|samples?)/`)

// risks is empty where one person works alone, since that is no news to them.
func (k knowledge) risks(files []*File) []AreaRisk {
	const fewestCommits, fewestLines = 5, 50
	risks := []AreaRisk{}
	if len(k.present) < 2 {
		return risks
	}
	for area, inside := range lo.GroupBy(files, func(f *File) string { return digest.Area(f.Path) }) {
		if besideTheProduct.MatchString(area) {
			continue
		}
		risk, done := AreaRisk{Area: area, Files: len(inside)}, work{}
		for _, f := range inside {
			risk.Lines += f.Lines
			for person := range maps.Keys(k.byFile[f.today]) {
				done[person] += k.byFile[f.today][person]
			}
		}
		if k.commitsIn[area] >= fewestCommits && risk.Lines >= fewestLines && len(done) > 0 && risk.judge(k.shares(done)) {
			risks = append(risks, risk)
		}
	}
	slices.SortFunc(risks, func(a, b AreaRisk) int { return cmp.Or(b.Lines-a.Lines, cmp.Compare(a.Area, b.Area)) })
	return risks
}

// judge words the risk, if there is one.
func (r *AreaRisk) judge(authors []Author) bool {
	const knows, mostlyGone, mostlyOne = 0.1, 0.75, 0.75
	gone, here := lo.FilterReject(authors, func(a Author, _ int) bool { return a.HasLeft })
	goneShare := lo.SumBy(gone, func(a Author) float64 { return a.Share })
	size := text.Count(r.Files, "file") + ", " + text.Count(r.Lines, "line")
	switch {
	case goneShare >= mostlyGone:
		r.Sentence = fmt.Sprintf("%s of the last three years' work in %s (%s) was by people who have made no commit for half a year.",
			render.Percent(min(1, goneShare)), digest.AreaName(r.Area), size)
		r.Advice = "Give it an owner, and have them write down what they learn."
	case here[0].Share >= mostlyOne && (len(here) == 1 || here[1].Share < knows):
		r.Knower = here[0].Person
		r.Sentence = fmt.Sprintf("Knowledge of %s (%s) rests with one person: %s did %s of the last three years' work there.",
			digest.AreaName(r.Area), size, r.Knower.Name, render.Percent(here[0].Share))
		r.Advice = "Have someone else make the next changes there, with their review."
	}
	return r.Sentence != ""
}
