package facts

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// statementWalk goes through statements in order, and remembers those around the current one.
type statementWalk struct {
	language *syntax.Language
	// open ends with the current statement.
	open     []openStatement
	previous *syntax.Statement
	// freeLeft counts the coming statements that belong to an arm or a guard, and add no length.
	freeLeft int
}

type openStatement struct {
	*syntax.Statement
	isSwitch, nestsAnew bool
}

var (
	conditionWords = setOf("if elif elsif elseif unless guard for foreach while until catch except rescue")
	// continuations go on with another statement, and are no step of their own.
	continuations = setOf("else try finally begin ensure do break end")
)

// visit says what a statement adds to its function.
func (w *statementWalk) visit(s *syntax.Statement, written bool) shapeCount {
	const freeInArm = 2
	for len(w.open) > 0 && w.open[len(w.open)-1].Index()+w.open[len(w.open)-1].Size() < s.Index() {
		if w.open[len(w.open)-1].isSwitch {
			w.freeLeft = 0
		}
		w.open = w.open[:len(w.open)-1]
	}
	current := openStatement{Statement: s, isSwitch: w.isSwitch(s)}
	var count shapeCount
	switch {
	case w.isArm(s):
		w.freeLeft = freeInArm
		count.free = 1
	case current.isSwitch:
		count = shapeCount{statements: 1, switches: 1}
	case w.handsErrorUp(s):
		w.freeLeft++
		count.free = 1
	case w.isCondition(s):
		count = shapeCount{statements: 1, conditions: 1}
	case continuations[s.Keyword()] || IsAnnotation(s) || isNextRow(w.previous, s):
	case w.freeLeft > 0:
		w.freeLeft--
	default:
		count.statements = 1
	}
	current.nestsAnew = written && s.Size() > 0 && (count.conditions+count.switches > 0 || s.Keyword() == "else")
	w.open, w.previous = append(w.open, current), s
	return count
}

// writtenDepth counts the levels of nesting here that the change wrote.
func (w *statementWalk) writtenDepth() int {
	depth := 0
	for _, s := range w.open {
		if s.nestsAnew {
			depth++
		}
	}
	return depth
}

func (w *statementWalk) isSwitch(s *syntax.Statement) bool {
	switch {
	case s.Size() == 0:
		return false
	case w.language == syntax.Ruby || w.language == syntax.Shell:
		return syntax.HasWord(s.Code, "case")
	case w.language == syntax.Kotlin:
		return syntax.HasWord(s.Code, "when")
	case w.language == syntax.Rust:
		return syntax.HasWord(s.Code, "match")
	}
	return s.Keyword() == "select" || s.Keyword() == "match" || strings.HasSuffix(s.Code, " match") || syntax.HasWord(s.Code, "switch")
}

func (w *statementWalk) isArm(s *syntax.Statement) bool {
	if w.language == syntax.Ruby {
		return s.Keyword() == "when"
	}
	if w.language == syntax.Shell || w.language == syntax.Rust || w.language == syntax.Kotlin {
		isPattern := strings.Contains(s.Code, "=>") || strings.Contains(s.Code, "->") || strings.HasSuffix(s.Code, ")")
		return isPattern && len(w.open) > 0 && w.open[len(w.open)-1].isSwitch
	}
	return s.Keyword() == "case" || s.Keyword() == "default"
}

func (w *statementWalk) isCondition(s *syntax.Statement) bool {
	return conditionWords[s.Keyword()] || syntax.HasWord(s.Code, "if") || w.language == syntax.Ruby && syntax.HasWord(s.Code, "unless")
}

func (w *statementWalk) handsErrorUp(s *syntax.Statement) bool {
	checksError := strings.HasSuffix(s.Code, "err!=nil") || strings.HasSuffix(s.Code, "Err!=nil")
	return w.language == syntax.Go && checksError && s.Keyword() == "if" && s.Size() == 1 && s.Body()[0].Keyword() == "return"
}

// IsAnnotation reports whether a statement is a decorator or an attribute. Ruby's "@name = value" is neither.
func IsAnnotation(s *syntax.Statement) bool {
	head, _, _ := strings.Cut(s.Code, "(")
	return strings.HasPrefix(s.Code, "#[") || strings.HasPrefix(s.Code, "@") && !strings.ContainsAny(head, "=<[")
}

// InAnnotation reports whether a line starts an annotation, or goes on with one that is wrapped.
func (s Side) InAnnotation(line int) bool {
	if strings.IndexAny(s.Code(line), "@#[") == 0 {
		return true
	}
	if first, end := s.StatementRange(line, line); first < end {
		return false
	}
	above := s.Statement(s.StatementAround(line))
	if strings.HasPrefix(s.Code(line), ")") && line > 0 {
		above = s.Statement(s.StatementAround(line - 1))
	}
	return above != nil && line <= above.LastLine && IsAnnotation(above)
}

// isNextRow reports whether two statements fill one table by a key, as put("a", 1) and put("b", 2) do.
func isNextRow(previous, s *syntax.Statement) bool {
	target, rest, isKeyed := strings.Cut(s.Code, `""`)
	if previous == nil || !isKeyed || s.Size() > 0 || !strings.HasPrefix(previous.Code, target+`""`) || strings.Contains(target, "=") {
		return false
	}
	return slices.ContainsFunc([]string{",", "]="}, func(joint string) bool { return strings.HasPrefix(rest, joint) })
}
