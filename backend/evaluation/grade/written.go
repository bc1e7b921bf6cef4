package grade

import (
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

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

// replaced is what a change took out of a file. An edit does not answer for what it only repeats of that. Each part is read when needed.
type replaced struct {
	words func() map[string]bool
	// skeletons are the statements without their strings and numbers.
	skeletons func() map[string]bool
	// heaviest is the greatest weight of a statement, by its first word.
	heaviest func() map[string]int
}

// Product gathers what a change wrote outside its tests.
func Product(measured *facts.Change) *Code { return gather(measured, false) }

// Tests gathers what a change wrote in its tests.
func Tests(measured *facts.Change) *Code { return gather(measured, true) }

func gather(measured *facts.Change, inTests bool) *Code {
	code := &Code{measured: measured, origins: facts.NewOrigins(measured)}
	files := measured.Select(IsReadable)
	code.statements = make([]statement, 0, lo.SumBy(files, func(file *facts.File) int { return len(file.After.Statements) }))
	for _, file := range files {
		old, known := readReplaced(file), len(code.statements)
		for _, changed := range file.After.Statements {
			s := statement{changed, file, old}
			if file.IsTestLine(file.After, s.Line) == inTests && !isPreamble(file, changed) && !s.isReworded() {
				code.statements = append(code.statements, s)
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
	return file.After.Kinds[s.Line] == syntax.Import || isExportList || facts.IsAnnotation(s) || s.Keyword() == "__all__" ||
		strings.HasPrefix(s.Code, "#if")
}

func readReplaced(file *facts.File) *replaced {
	removed := file.Before.Statements
	return &replaced{
		words: sync.OnceValue(func() map[string]bool {
			words := map[string]bool{}
			for _, s := range removed {
				for word := range syntax.Words(s.Code) {
					words[word] = true
				}
			}
			return words
		}),
		skeletons: sync.OnceValue(func() map[string]bool {
			return lo.SliceToMap(removed, func(s *syntax.Statement) (string, bool) { return skeleton(s.Code), true })
		}),
		heaviest: sync.OnceValue(func() map[string]int {
			heaviest := map[string]int{}
			for _, s := range removed {
				heaviest[s.Keyword()] = max(heaviest[s.Keyword()], weigh(s.Code))
			}
			return heaviest
		}),
	}
}

// isReworded reports whether only strings or numbers changed in a statement.
func (s statement) isReworded() bool {
	side := s.file.After
	isText := func(line int) bool {
		return strings.Trim(side.Code(line), string([]byte{syntax.StringByte, '"', ',', ' '})) == ""
	}
	if !side.Has(s.Line) && lo.EveryBy(side.ChangedIn(s.Line, s.LastLine), isText) {
		return true
	}
	return len(s.file.Before.Statements) > 0 && s.replaced.skeletons()[skeleton(s.Code)]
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
	return len(c.statements) >= fewestDeclarations || slices.ContainsFunc(c.statements, func(s statement) bool {
		return s.isLogic() || s.Size() > 0
	})
}

// First is the place of the first statement. There must be one.
func (c *Code) First() (*facts.File, int) { return c.statements[0].file, c.statements[0].Line }

// isLogic tells a step that runs from a declaration or a function's header.
func (s statement) isLogic() bool {
	if s.Function() >= 0 {
		hasInlineBody := s.Size() == 0 && (strings.Contains(s.Code, "=>") || strings.Contains(s.Code, ")="))
		return hasInlineBody || !facts.IsHeader(s.file.After.File, s.Statement)
	}
	if isInType(s.file.After, s.Line) {
		return false
	}
	isCall := strings.HasSuffix(s.Code, ")") && s.Size() == 0 || s.file.After.Language == syntax.Shell && !strings.Contains(s.Code, "=")
	return isCall || s.file.After.Decisions[s.Line] > 0 || s.file.After.Depth[s.Line] > 0
}

// isInType reports whether a line outside any function is a type's: a field, a constant or a method's signature.
func isInType(side facts.Side, line int) bool {
	statement := side.Statement(side.StatementAround(line))
	for statement != nil && statement.Parent() != nil {
		statement = statement.Parent()
	}
	if statement == nil {
		return false
	}
	at, _ := slices.BinarySearchFunc(side.Types, statement.Line, func(t syntax.Type, line int) int { return t.Line - line })
	return at < len(side.Types) && side.Types[at].Line <= line || statement.Keyword() == "impl" || statement.Keyword() == "extension"
}
