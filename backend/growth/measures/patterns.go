package measures

import (
	"cmp"
	"slices"

	"quorum/backend/change"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/trends"
)

// Pattern is a habit that a person's commits show.
type Pattern struct {
	ID       string `json:"id"`
	Strength bool   `json:"strength"`
	Title    string `json:"title"`
	Sentence string `json:"sentence"`
	// Evidence has the hashes of the first few Commits, which are the clearest.
	Evidence []string         `json:"evidence"`
	Commits  []*digest.Commit `json:"-"`
	// Measure is what would show the habit changing.
	Measure *Measure `json:"-"`
	// StandsOut is set for a strength at a good level that the rest of the team does not have too.
	StandsOut bool `json:"-"`

	weight float64
}

// patternDetector is one detector. To add one, write a row and plant it in the tests.
type patternDetector struct {
	id, title string
	strength  bool
	detect    func(Subject) *Pattern
}

// repeated is the least number of times that makes a habit.
const repeated = 3

var habits = []patternDetector{
	{"quality-without-tests", "Sound code, but few tests", false, func(s Subject) *Pattern {
		if quality := Quality.Read(s.Now); fewTests(s) && quality.Firm() && *quality.Value >= soundQuality {
			p := s.comparedMeasure(TestedCommits).claim(false, 3)
			p.Sentence = "Quality averages " + Quality.Format(*quality.Value) + ", while " + p.Sentence
			return p
		}
		return nil
	}},
	{"few-tests", "Few tests", false, func(s Subject) *Pattern {
		quality := Quality.Read(s.Now)
		return when(fewTests(s) && (!quality.Firm() || *quality.Value < soundQuality), s.comparedMeasure(TestedCommits), false, 3)
	}},
	{"fixes-without-tests", "Fixes without a regression test", false, func(s Subject) *Pattern {
		fixes := s.comparedMeasure(TestedFixes)
		return when(!fewTests(s) && (fixes.short(0.3) || fixes.behind(0.25) && fixes.short(0.5)), fixes, false, 2)
	}},
	{"debt-in-complex-features", "Debt in complex features", false, debtInComplexFeatures},
	{"high-impact-missed-estimates", "High impact, with estimates missed", false, missedEstimates},
	{"large-commits", "Changes too large to review well", false, func(s Subject) *Pattern {
		small := s.comparedMeasure(SmallCommits)
		small.compared = false // commits of like size would say nothing about size
		return when(small.short(0.75) && len(small.Showing(s.Now, false, 0.5)) >= repeated, small, false, 2)
	}},
	{"unexplained-changes", "Messages that do not say why", false, func(s Subject) *Pattern {
		// Some projects keep their reasons in pull requests, so only a difference from the team counts, where there is a team.
		explained := s.comparedMeasure(Explained)
		return when(explained.behind(0.25) && explained.short(0.6) || !explained.compared && explained.short(0.2), explained, false, 1)
	}},
	{"undocumented-features", "Features without their docs", false, func(s Subject) *Pattern {
		documented := s.comparedMeasure(DocumentedFeatures)
		return when(documented.behind(0.3), documented, false, 1)
	}},
	{"slipping-scores", "Lower scores than in the period before", false, func(s Subject) *Pattern { return movement(s, trends.Slipping) }},

	{"rising-scores", "Higher scores than in the period before", true, func(s Subject) *Pattern { return movement(s, trends.Improving) }},
	{"tests-with-changes", "Tests come with the change", true, func(s Subject) *Pattern {
		st := s.comparedMeasure(TestedCommits)
		return when(st.strong() || st.ahead(0.15) && *st.Value >= 0.5, st, true, 3)
	}},
	{"regression-tests", "Fixes come with a regression test", true, func(s Subject) *Pattern {
		st := s.comparedMeasure(TestedFixes)
		return when(st.strong() || st.ahead(0.2) && *st.Value >= 0.5, st, true, 2)
	}},
	{"pays-down-debt", "Leaves the code tidier", true, paysDownDebt},
	{"explains-changes", "Messages say why", true, func(s Subject) *Pattern {
		st := s.comparedMeasure(Explained)
		// Where a forge adds a number to every subject, this says nothing of the person.
		return when(st.strong() && st.compared && st.usual < 0.9 || st.ahead(0.2) && *st.Value >= 0.5, st, true, 1.5)
	}},
	{"documents-features", "Features arrive with their docs", true, func(s Subject) *Pattern {
		st := s.comparedMeasure(DocumentedFeatures)
		return when(st.strong(), st, true, 1.5)
	}},
	{"looks-after-docs", "Looks after the docs", true, func(s Subject) *Pattern { return tends(s, change.Writing, "the docs", DocsCommits) }},
	{"looks-after-tests", "Looks after the tests", true, func(s Subject) *Pattern { return tends(s, change.Testing, "tests", Tests) }},
	{"no-major-findings", "Nothing major to follow up", true, func(s Subject) *Pattern {
		st := s.comparedMeasure(CleanCommits)
		return when(st.Changes >= 3*Fewest && st.strong() && *st.Value >= 0.98 && st.usual < 0.975, st, true, 0.5)
	}},
	{"knows-an-area", "The main hand in an area", true, knowsAnArea},
}

const soundQuality = 7.5

func when(holds bool, s comparedMeasure, strength bool, importance float64) *Pattern {
	if !holds {
		return nil
	}
	return s.claim(strength, importance)
}

func fewTests(s Subject) bool {
	st := s.comparedMeasure(TestedCommits)
	return st.short(0.35) || st.behind(0.2) && st.short(0.6)
}

// Patterns lists what the commits show, the most telling first. With too few commits that is nothing.
func (s Subject) Patterns() []Pattern {
	const cited = 10
	patterns := []Pattern{}
	if len(s.Now) < Fewest {
		return patterns
	}
	for _, h := range habits {
		if p := h.detect(s); p != nil {
			p.ID, p.Title, p.Strength = h.id, h.title, h.strength
			patterns = append(patterns, *p)
		}
	}
	patterns = append(patterns, recurringFindings(s)...)
	for i, p := range patterns {
		patterns[i].Evidence = digest.Hashes(p.Commits[:min(cited, len(p.Commits))])
	}
	slices.SortStableFunc(patterns, func(a, b Pattern) int { return cmp.Compare(b.weight, a.weight) })
	return patterns
}
