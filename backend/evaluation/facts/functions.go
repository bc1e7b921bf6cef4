package facts

import (
	"cmp"
	"slices"
	"sort"

	"github.com/samber/lo"

	"quorum/backend/base/linediff"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/syntax"
)

// FunctionChange is a function that a change touched.
type FunctionChange struct {
	File *File
	Name string
	// Before is nil for a new function, and After for a removed one.
	Before, After *Measured
	// Written and Removed count the changed lines of code in it.
	Written, Removed int
	// Line is the first line written in it, or else its first line.
	Line int
	// InTests is set for a function in test code.
	InTests bool
	// Shape is that of the new version, and Added the part of it that the change answers for: what it both wrote and grew by.
	// Both are zero in tests, and for an edit that adds no branch, level or parameter and only a few statements.
	Shape, Added Shape
}

// Measured is one version of a function.
type Measured struct {
	syntax.Function
	// Length counts its lines of code, without its closures'.
	Length int
}

// Growth is how much a measure rose; all of a new function's measure is growth.
func (c FunctionChange) Growth(measure func(*Measured) int) int {
	growth := 0
	if c.After != nil {
		growth += measure(c.After)
	}
	if c.Before != nil {
		growth -= measure(c.Before)
	}
	return growth
}

func measure(side Side, function int) *Measured {
	return &Measured{Function: side.Functions[function], Length: side.OwnLines(function)}
}

// touch sums the changed lines that fall in one function.
type touch struct{ lines, decisions, first int }

func touchedFunctions(side Side) map[int]touch {
	touched := map[int]touch{}
	for _, line := range side.Changed {
		if function := side.FunctionAt(line); function >= 0 && side.Kinds[line] == syntax.Code {
			t, seen := touched[function]
			if !seen {
				t.first = line
			}
			touched[function] = touch{t.lines + 1, t.decisions + int(side.Decisions[line]), t.first}
		}
	}
	return touched
}

func changedFunctions(file *File) []FunctionChange {
	removedFrom, writtenIn := touchedFunctions(file.Before), touchedFunctions(file.After)
	if len(removedFrom)+len(writtenIn) == 0 {
		return nil
	}
	origins := pairFunctions(file)
	changes := make([]FunctionChange, 0, len(writtenIn))
	for function, origin := range origins {
		written, removed := writtenIn[function], removedFrom[origin]
		delete(removedFrom, origin)
		if written.lines+removed.lines == 0 {
			continue
		}
		after := measure(file.After, function)
		c := FunctionChange{
			File: file, Name: file.After.FullName(function), After: after, Written: written.lines, Removed: removed.lines,
			Line: max(written.first, after.Start), InTests: file.IsTestLine(file.After, after.Start),
		}
		if !c.InTests && (origin < 0 || hasGrown(file, function, origin)) {
			c.Shape, c.Added = addedShape(file, function, origins)
		}
		if origin >= 0 {
			c.Before = measure(file.Before, origin)
		} else if 3*written.lines < after.Length {
			// Most of it was moved here, and a commit answers only for what it wrote.
			inherited := *after
			inherited.Complexity = max(1, after.Complexity-written.decisions)
			inherited.Length = after.Length - written.lines
			c.Before = &inherited
		}
		changes = append(changes, c)
	}
	for origin := range file.Before.Functions {
		if removed, gone := removedFrom[origin]; gone {
			if before := measure(file.Before, origin); 3*removed.lines >= before.Length {
				changes = append(changes, FunctionChange{
					File: file, Name: file.Before.FullName(origin), Before: before, Removed: removed.lines,
					Line: removed.first, InTests: file.IsTestLine(file.Before, before.Start),
				})
			}
		}
	}
	return changes
}

// hasGrown spares most edits the reading of their whole function.
func hasGrown(file *File, function, origin int) bool {
	const few = 8
	statements := func(side Side, fn syntax.Function) int {
		first, end := side.StatementRange(fn.Start, fn.End)
		return end - first
	}
	now, was := file.After.Functions[function], file.Before.Functions[origin]
	return now.Complexity > was.Complexity || now.Nesting > was.Nesting || now.Required > was.Required ||
		statements(file.After, now)-statements(file.Before, was) >= few
}

// addedShape measures a function, and what the change added to it.
func addedShape(file *File, function int, origins []int) (whole, added Shape) {
	whole, written := shapes(file.After, function)
	origin := origins[function]
	if origin < 0 {
		origin = replacedFunction(file, function, origins)
	}
	if origin >= 0 {
		return whole, whole.Minus(ShapeOf(file.Before.File, origin)).atMost(written)
	}
	if !file.After.Has(file.After.Functions[function].Start) {
		written.Parameters = 0
	}
	return whole, whole.atMost(written)
}

// replacedFunction finds a removed function of about the same length, in whose place a long new one stands, or gives -1.
// Renaming a function together with its variables leaves no line by which to pair the two.
func replacedFunction(file *File, function int, origins []int) int {
	const long = 20
	fn := file.After.Functions[function]
	length := file.After.CodeLines(fn.Start, fn.End+1)
	at := sort.Search(len(file.Edits), func(i int) bool { return file.Edits[i].NewEnd > fn.Start })
	if length < long || at == len(file.Edits) {
		return -1
	}
	for i, old := range file.Before.Functions {
		if old.Start < file.Edits[at].OldStart || old.Start >= file.Edits[at].OldEnd || slices.Contains(origins, i) {
			continue
		}
		if was := file.Before.CodeLines(old.Start, old.End+1); 4*min(was, length) >= 3*max(was, length) {
			return i
		}
	}
	return -1
}

// pairFunctions gives, for each function after the change, its index before, or -1.
// The surest evidence goes first: an unchanged first line, then the name, then an unchanged body.
func pairFunctions(file *File) []int {
	before, after := file.Before.Functions, file.After.Functions
	origins, taken := slices.Repeat([]int{-1}, len(after)), make([]bool, len(before))
	pair := func(function, origin int) {
		if origins[function] < 0 && origin >= 0 && !taken[origin] {
			origins[function], taken[origin] = origin, true
		}
	}
	for i, fn := range after {
		if line, kept := oldLine(file.Edits, fn.Start); kept {
			at, _ := slices.BinarySearchFunc(before, line, func(f syntax.Function, line int) int { return cmp.Compare(f.Start, line) })
			for ; at < len(before) && before[at].Start == line; at++ {
				pair(i, at)
			}
		}
	}
	byName := map[string][]int{}
	for i := range before {
		if !taken[i] {
			name := file.Before.FullName(i)
			byName[name] = append(byName[name], i)
		}
	}
	for _, sameParams := range []bool{true, false} {
		for i, fn := range after {
			if origins[i] >= 0 || len(byName) == 0 {
				continue
			}
			for _, origin := range byName[file.After.FullName(i)] {
				if !sameParams || before[origin].Params == fn.Params {
					pair(i, origin)
				}
			}
		}
	}
	for i, fn := range after {
		for line := fn.Start + 1; line < fn.End && origins[i] < 0; line++ {
			const distinctive = 16
			if old, kept := oldLine(file.Edits, line); kept && len(file.After.Code(line)) >= distinctive && file.After.FunctionAt(line) == i {
				pair(i, file.Before.FunctionAt(old))
			}
		}
	}
	return origins
}

// oldLine maps a line of the new version to the old one, unless an edit wrote it.
func oldLine(edits []linediff.Edit, line int) (old int, kept bool) {
	at := sort.Search(len(edits), func(i int) bool { return edits[i].NewStart > line }) - 1
	if at < 0 {
		return line, true
	}
	return line - edits[at].NewEnd + edits[at].OldEnd, line >= edits[at].NewEnd
}

// Subject starts a sentence: "`parse` in `cart.py`".
func (c FunctionChange) Subject() string {
	return text.Code(c.Name) + " in " + text.FileName(c.File.Path)
}

// ProductFunctions lists the functions, outside tests, that the change wrote or edited. The list is shared.
func (c *Change) ProductFunctions() []FunctionChange { return c.productFunctions }

func productFunctions(worked []*File) []FunctionChange {
	functions := make([]FunctionChange, 0, lo.SumBy(worked, func(file *File) int { return len(file.Functions) }))
	for _, file := range worked {
		for _, fn := range file.Functions {
			if fn.After != nil && !fn.InTests && file.Kind == Source {
				functions = append(functions, fn)
			}
		}
	}
	return functions
}

// IsNew reports whether the change wrote the function, rather than edited or moved it.
func (c FunctionChange) IsNew() bool { return c.Before == nil }

// ComplexityOf is a measure for Growth.
func ComplexityOf(m *Measured) int { return m.Complexity }

// NestingOf is a measure for Growth.
func NestingOf(m *Measured) int { return m.Nesting }
