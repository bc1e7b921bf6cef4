package builtin

import (
	"fmt"
	"math"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// judgeAsArchitect weighs the structure of the touched functions and documents, before and after.
func judgeAsArchitect(measured *facts.Change, s *scoreSheet) string {
	return weighStructure(measured, s) + weighDocuments(measured, s)
}

func weighStructure(measured *facts.Change, s *scoreSheet) string {
	code := measured.Select(func(file *facts.File) bool { return file.IsSourceCode() && isAnalysed(file) })
	dependencies := measured.AddedDependencies()
	if len(code) == 0 {
		if len(dependencies) > 0 {
			return "No source that I can measure changed. The project gains " + facts.DependencyNames(dependencies) + "."
		}
		return "No source that I can measure changed."
	}
	functions := measured.ProductFunctions()
	written, removed := changedBranches(code)
	branches := written - removed

	s.start(card.Complexity, 1, "I start from straight-line code.")
	s.add(card.Complexity, min(4, 0.8*doublings(branches, 2)), "It adds %s, net, in %s.", text.Count(branches, "branch"), fileNames(code))
	reworked := written - max(0, branches)
	s.add(card.Complexity, min(2, 0.4*doublings(reworked, 3)), "It rewrites existing logic with %s.", text.Count(reworked, "branch"))
	summary := weighShape(functions, s)
	weighScripts(code, s)
	s.add(card.Complexity, min(1, 0.5*float64(len(dependencies))), "It brings in %s.", facts.DependencyNames(dependencies))
	s.add(card.Complexity, min(1, 0.3*doublings(newImports(code), 3)), "Its files import %s more than before.",
		text.Count(newImports(code), "module"))

	gradeAsArchitect(measured, s)
	s.startDebt("complex functions, deep nesting, coupling and oversized files")
	creditSimplification(measured, functions, s)

	weighPaths(measured, s)
	if steps := max(0, branches) + len(functions) + len(measured.Tests.Cases); steps > 0 {
		s.start(card.ActualTime, 0.15+0.14*math.Pow(float64(steps), 0.72),
			"There were %s to work out, counting branches, functions and tests.", text.Count(steps, "step"))
	}
	if branches < 0 {
		return fmt.Sprintf("The source has %s fewer.%s", text.Count(-branches, "branch"), summary)
	}
	if branches == 0 {
		return fmt.Sprintf("It touches %s and adds no branch.%s", text.Count(len(functions), "function"), summary)
	}
	return fmt.Sprintf("It touches %s and adds %s.%s", text.Count(len(functions), "function"), text.Count(branches, "branch"), summary)
}

// weighShape charges for the most tangled and the deepest function, as far as this change made them so.
func weighShape(functions []facts.FunctionChange, s *scoreSheet) (summary string) {
	const easilyRead, fullShare = 5, 5.0
	var tangle, depth float64
	var tangled, deepest facts.FunctionChange
	for _, fn := range functions {
		standing := s.remainingShare(fn.File, []int{fn.Line, fn.After.Deepest})
		share := standing * min(1, float64(fn.Added.Branches)/fullShare)
		if points := min(2.5, 0.2*float64(fn.Shape.Branches-easilyRead)) * share; share > 0 && points > tangle {
			tangle, tangled = points, fn
		}
		if points := standing * min(3, 0.6*float64(min(fn.Shape.Nesting-1, 2*fn.Added.Nesting))); points > depth {
			depth, deepest = points, fn
		}
	}
	if tangle > 0 {
		summary = fmt.Sprintf("%s has complexity %d%s.", tangled.Subject(), tangled.After.Complexity, previously(tangled, facts.ComplexityOf))
		point(s.add(card.Complexity, tangle, "%s", summary), tangled.File, tangled.Line)
		summary = " " + summary
	}
	if depth > 0 {
		point(s.add(card.Complexity, depth, "%s nests %d levels deep%s.",
			deepest.Subject(), deepest.After.Nesting, previously(deepest, facts.NestingOf)), deepest.File, deepest.After.Deepest)
	}
	return summary
}

// weighScripts charges for branches outside any function as weighShape would if one held them, so that having none is no gain.
func weighScripts(code []*facts.File, s *scoreSheet) {
	const easilyRead = 5
	loose := func(side facts.Side) (branches int) {
		for _, line := range side.ChangedIn(0, side.TestsFrom-1) {
			if side.Decisions[line] > 0 && side.FunctionAt(line) < 0 {
				branches += int(side.Decisions[line])
			}
		}
		return branches
	}
	gained := func(file *facts.File) int { return loose(file.After) - loose(file.Before) }
	script := slices.MaxFunc(code, func(a, b *facts.File) int { return gained(a) - gained(b) })
	if branches := gained(script); branches > easilyRead {
		s.add(card.Complexity, min(2.5, 0.2*float64(branches-easilyRead)), "%s gains %s outside any function.",
			text.FileName(script.Path), text.Count(branches, "branch"))
	}
}

func previously(fn facts.FunctionChange, measure func(*facts.Measured) int) string {
	if fn.Growth(measure) <= 0 || fn.IsNew() {
		return ""
	}
	return fmt.Sprintf(", up from %d", measure(fn.Before))
}

// changedBranches counts the branch points that were written and removed outside tests.
func changedBranches(files []*facts.File) (written, removed int) {
	count := func(side facts.Side) (branches int) {
		for _, line := range side.ChangedIn(0, side.TestsFrom-1) {
			branches += int(side.Decisions[line])
		}
		return branches
	}
	for _, file := range files {
		written += count(file.After)
		removed += count(file.Before)
	}
	return written, removed
}

func newImports(files []*facts.File) int {
	count := 0
	for _, file := range files {
		if len(file.After.Imports) > len(file.Before.Imports) {
			count += len(file.After.ImportedModules()) - len(file.Before.ImportedModules())
		}
	}
	return count
}

// simplifiedFunctions lists the complex functions that lost branches, the greatest loss first.
func simplifiedFunctions(functions []facts.FunctionChange) []facts.FunctionChange {
	const wasComplex, clearDrop = 10, 3
	simplified := slices.DeleteFunc(slices.Clone(functions), func(fn facts.FunctionChange) bool {
		return fn.Before == nil || fn.Before.Complexity <= wasComplex || fn.Growth(facts.ComplexityOf) > -clearDrop
	})
	slices.SortStableFunc(simplified, func(a, b facts.FunctionChange) int {
		return a.Growth(facts.ComplexityOf) - b.Growth(facts.ComplexityOf)
	})
	return simplified
}

func creditSimplification(measured *facts.Change, functions []facts.FunctionChange, s *scoreSheet) {
	const notableLines, shown = 20, 3
	simplified := simplifiedFunctions(functions)
	for i, fn := range simplified[:min(len(simplified), shown)] {
		const format = "%s falls from complexity %d to %d."
		point(s.add(card.DebtRemoved, min(3, -0.08*float64(fn.Growth(facts.ComplexityOf))), format, fn.Subject(), fn.Before.Complexity,
			fn.After.Complexity), fn.File, fn.Line)
		if i == 0 {
			point(s.add(card.Quality, 1, format, fn.Subject(), fn.Before.Complexity, fn.After.Complexity), fn.File, fn.Line)
		}
	}
	shrinkage := 0
	for _, file := range measured.Select((*facts.File).IsSourceCode) {
		shrinkage += file.Before.ChangedCode() - file.After.ChangedCode()
	}
	if shrinkage >= notableLines && measured.Message.Intent != change.Revert {
		s.add(card.DebtRemoved, facts.HoursToWrite(float64(shrinkage))/3, "There are %s of source fewer to maintain.",
			text.Count(shrinkage, "line"))
	}
	if dropped := measured.DroppedDependencies(); len(dropped) > len(measured.AddedDependencies()) {
		s.add(card.DebtRemoved, min(2, 0.5*float64(len(dropped))), "The project no longer depends on %s.", facts.DependencyNames(dropped))
	}
}
