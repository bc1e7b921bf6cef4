package builtin

import (
	"fmt"
	"slices"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/text"
)

// judgeAsPeer reads the changed lines as a colleague would.
func judgeAsPeer(measured *facts.Change, s *sheet) string {
	code := measured.Select((*facts.File).IsCode)
	findings := s.results.Findings
	if len(code) == 0 {
		if len(findings) == 0 {
			return "No code changed, and I found no secret or conflict marker in the rest."
		}
		s.start(panel.Quality, 8, "No code changed, so I could check only for secrets, conflict markers and leftovers.")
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
	if slices.ContainsFunc(code, isAnalysed) {
		point(s.start(panel.Quality, 9, "I checked %s for swallowed errors, leftovers, secrets, dangerous calls and copies.", read), code[0], -1)
	} else {
		point(s.start(panel.Quality, 8, "I could apply only the language-neutral rules to %s.", read), code[0], -1)
	}
	if len(s.results.Mended) > 0 {
		s.restate(panel.Quality, 0.5, s.results.Mended[0])
	}
	if len(s.results.Mentions) > 0 {
		s.restate(panel.Quality, -1, s.results.Mentions[0])
	}
	s.startDebt("swallowed errors, leftovers, copies and oversized functions")

	if functions := measured.ProductFunctions(); len(functions) > 0 {
		longest := slices.MaxFunc(functions, func(a, b facts.FunctionChange) int { return a.Written - b.Written })
		widest := slices.MaxFunc(functions, func(a, b facts.FunctionChange) int { return a.Growth(facts.ParamsOf) - b.Growth(facts.ParamsOf) })
		s.start(panel.Complexity, 1, "I start from an edit that reads at a glance.")
		point(s.add(panel.Complexity, min(4.5, doublings(longest.Written, 10)), "The most written in one function is %s, in %s.",
			text.Count(longest.Written, "line"), longest.Subject()), longest.File, longest.Line)
		s.add(panel.Complexity, min(2, 0.4*doublings(len(functions)-1, 2)), "A reader must follow %s.", text.Count(len(functions), "changed function"))
		if widest.Growth(facts.ParamsOf) > 0 {
			point(s.add(panel.Complexity, min(1.5, 0.4*float64(max(0, widest.After.Params-3))), "%s takes %d parameters.", widest.Subject(), widest.After.Params), widest.File, widest.Line)
		}
	}
	return fmt.Sprintf("I read %s, and have %s.", read, tally(findings))
}

func isAnalysed(file *facts.File) bool { return file.After.Language.Structural() }
