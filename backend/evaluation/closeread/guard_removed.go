package closeread

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// annotated is the declaration that an annotation belongs to, or else the statement itself.
func (p *piece) annotated() *syntax.Statement {
	s := p.statement
	for isAnnotation(s.Code) && s.Next() != nil {
		s = s.Next()
	}
	return s
}

// functionAfter is the new version of the function that a guard was in or annotated. It is nil if there was none, or is none.
func (g guard) functionAfter() *syntax.Function {
	function := g.FunctionAt(g.annotated().Line)
	if function < 0 {
		return nil
	}
	was, after := g.Functions[function], g.other()
	there, kept := g.across(was.Start)
	if kept && after.FunctionAt(there) >= 0 {
		return &after.Functions[after.FunctionAt(there)]
	}
	for i, now := range after.Functions {
		isSame := was.Name != "" && now.Name == was.Name && now.Owner == was.Owner
		if isSame || was.Name == "" && now.Name == "" && now.Start == there {
			return &after.Functions[i]
		}
	}
	return nil
}

// leavesCodeUnguarded reports whether what the guard stood before is still there.
func (g guard) leavesCodeUnguarded() bool {
	target := g.annotated()
	switch {
	case target != g.statement:
		return g.survives(target) || g.functionAfter() != nil && target.Line == g.Functions[target.Function()].Start
	case g.isEditedInPlace():
		return true
	case g.isStillTested():
		return false
	case g.statement.Function() >= 0 && g.functionAfter() == nil:
		return false
	case g.condition != nil && !g.hasRefusal():
		body := g.statement.Body()
		return len(body) > 0 && g.topic == permission && g.reappears(body[0]) && guardsAction(body)
	}
	parent := g.statement.Parent()
	// A class with a new header may inherit the check.
	if parent != nil && (branch.MatchString(parent.Code) || parent.Keyword() == "class") && !g.survives(parent) {
		return false
	}
	next := g.statement.Next()
	if next == nil {
		previous := g.statement.Previous()
		return previous == nil && g.isInOldGuard() || previous != nil && g.survives(previous)
	}
	// Checks come in runs, so a few removed neighbours say nothing.
	for skipped := 0; next != nil && skipped < 3; next, skipped = next.Next(), skipped+1 {
		if g.survives(next) {
			return g.topic != input || g.inputIsStillUsed()
		}
	}
	return false
}

// isStillTested is true where the statement's new version keeps the term, or another of its terms.
func (g guard) isStillTested() bool {
	return g.condition != nil && slices.ContainsFunc(g.replacements(), func(now *piece) bool {
		isSameKind := now.statement != nil && now.statement.Keyword() == g.statement.Keyword()
		keepsTerm := func(term string) bool { return len(term) > 3 && strings.Contains(now.text, term) }
		return keepsTerm(g.term) && !strings.HasPrefix(now.text, "_=") || isSameKind && slices.ContainsFunc(g.condition.terms, keepsTerm)
	})
}

func (g guard) hasRefusal() bool {
	_, refusal, _ := g.test()
	return refusal != ""
}

// guardsAction is true for a body that does something, and does not just choose a value.
func guardsAction(body []*syntax.Statement) bool {
	return slices.ContainsFunc(body, func(s *syntax.Statement) bool { return strings.Contains(s.Code, "(") })
}

func (g guard) survives(s *syntax.Statement) bool {
	_, kept := g.across(s.Line)
	return kept || g.reappears(s)
}

// reappears reports whether the new version has a statement word for word, about where it was.
func (g guard) reappears(s *syntax.Statement) bool {
	const reach = 6
	there, _ := g.across(s.Line)
	for now := range g.other().StatementsIn(there-1, there+reach) {
		if now.Text == s.Text {
			return true
		}
	}
	return false
}

// isEditedInPlace is true where the statement stays, and has only lost words: a route without its middleware, a condition without a term.
func (g guard) isEditedInPlace() bool {
	had := setOf(phrase(g.text))
	return slices.ContainsFunc(g.replacements(), func(now *piece) bool {
		if now.statement == nil || now.text == g.text {
			return false
		}
		left := strings.Fields(phrase(now.text))
		isConstant := g.condition != nil && now.statement.Keyword() == g.statement.Keyword() &&
			constant.MatchString(now.statement.Operand().Code)
		return isConstant || len(left) > 1 && !slices.ContainsFunc(left, func(word string) bool { return !had[word] }) &&
			g.losesProtection(now)
	})
}

// losesProtection is false where dropping a term makes the condition stricter.
func (g guard) losesProtection(now *piece) bool {
	if g.condition == nil {
		return true
	}
	test, _, _ := now.test()
	isTest := test.Code != "" || now.statement.Keyword() == "return"
	return isTest && !strings.Contains(now.text, g.term) && len(g.condition.terms) > 1 && g.condition.isAny == g.refuses
}

func (g guard) inputIsStillUsed() bool {
	function := g.functionAfter()
	if function == nil || g.condition == nil {
		return true
	}
	body := strings.Join(g.other().Lines[function.Start+1:function.End+1], "")
	names := variablesOf(g.term)
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !syntax.HasWord(body, name) })
}
