package grade

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// Code is what a change wrote, in its product or in its tests.
type Code struct {
	// Files are those in which it wrote a statement.
	Files []*facts.File

	measured   *facts.Change
	origins    *facts.Origins
	statements []statement
}

// statement is one that the change wrote or edited.
type statement struct {
	*syntax.Statement
	file *facts.File
	// replaced has the statements that the change removed from the same file.
	replaced *replaced
}

// replaced is what a change took out of a file. An edit does not answer for what it only repeats of that.
type replaced struct {
	words map[string]bool
	// skeletons are the statements without their strings and numbers.
	skeletons map[string]bool
	// heaviest is the greatest weight of a statement, by its first word.
	heaviest map[string]int
}

// Product gathers what a change wrote outside its tests.
func Product(measured *facts.Change) *Code { return gather(measured, false) }

// Tests gathers what a change wrote in its tests.
func Tests(measured *facts.Change) *Code { return gather(measured, true) }

func gather(measured *facts.Change, inTests bool) *Code {
	code := &Code{measured: measured, origins: facts.NewOrigins(measured)}
	for _, file := range measured.Select(IsReadable) {
		var old *replaced
		known := len(code.statements)
		for _, s := range file.After.Statements {
			if file.IsTestLine(file.After, s.Line) != inTests || isPreamble(file, s) {
				continue
			}
			if old == nil {
				old = readReplaced(file)
			}
			if len(old.skeletons) == 0 || !old.skeletons[skeleton(s.Code)] {
				code.statements = append(code.statements, statement{s, file, old})
			}
		}
		if len(code.statements) > known {
			code.Files = append(code.Files, file)
		}
	}
	return code
}

func isPreamble(file *facts.File, s *syntax.Statement) bool {
	isExportList := strings.HasPrefix(s.Code, "export{") || strings.HasPrefix(s.Code, "export*") || strings.HasPrefix(s.Code, "export type{")
	return file.After.Kinds[s.Line] == syntax.Import || isExportList || facts.IsAnnotation(s) || s.Keyword() == "__all__"
}

func readReplaced(file *facts.File) *replaced {
	old := &replaced{words: map[string]bool{}, skeletons: map[string]bool{}, heaviest: map[string]int{}}
	for _, s := range file.Before.Statements {
		for word := range syntax.Words(s.Code) {
			old.words[word] = true
		}
		old.skeletons[skeleton(s.Code)] = true
		old.heaviest[s.Keyword()] = max(old.heaviest[s.Keyword()], weigh(s.Code))
	}
	return old
}

func skeleton(code string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, code)
}

// Count is the number of statements.
func (c *Code) Count() int { return len(c.statements) }

// Gradable is false for a change that only removes code, edits strings and numbers, or declares a constant or two.
func (c *Code) Gradable() bool {
	const fewestDeclarations = 3
	return len(c.statements) >= fewestDeclarations || slices.ContainsFunc(c.statements, func(s statement) bool { return s.isLogic() || s.Size() > 0 })
}

// First is the place of the first statement. There must be one.
func (c *Code) First() (*facts.File, int) { return c.statements[0].file, c.statements[0].Line }

// isLogic tells a step that runs from a declaration or a function's header.
func (s statement) isLogic() bool {
	if s.Function() >= 0 {
		hasInlineBody := s.Size() == 0 && (strings.Contains(s.Code, "=>") || strings.Contains(s.Code, ")="))
		return hasInlineBody || !facts.IsHeader(s.file.After.File, s.Statement)
	}
	if s.file.After.Decisions[s.Line] > 0 {
		return true
	}
	// At the top of a script, a call is a step. Inside a type it is a method's signature or a field.
	isCall := strings.HasSuffix(s.Code, ")") && s.Size() == 0 || s.file.After.Language == syntax.Shell && !strings.Contains(s.Code, "=")
	return isCall && (s.file.After.Depth[s.Line] > 0 || s.Parent() == nil)
}
