// Package grade turns what a change wrote into steps up and down from a middling quality. It measures statements, so that layout
// changes no grade, and it leaves out what the change only edited around or moved. docs/quality.md has the formulas.
package grade

import (
	"fmt"
	"math"

	"quorum/backend/base/stats"
	"quorum/backend/evaluation/facts"
)

// Middling is the quality of code in which nothing is found, for or against it. Every point above it is earned by a measure.
const Middling = 7

// Step is one reason for a grade.
type Step struct {
	Points float64
	Text   string
	// File and Line, counted from 0, are the place that shows it best.
	File *facts.File
	Line int
	// Places lists the lines at which a finding on the shape of the code would report the same thing.
	Places []int
}

func newStep(points float64, file *facts.File, line int, format string, args ...any) Step {
	return Step{Points: points, Text: fmt.Sprintf(format, args...), File: file, Line: line}
}

// Curve gives the severity, from 0 to 3, that annotators are expected to give code of some size.
// It has a logistic regression on the logarithm of the size for each of the three degrees.
type Curve [3]struct{ Intercept, Slope float64 }

// Severity is the sum of the chances of reaching each degree.
func (c Curve) Severity(size int) float64 {
	severity := 0.0
	for _, degree := range c {
		severity += stats.Sigmoid(degree.Intercept + degree.Slope*math.Log1p(float64(size)))
	}
	return severity
}

// added is the severity that a change answers for when it adds to something: how much worse it made it,
// or what its own part would get alone, whichever is more.
func (c Curve) added(whole, part int) float64 {
	return max(c.Severity(whole)-c.Severity(max(0, whole-part)), c.Severity(part))
}

// certainty grows from 0 toward 1 with the amount of evidence, and is a half at the given amount.
func certainty(count int, half float64) float64 { return float64(count) / (float64(count) + half) }

// IsReadable reports whether a file is source or test code whose statements are known.
func IsReadable(file *facts.File) bool { return file.IsCode() && file.After.Language.Structural() }
