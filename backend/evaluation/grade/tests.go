package grade

import (
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
)

// TestLengths grades the longest test that the change wrote, and credits short ones. A table of cases is one statement.
func (c *Code) TestLengths() []Step {
	// A test sets up, acts and checks, so it may be half as long again as other functions.
	const allowed = 1.5
	var units []unit
	for _, file := range c.Files {
		for _, fn := range file.Functions {
			if !fn.InTests || !fn.IsNew() || !fn.After.Test {
				continue
			}
			shape := facts.ShapeOf(file.After.File, file.After.FunctionAt(fn.After.Start))
			units = append(units, unit{subject: fn.Subject(), file: file, line: fn.Line, deepest: fn.Line, shape: shape, added: shape, isNew: true})
		}
	}
	severity := func(u unit) float64 { return functionLength.Severity(int(float64(u.shape.Statements) / allowed)) }
	steps := c.worstOf(units, func(u unit) (float64, string) {
		return severity(u) - harmless, u.subject + " has " + text.Count(u.shape.Statements, "statement") + "."
	})
	isPlain := func(u unit) bool { return severity(u) <= harmless && u.shape.Nesting <= 2 }
	return append(steps, creditNew(units, 1, isPlain, "short and plain")...)
}
