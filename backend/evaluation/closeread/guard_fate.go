package closeread

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/syntax"
)

// writtenGuards lists the guards that the change writes, less those that it only rewrites in place.
func (r *reading) writtenGuards(touched []guard) []guard {
	type key struct {
		file        *editedFile
		place, term string
	}
	old := lo.CountValuesBy(touched, func(g guard) key { return key{g.file, g.place(), g.term} })
	var written []guard
	for _, file := range r.files {
		if !file.is(code) {
			continue
		}
		for _, g := range file.after.touchedGuards() {
			k := key{g.file, g.place(), g.term}
			old[k]--
			if old[k] < 0 {
				written = append(written, g)
			}
		}
	}
	return written
}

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
		isConstant := g.condition != nil && now.statement.Keyword() == g.statement.Keyword() && constant.MatchString(now.statement.Operand().Code)
		return isConstant || len(left) > 1 && !slices.ContainsFunc(left, func(word string) bool { return !had[word] }) && g.losesProtection(now)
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

// livesOn reports whether the check was moved, renamed or reworded.
func (g guard) livesOn(r *reading, written []guard) bool {
	takesOver := func(now guard) bool {
		return now.term == g.term || now.topic == g.topic && (g.topic != input || now.file == g.file || now.condition == nil || g.sharesVariable(now.term))
	}
	return slices.ContainsFunc(written, takesOver) || g.standsInPlace() || g.isReplaced() || g.wasCarried(r) || g.lostItsDefinition(r)
}

func (g guard) sharesVariable(code string) bool {
	return slices.ContainsFunc(variablesOf(g.term), func(name string) bool { return syntax.HasWord(code, name) })
}

// standsInPlace reports whether the function, or the statement's own new version, still has the same check.
func (g guard) standsInPlace() bool {
	const annotations = 6
	hasIt := func(p *piece) bool {
		return p.statement != nil && slices.ContainsFunc(p.guards(), func(now guard) bool {
			isCounted := g.condition != nil || strings.Count(p.text, g.term) >= strings.Count(g.text, g.term)
			isEdited := p.isEdited(p.line, p.lastLine)
			isSameCall := g.condition != nil || isAnnotation(g.text) || p.text == g.text || isEdited
			return now.term == g.term && isCounted && isSameCall && (now.hasRefusal() || !g.hasRefusal())
		})
	}
	function := g.functionAfter()
	if slices.ContainsFunc(g.replacements(), hasIt) {
		return true
	}
	if function == nil {
		rule, _, _ := strings.Cut(g.Uncommented(g.line), ",")
		return strings.HasPrefix(rule, "validates ") && strings.Contains(g.other().Text, rule)
	}
	for s := range g.other().StatementsIn(function.Start-annotations, function.End) {
		p := g.other().pieceOf(s)
		if p.annotated().Line >= function.Start && hasIt(p) {
			return true
		}
	}
	return false
}

// isReplaced reports whether the function gained something that may check in the guard's stead: another refusal, a call or an annotation.
func (g guard) isReplaced() bool {
	written := g.replacements()
	function := g.functionAfter()
	if function != nil {
		written = slices.Concat(written, g.other().piecesIn(function.Start-3, function.End+1))
	}
	const rewritten = 12
	before := g.functionText()
	endOfEdit, _ := g.across(g.line)
	for _, now := range g.replacements() {
		endOfEdit = max(endOfEdit, now.line)
	}
	return len(written) > rewritten || slices.ContainsFunc(written, func(now *piece) bool {
		if now.statement == nil || strings.Contains(before, now.Uncommented(now.line)) {
			return false
		}
		test, refusal, _ := now.test()
		if refusal != "" && !constant.MatchString(test.Code) && !strings.Contains(g.text, test.Text) {
			return true
		}
		// What comes after the guarded code protects nothing, unless it narrows a query to its user.
		if now.line > endOfEdit && (!aboutPeople.MatchString(phrase(now.text)) || !strings.Contains(now.text, "=")) {
			return false
		}
		for name, rest := range syntax.Words(now.statement.Code) {
			isUsed := strings.HasPrefix(rest, "(") || isAnnotation(now.text) || g.condition == nil && now.statement.Keyword() == g.statement.Keyword()
			if isUsed && !syntax.HasWord(before+g.text, name) && !harmlessWords.occursIn(name) {
				return true
			}
		}
		return false
	})
}

var harmlessWords = setOf("log logger logging warn warning info debug print println printf console if return true false")

// wasCarried reports whether the check's own line moved, or stands among the new lines of another function.
func (g guard) wasCarried(r *reading) bool {
	return g.condition != nil && slices.ContainsFunc(r.files, func(file *editedFile) bool {
		return file.is(code) && slices.ContainsFunc(file.after.pieces, func(now *piece) bool {
			return strings.Contains(now.text, g.term) && (file != g.file || now.statement == nil || now.place() != g.place())
		})
	})
}

// lostItsDefinition is true for a validator that the change removes altogether, with the feature that it served.
func (g guard) lostItsDefinition(r *reading) bool {
	isIt := func(f syntax.Function) bool { return f.Name != "" && syntax.HasWord(g.term, f.Name) }
	return g.topic == input && slices.ContainsFunc(r.files, func(file *editedFile) bool {
		return slices.ContainsFunc(file.before.Functions, isIt) && !slices.ContainsFunc(file.after.Functions, isIt)
	})
}

var (
	constant   = loose(`^(?:true|false|0|1)$`)
	privileged = anyPhrase(`admin|administrator|superuser|staff|owner|moderator|permissions?|roles?`)
	anyUser    = anyPhrase(`login|logged in|signed in|authenticated?|auth$|authorize$`)
	plainRoles = setOf("user member guest viewer")
	exceptions = regexp.MustCompile(`\b(except|only|unless|if):(.*)`)
	bound      = regexp.MustCompile(`([<>])=?(\d+)$`)
)

// easedTo finds the guard's new version, if that lets more through.
func (g guard) easedTo() (spot, bool) {
	for _, now := range g.replacements() {
		if now.statement == nil || now.text == g.text || !g.isEasedBy(now) {
			continue
		}
		how := g.quote(g.text) + " becomes " + now.quote(now.text)
		test, _, _ := now.test()
		if g.condition != nil && len(now.text) > longestQuote {
			_, added := lo.Difference(g.condition.terms, cutCondition(test).terms)
			how = "it now also depends on " + now.quote(lo.FirstOr(added, test.Text))
		}
		return now.spot(fmt.Sprintf("A check in %s lets more through: %s", g.place(), how)), true
	}
	return spot{}, false
}

func (g guard) isEasedBy(now *piece) bool {
	guards := now.guards()
	if !slices.ContainsFunc(guards, func(other guard) bool { return other.topic == g.topic }) {
		return false
	}
	was, is := phrase(g.text), phrase(now.text)
	switch {
	case g.condition != nil && guards[0].condition != nil && guards[0].refuses == g.refuses && g.gainsWayOut(guards[0].condition):
		return true
	case g.topic == input:
		return g.refuses && guards[0].refuses && boundRecedes(g.term, guards[0].term)
	case g.topic != permission || now.statement.Keyword() != g.statement.Keyword() || len(g.replacements()) > 2:
		return false
	case privileged.MatchString(was) && !privileged.MatchString(is) && anyUser.MatchString(is):
		return g.condition == nil || g.hasRefusal()
	case strings.Contains(phrase(strings.Join(g.quotedNames(), " ")), "admin") && !strings.Contains(is, "admin"):
		return plainRoles.occursIn(strings.Join(now.quotedNames(), " "))
	case strings.HasPrefix(g.text, "before_"):
		return coversFewerActions(g.text, now.text)
	}
	fewer, more := lo.Difference(g.quotedNames(), now.quotedNames())
	return strings.Contains(was, "role") && len(fewer) == 0 && len(more) > 0 && len(g.quotedNames()) > 0 && len(guards) == len(g.guards()) &&
		(g.condition == nil || guards[0].condition != nil && len(guards[0].condition.terms) == len(g.condition.terms))
}

// quotedNames lists the words in a statement's strings, such as its roles, without the functions of an expression language.
func (p *piece) quotedNames() []string {
	var names []string
	for name, rest := range syntax.Words(strings.Join(p.statement.Strings(), " ")) {
		if !strings.HasPrefix(rest, "(") {
			names = append(names, name)
		}
	}
	return names
}

// gainsWayOut reports whether a condition keeps the guard's term, and has a new way not to depend on it.
func (g guard) gainsWayOut(now *condition) bool {
	if len(now.terms) < 2 || now.isAny == g.refuses || !slices.Contains(now.terms, g.term) {
		return false
	}
	_, added := lo.Difference(g.condition.terms, now.terms)
	if slices.ContainsFunc(added, constant.MatchString) {
		return true
	}
	body := g.statement.Body()
	decides := g.hasRefusal() || g.statement.Keyword() == "return" || len(body) == 1 && grants.MatchString(body[0].Code)
	if g.topic == input || !decides {
		return false
	}
	if len(g.condition.terms) > 1 && g.condition.isAny != now.isAny {
		return len(added) == 0
	}
	return len(now.terms) > len(g.condition.terms) && slices.ContainsFunc(added, func(term string) bool {
		// A term from a condition that enclosed the guard is no new way out.
		return !bookkeeping.MatchString(term) && !strings.Contains(g.term, term) && !strings.Contains(strings.Join(g.headings(), "\n"), term)
	})
}

// boundRecedes compares two refusals that differ only in their limit.
func boundRecedes(was, now string) bool {
	before, after := bound.FindStringSubmatch(was), bound.FindStringSubmatch(now)
	if before == nil || after == nil || before[1] != after[1] || strings.TrimSuffix(was, before[0]) != strings.TrimSuffix(now, after[0]) {
		return false
	}
	from, _ := strconv.Atoi(before[2])
	to, _ := strconv.Atoi(after[2])
	return from != to && to > from == (before[1] == ">")
}

// coversFewerActions compares two versions of a Rails filter.
func coversFewerActions(was, now string) bool {
	before, after := exceptions.FindStringSubmatch(was), exceptions.FindStringSubmatch(now)
	if before == nil || after == nil || before[1] != after[1] {
		return before == nil && after != nil
	}
	fewer, more := lo.Difference(strings.Fields(phrase(before[2])), strings.Fields(phrase(after[2])))
	return after[1] == "except" && len(more) > 0 && len(fewer) == 0 || after[1] == "only" && len(fewer) > 0 && len(more) == 0
}
