package rules

import (
	"slices"
	"strings"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var selfContradiction = &Rule{
	ID: "self-contradiction", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason:    "Code that assigns or compares a thing to itself, repeats a condition or has equal branches rarely does what was meant.",
	Advice:    "Check whether one side should be something else. If not, remove the part that does nothing.",
	mended:    "self-contradicting statement",
	readsBody: true,
	statement: findContradiction, examine: examineContradiction,
}

func findContradiction(s *statement) *hit {
	// Tests compare a value with itself to try its equality, and in shell a bare word is a string.
	if s.inTests || s.side.Language == syntax.Shell {
		return nil
	}
	quote := func(code string) string { return text.Code(secrets.Mask(code)) }
	if name := selfAssigned(s); name != "" {
		return s.report(card.Minor, 0.1, "assigns %s to itself", quote(name))
	}
	if hasEqualBranches(s.Statement) {
		return s.report(card.Minor, 0.15, "does the same whether or not %s holds", quote(conditionOf(s.Previous()).Text))
	}
	if value := choiceOfOne(s.Statement); value != "" {
		return s.report(card.Minor, 0.15, "chooses between %s and the same again", quote(value))
	}
	condition := conditionOf(s.Statement)
	if condition.Code == "" {
		return nil
	}
	if isSwitchedOff(s, condition) {
		return s.report(card.Minor, 0.1, "has a branch under %s, which can never run", quote(condition.Code))
	}
	if name := selfCompared(condition); name != "" {
		return s.report(card.Major, 0.25, "compares %s with itself", quote(name))
	}
	if part := repeatedPart(condition); part != "" {
		return s.report(card.Minor, 0.15, "tests %s twice in one condition", quote(part))
	}
	if part := negatedPart(condition); part != "" {
		return s.report(card.Major, 0.25, "tests both %s and its opposite, so the condition never varies", quote(part))
	}
	if repeatsEarlierBranch(s.Statement) {
		return s.report(card.Major, 0.25, "tests %s again in the same chain, so this branch can never run", quote(condition.Text))
	}
	return nil
}

// valuePath is a variable, or its field or element: reading it twice gives the same value.
var valuePath = re(`^[$@]?[A-Za-z_]\w*(?:(?:\.|->)\w+|\[\$?\w+\])*$`)

func selfAssigned(s *statement) string {
	half := len(s.Text) / 2
	if len(s.Text)%2 == 0 || s.Text[half] != '=' || s.Text[:half] != s.Text[half+1:] || !valuePath.MatchString(s.Text[:half]) {
		return ""
	}
	// Outside a function it re-exports a name, and in a class or an initialiser the two sides are different things.
	parent := s.Parent()
	if s.Function() < 0 || parent == nil || parent.Keyword() == "class" || syntax.HasWord(parent.Code, "new") {
		return ""
	}
	name := s.Text[:half]
	isInBuilder := s.side.Language == syntax.Kotlin && parent.Line != s.side.Functions[s.Function()].Start ||
		strings.HasSuffix(parent.Code, " with")
	// In a browser, setting location.href or video.src to itself reloads it.
	isSetter := s.side.Language.Family == "JavaScript" && strings.Contains(strings.TrimPrefix(name, "this."), ".")
	// Alone in one of several branches, it says that this case needs no conversion.
	isIdleBranch := parent.Size() == 1 && (parent.Code == "else" || isElseIf(parent))
	if isInBuilder || isSetter || isIdleBranch || name == "_" {
		return ""
	}
	return name
}

var (
	ternaryChoice = re(`[\w)\]"]\?([$\w.]+):([$\w.]+)$`)
	pythonChoice  = re(`(?:^return |=)([\w.]+) if .+ else ([\w.]+)$`)
)

// choiceOfOne finds the value in "a ? x : x".
func choiceOfOne(s *syntax.Statement) string {
	var sides []string
	if strings.Contains(s.Code, "?") {
		sides = ternaryChoice.FindStringSubmatch(s.Code)
	} else if strings.Contains(s.Code, " else ") {
		sides = pythonChoice.FindStringSubmatch(s.Code)
	}
	if sides == nil || sides[1] != sides[2] || s.Keyword() == "type" || syntax.HasWord(s.Code, "extends") {
		return ""
	}
	return sides[1]
}

// isSwitchedOff finds "if (false)". In C it keeps code compiling, and in Python it can make a generator or hold imports for a checker.
func isSwitchedOff(s *statement, condition syntax.Expression) bool {
	if !strings.EqualFold(condition.Code, "false") || s.Keyword() != "if" || s.Function() < 0 || s.side.Language.Family == "C" {
		return false
	}
	return s.Size() > 0 && s.Body()[0].Keyword() != "yield"
}

// conditionOf is what an if or a while tests, or nothing.
func conditionOf(s *syntax.Statement) syntax.Expression {
	if s.Keyword() == "if" || s.Keyword() == "while" || s.Keyword() == "unless" || isElseIf(s) {
		return s.Operand()
	}
	return syntax.Expression{}
}

func isElseIf(s *syntax.Statement) bool {
	return s.Keyword() == "elif" || s.Keyword() == "elsif" || s.Keyword() == "elseif" || strings.HasPrefix(s.Code, "else if")
}

var (
	conjunction = re(`&&|\|\|| and | or `)
	// Unequal to itself is how every language asks for NaN, so != is left out.
	comparison = re(`^([^=!<>]+)(?:===?|<=?|>=?| is )([^=!<>]+)$`)
)

// partsOf cuts a condition at its ands and ors. It gives nothing if brackets or strings could hide one.
func partsOf(condition syntax.Expression) []string {
	if strings.ContainsAny(condition.Code, "({;") || conjunction.MatchString(strings.Join(condition.Strings(), "")) {
		return nil
	}
	return conjunction.Compiled().Split(condition.Text, -1)
}

func selfCompared(condition syntax.Expression) string {
	if !hasRepeatedWord(condition.Code) {
		return ""
	}
	for _, part := range partsOf(condition) {
		sides := comparison.FindStringSubmatch(strings.ReplaceAll(part, "->", "."))
		if sides != nil && sides[1] == sides[2] && valuePath.MatchString(sides[1]) {
			return sides[1]
		}
	}
	return ""
}

// likeParts cuts a condition that has only ands or only ors. With both, a part may rightly come twice.
func likeParts(condition syntax.Expression) []string {
	if !hasRepeatedWord(condition.Code) || hasSideEffect(condition.Code) {
		return nil
	}
	joints := conjunction.FindAllString(condition.Code, -1)
	if len(slices.Compact(joints)) != 1 {
		return nil
	}
	return partsOf(condition)
}

// negatedPart finds "a && !a".
func negatedPart(condition syntax.Expression) string {
	parts := likeParts(condition)
	for _, part := range parts {
		if valuePath.MatchString(part) && (slices.Contains(parts, "!"+part) || slices.Contains(parts, "not "+part)) {
			return part
		}
	}
	return ""
}

// repeatedPart finds "a && a".
func repeatedPart(condition syntax.Expression) string {
	parts := likeParts(condition)
	for i, part := range parts {
		if slices.Contains(parts[:i], part) {
			return part
		}
	}
	return ""
}

// hasRepeatedWord spares most conditions the regular expressions.
func hasRepeatedWord(code string) bool {
	for word, rest := range syntax.Words(code) {
		if syntax.HasWord(rest, word) {
			return true
		}
	}
	return false
}

func hasSideEffect(code string) bool {
	return slices.ContainsFunc([]string{"(", "++", "--", ":=", "<-", "await "}, func(mark string) bool {
		return strings.Contains(code, mark)
	})
}

func repeatsEarlierBranch(s *syntax.Statement) bool {
	const longestChain = 40
	condition := s.Operand()
	if hasSideEffect(condition.Code) {
		return false
	}
	for steps := 0; isElseIf(s) && steps < longestChain; steps++ {
		s = s.Previous()
		// An earlier condition that runs something may change the answer, and one that declares a variable may hide it.
		if s == nil || strings.Contains(s.Code, ";") {
			return false
		}
		if conditionOf(s).Text == condition.Text {
			return true
		}
	}
	return false
}

// hasEqualBranches reports whether a statement is an else with the very body of the branch before it.
func hasEqualBranches(s *syntax.Statement) bool {
	if s.Code != "else" || s.Size() == 0 {
		return false
	}
	before := s.Previous()
	if before == nil || before.Size() != s.Size() || before.Keyword() == "while" || conditionOf(before).Code == "" {
		return false
	}
	// A pattern or a declaration in the condition gives the same words another meaning.
	if strings.Contains(before.Code, ":=") || syntax.HasWord(before.Code, "let") || narrowsType.MatchString(before.Code) {
		return false
	}
	return sameBodies(before, s)
}

// narrowsType knows the conditions after which a compiler may choose another overload.
var narrowsType = re(`\b(?:instanceof|typeof|isinstance|is [A-Z]|constexpr|TYPE_CHECKING)`)

func sameBodies(a, b *syntax.Statement) bool {
	return slices.EqualFunc(a.Body(), b.Body(), func(x, y *syntax.Statement) bool { return x.Text == y.Text && sameBodies(x, y) })
}

var (
	mentionsNaN = re(`(?i:\bnan\b)|NaN|[a-z_]Nan|_nan|isnan|\b(?:float|double|f32|f64|float32|float64)\b`)
	isOnPurpose = re(
		`(?i)on purpose|intentional|deliberate|trigger|force|unused|silence|suppress|no-?op|noqa|nolint|disable|for now|explicit|clarity`,
	)
)

// examineContradiction looks for NaN, which is not equal to itself, for a setter with an effect, and for a comment that gives the reason.
func examineContradiction(_ *facts.Change, h hit) ruling {
	s, side := h.statement, h.file.After
	cite := func(r ruling, line int) ruling { return r.citing(h.file.Path, h.file.New, line) }
	if strings.HasPrefix(h.kind, "compares") {
		first, last := max(0, s.Line-1), s.EndLine()
		if function := s.Function(); function >= 0 {
			first = headLines(side, side.Functions[function].Start)[0]
			last = side.Functions[function].End
		}
		for line := first; line <= last; line++ {
			if mentionsNaN.MatchString(side.Line(line)) {
				return cite(withdraw("Line %d shows that the value can be NaN, which alone is not equal to itself.", line+1), line)
			}
		}
	}
	comments := s.Comments()
	if s.Code == "else" {
		comments += s.Previous().Comments()
	}
	if isOnPurpose.MatchString(comments) || s.Code == "else" && explains(comments) {
		return cite(lower("A comment beside line %d shows that it is written so on purpose.", s.Line+1), s.Line)
	}
	if strings.HasPrefix(h.kind, "assigns") {
		field := s.Text[strings.LastIndexAny(s.Text, ".>=")+1:]
		for line, written := range side.Lines {
			if strings.Contains(written, field+".setter") || strings.Contains(written, "set "+field+"(") ||
				strings.Contains(written, "def "+field+"=") {
				return cite(withdraw("%s has a setter at line %d, so assigning it does something.", text.Code(field), line+1), line)
			}
		}
		return uphold("I looked in %s for a setter of %s, and for a comment that gives a reason, and found neither.",
			text.FileName(h.file.Path), text.Code(field))
	}
	return uphold(
		"I read the code round line %d for a value that could differ between the two readings, or a comment that gives a reason, and found none.",
		s.Line+1,
	)
}
