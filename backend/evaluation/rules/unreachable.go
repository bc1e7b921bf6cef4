package rules

import (
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var unreachableCode = &Rule{
	ID: "unreachable-code", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason:    "Code that can never run misleads its reader, and often means that a step is lost.",
	Advice:    "Remove it, or move it above the statement that leaves.",
	mended:    "unreachable statement",
	statement: findUnreachable, examine: examineUnreachable,
}

// findUnreachable reports the first dead statement, whether the change wrote that or the exit above it.
func findUnreachable(s *statement) *hit {
	if s.side.Language == syntax.Shell {
		return nil
	}
	exit, dead := s.Statement, (*syntax.Statement)(nil)
	if leaves(s.side.Language, exit) {
		dead = exit.Next()
	} else if previous := s.unchangedPrevious(); previous != nil && previous.Size() == 0 && leaves(s.side.Language, previous) {
		exit, dead = previous, previous.Next()
		if dead == nil || dead.Index() != s.Index() {
			return nil
		}
	}
	if dead == nil || canStillRun(s.side, exit, dead) {
		return nil
	}
	// A test makes a stand-in fail by putting a throw in front of its usual body.
	if s.file.InTestCode(s.side, s.number) && (exit.Keyword() == "throw" || exit.Keyword() == "raise") && !isInTestItself(s) {
		return nil
	}
	h := s.report(card.Minor, 0.1, "has code that can never run, after a %s", text.Code(exit.Keyword()))
	h.identity = dead.Text
	return h
}

func isInTestItself(s *statement) bool {
	return s.Function() >= 0 && s.side.Functions[s.Function()].Test
}

// unchangedPrevious is the statement just before this one in reading order, or nil if that changed too and so reports for itself.
func (s *statement) unchangedPrevious() *syntax.Statement {
	_, changed := slices.BinarySearchFunc(s.side.Statements, s.Index()-1, func(other *syntax.Statement, index int) int {
		return other.Index() - index
	})
	if changed {
		return nil
	}
	return s.side.Statement(s.Index() - 1)
}

// leaves reports whether control never passes from a statement to the next.
func leaves(language *syntax.Language, s *syntax.Statement) bool {
	keyword := s.Keyword()
	switch keyword {
	case "return", "break", "continue":
	case "raise":
		if language != syntax.Python && language != syntax.Ruby {
			return false
		}
	case "throw":
		if slices.Contains(in(syntax.Python, syntax.Go, syntax.C, syntax.Rust), language) {
			return false
		}
	default:
		return false
	}
	rest := s.Code[len(keyword):]
	isName := rest != "" && strings.ContainsAny(rest[:1], "=:.,?")
	isConditional := language == syntax.Ruby &&
		slices.ContainsFunc([]string{"if", "unless", "while", "until", "rescue"}, func(word string) bool {
			return syntax.HasWord(s.Code, word)
		})
	return !isName && !isConditional && s.Function() >= 0
}

var (
	// entries can be reached some other way, are hoisted, or only satisfy a compiler.
	entries = strings.Fields(`case default else elseif elsif when rescue ensure catch finally end endif endforeach endwhile endfor endswitch
		function async class fn func def struct enum impl const static type interface use break yield`)
	label = re(`^\w+:(?:$|[^:=])`)
)

// canStillRun errs toward silence: it is true wherever the statement might not really follow the exit.
func canStillRun(side facts.Side, exit, next *syntax.Statement) bool {
	isDeclaration := next.Keyword() == "const" && side.Language.Family == "JavaScript"
	if slices.Contains(entries, next.Keyword()) && !isDeclaration || next.Keyword() == "" || label.MatchString(next.Code) {
		return true
	}
	// What follows a function literal among Go's results is read as a statement.
	if side.Language == syntax.Go && next.Line == exit.EndLine() {
		return true
	}
	// C# declares local functions after the return.
	if function := next.Function(); function != exit.Function() && next.Size() > 0 ||
		side.Language == syntax.CSharp && isLocalFunction(next) {
		return true
	}
	// The bodies of two closures in one call are siblings here, and not in the program.
	if parent := exit.Parent(); parent == nil || strings.Count(parent.Code, "{}") > 1 || !holdsOneBody(parent) {
		return true
	}
	if before := exit.Previous(); before != nil && (facts.IsAnnotation(before) || isBareHeader(before)) {
		return true
	}
	for line := exit.EndLine() + 1; line < next.Line; line++ {
		if strings.HasPrefix(strings.TrimSpace(side.Line(line)), "#") && side.Kinds[line] != syntax.Comment {
			return true // another build's code
		}
	}
	return next.Line > exit.Line && indentOf(side.Line(next.Line)) != indentOf(side.Line(exit.Line))
}

func holdsOneBody(parent *syntax.Statement) bool {
	return !strings.Contains(parent.Code, "{}") || !slices.Contains([]string{"if", "for", "while", "else", "switch"}, parent.Keyword())
}

// isBareHeader knows a condition whose body, having no braces, was read as the next statement.
func isBareHeader(s *syntax.Statement) bool {
	isHeader := slices.Contains([]string{"if", "else", "for", "while"}, s.Keyword()) || strings.HasSuffix(s.Code, "->") ||
		strings.HasSuffix(s.Code, "=>")
	return isHeader && s.Size() == 0
}

func isLocalFunction(s *syntax.Statement) bool {
	head, _, isCall := strings.Cut(s.Code, "(")
	return isCall && strings.ContainsAny(head, " >]") && !strings.Contains(head, "=") && s.Keyword() != "await" && s.Keyword() != "return"
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

var admitsDeadCode = re(
	`(?i)unreachable|not ?reached|never (?:reached|runs?|happens?)|no cover|compiler|linter|type.?check|disabled|temporar`,
)

func examineUnreachable(_ *facts.Change, h hit) ruling {
	exit, dead := h.statement, h.statement.Next()
	if !leaves(h.file.After.Language, exit) || dead == nil {
		exit, dead = h.statement.Previous(), h.statement
	}
	for line := max(0, exit.Line-1); line <= dead.LastLine; line++ {
		if admitsDeadCode.MatchString(h.file.After.Comment(line)) {
			return lower("The comment at line %d shows that the author knows it does not run.", line+1).citing(h.file.Path, h.file.New, line)
		}
	}
	if admitsDeadCode.MatchString(dead.Text) {
		return withdraw("Line %d only asserts that it is never reached.", dead.Line+1).citing(h.file.Path, h.file.New, dead.Line)
	}
	return uphold(
		"The %s at line %d has no condition. I looked for a label that leads to line %d, and for a comment that explains it, and found neither.",
		text.Code(exit.Keyword()),
		exit.Line+1,
		dead.Line+1,
	).citing(h.file.Path, h.file.New, dead.Line)
}
