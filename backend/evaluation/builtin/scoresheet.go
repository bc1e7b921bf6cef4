package builtin

import (
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/grade"
	"quorum/backend/evaluation/rules"
)

// scoreSheet is a reviewer's working. Every value is the sum of reasons written on it, so that
// "why this score" is the calculation itself.
type scoreSheet struct {
	results rules.Results
	// overruled holds the examinations that lowered or withdrew the reviewer's findings.
	overruled []card.Examination
	reasons   []card.Reason
	// graded holds the steps of the grade that are on the sheet, so that a finding on the same code is not charged again.
	graded         []grade.Step
	unclearPurpose bool
}

// start opens a metric. One that is never opened stays not assessed.
func (s *scoreSheet) start(metric card.Metric, value float64, format string, args ...any) *card.Reason {
	if metric == card.ActualTime || metric == card.IdealTime {
		value *= card.HoursFactor
	}
	s.reasons = append(s.reasons, card.Reason{Metric: metric, Effect: roundFor(metric, value), Text: fmt.Sprintf(format, args...)})
	return &s.reasons[len(s.reasons)-1]
}

// add adjusts an open metric. An effect too small to show is left out.
func (s *scoreSheet) add(metric card.Metric, effect float64, format string, args ...any) *card.Reason {
	if !s.opened(metric) || roundFor(metric, effect) == 0 {
		return &card.Reason{}
	}
	return s.start(metric, effect, format, args...)
}

func (s *scoreSheet) opened(metric card.Metric) bool {
	return slices.ContainsFunc(s.reasons, func(r card.Reason) bool { return r.Metric == metric })
}

// point ties a reason to a line of a file's new version, counted from 0.
func point(reason *card.Reason, file *facts.File, line int) {
	reason.File, reason.Line, reason.Side = file.Path, line+1, card.NewSide
}

// restate adds an effect whose text and place are those of a rule's report.
func (s *scoreSheet) restate(metric card.Metric, effect float64, report card.Finding) {
	reason := s.add(metric, effect, "%s", report.Message)
	reason.File, reason.Line, reason.Side = report.File, report.Line, report.Side
}

// startDebt opens both debts, and credits the faults that the reviewer's rules saw removed.
func (s *scoreSheet) startDebt(lookedAt string) {
	s.start(card.DebtAdded, 0, "I looked for %s.", lookedAt)
	s.start(card.DebtRemoved, 0, "I looked for the removal of %s.", lookedAt)
	for _, mended := range s.results.Mended {
		s.restate(card.DebtRemoved, mended.DebtHours, mended)
	}
}

// penalties are the points that a finding costs, and how fast that shrinks as a change grows past
// a hundred lines: one slip in two thousand lines says less than one in twenty.
var penalties = map[card.Severity]struct{ points, dilution float64 }{
	card.Minor: {1, 0.5}, card.Major: {2.5, 0.25}, card.Critical: {6, 0},
}

// weighFindings applies findings to the open metrics that they bear on. The first own are the reviewer's.
func (s *scoreSheet) weighFindings(findings []card.Finding, own, writtenLines int) {
	repeats := map[string]float64{}
	for i, finding := range findings {
		penalty := penalties[finding.Severity]
		repeats[finding.Rule]++
		points := penalty.points / repeats[finding.Rule] / math.Pow(max(1, float64(writtenLines)/100), penalty.dilution)
		for _, metric := range finding.Pillars {
			effect := -points
			switch {
			case metric == card.DebtAdded:
				effect = finding.DebtHours
			case metric == rules.Named(finding.Rule).Restates && i < own:
				continue
			case metric == card.Complexity:
				effect = points
			case metric == card.Quality && s.raiseCharge(finding, points):
				continue
			case metric == card.Quality:
				effect = min(0, effect-s.gradedAt(finding))
			}
			s.restate(metric, effect, finding)
		}
	}
}

func (s *scoreSheet) assessment() card.Assessment {
	assessment := card.Assessment{Reasons: append([]card.Reason{}, s.reasons...), UnclearPurpose: s.unclearPurpose}
	sums := map[card.Metric]float64{}
	for _, reason := range s.reasons {
		sums[reason.Metric] += reason.Effect
	}
	for metric, sum := range sums {
		if !metric.InHours() {
			sum = max(1, min(10, sum))
		}
		assessment.Metrics.Set(metric, roundFor(metric, max(0, sum)))
	}
	return assessment
}

func roundFor(metric card.Metric, value float64) float64 {
	if metric.InHours() {
		return stats.Round(value, 2)
	}
	return stats.Round(value, 1)
}

// doublings is how many times a count doubles a unit: 0 for none, 1 at the unit, 2 at three units.
func doublings(count int, unit float64) float64 { return math.Log2(1 + float64(max(0, count))/unit) }

func fileNames(files []*facts.File) string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = text.FileName(file.Path)
	}
	return text.List(names, 3)
}

// tally is "no finding" or "1 major and 2 minor findings".
func tally(findings []card.Finding) string {
	var parts []string
	total := 0
	for _, severity := range []card.Severity{card.Critical, card.Major, card.Minor} {
		if count := lo.CountBy(findings, func(f card.Finding) bool { return f.Severity == severity }); count > 0 {
			parts, total = append(parts, fmt.Sprint(count, " ", severity)), total+count
		}
	}
	switch total {
	case 0:
		return "no finding"
	case 1:
		return parts[0] + " finding"
	}
	return text.List(parts, 3) + " findings"
}
