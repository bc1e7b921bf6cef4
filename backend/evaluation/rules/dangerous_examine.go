package rules

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var (
	claimsSafety = re(
		`(?i)trust|\bsafe|saniti[sz]|escap|validat|constant|\bours?\b|\bown\b|internal|nosec|no user|never|only|because|self-signed|local|` +
			`intention|on purpose`,
	)
	makesSafe = re(
		`(?i)escape|quote|saniti[sz]|purify|validate|placeholder|shellwords|\b(?:int|float|Number|parseInt|Itoa|Atoi|intval|len|Repeat|` +
			`repeat)\(|\.to_i\b`,
	)
	checksValue = re(
		`(?:\bin\b|\.(?:includes|include\?|[cC]ontains|has|match|fullmatch|test|MatchString|isdigit|isalnum|isidentifier)\(|strlen\(|-[zn] )`,
	)
	stopsOnUnset = re(`^set -\w*u|^set -o nounset`)
	optsIn       = re(`(?i)insecure|unsafe|skip|verify|self.?signed|\bdev|debug`)
)

func examineDangerous(_ *facts.Change, h hit) ruling {
	side := h.file.After
	s := &statement{newSite(h.file, h.line), h.statement}
	cite := func(r ruling, line int) ruling { return r.citing(h.file.Path, h.file.New, line) }
	line, explained := reasonGiven(side, s.Statement)
	if isReason(side.Comment(s.Line)) {
		line = s.Line // the comment above may be about something else
	}
	if explained && (line >= s.Line || claimsSafety.MatchString(side.Comment(line))) {
		return cite(withdraw("The comment gives the reason: %s.", quoteComment(side, line)), line)
	}
	if len(h.inputs) == 0 {
		parent := s.Parent()
		if parent != nil && parent.Keyword() == "if" && optsIn.MatchString(parent.Code) {
			return cite(withdraw("It happens only when the condition at line %d asks for it.", parent.Line+1), parent.Line)
		}
		return uphold("I looked for a setting that must ask for it, or a comment that gives the reason. There is neither.")
	}
	var cleared ruling
	for _, input := range h.inputs {
		reason, at, isSafe := whySafe(s, input)
		if !isSafe {
			return uphold("I followed %s back through %s, and nothing there checks, escapes or fixes its value.", text.Code(input), s.subject())
		}
		cleared = cite(withdraw("%s %s.", text.Code(input), reason), at)
	}
	return cleared
}

// whySafe looks further up for what makes an input harmless, and says on which line it is.
func whySafe(s *statement, input string) (reason string, line int, isSafe bool) {
	name := strings.TrimLeft(input[strings.LastIndexAny(input, ".>")+1:], "$@")
	isShell := s.side.Language == syntax.Shell
	if !isShell && len(name) > 2 && name == strings.ToUpper(name) && name[0] != '_' && !strings.Contains(input, "request") {
		return "is a constant", s.Line, true
	}
	if makesSafe.MatchString(name) || isWrapped(s.Text, input) {
		return "is escaped, or is only placeholders, before it goes in", s.Line, true
	}
	if isPackageLevel(s, input) {
		return "belongs to a package, so no caller hands it in", s.Line, true
	}
	first := 0
	if function := s.Function(); function >= 0 && !isShell {
		first = s.side.Functions[function].Start
	}
	const reach = 300
	above := slices.Collect(s.side.StatementsIn(max(first, s.Line-reach), s.Line))
	above = lo.Filter(above, func(earlier *syntax.Statement, _ int) bool { return earlier.Index() < s.Index() })
	for _, earlier := range slices.Backward(above) {
		if !syntax.HasWord(earlier.Text, name) {
			continue
		}
		value, assigned := valueAssigned(earlier, name)
		switch {
		case assigned && makesSafe.MatchString(value.Code):
			return "is escaped or converted further up", earlier.Line, true
		case assigned && isFixed(value, isShell):
			return "is given a fixed value further up", earlier.Line, true
		case assigned && !isShell:
			return "", 0, false
		case isGuard(earlier, s.Statement) || strings.Contains(earlier.Text, name+":?") || strings.HasPrefix(strings.ToLower(earlier.Code), "validate"):
			return "is checked further up", earlier.Line, true
		}
	}
	for _, earlier := range above {
		if isShell && strings.Contains(s.Code, "rm ") && stopsOnUnset.MatchString(earlier.Code) {
			return "cannot be unset, since the script stops at any variable that is", earlier.Line, true
		}
	}
	return "", 0, false
}

// isPackageLevel is true for a Go name that the function round it never introduces. Those are nearly always constants.
func isPackageLevel(s *statement, input string) bool {
	const reach = 300
	function := s.Function()
	root, _, _ := strings.Cut(strings.TrimLeft(input, "*&"), ".")
	if s.side.Language != syntax.Go || function < 0 || root == "os" || root == "flag" || strings.ContainsAny(input, "([") {
		return false
	}
	first := s.side.Functions[s.side.Outermost(function)].Start
	if s.Line-first > reach || strings.Contains(s.Text, input+"(") {
		return false
	}
	for earlier := range s.side.StatementsIn(first, s.Line) {
		introduced, _, declares := strings.Cut(earlier.Code, ":=")
		isLocal := (declares || earlier.Keyword() == "var") && syntax.HasWord(introduced, root)
		mayBeParameter := syntax.HasWord(earlier.Code, "func") && syntax.HasWord(earlier.Code, root)
		if isLocal || mayBeParameter {
			return false
		}
	}
	return true
}

// isWrapped reports whether an input is handed straight to a function that makes it safe.
func isWrapped(written, input string) bool {
	before, _, found := strings.Cut(written, "("+input)
	return found && makesSafe.MatchString(before[strings.LastIndexAny(before, "+(,{ ")+1:]+"(")
}

func valueAssigned(s *syntax.Statement, name string) (syntax.Expression, bool) {
	target, _, assigns := strings.Cut(s.Code, "=")
	if !assigns || s.Size() > 0 || strings.ContainsAny(target, "(!<>") || !syntax.HasWord(target, name) {
		return syntax.Expression{}, false
	}
	value := s.Slice(len(target)+1, len(s.Code))
	return value, !strings.HasPrefix(value.Code, "=")
}

// isFixed is true for a value that no outsider shapes. In a script it is enough that the value cannot be empty.
func isFixed(value syntax.Expression, isShell bool) bool {
	if !isShell {
		return len(namesIn(value)) == 0 && len(value.Calls()) == 0
	}
	written := strings.Trim(value.Text, `"'`)
	return written != "" && (written[0] != '$' || strings.Contains(written, "/") || strings.Contains(written, "mktemp") ||
		strings.Contains(written, "pwd") || strings.Contains(written, ":-"))
}

// isGuard is true for a test of a value that either holds the dangerous statement or leaves before it.
func isGuard(test, dangerous *syntax.Statement) bool {
	isHeader := test.Parent() == nil && test.Function() >= 0 || test.Parent() != nil && test.Parent().Function() != test.Function()
	if !checksValue.MatchString(test.Code) || test.Keyword() == "for" || isHeader {
		return false
	}
	holdsIt := test.Index()+test.Size() >= dangerous.Index()
	return holdsIt || leavesEarly.MatchString(test.Code) || slices.ContainsFunc(test.Body(), func(s *syntax.Statement) bool {
		return leavesEarly.MatchString(s.Code)
	})
}

var leavesEarly = re(`\b(?:return|raise|throw|exit|abort|assert|continue|die)\b`)
