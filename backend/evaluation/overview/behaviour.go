package overview

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// edit is what a change did to the statements of one function, or to those outside any.
type edit struct {
	file           *facts.File
	removed, added []*syntax.Statement
	// oldCode is the function as it was. A call that it already made is no news.
	oldCode, newCode string
}

// mostStatements is how many are compared. A function with more changed than that was rewritten.
const mostStatements = 40

func editOf(fn facts.FunctionChange) edit {
	file := fn.File
	e := edit{file: file, added: file.After.StatementsBetween(fn.After.Start, fn.After.End)}
	e.removed = file.Before.StatementsBetween(fn.Before.Start, fn.Before.End)
	e.oldCode = strings.Join(file.Before.Lines[min(fn.Before.Start, len(file.Before.Lines)):min(fn.Before.End+1, len(file.Before.Lines))], "")
	e.newCode = strings.Join(file.After.Lines[fn.After.Start:fn.After.End+1], "")
	return e
}

// editOutsideFunctions covers constants, tables and declarations.
func editOutsideFunctions(file *facts.File) edit {
	outside := func(side facts.Side) []*syntax.Statement {
		return slices.DeleteFunc(side.OwnStatements(), func(s *syntax.Statement) bool { return s.Function() >= 0 || s.Size() > 0 })
	}
	return edit{file: file, removed: outside(file.Before), added: outside(file.After), oldCode: file.Old.Text, newCode: file.New.Text}
}

// clauses complete a sentence that starts with the function's name. The most telling come first.
func (e edit) clauses(most int) []string {
	e.removed = slices.Clone(e.removed[:min(len(e.removed), mostStatements)])
	e.added = slices.Clone(e.added[:min(len(e.added), mostStatements)])
	pairs := e.takePairs()
	var clauses []string
	say := func(clause string) {
		if clause != "" && !slices.Contains(clauses, clause) {
			clauses = append(clauses, clause)
		}
	}
	// Wording a clause costs a search for secrets, so each step is taken only while there is room for it.
	for i := 0; i < len(e.added) && len(clauses) < most; i++ {
		if !isAlsoIn(e.file.Before, e.added[i], e.oldCode) {
			say(describeBranch(e.file.After, e.added[i], "now"))
		}
	}
	for i := 0; i < len(pairs) && len(clauses) < most; i++ {
		if isBranch(pairs[i][1]) {
			say(e.describePair(pairs[i]))
		}
	}
	for i := 0; i < len(e.removed) && len(clauses) < most; i++ {
		if !isAlsoIn(e.file.After, e.removed[i], e.newCode) {
			say(describeBranch(e.file.Before, e.removed[i], "no longer"))
		}
	}
	for i := 0; i < len(pairs) && len(clauses) < most; i++ {
		if !isBranch(pairs[i][1]) {
			say(e.describePair(pairs[i]))
		}
	}
	if len(clauses) < most {
		say(e.describeCalls(strings.Join(clauses, " ")))
	}
	if len(clauses) == 0 {
		say(e.describeFirstStatement())
	}
	return clauses
}

// isAlsoIn reports whether the other side has a branch's condition too, so that the branch only moved or was turned round.
func isAlsoIn(other facts.Side, branch *syntax.Statement, otherCode string) bool {
	if !isBranch(branch) {
		return false
	}
	condition := strings.TrimPrefix(strings.TrimPrefix(branch.Operand().Text, "!"), "not ")
	const distinctive = 12
	if len(condition) < distinctive {
		return false
	}
	return find(otherCode, condition) != "" ||
		slices.ContainsFunc(other.Statements, func(s *syntax.Statement) bool { return strings.Contains(s.Text, condition) })
}

// takePairs takes out each removed statement with the added one that is an edit of it.
func (e *edit) takePairs() (pairs [][2]*syntax.Statement) {
	e.added = slices.DeleteFunc(e.added, func(now *syntax.Statement) bool {
		best, bestShared := -1, 0
		for i, was := range e.removed {
			head, tail := sharedEnds(was.Text, now.Text)
			isOnlyBranch := isBranch(was) && isBranch(now) && len(e.removed) == 1
			if head+tail > bestShared && isBranch(was) == isBranch(now) && (2*(head+tail) > min(len(was.Text), len(now.Text)) || isOnlyBranch) {
				best, bestShared = i, head+tail
			}
		}
		if best >= 0 {
			pairs = append(pairs, [2]*syntax.Statement{e.removed[best], now})
			e.removed = slices.Delete(e.removed, best, best+1)
		}
		return best >= 0
	})
	return pairs
}

func isBranch(s *syntax.Statement) bool {
	switch s.Keyword() {
	case "if", "elif", "elsif", "unless", "guard", "while":
		return true
	}
	return strings.HasPrefix(s.Code, "else if")
}

// conditionOf is a branch's condition as it was written, or "".
func conditionOf(side facts.Side, s *syntax.Statement) string {
	parts := s.Operand().Split(';')
	if len(parts) == 0 {
		return ""
	}
	return find(asWritten(side, s), parts[len(parts)-1].Text)
}

func (e edit) describePair(pair [2]*syntax.Statement) string {
	before, after := asWritten(e.file.Before, pair[0]), asWritten(e.file.After, pair[1])
	if before == "" || after == "" || before == after {
		return ""
	}
	if isBranch(pair[1]) {
		was, is := conditionOf(e.file.Before, pair[0]), conditionOf(e.file.After, pair[1])
		if was != is && was != "" && is != "" && max(len(was), len(is)) <= widestQuote {
			return fmt.Sprintf("tests %s where it tested %s", quote(is), quote(was))
		}
	}
	const shortValue = 40
	was, is := difference(before, after)
	if strings.Contains(is+was, "; ") && len(laterItems(e.file.After, pair[1])) > 0 {
		return "" // several items of a group differ, and its lines say that better
	}
	target, _, assigns := strings.Cut(after, " = ")
	if assigns && strings.HasPrefix(before, target+" = ") && !strings.ContainsAny(target, "(") &&
		max(len(after), len(before))-len(target) < shortValue {
		was, is = before[len(target+" = "):], after[len(target+" = "):]
		return fmt.Sprintf("sets %s to %s in place of %s", quote(declaredName(target)), quote(is), quote(was))
	}
	if extra, grew := strings.CutPrefix(is, was+", "); grew && strings.Contains(after, "(") {
		if isHeader(e.file.After, pair[1]) {
			return "now also takes " + quote(extra)
		}
		return "now also passes " + quote(extra)
	}
	if max(len(was), len(is)) > widestQuote || errorPlumbing.MatchString(was) && errorPlumbing.MatchString(is) {
		return ""
	}
	return fmt.Sprintf("uses %s in place of %s", quote(is), quote(was))
}

// errorPlumbing says nothing when it is quoted without the code around it.
var errorPlumbing = regex.New(`^(?:(?:err|nil|_|return|:?=),? ?)+$`)

func isHeader(side facts.Side, s *syntax.Statement) bool {
	function := s.Function()
	return function >= 0 && s.Line <= side.Functions[function].Start && s.Size() > 0
}

// declaredName takes "limit" from "export const limit: number".
func declaredName(target string) string {
	name, _, _ := strings.Cut(target, ": ")
	if strings.ContainsAny(name, "{[,") {
		return name
	}
	return name[strings.LastIndexByte(name, ' ')+1:]
}

// describeCalls names what a function calls that it did not, and what it has stopped calling.
func (e edit) describeCalls(alreadySaid string) string {
	gained := newCallees(e.added, e.oldCode+alreadySaid)
	lost := newCallees(e.removed, e.newCode+alreadySaid)
	switch {
	case gained != "" && lost != "":
		return "calls " + gained + " in place of " + lost
	case gained != "":
		return "now calls " + gained
	case lost != "":
		return "no longer calls " + lost
	}
	return ""
}

// shortestTelling is the length from which a function's name says what it does.
const shortestTelling = 5

// newCallees lists the functions that some statements call, and some other code does not name.
func newCallees(statements []*syntax.Statement, otherCode string) string {
	const shown = 3
	var names []string
	for _, s := range statements {
		if s.Size() > 0 && !strings.Contains(s.Code, "{}") && !isBranch(s) || strings.HasPrefix(s.Code, "@") {
			continue // a function's header and an annotation only read like calls
		}
		for _, call := range s.Calls() {
			isTelling := len(call.Name) >= shortestTelling && !slices.Contains(everydayCalls, call.Name)
			if isTelling && len(names) < shown && !slices.Contains(names, quote(call.Name)) &&
				!syntax.HasWord(otherCode, strings.TrimSuffix(call.Name, "!")) {
				names = append(names, quote(call.Name))
			}
		}
	}
	return text.List(names, shown)
}

// everydayCalls say nothing of what a function is for.
var everydayCalls = strings.Fields(
	`append Errorf Sprintf Fprintf Fprintln Printf Println String string toString to_string format format! clone unwrap
	isinstance length filter forEach includes collect equals isEmpty is_empty super range`,
)

func (e edit) describeFirstStatement() string {
	switch {
	case len(e.added) > 0:
		return prefixed("gains ", quoteIfAny(asWritten(e.file.After, e.added[0])))
	case len(e.removed) > 0:
		return prefixed("drops ", quoteIfAny(asWritten(e.file.Before, e.removed[0])))
	}
	return ""
}

func prefixed(prefix, words string) string {
	if words == "" {
		return ""
	}
	return prefix + words
}
