package grade

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
)

// unit is a function, or the logic at the top of a script, with the part of its shape that the change answers for.
type unit struct {
	subject       string
	file          *facts.File
	line, deepest int
	shape, added  facts.Shape
	isNew         bool
}

// units leaves out the functions that were made from removed code.
func (c *Code) units() []unit {
	units := make([]unit, 0, len(c.measured.ProductFunctions()))
	for _, fn := range c.measured.ProductFunctions() {
		if fn.Added == (facts.Shape{}) {
			continue
		}
		if _, moved := c.origins.OfFunction(fn); moved {
			continue
		}
		units = append(units, unit{fn.Subject(), fn.File, fn.Line, fn.After.Deepest, fn.Shape, fn.Added, fn.IsNew() && fn.After.Name != ""})
	}
	for _, file := range c.Files {
		if script, hasLogic := topLevel(file); hasLogic {
			units = append(units, script)
		}
	}
	return units
}

// topLevel measures the logic that a change wrote outside any function.
func topLevel(file *facts.File) (script unit, hasLogic bool) {
	script = unit{subject: "The new top-level code of " + text.FileName(file.Path), file: file}
	shallowest, deepest := math.MaxInt, 0
	for _, s := range file.After.StatementsBetween(0, file.After.TestsFrom-1) {
		depth := int(file.After.Depth[s.Line])
		if s.Function() >= 0 || depth == 0 && (s.Size() == 0 || file.After.Decisions[s.Line] == 0) || isInType(file.After, s.Line) {
			continue
		}
		if script.added.Statements == 0 {
			script.line = s.Line
		}
		script.added.Statements++
		script.added.Branches += min(1, int(file.After.Decisions[s.Line]))
		shallowest, deepest = min(shallowest, depth), max(deepest, depth)
	}
	script.added.Nesting = max(0, deepest-shallowest)
	script.shape, script.deepest = script.added, script.line
	return script, script.added.Branches > 0 && script.added.Statements > len(file.Before.Statements)
}

// noticeable is the least that an edit must add to a function to answer for its shape.
var noticeable = facts.Shape{Statements: 8, Branches: 4, Nesting: 2, Parameters: 2}

// harmless is the severity of a function that nobody would remark on.
const harmless = 0.25

// What each degree of severity costs.
const pointsForLength, pointsForBranching = 1.1, 1.5

// Lengths grades how long the functions are that the change wrote or lengthened, and how many parameters they take.
func (c *Code) Lengths() []Step {
	units := c.units()
	steps := c.worstOf(units, func(u unit) (float64, string) {
		if u.added.Statements < noticeable.Statements {
			return 0, ""
		}
		severity := functionLength.added(u.shape.Statements, u.added.Statements)
		return pointsForLength * (severity - harmless), u.describe(text.Count(u.shape.Statements, "statement"), u.added.Statements,
			u.shape.Statements)
	})
	steps = append(steps, c.worstOf(units, parameterCost)...)
	isShort := func(u unit) bool { return functionLength.Severity(u.shape.Statements) <= harmless }
	return append(steps, creditNew(units, 0.5, isShort, "short")...)
}

func parameterCost(u unit) (float64, string) {
	const easy, pointsEach, most = 4, 0.2, 1
	if u.added.Parameters < noticeable.Parameters {
		return 0, ""
	}
	excess := min(u.added.Parameters, u.shape.Parameters-easy)
	required := text.Count(u.shape.Parameters, "required parameter")
	return min(most, pointsEach*float64(excess)), u.describe(required, u.added.Parameters, u.shape.Parameters)
}

// Branching grades the branches and the nesting that the change wrote.
func (c *Code) Branching() []Step {
	// A slight cost would be no opinion, but would still give the reviewer a voice.
	const slightest = 0.3
	units := c.units()
	steps := c.worstOf(units, func(u unit) (float64, string) {
		var branching, nesting float64
		if u.added.Branches >= noticeable.Branches {
			branching = functionBranches.added(1+u.shape.Branches, 1+u.added.Branches) // the curve counts paths
		}
		if u.added.Nesting >= noticeable.Nesting {
			// The curve takes in the length that usually comes with depth, and two levels are no burden by themselves.
			nesting = functionNesting.Severity(min(u.shape.Nesting, u.added.Nesting+1)) - functionNesting.Severity(2) + harmless
		}
		if nesting > branching {
			return pointsForBranching * (nesting - harmless), u.describe(text.Count(u.shape.Nesting, "level")+" of nesting",
				u.added.Nesting, u.shape.Nesting)
		}
		return pointsForBranching * (branching - harmless), u.describe(text.Count(u.shape.Branches, "branch"), u.added.Branches, u.shape.Branches)
	})
	isPlain := func(u unit) bool { return u.shape.Nesting <= 2 && u.shape.Branches < noticeable.Branches }
	steps = slices.DeleteFunc(steps, func(step Step) bool { return step.Points > -slightest })
	return append(steps, creditNew(units, 2, isPlain, "flat and simple")...)
}

func (u unit) describe(measure string, added, whole int) string {
	if added >= whole {
		return fmt.Sprintf("%s has %s.", u.subject, measure)
	}
	return fmt.Sprintf("%s has %s, %d of them from this change.", u.subject, measure, added)
}

// worstOf makes steps of the three costliest units. Each next one counts half as much, and all count less where they are a small part
// of the change: so a grade does not fall with size alone.
func (c *Code) worstOf(units []unit, cost func(unit) (points float64, text string)) []Step {
	const shown, telling = 3, 4.0
	var steps []Step
	involved := 0
	for _, u := range units {
		points, sentence := cost(u)
		if points > 0 {
			steps = append(steps, Step{Points: -points, Text: sentence, File: u.file, Line: u.line, Places: []int{u.line, u.deepest}})
			involved += max(1, u.added.Statements)
		}
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(a.Points, b.Points) })
	steps = steps[:min(len(steps), shown)]
	weight := math.Sqrt(min(1, telling*float64(involved)/float64(max(1, c.Count()))))
	for i := range steps {
		steps[i].Points *= weight
		weight /= 2
	}
	return steps
}

// creditNew gives up to some points for the share of the new functions' statements that lie in good ones.
func creditNew(units []unit, most float64, isGood func(unit) bool, virtue string) []Step {
	created := lo.Filter(units, func(u unit, _ int) bool { return u.isNew && u.shape.Statements > 0 })
	good := lo.Filter(created, func(u unit, _ int) bool { return isGood(u) })
	if len(good) == 0 {
		return nil
	}
	size := func(u unit) int { return u.shape.Statements }
	share := float64(lo.SumBy(good, size)) / float64(lo.SumBy(created, size))
	points := most * share * certainty(len(good), 1)
	if len(created) == 1 {
		return []Step{newStep(points, good[0].file, good[0].line, "The new %s is %s.", good[0].subject, virtue)}
	}
	const format = "New functions that are %s: %d of %d, such as %s."
	return []Step{newStep(points, good[0].file, good[0].line, format, virtue, len(good), len(created), good[0].subject)}
}

// Repetition grades the statements that the change copied, by their share of all that it wrote.
func (c *Code) Repetition() []Step {
	const pointsIfAll, shown = 2.5, 3
	copies := slices.Clone(c.measured.Copies)
	slices.SortStableFunc(copies, func(a, b facts.Copy) int { return b.Bytes - a.Bytes })
	var steps []Step
	for _, copied := range copies[:min(len(copies), shown)] {
		share := float64(copied.Statements) / float64(copied.Statements+c.Count())
		step := newStep(-pointsIfAll*share, copied.File, copied.Line, "%s here repeat those at %s.",
			text.Count(copied.Statements, "statement"), text.Place(copied.Original.Path, copied.OriginalLine))
		step.Places = []int{copied.Line}
		steps = append(steps, step)
	}
	return steps
}
