package builtin

import (
	"slices"

	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/grade"
	"quorum/backend/evaluation/rules"
)

// A long function both lowers the grade and may be a finding. This file makes them one charge, which goes when the finding does.

// addSteps writes steps of the grade. One that a finding of the reviewer's reports is written as that finding, so that Without finds it.
func (s *scoreSheet) addSteps(steps ...[]grade.Step) {
	for _, step := range slices.Concat(steps...) {
		step.Points *= s.remainingShare(step.File, step.Places)
		s.graded = append(s.graded, step)
		at := slices.IndexFunc(s.results.Findings, func(f card.Finding) bool {
			return f.Severity != card.Info && reportsShapeAt(f, step.File, step.Places)
		})
		if at < 0 {
			point(s.add(card.Quality, step.Points, "%s", step.Text), step.File, step.Line)
			continue
		}
		finding := s.results.Findings[at]
		if charge := s.chargeFor(finding); charge != nil {
			charge.Effect = roundFor(card.Quality, charge.Effect+step.Points)
		} else {
			s.restate(card.Quality, step.Points, finding)
		}
	}
}

// remainingShare is how much of a cost remains once the finding on it has been examined: all, half or nothing.
func (s *scoreSheet) remainingShare(file *facts.File, places []int) float64 {
	for _, examination := range s.overruled {
		if !reportsShapeAt(examination.Finding, file, places) {
			continue
		}
		if examination.Ruling == card.Lowered && examination.Result().Severity != card.Info {
			return 0.5
		}
		return 0
	}
	return 1
}

func reportsShapeAt(finding card.Finding, file *facts.File, places []int) bool {
	return rules.ReportsShape(finding.Rule) && finding.File == file.Path && slices.Contains(places, finding.Line-1)
}

// chargeFor is the reason by which a finding already lowers quality, or nil.
func (s *scoreSheet) chargeFor(finding card.Finding) *card.Reason {
	for i, reason := range s.reasons {
		if reason.Metric == card.Quality && reason.Text == finding.Message && reason.File == finding.File && reason.Line == finding.Line {
			return &s.reasons[i]
		}
	}
	return nil
}

// raiseCharge makes a finding that is already on the sheet cost at least some points. It is false if the finding is not there.
func (s *scoreSheet) raiseCharge(finding card.Finding, points float64) bool {
	charge := s.chargeFor(finding)
	if charge != nil {
		charge.Effect = min(charge.Effect, roundFor(card.Quality, -points))
	}
	return charge != nil
}

// gradedAt sums what the grade has already taken for the code that another reviewer's finding reports.
func (s *scoreSheet) gradedAt(finding card.Finding) float64 {
	taken := 0.0
	for _, step := range s.graded {
		if reportsShapeAt(finding, step.File, step.Places) {
			taken += step.Points
		}
	}
	return taken
}
