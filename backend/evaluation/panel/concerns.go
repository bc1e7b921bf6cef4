package panel

import (
	"fmt"
	"math"
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
)

// concernKey identifies a concern across rounds, though the numbers in its text may change.
type concernKey struct {
	kind   card.ConcernKind
	to     card.Role
	metric card.Metric
	topic  string
}

const (
	outlierPoints = 1.5
	outlierFactor = 2
	// A factor of two between five minutes and ten is no disagreement.
	outlierMinHours = 0.25

	high, low      = 7, 4
	veryShortHours = 0.5
	overrunFactor  = 3
)

// tensions are pairs of consensus values that do not sit well together. Each goes to the owner of the second.
var tensions = []struct {
	first, second card.Metric
	holds         func(first, second float64) bool
	question      string
}{
	{card.Impact, card.Quality, highThenLow, "Is the code sound enough for a change that matters this much?"},
	{card.Impact, card.Tests, highThenLow, "Is it tested enough for a change that matters this much?"},
	{card.Complexity, card.Impact, highThenLow, "Is the complexity worth what it brings?"},
	{
		card.Impact,
		card.IdealTime,
		func(impact, hours float64) bool { return impact >= high && hours < veryShortHours },
		"Can so much be done so quickly?",
	},
	{
		card.IdealTime,
		card.ActualTime,
		func(ideal, actual float64) bool { return actual > 0 && actual >= overrunFactor*ideal },
		"What made it take so much longer?",
	},
}

func highThenLow(first, second float64) bool { return first >= high && second <= low }

// concernList gathers the concerns that follow a round, leaving out those that were put before.
type concernList struct {
	*session
	consensus     card.Metrics
	concerns      []card.Concern
	needsEvidence bool
}

// newConcerns leaves out the concerns about numbers when they can move nobody, or when the panel already agrees.
func (s *session) newConcerns(examinations []card.Examination, settings Settings) []card.Concern {
	list := &concernList{session: s, consensus: s.rounds[len(s.rounds)-1].Consensus}
	list.needsEvidence = settings.EvidenceOnly
	list.fromRulings(examinations)
	list.fromFindings()
	if !s.hasConverged(settings) {
		list.fromOutliers()
		list.fromTensions()
		list.fromReviewers()
	}
	return list.concerns
}

// add keeps a concern that is new, or that cites a finding which its reviewer has not seen.
func (l *concernList) add(concern card.Concern, topic string) {
	key := concernKey{concern.Kind, concern.To, concern.Metric, topic}
	if l.latest[concern.To] == nil || l.failed[concern.To] != nil || l.raised[key] && len(concern.Findings) == 0 {
		return
	}
	if l.needsEvidence && len(concern.Findings) == 0 && concern.Kind != card.Overruled {
		return
	}
	l.raised[key] = true
	if concern.Findings == nil {
		concern.Findings = []int{}
	}
	l.concerns = append(l.concerns, concern)
}

func (l *concernList) unseen(role card.Role, keep func(card.Finding) bool) []int {
	var ids []int
	for _, finding := range l.findings {
		if finding.Ruling != card.Withdrawn && !l.seen[seenKey{role, finding.ID}] && keep(finding) {
			ids = append(ids, finding.ID)
		}
	}
	return ids
}

func (l *concernList) evidenceOn(metric card.Metric, role card.Role) []int {
	return l.unseen(role, func(f card.Finding) bool { return f.BearsOn(metric) && f.Severity != card.Info })
}

// fromFindings sends critical findings to everyone, and major ones to the owners of their pillars.
func (l *concernList) fromFindings() {
	for _, role := range card.Roles {
		if ids := l.unseen(role, func(f card.Finding) bool { return f.Severity == card.Critical }); ids != nil {
			l.add(card.Concern{Kind: card.CriticalFinding, To: role, Findings: ids,
				Text: fmt.Sprintf("The panel made %s that you have not seen.", text.Count(len(ids), "critical finding"))}, "")
		}
		for _, metric := range card.AllMetrics {
			if metric.Owner() != role {
				continue
			}
			if ids := l.unseen(role, func(f card.Finding) bool { return f.Severity == card.Major && f.BearsOn(metric) }); ids != nil {
				l.add(card.Concern{Kind: card.MajorFinding, To: role, Metric: metric, Findings: ids,
					Text: fmt.Sprintf("The panel made %s on %s, which is your pillar.", text.Count(len(ids), "major finding"), metric.Label())}, "")
			}
		}
	}
}

func (l *concernList) fromOutliers() {
	for _, role := range card.Roles {
		for _, metric := range card.AllMetrics {
			if l.latest[role] == nil {
				continue
			}
			value, given := l.latest[role].Metrics.Get(metric)
			if agreed, _ := l.consensus.Get(metric); given && farApart(metric, value, agreed) {
				l.add(card.Concern{Kind: card.Outlier, To: role, Metric: metric, Findings: l.evidenceOn(metric, role),
					Text: fmt.Sprintf("You put %s at %s; the consensus is %s.", metric.Label(), metric.Format(value), metric.Format(agreed))}, "")
			}
		}
	}
}

func farApart(metric card.Metric, a, b float64) bool {
	distance := stats.Round(math.Abs(a-b), 2)
	if metric.InHours() {
		return max(a, b) > outlierFactor*min(a, b) && distance >= outlierMinHours
	}
	return distance > outlierPoints
}

func (l *concernList) fromTensions() {
	for _, t := range tensions {
		first, hasFirst := l.consensus.Get(t.first)
		second, hasSecond := l.consensus.Get(t.second)
		if owner := t.second.Owner(); hasFirst && hasSecond && t.holds(first, second) {
			l.add(card.Concern{
				Kind:     card.Tension,
				To:       owner,
				Metric:   t.second,
				Findings: l.evidenceOn(t.second, owner),
				Text: fmt.Sprintf(
					"%s is %s but %s is %s. %s",
					text.Capitalize(t.first.Label()),
					t.first.Format(first),
					t.second.Label(),
					t.second.Format(second),
					t.question,
				),
			}, string(t.first))
		}
	}
}

func (l *concernList) fromReviewers() {
	for _, role := range card.Roles {
		assessment := l.latest[role]
		if assessment == nil {
			continue
		}
		if assessment.UnclearPurpose {
			l.add(
				card.Concern{
					Kind:   card.UnclearPurpose,
					To:     card.Author,
					Metric: card.Impact,
					Text:   "The message does not make the purpose clear. What is this change for?",
				},
				"",
			)
		}
		for _, doubt := range assessment.Doubts {
			if slices.Contains(card.AllMetrics, doubt.Metric) && doubt.Metric.Owner() != role {
				l.add(
					card.Concern{Kind: card.ReviewerDoubt, To: doubt.Metric.Owner(), Metric: doubt.Metric, Text: role.Name() + " asks: " + doubt.Text},
					doubt.Text,
				)
			}
		}
	}
}
