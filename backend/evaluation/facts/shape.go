package facts

import (
	"quorum/backend/evaluation/syntax"
)

// Shape is how much of a function a reader must follow. No layout changes it.
type Shape struct {
	// Statements leaves out closures' bodies, the rows of a table and the first statements of a switch's arms.
	Statements int
	// Branches counts conditions, loops and handlers. A whole switch counts as one, an operator such as && as a half,
	// and handing an error up in Go as nothing.
	Branches int
	Nesting  int
	// Parameters counts those that a caller must pass.
	Parameters int
}

// Minus is the difference of two shapes, with no measure under 0.
func (s Shape) Minus(other Shape) Shape {
	return Shape{
		Statements: max(0, s.Statements-other.Statements), Branches: max(0, s.Branches-other.Branches),
		Nesting: max(0, s.Nesting-other.Nesting), Parameters: max(0, s.Parameters-other.Parameters),
	}
}

// atMost holds each measure to that of another shape.
func (s Shape) atMost(other Shape) Shape { return s.Minus(s.Minus(other)) }

// ShapeOf measures one of a file's functions.
func ShapeOf(file *syntax.File, function int) Shape {
	whole, _ := shapes(Side{File: file}, function)
	return whole
}

// shapes measures a function, and the part of it that is among the side's changed statements.
func shapes(side Side, function int) (whole, written Shape) {
	fn := side.Functions[function]
	if isMinified(side, fn) {
		return Shape{}, Shape{}
	}
	changed := map[int]bool{}
	for _, s := range side.StatementsBetween(fn.Start, fn.End) {
		changed[s.Index()] = true
	}
	var all, fresh shapeCount
	walk := statementWalk{language: side.Language}
	for s := range side.StatementsIn(fn.Start, fn.End) {
		part := walk.visit(s, changed[s.Index()])
		if s.Function() != function || IsHeader(side.File, s) {
			continue
		}
		all.add(part)
		if changed[s.Index()] {
			fresh.add(part)
			written.Nesting = max(written.Nesting, walk.writtenDepth())
		}
	}
	whole = Shape{Statements: all.statements, Branches: all.branches(fn.Complexity - 1), Nesting: fn.Nesting, Parameters: fn.Required}

	decisions := 0
	for _, line := range side.ChangedIn(fn.Start, fn.End) {
		if side.Decisions[line] > 0 && (line == fn.Start || side.FunctionAt(line) == function) {
			decisions += int(side.Decisions[line])
		}
	}
	written.Statements, written.Branches = fresh.statements, fresh.branches(decisions)
	if fresh == all {
		written = whole
	}
	written.Parameters = whole.Parameters
	return whole, written
}

// isMinified spares a walk of one crowded line for each of the functions on it.
func isMinified(side Side, fn syntax.Function) bool {
	const mostOnALine = 300
	first, end := side.StatementRange(fn.Start, fn.Start)
	return end-first > mostOnALine
}

// IsHeader reports whether a statement is the one that names its function.
func IsHeader(file *syntax.File, s *syntax.Statement) bool {
	function := s.Function()
	if function < 0 || s.Line > file.Functions[function].Start || !syntax.HasWord(s.Code, file.Functions[function].Name) {
		return false
	}
	parent := s.Parent()
	return parent == nil || parent.Function() != function
}

// shapeCount sums what statements add to a shape.
type shapeCount struct {
	statements int
	// conditions are ifs, loops and handlers. free are the branch points that cost a reader nothing.
	conditions, switches, free int
}

func (c *shapeCount) add(other shapeCount) {
	c.statements += other.statements
	c.conditions += other.conditions
	c.switches += other.switches
	c.free += other.free
}

// branches weighs some branch points, of which those that are not statements are operators.
func (c shapeCount) branches(decisions int) int {
	left := max(0, decisions-c.free)
	conditions := min(left, c.conditions)
	return conditions + c.switches + (left-conditions)/2
}
