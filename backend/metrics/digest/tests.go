package digest

import (
	"slices"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"

	"github.com/samber/lo"
)

// Touches reports whether the change edits a file of some kind.
func (c *Commit) Touches(kind facts.Kind) bool {
	return slices.ContainsFunc(c.Files, func(f File) bool { return f.Kind == kind && f.Lines > 0 })
}

// AddsLogic is true of a change that should come with tests. That leaves out refactorings and reverts, which the existing tests are there
// to cover, and upkeep and edits of a few lines unless they add a branch.
func (c *Commit) AddsLogic() bool {
	const trivial = 4
	if c.Metrics.TestCoverage == nil || !c.Touches(facts.Source) || c.Intent == change.Refactoring || c.Intent == change.Revert {
		return false
	}
	return c.NewBranches > 0 || c.Intent == change.Fix || c.SourceLines > trivial && c.Intent != change.Upkeep
}

// IsTested reports whether tests came with the change, or in a commit of their own beside it.
func (c *Commit) IsTested() bool {
	return lo.FromPtr(c.Metrics.TestCoverage) >= card.PassingScore || c.TestedApart
}
