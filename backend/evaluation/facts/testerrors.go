package facts

import (
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// NewErrors lists the written statements of a file that raise an error on a new condition.
// One that is reworded, or takes another's place, is no new path.
func (c *Change) NewErrors(file *File) []*syntax.Statement {
	raisesIn := func(side Side) []*syntax.Statement {
		return lo.Filter(side.Statements, func(s *syntax.Statement, _ int) bool { return raises(s) && !file.InTestCode(side, s.Line) })
	}
	before, after := raisesIn(file.Before), raisesIn(file.After)
	gained := len(after) - len(before)
	if gained <= 0 {
		return nil
	}
	removed, raised := removedConditions(c.Worked), lo.KeyBy(before, func(s *syntax.Statement) string { return s.Text })
	fresh := lo.Filter(after, func(s *syntax.Statement, _ int) bool {
		return raised[s.Text] == nil && isNewlyGuarded(file.After, s, removed)
	})
	return fresh[:min(len(fresh), gained)]
}

var (
	raisingWords = setOf("throw raise bail Errorf Err")
	unreachable  = regex.New(`NotImplemented|AssertionError|Unsupported(?:Operation)|(?i:unreachable|never happen)`)
)

// raises reports whether a statement makes a new error. Passing one on is not a path of its own.
func raises(statement *syntax.Statement) bool {
	for word, rest := range syntax.Words(statement.Code) {
		makes := raisingWords[word] && strings.ContainsAny(rest, `("`) && !containsAny(rest, []string{"err)", "=>", "(e)"})
		if makes || word == "errors" && strings.HasPrefix(rest, ".New(") {
			return !unreachable.MatchString(statement.Text)
		}
	}
	return false
}

// isNewlyGuarded is true for an error that is raised on a condition that the change wrote, and not in answer to another error.
func isNewlyGuarded(side Side, raise *syntax.Statement, removed set) bool {
	guard := raise.Parent()
	if branchesOf(side, raise) > 0 && (guard == nil || guard.Line != raise.Line) {
		guard = raise
	}
	if guard == nil || guard != raise && !conditionKeywords[guard.Keyword()] {
		return false
	}
	if passesErrorOn.MatchString(guard.Code) || guard.Code != "else" && !decidesAnew(guard, removed) {
		return false
	}
	isExempt := containsAny(guard.Comments(), []string{"no cover", "nocover", "istanbul ignore", "c8 ignore", "v8 ignore"})
	return !isExempt && !asksEnvironment(guard.Code) && len(side.StatementsBetween(guard.Line, guard.Line)) > 0
}
