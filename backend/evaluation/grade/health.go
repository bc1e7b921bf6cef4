package grade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// Health grades a whole file from 1 to 10, by the curves that grade what a change writes.
type Health struct {
	Score float64 `json:"score"`
	// Worst are the functions that cost most, worst first.
	Worst []CostlyFunction `json:"worstFunctions"`
	// Longest is the number of statements in its longest function.
	Longest int `json:"-"`
}

// CostlyFunction is one that lowers its file's health. Line counts from 1.
type CostlyFunction struct {
	Name string `json:"name"`
	Line int    `json:"line"`
	// Why says what is large about it.
	Why string `json:"why"`

	cost float64
}

// Each further function counts for less, so that a file is not sick for its length alone.
var functionWeights = []float64{1, 0.35, 0.2, 0.1, 0.1}

// HealthOf is nil for a language whose functions are not known.
func HealthOf(file *syntax.File) *Health {
	if !file.Language.Structural() {
		return nil
	}
	health := &Health{Worst: []CostlyFunction{}}
	for i, fn := range file.Functions {
		if fn.Test || fn.Start >= file.TestsFrom {
			continue
		}
		shape := facts.ShapeOf(file, i)
		health.Longest = max(health.Longest, shape.Statements)
		if cost, why := costOf(shape); why != "" {
			health.Worst = append(health.Worst, CostlyFunction{cmp.Or(file.FullName(i), "an unnamed function"), fn.Start + 1, why, cost})
		}
	}
	slices.SortStableFunc(health.Worst, func(a, b CostlyFunction) int { return cmp.Compare(b.cost, a.cost) })
	health.Worst = lo.Slice(health.Worst, 0, len(functionWeights))
	cost := largestClassCost(file)
	for i, fn := range health.Worst {
		cost += functionWeights[i] * fn.cost
	}
	health.Score = stats.Round(max(1, 10-cost), 1)
	return health
}

// costOf names only the measures that cost something.
func costOf(shape facts.Shape) (cost float64, why string) {
	parameters, _ := parameterCost(unit{shape: shape, added: shape})
	length := pointsForLength * (functionLength.Severity(shape.Statements) - harmless)
	branching := pointsForBranching * (functionBranches.Severity(1+shape.Branches) - harmless)
	nesting := pointsForBranching * (functionNesting.Severity(shape.Nesting) - functionNesting.Severity(2))
	var reasons []string
	for _, part := range []lo.Tuple2[float64, string]{
		{A: length, B: text.Count(shape.Statements, "statement")},
		{A: branching, B: text.Count(shape.Branches, "branch")},
		{A: nesting, B: text.Count(shape.Nesting, "level") + " of nesting"},
		{A: parameters, B: text.Count(shape.Parameters, "parameter")},
	} {
		if part.A > 0.1 {
			reasons = append(reasons, part.B)
		}
	}
	return max(0, length) + max(0, branching, nesting) + max(0, parameters), strings.Join(reasons, ", ")
}

func largestClassCost(file *syntax.File) (cost float64) {
	const pointsPerDegree = 0.5
	for _, c := range classesOf(facts.Side{File: file}) {
		cost = max(cost, pointsPerDegree*(classLength.Severity(c.statements)-harmless))
	}
	return cost
}
