package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// examine looks for the original of a move, a reason given beside the function, and a convention in its file.
func (l *sizeLimit) examine(measured *facts.Change, h hit) ruling {
	fn := *h.function
	if origin, moved := facts.NewOrigins(measured).OfFunction(fn); moved {
		return withdraw("I compared %s with what the change removes. Most of it comes from %s, so its shape is not this change's doing.",
			text.Code(fn.Name), describeOrigin(origin)).citingOld(origin.File, origin.Line)
	}
	if excuse, found := l.findReason(fn); found {
		return excuse
	}
	if isMigration(fn.File) {
		return lower("%s is a migration: it runs once, in order, and is not edited again.", text.FileName(fn.File.Path))
	}
	if fn.File.Role == facts.Example {
		return lower("%s is an example or a helper script, which is read from top to bottom and not built upon.", text.FileName(fn.File.Path))
	}
	old := fn.File.Before
	sizes := l.olderSizes(fn)
	over := lo.Filter(sizes, func(o olderFunction, _ int) bool { return o.size > l.guide && 4*o.size >= 3*l.measure(fn.Shape) })
	const fewestForConvention = 3
	if len(over) >= fewestForConvention && 3*len(over) >= len(sizes) {
		return lower(
			"I measured the other functions in %s: %d of %d have about as many %s or more, such as %s with %d. This follows the file's way.",
			text.FileName(fn.File.Path),
			len(over),
			len(sizes),
			l.unit,
			text.Code(old.FullName(over[0].index)),
			over[0].size,
		).
			citingOld(fn.File, old.Functions[over[0].index].Start)
	}
	const looked = "I looked for removed code that %s was made from, and for a comment or lint directive that gives a reason, " +
		"and found neither."
	if len(sizes) < fewestForConvention {
		return uphold(looked, text.Code(fn.Name))
	}
	within := lo.CountBy(sizes, func(o olderFunction) bool { return o.size <= l.guide })
	return uphold(looked+" Of the %d other functions in %s, %d keep within %d %s.",
		text.Code(fn.Name), len(sizes), text.FileName(fn.File.Path), within, l.guide, l.unit)
}

func isMigration(file *facts.File) bool {
	return file.Role == facts.Migration || strings.Contains(strings.ToLower(path.Base(file.Module())), "migrations")
}

func describeOrigin(origin facts.Origin) string {
	if function := origin.File.Before.FunctionAt(origin.Line); function >= 0 {
		return text.Code(origin.File.Before.FullName(function)) + " in " + text.FileName(origin.File.Path)
	}
	return text.Place(origin.File.Path, origin.Line)
}

type olderFunction struct{ index, size int }

// olderSizes measures the other named functions that the file had before the change.
func (l *sizeLimit) olderSizes(fn facts.FunctionChange) []olderFunction {
	var sizes []olderFunction
	for i, other := range fn.File.Before.Functions {
		isItself := fn.Before != nil && other.Start == fn.Before.Start
		if other.Name != "" && other.Start < fn.File.Before.TestsFrom && !isItself {
			sizes = append(sizes, olderFunction{i, l.measure(facts.ShapeOf(fn.File.Before.File, i))})
		}
	}
	return sizes
}

var (
	lintDirective = re(`(?i)nolint|noqa|disable|allow\(|expect\(|suppress|ignore`)
	// givesAReason knows why code is kept in one piece: for speed, or to stay beside the text that it follows.
	givesAReason = re(`(?i)\b(?:(?:deliberately|intentionally|purposely) (?:long|flat|inlined?|unrolled|kept|one|not split)|` +
		`(?:kept|keep (?:it|this)|left) (?:in|as) (?:one|a single)|(?:long|flat|inlined?|unrolled|one function) (?:on purpose|` +
		`for (?:speed|performance))|` +
		`hot (?:path|loop)|do not (?:split|refactor)|(?:ported|adapted|copied|taken|transcribed) from|port of|` +
		`(?:mirrors|follows) the (?:spec|rfc|paper|reference|algorithm|grammar))`)
)

// findReason reads the comments and annotations at the head of a function.
func (l *sizeLimit) findReason(fn facts.FunctionChange) (ruling, bool) {
	side := fn.File.After
	for _, line := range headLines(side, fn.After.Start) {
		written := strings.ToLower(side.Line(line))
		namesMeasure := slices.ContainsFunc(l.directives, func(directive string) bool { return strings.Contains(written, directive) })
		if namesMeasure && isDirective(side, line) {
			return withdraw("A lint directive on %s exempts it from this very measure, so the project has decided on it.", text.Code(fn.Name)).
				citing(fn.File.Path, fn.File.New, line), true
		}
		if givesAReason.MatchString(side.Comment(line)) {
			return lower("The comment at line %d says why %s is written this way.", line+1, text.Code(fn.Name)).
				citing(fn.File.Path, fn.File.New, line), true
		}
	}
	return ruling{}, false
}

// isDirective tells a linter's directive from a sentence that happens to have its words.
func isDirective(side facts.Side, line int) bool {
	if comment := side.Comment(line); comment != "" {
		words := strings.Fields(strings.TrimLeft(comment, "/*# "))
		return lintDirective.MatchString(strings.Join(words[:min(len(words), 2)], " ")) && strings.ContainsAny(comment, ":-=(")
	}
	return side.InAnnotation(line) && lintDirective.MatchString(side.Line(line))
}

// headLines lists the comments and annotations above a line, the line itself, and the comments directly below it.
func headLines(side facts.Side, line int) []int {
	const reach = 30
	first, last := line, line
	for first > max(0, line-reach) && (side.Kinds[first-1] == syntax.Comment || side.InAnnotation(first-1)) {
		first--
	}
	if header := side.Statement(side.StatementAround(line)); header != nil && header.Line <= line {
		last = min(max(line, header.LastLine), line+reach)
	}
	for last+1 < min(len(side.Kinds), line+reach) && side.Kinds[last+1] == syntax.Comment {
		last++
	}
	return lo.RangeFrom(first, last-first+1)
}
