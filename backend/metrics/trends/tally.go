// Package trends adds up commits over time and over the places in the code, for the Trends screen, the queue and the team report.
package trends

import (
	"cmp"
	"slices"
	"time"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/metrics/digest"
)

// Tally sums up some commits.
type Tally struct {
	digest.Count
	Scored int `json:"scored"`
	// Metrics holds means, over the commits that have each. The two times are medians.
	Metrics card.Totals `json:"metrics"`
	// Assessed counts the commits that have each metric.
	Assessed map[card.Metric]int `json:"assessed"`
	// NetDebtTotal is a sum, in hours. It is nil if no commit's debt was assessed.
	NetDebtTotal          *float64 `json:"netDebtTotalHours"`
	FirstRoundConvergence *float64 `json:"firstRoundConvergence"`
	Convergence           *float64 `json:"convergenceScore"`
}

// TallyOf sums up commits.
func TallyOf(commits []*digest.Commit) Tally {
	scores := digest.Values(commits, digest.Score)
	debts := digest.Values(commits, digest.Pillar(card.DebtAdded))
	t := Tally{
		Count: digest.CountOf(commits), Scored: len(scores), Assessed: map[card.Metric]int{},
		Metrics:               card.Totals{CommitScore: rounded(stats.Mean(scores), 2), NetDebtHours: rounded(stats.Mean(debts), 2)},
		FirstRoundConvergence: rounded(stats.Mean(digest.Values(commits, func(c *digest.Commit) *float64 { return c.FirstConvergence })), 3),
		Convergence:           rounded(stats.Mean(digest.Values(commits, func(c *digest.Commit) *float64 { return c.Convergence })), 3),
	}
	if len(debts) > 0 {
		t.NetDebtTotal = rounded(new(stats.Sum(debts)), 2)
	}
	for _, metric := range card.AllMetrics {
		// One huge commit would drag a mean of hours anywhere.
		middle := stats.Mean
		if metric == card.IdealTime || metric == card.ActualTime {
			middle = stats.Median
		}
		values := digest.Values(commits, func(c *digest.Commit) *float64 { return c.Metrics.Value(metric) })
		t.Assessed[metric] = len(values)
		if len(values) > 0 {
			t.Metrics.Set(metric, stats.Round(*middle(values), 2))
		}
	}
	t.Assessed[card.DebtAdded] = len(debts)
	return t
}

func rounded(value *float64, decimals int) *float64 {
	if value == nil {
		return nil
	}
	return new(stats.Round(*value, decimals))
}

// Bucket is the tally of one span of time.
type Bucket struct {
	Span
	Tally
	// DebtSoFar is the net debt of this bucket and all before it.
	DebtSoFar float64 `json:"accumulatedDebtHours"`
}

// Summary is all that is known of a set of commits.
type Summary struct {
	Tally
	Verdicts map[card.Recommendation]int `json:"recommendations"`
	// ReadClosely counts those that need discussion for the sake of a close read.
	ReadClosely int      `json:"readClosely"`
	Unit        Unit     `json:"unit"`
	Buckets     []Bucket `json:"buckets"`
	// Spread counts the commits in each band of scores: from 1 up to 2, and so on, the last from 9 to 10.
	Spread  []int       `json:"scoreSpread"`
	Folders Hotspots    `json:"folders"`
	Files   Hotspots    `json:"files"`
	Rules   []Recurring `json:"recurringFindings"`
}

// Recurring is a rule with how often it found something.
type Recurring struct {
	Rule     string `json:"rule"`
	Findings int    `json:"findings"`
	digest.Count
}

// Bands is the length of Spread.
const Bands = 9

// Band is a score's index in Spread.
func Band(score float64) int { return max(0, min(Bands-1, int(score)-1)) }

// Summarize adds up commits, given newest first. Days begin in the given zone.
func Summarize(commits []*digest.Commit, zone *time.Location) Summary {
	s := Summary{Tally: TallyOf(commits), Verdicts: map[card.Recommendation]int{}, Spread: make([]int, Bands), Rules: RecurringIn(commits)}
	for _, c := range commits {
		s.Verdicts[c.Recommendation]++
		if c.Verdict().IsReadClosely() {
			s.ReadClosely++
		}
		if c.Metrics.CommitScore != nil {
			s.Spread[Band(*c.Metrics.CommitScore)]++
		}
	}
	s.Unit, s.Buckets = OverTime(commits, zone, 27)
	s.Folders, s.Files = hotspots(
		commits,
		digest.Folder,
		s.Metrics.CommitScore,
	), hotspots(
		commits,
		func(file string) string { return file },
		s.Metrics.CommitScore,
	)
	return s
}

// OverTime tallies commits, given newest first, in spans from the oldest to the newest.
func OverTime(commits []*digest.Commit, zone *time.Location, mostPoints int) (Unit, []Bucket) {
	if len(commits) == 0 {
		return Day, []Bucket{}
	}
	unit, spans := Divide(commits[len(commits)-1].Date.In(zone), commits[0].Date, mostPoints)
	buckets, end, debt := make([]Bucket, len(spans)), len(commits), 0.0
	for i, span := range spans {
		start := end
		for start > 0 && commits[start-1].Date.Before(span.End) {
			start--
		}
		tally := TallyOf(commits[start:end])
		end = start
		if tally.NetDebtTotal != nil {
			debt = stats.Round(debt+*tally.NetDebtTotal, 2)
		}
		buckets[i] = Bucket{span, tally, debt}
	}
	return unit, buckets
}

// RecurringIn counts findings by rule, the rule met in most commits first. Notes that cost nothing are left out.
func RecurringIn(commits []*digest.Commit) []Recurring {
	all, index, lastSeen := []Recurring{}, map[string]int{}, map[string]*digest.Commit{}
	for _, c := range commits {
		for _, finding := range c.Findings {
			if finding.Rule == "" || finding.Severity == card.Info {
				continue
			}
			if lastSeen[finding.Rule] == nil {
				index[finding.Rule], all = len(all), append(all, Recurring{Rule: finding.Rule})
			}
			recurring := &all[index[finding.Rule]]
			recurring.Findings++
			if lastSeen[finding.Rule] != c {
				recurring.Add(c)
				lastSeen[finding.Rule] = c
			}
		}
	}
	slices.SortFunc(all, func(a, b Recurring) int {
		return cmp.Or(b.Changes-a.Changes, b.Findings-a.Findings, cmp.Compare(a.Rule, b.Rule))
	})
	return all
}
