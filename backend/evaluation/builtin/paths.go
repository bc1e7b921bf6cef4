package builtin

import (
	"math"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/text"
)

// weighPaths is the Architect's view of the tests: assertions against new paths through the code.
func weighPaths(measured *facts.Change, s *sheet) {
	functions := measured.ProductFunctions()
	branches, created := measured.Tests.NewBranches(), 0
	for _, fn := range functions {
		if fn.Before == nil {
			created++
		}
	}
	if paths := max(0, branches) + created; paths > 0 && len(measured.Tests.Subjects) > 0 {
		checks := max(0, measured.Tests.AssertionsAdded-measured.Tests.AssertionsRemoved)
		s.start(panel.Tests, max(1.5, 3.5-0.5*doublings(paths-1, 1)), "It adds %s through the code, counting branches and new functions.", text.Count(paths, "path"))
		s.add(panel.Tests, 6.5*math.Sqrt(min(1, float64(checks)/float64(paths))), "The tests gain %s for them.", text.Count(checks, "assertion"))
	}
}
