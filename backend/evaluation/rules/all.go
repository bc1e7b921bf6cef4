package rules

import (
	"cmp"
	"slices"

	"github.com/samber/lo"
)

// All lists every rule, by reviewer.
var All = slices.Concat(
	[]*Rule{breakingChange, vagueMessage, unexplainedChange, tangledScope},
	testRules,
	[]*Rule{debtMarker, admittedShortcut},
	structureRules,
	[]*Rule{incompleteDocument, missingCompanion, fixProneFile},
	[]*Rule{swallowedError, debugLeftover, commentedOutCode, committedSecret, conflictMarker, silencedLinter, dangerousCall},
	craftRules,
)

var ruleByID = func() map[string]*Rule {
	byID := map[string]*Rule{}
	for _, rule := range All {
		byID[rule.ID] = rule
	}
	return byID
}()

// Exists reports whether a rule has the given id.
func Exists(id string) bool { return ruleByID[id] != nil }

// Named returns a rule. One that is not known, such as a later version's, has only its id.
func Named(id string) *Rule { return cmp.Or(ruleByID[id], &Rule{ID: id}) }

// IDs lists those of all rules.
func IDs() []string { return lo.Map(All, func(rule *Rule, _ int) string { return rule.ID }) }
