package rules

import (
	"cmp"
	"fmt"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
)

// structureRules are the Architect's, and craftRules the Developer Reviewer's.
var (
	structureRules = []*Rule{complexFunction, deepNesting, newDependency, highCoupling, largeFileGrowth}
	craftRules     = []*Rule{copiedBlock, longFunction, longParameterList, unreachableCode, selfContradiction, sharedDefault}
)

// ReportsShape reports whether a rule's findings are on something that the grade of quality measures too.
func ReportsShape(id string) bool {
	return id == copiedBlock.ID || slices.ContainsFunc(sizeLimits, func(limit *sizeLimit) bool { return limit.rule == id })
}

var complexFunction = &Rule{
	ID: branchLimit.rule, Reviewer: card.Architect, Pillars: []card.Metric{card.Complexity, card.Quality}, Restates: card.Complexity,
	Reason: "Each branch is a path to understand and to test.",
	Advice: "Move a self-contained part into a function of its own, or replace a chain of conditions with a table.",
	whole:  branchLimit.check, examine: branchLimit.examine,
}

var deepNesting = &Rule{
	ID: nestingLimit.rule, Reviewer: card.Architect, Pillars: []card.Metric{card.Complexity, card.Quality}, Restates: card.Complexity,
	Reason: "A reader must keep every enclosing condition in mind.",
	Advice: "Return early, or move the inner blocks into a function.",
	whole:  nestingLimit.check, examine: nestingLimit.examine,
}

var longFunction = &Rule{
	ID: lengthLimit.rule, Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "A function that fills several screens does several jobs.",
	Advice: "Split it where its steps change subject.",
	whole:  lengthLimit.check, examine: lengthLimit.examine,
}

var longParameterList = &Rule{
	ID: parameterLimit.rule, Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "Callers mix up a long row of arguments.",
	Advice: "Group the parameters that travel together into one value.",
	whole:  parameterLimit.check, examine: examineSignature,
}

// sizeLimit judges one measure of a function.
type sizeLimit struct {
	rule    string
	measure func(facts.Shape) int
	// A function is at fault above guide, and badly so from severe. A change answers for that if it added at least step.
	guide, severe, step int
	// hours is the debt for each unit over the guide that the change added.
	hours float64
	unit  string
	// directives are what linters call this measure.
	directives []string
}

// The guides lie at or above the sizes at which annotators call a method clearly too long: see docs/quality.md.
var (
	branchLimit = &sizeLimit{
		rule: "complex-function", measure: func(s facts.Shape) int { return s.Branches },
		guide: 15, severe: 28, step: 8, hours: 0.08, unit: "branches",
		directives: []string{"cyclo", "cognit", "complexity", "c901", "plr0912", "too-many-branches"},
	}
	nestingLimit = &sizeLimit{
		rule: "deep-nesting", measure: func(s facts.Shape) int { return s.Nesting },
		guide: 4, severe: 7, step: 3, hours: 0.25, unit: "levels of nesting",
		directives: []string{"nest", "max-depth", "cognit", "plr1702"},
	}
	lengthLimit = &sizeLimit{
		rule: "long-function", measure: func(s facts.Shape) int { return s.Statements },
		guide: 60, severe: 150, step: 30, hours: 0.012, unit: "statements",
		directives: []string{"funlen", "length", "longmethod", "max-lines", "max-statements", "too_many_lines", "too-many-statements",
			"plr0915"},
	}
	parameterLimit = &sizeLimit{
		rule: "long-parameter-list", measure: func(s facts.Shape) int { return s.Parameters },
		guide: 7, severe: 12, step: 3, hours: 0.1, unit: "required parameters",
		directives: []string{"param", "argument", "plr0913", "plr0917"},
	}
	sizeLimits = []*sizeLimit{branchLimit, nestingLimit, lengthLimit, parameterLimit}
)

// severity is "" for a function with nothing to say of this measure, and Info for one that the change only nudged over the guide.
func (l *sizeLimit) severity(fn facts.FunctionChange) card.Severity {
	now, added := l.measure(fn.Shape), l.measure(fn.Added)
	switch {
	case now <= l.guide || added == 0:
		return ""
	case l == parameterLimit && fn.File.After.CalledByFramework(fn.After.Start):
		return ""
	case now >= l.severe && added > l.guide:
		return card.Major
	case added >= l.step && 4*added >= now || added > l.guide:
		return card.Minor
	case now-added <= l.guide:
		return card.Info
	}
	return ""
}

// faultsOf lists the limits that a change broke in a function, the worst first.
func faultsOf(fn facts.FunctionChange) []*sizeLimit {
	var broken []*sizeLimit
	for _, limit := range sizeLimits {
		if limit.severity(fn) != "" {
			broken = append(broken, limit)
		}
	}
	slices.SortStableFunc(broken, func(a, b *sizeLimit) int {
		return cmp.Or(b.severity(fn).Rank()-a.severity(fn).Rank(), cmp.Compare(b.excess(fn), a.excess(fn)))
	})
	return broken
}

// excess is 0 at the guide and 1 where it becomes severe.
func (l *sizeLimit) excess(fn facts.FunctionChange) float64 {
	return float64(l.measure(fn.Shape)-l.guide) / float64(l.severe-l.guide)
}

// check reports the functions of which this is the worst fault. One function gets one finding, which names its other faults.
func (l *sizeLimit) check(measured *facts.Change) []hit {
	var hits []hit
	for _, file := range measured.Worked {
		for i, fn := range file.Functions {
			if file.Kind != facts.Source || l.measure(fn.Shape) <= l.guide {
				continue
			}
			if faults := faultsOf(fn); len(faults) > 0 && faults[0] == l {
				hits = append(hits, l.report(&file.Functions[i], faults[1:]))
			}
		}
	}
	return hits
}

func (l *sizeLimit) report(fn *facts.FunctionChange, others []*sizeLimit) hit {
	now, added := l.measure(fn.Shape), l.measure(fn.Added)
	h := hit{file: fn.File, line: fn.Line, severity: l.severity(*fn), function: fn}
	if h.severity != card.Info {
		h.hours = min(3, 0.25+l.hours*float64(min(added, now-l.guide)))
	}
	if l == nestingLimit && fn.File.After.Has(fn.After.Deepest) {
		h.line = fn.After.Deepest
	}
	switch {
	case fn.IsNew():
		h.message = fmt.Sprintf("The new %s has %d %s; the guide is %d.", fn.Subject(), now, l.unit, l.guide)
	case added == now:
		h.message = fmt.Sprintf("%s now has %d %s; the guide is %d.", fn.Subject(), now, l.unit, l.guide)
	default:
		h.message = fmt.Sprintf("%s has %d %s, %d of them from this change; the guide is %d.", fn.Subject(), now, l.unit, added, l.guide)
	}
	var also []string
	for _, other := range others {
		also = append(also, fmt.Sprint(other.measure(fn.Shape), " ", other.unit))
	}
	if len(also) > 0 {
		h.message += " It also has " + text.List(also, len(also)) + "."
	}
	return h
}
