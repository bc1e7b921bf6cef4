package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/llm/budget"
)

// codeFinder finds the code beyond the diff that bears on a finding. It goes by names, so it may show a namesake.
type codeFinder struct {
	measured *facts.Change

	mu sync.Mutex
	// nearby holds the files that were read for each changed file. The examiners share it.
	nearby map[string][]nearbyFile
}

func newCodeFinder(measured *facts.Change) *codeFinder {
	return &codeFinder{measured: measured, nearby: map[string][]nearbyFile{}}
}

// passagesFor takes from each finding in turn, the most telling passage first, until they fill their room.
func (s *codeFinder) passagesFor(findings []card.Finding) []*passage {
	const mostTokens = 8000
	s.mu.Lock()
	defer s.mu.Unlock()
	var chosen []*passage
	tokens := 0
	for _, p := range lo.Interleave(lo.Map(findings, func(f card.Finding, _ int) []*passage { return s.passagesAt(f) })...) {
		if len(p.lines) == 0 || slices.ContainsFunc(chosen, func(other *passage) bool { return other.covers(p) }) {
			continue
		}
		size := budget.Tokens(p.text())
		if tokens+size <= mostTokens {
			chosen, tokens = append(chosen, p), tokens+size
		}
	}
	return chosen
}

func (s *codeFinder) passagesAt(finding card.Finding) []*passage {
	file := s.changedFile(finding.File)
	// A diff file has no lines beyond those that it shows.
	if file == nil || file.After.File == nil || file.New.Known != nil || file.Old.Known != nil {
		return nil
	}
	code := lo.Ternary(finding.Side == card.OldSide, file.Before, file.After).File
	line := finding.Line - 1
	own := s.around(file.Path, code, finding.Side, line, "the code round a finding", ownLines)
	own.holdsFinding = true
	passages := []*passage{own}

	name := ""
	if function := namedFunctionAt(code, line); function != nil {
		name = function.Name
	}
	if finding.Side == card.OldSide {
		// What was removed may be done elsewhere in the function as it stands.
		passages = append(passages, s.definitionIn(file.Path, file.After.File, name, "the same function after the change")...)
	}
	callers, tests := s.usesOf(name, file)
	return append(passages, lo.Interleave(s.definitionsOf(calledFrom(code, line), file), callers, tests)...)
}

func (s *codeFinder) changedFile(file string) *facts.File {
	found, _ := lo.Find(s.measured.Files, func(f *facts.File) bool { return f.Path == file })
	return found
}

const (
	// ownLines and otherLines are the most that is shown of a finding's function, and of any other.
	ownLines, otherLines = 120, 40
	// mostOfAKind bounds the definitions, the callers and the tests of one finding.
	mostOfAKind = 3
)

// around shows the function that holds a line, with the comment above it, or else the lines round it.
func (s *codeFinder) around(file string, code *syntax.File, side card.Side, line int, why string, most int) *passage {
	const longestPreamble = 12
	from, to := line-most/6, line+most/6
	if function := namedFunctionAt(code, line); function != nil {
		from, to = function.Start, function.End
		for from > max(0, function.Start-longestPreamble) && isPreamble(code, from-1) {
			from--
		}
	}
	// Of a long function, what leads up to the line says the most.
	if to-from >= most {
		from = max(from, line-2*most/3)
		to = min(to, from+most-1)
	}
	var changed *change.File
	if f := s.changedFile(file); f != nil {
		changed = f.File
	}
	p := &passage{path: file, content: code.Content, side: side, why: why}
	p.show(from, to, changed)
	return p
}

// isPreamble is true for a comment, a decorator or an attribute.
func isPreamble(code *syntax.File, line int) bool {
	written := code.Code(line)
	return code.Kinds[line] == syntax.Comment || strings.HasPrefix(written, "@") || strings.HasPrefix(written, "#[") ||
		strings.HasPrefix(written, "[")
}

// namedFunctionAt passes over closures, unless nothing round them has a name. It is nil outside functions.
func namedFunctionAt(code *syntax.File, line int) *syntax.Function {
	at := code.FunctionAt(line)
	if at < 0 {
		return nil
	}
	for code.Functions[at].Name == "" && code.Functions[at].Parent >= 0 {
		at = code.Functions[at].Parent
	}
	return &code.Functions[at]
}

// calledFrom names what is called on a line and in the rest of its function, the nearest first.
func calledFrom(code *syntax.File, line int) []string {
	const mostNames = 12
	from, to, own := line, line, ""
	if function := namedFunctionAt(code, line); function != nil {
		from = max(function.Start, line-ownLines)
		to = min(function.End, line+ownLines)
		own = function.Name
	}
	distance := func(s *syntax.Statement) int { return max(0, s.Line-line, line-s.LastLine) }
	var names []string
	for _, statement := range slices.SortedStableFunc(code.StatementsIn(from, to), func(a, b *syntax.Statement) int { return distance(a) - distance(b) }) {
		for _, call := range statement.Calls() {
			names = append(names, call.Name)
		}
	}
	names = lo.Without(lo.Uniq(names), own)
	return names[:min(len(names), mostNames)]
}

// definitionsOf finds the nearest function of each name.
func (s *codeFinder) definitionsOf(names []string, from *facts.File) []*passage {
	const mostOpened = 10
	var passages []*passage
	for _, name := range names {
		why := "defines " + name
		found := s.definitionIn(from.Path, from.After.File, name, why)
		naming := lo.Filter(s.filesNear(from), func(f nearbyFile, _ int) bool {
			return (!f.isTest || from.Kind == facts.Test) && syntax.HasWord(f.text, name)
		})
		for i := 0; found == nil && i < min(len(naming), mostOpened); i++ {
			found = s.definitionIn(naming[i].path, s.open(naming[i].path), name, why)
		}
		passages = append(passages, found...)
		if len(passages) == mostOfAKind {
			break
		}
	}
	return passages
}

func (s *codeFinder) definitionIn(file string, code *syntax.File, name, why string) []*passage {
	function, found := lo.Find(code.Functions, func(f syntax.Function) bool { return f.Name == name })
	if !found || name == "" {
		return nil
	}
	return []*passage{s.around(file, code, card.NewSide, function.Start, why, otherLines)}
}

// usesOf finds where a function is used: once in each of the nearest files, its own first.
func (s *codeFinder) usesOf(name string, from *facts.File) (callers, tests []*passage) {
	own := nearbyFile{from.Path, from.New.Text, from.Kind == facts.Test}
	for _, file := range append([]nearbyFile{own}, s.filesNear(from)...) {
		isWanted := len(lo.Ternary(file.isTest, tests, callers)) < mostOfAKind
		if !isWanted || !syntax.HasWord(file.text, name) {
			continue
		}
		code := s.open(file.path)
		line := firstUse(code, name)
		switch {
		case line < 0:
		case file.isTest:
			tests = append(tests, s.around(file.path, code, card.NewSide, line, "a test that uses "+name, otherLines))
		default:
			callers = append(callers, s.around(file.path, code, card.NewSide, line, "uses "+name, otherLines))
		}
	}
	return callers, tests
}

// firstUse is the first line of code that has a name, outside imports and the functions of that name. It is -1 if there is none.
func firstUse(code *syntax.File, name string) int {
	for line, kind := range code.Kinds {
		if kind != syntax.Code || !strings.Contains(code.Lines[line], name) || !syntax.HasWord(code.Code(line), name) {
			continue
		}
		function := namedFunctionAt(code, line)
		if function == nil || function.Name != name {
			return line
		}
	}
	return -1
}
