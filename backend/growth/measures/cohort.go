package measures

import (
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/metrics/digest"
)

// Cohort is the team's commits in a period, by person. It is not safe for concurrent use.
type Cohort struct {
	members [][]*digest.Commit
	medians map[*Measure]TeamMedian
	totals  map[*Measure]strata
	byArea  map[string]digest.Count
	commits int
}

// NewCohort takes each member's own commits.
func NewCohort(members [][]*digest.Commit) *Cohort {
	return &Cohort{members: members, medians: map[*Measure]TeamMedian{}, totals: map[*Measure]strata{}}
}

// areas counts the team's commits in each area, and in all.
func (c *Cohort) areas() (byArea map[string]digest.Count, commits int) {
	if c.byArea == nil {
		all := slices.Concat(c.members...)
		c.byArea, c.commits = countBy(all, digest.Areas), len(all)
	}
	return c.byArea, c.commits
}

// TeamMedian is the median over the people who have enough commits. Value is nil with fewer
// than three of them, since it would give away the one other person's figure.
type TeamMedian struct {
	Value  *float64 `json:"value"`
	People int      `json:"people"`
}

// Median gives each person one voice, however many commits they made.
func (c *Cohort) Median(m *Measure) TeamMedian {
	const fewestPeople = 3
	if median, known := c.medians[m]; known {
		return median
	}
	var middles []float64
	for _, commits := range c.members {
		if values := m.Values(commits); len(values) >= Fewest {
			middles = append(middles, *m.middle(values))
		}
	}
	median := TeamMedian{People: len(middles)}
	if median.People >= fewestPeople {
		median.Value = new(stats.Round(*stats.Median(middles), 2))
	}
	c.medians[m] = median
	return median
}

type total struct{ sum, count float64 }

type strata map[digest.Likeness]total

func (s strata) add(m *Measure, commits []*digest.Commit) strata {
	for _, c := range commits {
		if value, applies := m.of(c); applies {
			own := c.Likeness()
			for _, key := range []digest.Likeness{own, {Size: own.Size}} {
				s[key] = total{s[key].sum + value, s[key].count + 1}
			}
		}
	}
	return s
}

// Usual is the mean that a member's commits would have, had each gone as other people's of its kind and size do.
// It is unknown when the others have too few like them.
func (c *Cohort) Usual(m *Measure, own []*digest.Commit) (usual float64, known bool) {
	const fewestAlike, leastCovered = 5, 0.6
	if c.totals[m] == nil {
		c.totals[m] = strata{}
		for _, commits := range c.members {
			c.totals[m].add(m, commits)
		}
	}
	all, mine := c.totals[m], strata{}.add(m, own)
	var expected []float64
	applicable := 0.0
	for _, commit := range own {
		if _, applies := m.of(commit); !applies {
			continue
		}
		applicable++
		for _, key := range []digest.Likeness{commit.Likeness(), {Size: commit.Likeness().Size}} {
			if others := all[key].count - mine[key].count; others >= fewestAlike {
				expected = append(expected, (all[key].sum-mine[key].sum)/others)
				break
			}
		}
	}
	if len(expected) == 0 || float64(len(expected)) < leastCovered*applicable {
		return 0, false
	}
	return *stats.Mean(expected), true
}
