package builtin

import (
	"fmt"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
)

// judgeAsPeer reads the changed lines as a colleague would.
func judgeAsPeer(measured *facts.Change, s *scoreSheet) string {
	code := measured.Select((*facts.File).IsCode)
	findings := s.results.Findings
	if len(code) == 0 {
		if len(findings) == 0 {
			return "No code changed, and I found no secret or conflict marker in the rest."
		}
		gradeByFindings(measured, s)
		return "No code changed, but I have " + tally(findings) + " on the rest."
	}
	lines := 0
	for _, file := range code {
		lines += file.After.ChangedCode()
	}
	read := fmt.Sprintf("%s of code in %s", text.Count(lines, "new line"), fileNames(code))
	if lines == 0 {
		read = "the code removed from " + fileNames(code)
	}
	gradeAsPeer(measured, s)
	if len(s.results.Mended) > 0 {
		s.restate(card.Quality, 0.5, s.results.Mended[0])
	}
	if len(s.results.Mentions) > 0 {
		s.restate(card.Quality, -1, s.results.Mentions[0])
	}
	s.startDebt("swallowed errors, leftovers, copies and oversized functions")

	weighReading(measured, s)
	return fmt.Sprintf("I read %s, and have %s.", read, tally(findings))
}

// weighReading is the Developer Reviewer's view of complexity: how much there is to follow.
func weighReading(measured *facts.Change, s *scoreSheet) {
	functions := measured.ProductFunctions()
	if len(functions) == 0 {
		return
	}
	written := func(fn facts.FunctionChange) int {
		return len(fn.File.After.StatementsBetween(fn.After.Start, fn.After.End))
	}
	longest := slices.MaxFunc(functions, func(a, b facts.FunctionChange) int { return written(a) - written(b) })
	widest := slices.MaxFunc(functions, func(a, b facts.FunctionChange) int { return a.Added.Parameters - b.Added.Parameters })
	s.start(card.Complexity, 1, "I start from an edit that reads at a glance.")
	point(s.add(card.Complexity, min(4.5, doublings(written(longest), 7)), "The most written in one function is %s, in %s.",
		text.Count(written(longest), "statement"), longest.Subject()), longest.File, longest.Line)
	s.add(card.Complexity, min(2, 0.4*doublings(len(functions)-1, 2)), "A reader must follow %s.",
		text.Count(len(functions), "changed function"))
	const easy = 3
	extra := max(0, min(widest.Added.Parameters, widest.Shape.Parameters-easy))
	point(s.add(card.Complexity, min(1.5, 0.4*float64(extra)), "%s requires %d parameters.", widest.Subject(), widest.Shape.Parameters),
		widest.File, widest.Line)
}

func isAnalysed(file *facts.File) bool { return file.After.Language.Structural() }
