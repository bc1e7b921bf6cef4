package builtin

import (
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/grade"
)

// gradeAsPeer weighs how the code reads, and how much of it there is in one place.
func gradeAsPeer(measured *facts.Change, s *scoreSheet) {
	code := grade.Product(measured)
	var steps []grade.Step
	if code.Gradable() {
		steps = slices.Concat(code.Reading(), code.Lengths(), code.ClassSizes(), code.Repetition())
	}
	if len(steps) == 0 {
		gradeByFindings(measured, s)
		return
	}
	s.startGrade(code, "for density, names, length and repetition")
	s.addSteps(steps)
}

// gradeByFindings opens the quality of a change with nothing to grade, if a fault is evidence enough:
// a critical one, or one in code that could be read.
func gradeByFindings(measured *facts.Change, s *scoreSheet) {
	for _, finding := range s.results.Findings {
		isInCode := slices.ContainsFunc(measured.Worked, func(f *facts.File) bool { return f.Path == finding.File && grade.IsReadable(f) })
		if finding.BearsOn(card.Quality) && (finding.Severity == card.Critical || finding.Severity != card.Info && isInCode) {
			s.start(card.Quality, grade.Middling, "It writes no logic for the product, so I judge it by my findings alone.")
			return
		}
	}
}

// gradeAsArchitect weighs branches, nesting and the duties of classes. An edit that leaves those as they were gives it nothing to say.
func gradeAsArchitect(measured *facts.Change, s *scoreSheet) {
	code := grade.Product(measured)
	if !code.Gradable() {
		return
	}
	steps := slices.Concat(code.Branching(), code.ClassDuties())
	if s.faultsQuality() || len(steps) > 0 || len(simplifiedFunctions(measured.ProductFunctions())) > 0 {
		s.startGrade(code, "for branches, nesting and the duties of classes")
		s.addSteps(steps)
	}
}

// gradeAsAnalyst weighs how well the code is explained to those who will use it. With no documentation and no finding, it has no opinion.
func gradeAsAnalyst(measured *facts.Change, s *scoreSheet) {
	documentation, message := grade.Documentation(measured), measured.Message
	if len(documentation) == 0 && !s.faultsQuality() {
		return
	}
	code := grade.Product(measured)
	if !code.Gradable() {
		return
	}
	s.startGrade(code, "with the message, for how well they are explained")
	s.addSteps(documentation)
	if message.Explains {
		s.add(card.Quality, 0.6, "The message explains the change.")
	} else if message.Issue != "" {
		s.add(card.Quality, 0.3, "The message points to %s for the reason.", text.Code(message.Issue))
	}
}

// gradeAsSDET weighs the test code that the change wrote.
func gradeAsSDET(measured *facts.Change, s *scoreSheet) {
	code := grade.Tests(measured)
	if !code.Gradable() {
		return
	}
	steps := slices.Concat(code.Reading(), code.TestLengths())
	if len(steps) > 0 || s.faultsQuality() {
		s.startGrade(code, "for how plainly the tests read")
		s.addSteps(steps)
	}
}

func (s *scoreSheet) startGrade(code *grade.Code, purpose string) {
	file, line := code.First()
	const format = "I start from a middling grade, and read %s in %s %s."
	point(s.start(card.Quality, grade.Middling, format, text.Count(code.Count(), "written statement"), fileNames(code.Files), purpose),
		file, line)
}

// faultsQuality reports whether the reviewer has a finding that costs quality.
func (s *scoreSheet) faultsQuality() bool {
	return slices.ContainsFunc(s.results.Findings, func(f card.Finding) bool { return f.BearsOn(card.Quality) && f.Severity != card.Info })
}
