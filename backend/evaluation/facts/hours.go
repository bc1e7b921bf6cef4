package facts

import (
	"math"

	"quorum/backend/evaluation/syntax"
)

// HoursToWrite is a power law fitted to the hours that developers logged in the JOSSE data set.
func HoursToWrite(lines float64) float64 { return 0.13 * math.Pow(1+lines, 0.53) }

// TimeCurve turns a size into the hours that an experienced engineer needs. It is given by the sizes at which
// work is as likely as not to take over a quarter of an hour, and over an hour.
type TimeCurve struct{ QuarterHour, OneHour float64 }

// Hours follows a power law through those two points. Few labels lie far beyond them, so from there it grows as logged hours do.
func (c TimeCurve) Hours(size float64) float64 {
	relative := (1 + size) / (1 + c.OneHour)
	if relative > 1 {
		return math.Sqrt(relative)
	}
	exponent := math.Log(0.25) / math.Log((1+c.QuarterHour)/(1+c.OneHour))
	return math.Pow(relative, exponent)
}

// Scope is how much a change asks of the product.
type Scope struct {
	// Lines are those written or replaced in the product's code, and Branches those written.
	Lines, Branches int
	Functions       int
	PublicNames     int
	TestCases       int
}

// Scope measures the change. What it only deletes asks for nothing.
func (c *Change) Scope() Scope {
	const mostReplaced = 3 // lines that one new line can stand for
	scope := Scope{
		Functions:   len(c.ProductFunctions()),
		PublicNames: len(c.Surface) - len(c.BrokenSurface()),
		TestCases:   len(c.Tests.Cases),
	}
	for _, file := range c.Select((*File).IsSourceCode) {
		written := 0
		for _, line := range file.After.ChangedIn(0, file.After.TestsFrom-1) {
			if file.After.Kinds[line] != syntax.Comment {
				written++
				scope.Branches += int(file.After.Decisions[line])
			}
		}
		scope.Lines += max(written, min(file.Before.ChangedCode(), mostReplaced*written))
	}
	return scope
}

// Size counts the pieces of a scope. A test case restates one of the others, so it is half a piece.
func (s Scope) Size() float64 {
	return float64(s.Lines+s.Branches+s.Functions+s.PublicNames) + float64(s.TestCases)/2
}

// Effort weighs the lines of a change by the thought that they take, in lines of new source.
func (c *Change) Effort() float64 {
	// The first lines of tests and docs follow from the source, and come quickly. More of them are work of their own.
	const routineLines, routineWeight, supportWeight = 40, 0.1, 0.5
	// A line must be understood to be replaced, and hardly to be deleted.
	const replacedWeight, deletedWeight = 0.5, 0.15
	allWritten, allRemoved := c.Lines()
	written, removed := c.Lines(Source)
	replaced := min(written, removed)
	support := allWritten - written
	routine := 0
	if written+removed > 0 {
		routine = min(support, routineLines)
	}
	return float64(written) + replacedWeight*float64(replaced) + deletedWeight*float64(allRemoved-replaced) +
		routineWeight*float64(routine) + supportWeight*float64(support-routine)
}
