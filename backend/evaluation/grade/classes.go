package grade

import (
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// class is a type with its methods, wherever in the file they are declared, and with the types inside it.
type class struct {
	name   string
	header *syntax.Statement
	// extents are the first and last lines of its parts.
	extents [][2]int
	methods []syntax.Function
	// paths sums its methods' cyclomatic complexity.
	statements, paths int
}

// classesOf lists a file's outermost types. A Ruby module round other types is only their namespace.
func classesOf(side facts.Side) []*class {
	var classes []*class
	end := -1
	for i, declared := range side.Types {
		header := side.Statement(side.StatementAround(declared.Line))
		if header == nil || declared.Line <= end || declared.Line >= side.TestsFrom {
			continue
		}
		if header.Keyword() == "module" && i+1 < len(side.Types) && side.Types[i+1].Line <= header.EndLine() {
			continue
		}
		first, last := side.StatementRange(declared.Line, declared.Line)
		for index := first; index < last && facts.IsAnnotation(header); index++ {
			header = side.Statement(index)
		}
		if header.LastLine < declared.Line {
			continue // it is declared inside something else
		}
		end = header.EndLine()
		classes = append(classes, &class{name: declared.Name, header: header, extents: [][2]int{{header.Line, end}}})
	}
	addMethods(side, classes)
	for _, c := range classes {
		for _, extent := range c.extents {
			first, last := side.StatementRange(extent[0], extent[1])
			c.statements += last - first
		}
	}
	return classes
}

func addMethods(side facts.Side, classes []*class) {
	byName := lo.KeyBy(classes, func(c *class) string { return c.name })
	for _, fn := range side.Functions {
		for len(classes) > 0 && classes[0].extents[0][1] < fn.Start {
			classes = classes[1:]
		}
		owner := byName[fn.Owner]
		switch {
		case len(classes) > 0 && classes[0].extents[0][0] <= fn.Start:
			owner = classes[0]
		case owner == nil || fn.Parent >= 0:
			continue
		default:
			owner.extents = append(owner.extents, [2]int{fn.Start, fn.End})
		}
		owner.paths += fn.Complexity - 1
		if fn.Parent < 0 {
			owner.paths++
			owner.methods = append(owner.methods, fn)
		}
	}
}

// grownClass is a class to which a change added much, or that it wrote.
type grownClass struct {
	*class
	file  *facts.File
	added int
	isNew bool
}

func (c *Code) grownClasses() []grownClass {
	const noticeableGrowth = 40
	var grown []grownClass
	for _, file := range c.Files {
		declaresType := slices.ContainsFunc(file.After.Types, func(t syntax.Type) bool { return file.After.Has(t.Line) })
		if !declaresType && len(file.After.Statements) < noticeableGrowth {
			continue
		}
		before := lo.KeyBy(classesOf(file.Before), func(c *class) string { return c.name })
		for _, now := range classesOf(file.After) {
			added := lo.SumBy(now.extents, func(e [2]int) int { return len(file.After.StatementsBetween(e[0], e[1])) })
			was := before[now.name]
			if was != nil {
				added = min(added, now.statements-was.statements)
			}
			isNew := was == nil && 2*added > now.statements
			if _, moved := c.origins.Of(file, now.header.Line, now.header.EndLine()); !moved && (isNew || added >= noticeableGrowth) {
				grown = append(grown, grownClass{now, file, added, isNew})
			}
		}
	}
	return grown
}

func (g grownClass) subject() string { return text.Code(g.name) + " in " + text.FileName(g.file.Path) }

// line is its header if the change wrote that, or else the first line written in it.
func (g grownClass) line() int {
	for _, extent := range g.extents {
		if written := g.file.After.ChangedIn(extent[0], extent[1]); len(written) > 0 {
			return written[0]
		}
	}
	return g.header.Line
}

// ClassSizes grades the largest class that the change wrote or enlarged.
func (c *Code) ClassSizes() []Step {
	const pointsPerDegree = 1.2
	return c.worstClass(func(g grownClass) (float64, string) {
		size := unit{subject: g.subject()}.describe(text.Count(g.statements, "statement"), g.added, g.statements)
		return pointsPerDegree * classLength.added(g.statements, g.added), size
	})
}

// ClassDuties grades how much logic one class holds, and whether its methods belong together.
func (c *Code) ClassDuties() []Step {
	const pointsPerDegree = 1.2
	steps := c.worstClass(func(g grownClass) (float64, string) {
		added := g.paths * g.added / max(1, g.statements)
		duties := text.Count(g.paths, "path") + " through " + text.Count(len(g.methods), "method")
		return pointsPerDegree * classPaths.added(g.paths, added), g.subject() + " has " + duties + "."
	})
	return append(steps, c.cohesion()...)
}

// worstClass costs points if the worst class is large, and gains a few if every class is new and small.
func (c *Code) worstClass(cost func(grownClass) (points float64, text string)) []Step {
	const allowance = 0.4
	grown := c.grownClasses()
	if len(grown) == 0 {
		return nil
	}
	worst := lo.MaxBy(grown, func(a, b grownClass) bool {
		first, _ := cost(a)
		second, _ := cost(b)
		return first > second
	})
	points, sentence := cost(worst)
	share := float64(lo.SumBy(grown, func(g grownClass) int { return g.added })) / float64(c.Count())
	step := newStep((allowance-points)*min(1, 2*share), worst.file, worst.line(), "%s", sentence)
	if step.Points < 0 {
		return []Step{step}
	}
	if !worst.isNew || len(worst.methods) == 0 {
		return nil
	}
	step.Text = "Its new classes are small: " + sentence
	return []Step{step}
}
