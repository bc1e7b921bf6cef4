package builtin

import (
	"cmp"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// IdealCurves turn what the analyst and the author each measure into ideal hours. tools/fit fits them.
type IdealCurves struct{ ByScope, ByEffort facts.TimeCurve }

// TaskSize is what those two measure.
type TaskSize struct {
	Scope, Effort float64
	Intent        change.Intent
}

// SizeOf measures a change.
func SizeOf(measured *facts.Change) TaskSize {
	return TaskSize{measured.Scope().Size(), measured.Effort(), measured.Message.Intent}
}

// Hours is the consensus that these curves would give for a change to source code.
func (c IdealCurves) Hours(size TaskSize) float64 {
	analyst := card.IdealTime.Weight(card.Analyst)
	author := card.IdealTime.Weight(card.Author)
	byScope := c.ByScope.Hours(size.Scope) * cmp.Or(routineShare[size.Intent], 1)
	return (analyst*byScope + author*c.ByEffort.Hours(size.Effort)) / (analyst + author)
}

// routineShare is the part of the usual time that a kind of work needs, where there is no new behaviour to think out.
var routineShare = map[change.Intent]float64{
	change.Refactoring: 0.7,
	change.Upkeep:      0.5,
	change.Writing:     0.5,
	change.Testing:     0.7,
	change.Revert:      0.25,
}

// estimateFromScope gives no opinion of a change that leaves the product's code alone.
func estimateFromScope(measured *facts.Change, s *scoreSheet) {
	if len(measured.Select((*facts.File).IsSourceCode)) == 0 {
		return
	}
	scope, intent := measured.Scope(), measured.Message.Intent
	hours := idealCurves.ByScope.Hours(scope.Size())
	s.start(card.IdealTime, unscaled(hours), "Its scope is %s.", describeScope(scope))
	if share, routine := routineShare[intent]; routine {
		s.add(card.IdealTime, unscaled(hours*(share-1)), "A %s has no new behaviour to think out.", intent)
	}
}

func describeScope(scope facts.Scope) string {
	parts := []string{text.Count(scope.Lines, "changed line") + " of the product"}
	for _, part := range []struct {
		count int
		noun  string
	}{{scope.Branches, "branch"}, {scope.Functions, "function"}, {scope.PublicNames, "new public name"}, {scope.TestCases, "test"}} {
		if part.count > 0 {
			parts = append(parts, text.Count(part.count, part.noun))
		}
	}
	return text.List(parts, len(parts))
}

// unscaled undoes the sheet's HoursFactor, which is fitted to logged hours: ideal time has labels of its own.
func unscaled(hours float64) float64 { return hours / card.HoursFactor }
