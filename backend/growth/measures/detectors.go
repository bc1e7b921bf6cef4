package measures

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/rules"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
)

func debtInComplexFeatures(s Subject) *Pattern {
	const notable = 0.5
	features := digest.Where(s.Now, complexFeature)
	indebted := ComplexFeatureDebt.Showing(features, false, notable-0.01)
	if len(indebted) < repeated || 2*len(indebted) < len(features) {
		return nil
	}
	mean := *ComplexFeatureDebt.Read(features).Value
	return &Pattern{Measure: ComplexFeatureDebt, Commits: indebted, weight: 0.8 + mean/debtCap, Sentence: fmt.Sprintf(
		"%d of %s left half an hour of debt or more. The mean for one is %s.",
		len(indebted),
		text.Count(len(features), "complex feature"),
		ComplexFeatureDebt.Format(mean),
	)}
}

func missedEstimates(s Subject) *Pattern {
	const highImpact = 6
	timed := digest.Where(s.Now, func(c *digest.Commit) bool {
		_, applies := overrun(c)
		return applies && c.Hours.Impact >= highImpact
	})
	missed := OnEstimate.Showing(timed, false, 0.5)
	if len(missed) < repeated || 2*len(missed) < len(timed) {
		return nil
	}
	basis := "This rests on a model's estimates alone, not on time that anyone recorded."
	if entered := digest.Where(missed, func(c *digest.Commit) bool { return c.Hours.Entered }); len(entered) > 0 {
		basis = fmt.Sprintf("The time of %d of them was entered; the ideal time is always an estimate.", len(entered))
	}
	return &Pattern{Measure: OnEstimate, Commits: missed, weight: float64(len(missed)) / float64(len(timed)), Sentence: fmt.Sprintf(
		"%d of %s took %v times their ideal time or more. %s", len(missed), text.Count(len(timed), "high-impact change"), missedFactor, basis)}
}

// movement asks the same of the person as the team report does of a period, and that their kind of work is not the cause.
func movement(s Subject, wanted trends.Direction) *Pattern {
	const leastChange = 0.4
	alike := func(commits []*digest.Commit) []*digest.Commit { return digest.Where(commits, addsLogic) }
	now, before := alike(s.Now), alike(s.Before)
	if trends.DirectionOf(now, before) != wanted {
		return nil
	}
	from, to := *Score.Read(before).Value, *Score.Read(now).Value
	if max(from-to, to-from) < leastChange {
		return nil
	}
	return &Pattern{
		Measure: Score,
		Commits: Score.Showing(now, wanted == trends.Improving, from),
		weight:  max(from-to, to-from) / 2,
		Sentence: fmt.Sprintf(
			"The mean score of changes to logic went from %s over %s to %s over %s.",
			Score.Format(from),
			text.Count(len(before), "change"),
			Score.Format(to),
			text.Number(len(now)),
		),
	}
}

func paysDownDebt(s Subject) *Pattern {
	const notable, leastShare = -0.1, 0.08
	values, paying := NetDebt.Values(s.Now), NetDebt.Showing(s.Now, true, notable)
	part := float64(len(paying)) / float64(max(1, len(values)))
	if len(paying) < repeated || part < leastShare || stats.Sum(values) >= 0 {
		return nil
	}
	return &Pattern{Measure: NetDebt, Commits: paying, weight: 0.3 + 2*part, Sentence: fmt.Sprintf(
		"%d of %s removed debt. In all, about %s more was removed than added.",
		len(paying),
		text.Count(len(values), "scored change"),
		NetDebt.Format(-stats.Sum(values)),
	)}
}

func tends(s Subject, intent change.Intent, what string, m *Measure) *Pattern {
	const leastShare = 0.25
	commits := digest.Where(s.Now, func(c *digest.Commit) bool { return c.Intent == intent })
	part := float64(len(commits)) / float64(len(s.Now))
	if len(commits) < Fewest || part < leastShare {
		return nil
	}
	slices.SortStableFunc(commits, func(a, b *digest.Commit) int { return b.Lines - a.Lines })
	return &Pattern{
		Measure:  m,
		Commits:  commits,
		weight:   part,
		Sentence: fmt.Sprintf("%d of %s were work on %s alone.", len(commits), text.Count(len(s.Now), "change"), what),
	}
}

// knowsAnArea looks for the area in which the person's part is most above their part of all the work.
func knowsAnArea(s Subject) (found *Pattern) {
	const fewestCommits, leastPart, leastExcess = 8, 0.5, 0.15
	team, commits := s.Team.areas()
	own, best := countBy(s.Now, digest.Areas), 0.0
	for _, area := range parts(own, len(own)) {
		part := float64(area.Changes) / float64(team[area.Name].Changes)
		excess := part - float64(len(s.Now))/float64(commits)
		if merit := excess * float64(
			area.Changes,
		); area.Name != digest.Area("") && area.Changes >= fewestCommits && part >= leastPart && excess >= leastExcess &&
			merit > best {
			best = merit
			found = &Pattern{
				Measure: FindingFree,
				Commits: trends.InSlice(s.Now, render.CommitSubset{Area: area.Name}),
				weight:  excess / 2,
				Sentence: fmt.Sprintf(
					"%d of the team's %d changes in %s were this person's.",
					area.Changes,
					team[area.Name].Changes,
					text.Code(area.Name),
				),
			}
		}
	}
	return found
}

// recurringFindings leaves out the rules that the patterns on tests already speak for.
func recurringFindings(s Subject) (patterns []Pattern) {
	const often, overUsual = 0.2, 2
	for _, recurring := range trends.RecurringIn(s.Now) {
		m := Rate(recurring.Rule)
		if m == nil || recurring.Changes < repeated || recurring.Rule == "untested-change" || recurring.Rule == "fix-without-test" {
			continue
		}
		st := s.comparedMeasure(m)
		if !st.short(often) && (!st.behind(m.Step) || *st.Value < overUsual*st.usual) {
			continue
		}
		p := st.claim(false, 2)
		serious := digest.Where(p.Commits, func(c *digest.Commit) bool {
			return slices.ContainsFunc(c.Findings, func(f digest.Finding) bool {
				return f.Rule == recurring.Rule && f.Severity.Rank() >= card.Major.Rank()
			})
		})
		p.weight *= 1 + float64(len(serious))/float64(len(p.Commits))
		p.ID = "recurring:" + recurring.Rule
		p.Title = "Again and again: " + strings.ToLower(rules.Named(recurring.Rule).Title())
		p.Sentence = p.Sentence + " " + rules.Named(recurring.Rule).Reason
		patterns = append(patterns, *p)
	}
	return patterns
}
