package okr

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/grade"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/trends"
)

// Work is what key results are read from.
type Work struct {
	// Own are the changes of the plan's owner, and All everyone's. Both cover all time, newest first.
	Own, All []*digest.Commit
	People   *people.Directory
	// HealthAt is nil for a file that was not there at that moment.
	HealthAt func(file string, moment time.Time) *grade.Health
}

// read takes a key result's measure over a span. A place is followed through renames.
func (w Work) read(m *measures.Measure, kr KeyResult, span trends.Span) measures.Measurement {
	if kr.Place == "" {
		return m.Read(between(w.Own, span))
	}
	place := digest.TodaysName(w.All, kr.Place)
	if !m.NeedsPlace() {
		return m.Read(touching(between(w.Own, span), place))
	}
	changes := touching(between(w.All, span), place)
	reading := measures.Measurement{Count: digest.CountOf(changes)}
	switch m {
	case measures.FileHealth, measures.LongestFunction:
		if health := w.HealthAt(place, span.End); health != nil {
			reading.Value = new(lo.Ternary(m == measures.FileHealth, health.Score, float64(health.Longest)))
		}
	case measures.TestChanges:
		reading.Value = new(float64(len(bringingTests(between(w.All, span), place))))
	case measures.OtherAuthors:
		const fewest = 3
		counts := lo.Values(w.changesByOthers(changes, kr.Knower))
		reading.Value = new(float64(lo.CountBy(counts, func(count int) bool { return count >= fewest })))
	case measures.OthersShare:
		if len(changes) > 0 {
			others := lo.Sum(lo.Values(w.changesByOthers(changes, kr.Knower)))
			reading.Value = new(stats.Round(float64(others)/float64(len(changes)), 2))
		}
	}
	return reading
}

func (w Work) changesByOthers(changes []*digest.Commit, knower string) map[*people.Person]int {
	counts := map[*people.Person]int{}
	for _, c := range changes {
		if author := w.People.Of(c.Author); author != nil && !author.Bot && author != w.People.ByKey(knower) {
			counts[author]++
		}
	}
	return counts
}

// touching keeps the changes that worked on a file, or on the source of an area.
func touching(changes []*digest.Commit, place string) []*digest.Commit {
	isThere := func(f digest.File) bool {
		return f.IsWork() && (f.Path == place || f.Kind == facts.Source && digest.Area(f.Path) == place)
	}
	return digest.Where(changes, func(c *digest.Commit) bool { return slices.ContainsFunc(c.Files, isThere) && !c.IsSweeping() })
}

// bringingTests keeps the changes that brought tests for a file: with a change to it, or in a test file that bears its name.
func bringingTests(changes []*digest.Commit, file string) []*digest.Commit {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	isItsTest := func(f digest.File) bool {
		return f.Kind == facts.Test && f.IsWork() && strings.Contains(strings.ToLower(path.Base(f.Path)), stem)
	}
	isIt := func(f digest.File) bool { return f.Path == file && f.IsWork() }
	return digest.Where(changes, func(c *digest.Commit) bool {
		hasTests := c.IsTested() || c.Intent == change.Testing
		return slices.ContainsFunc(c.Files, isItsTest) || hasTests && slices.ContainsFunc(c.Files, isIt)
	})
}
