package facts

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// FateKind is what became of the checks of a deleted test.
type FateKind int

// The fates of a deleted test.
const (
	Lost FateKind = iota
	// Folded means that its values are in test code that the change wrote: a table, or another test.
	Folded
	// WentWithCode means that it used a name which the change removes from the source.
	WentWithCode
	// CodeShrank means that it used a function from which the change removes logic.
	CodeShrank
)

// Fate is a FateKind with its evidence: the Heir of a folded test, or else the Name on a removed Line of a Source file.
type Fate struct {
	Kind   FateKind
	Heir   *Citation
	Name   string
	Source *File
	Line   int
}

// remains is what a deleted test consisted of.
type remains struct {
	// words has its names, and those inside its strings. values has its strings and numbers, and checks its assertions.
	words, values, checks []string
}

func remainsOf(test TestCase) remains {
	var r remains
	side := test.File.Before
	for statement := range bodyOf(side.File, test.Before.Function) {
		if statement.Line == test.Before.Start && statement.Size() > 0 || statement.Code == `""` {
			continue
		}
		for word := range syntax.Words(statement.Text) {
			r.words = append(r.words, word)
		}
		r.values = append(r.values, valuesIn(statement)...)
		if kind, _ := readAssertion(statement, side.Language); kind >= namedAssertion {
			r.checks = append(r.checks, statement.Text)
		}
	}
	for _, list := range []*[]string{&r.words, &r.values} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return r
}

func valuesIn(statement *syntax.Statement) []string {
	var values []string
	for _, literal := range statement.Strings() {
		values = append(values, strings.Trim(literal, "\"'`"))
	}
	for word := range syntax.Words(statement.Code) {
		if word[0] <= '9' && word[0] >= '0' {
			values = append(values, word)
		}
	}
	return values
}

// FateOf looks through the rest of the change for what accounts for a deleted test.
func (c *Change) FateOf(test TestCase) Fate {
	if test.After != nil {
		return Fate{}
	}
	gone := remainsOf(test)
	if heir := c.heirOf(gone); heir != nil {
		return Fate{Kind: Folded, Heir: heir}
	}
	removed := c.removedFromSource()
	var fate Fate
	for _, word := range gone.words {
		found := removed[word]
		if found.Kind == WentWithCode {
			return found
		}
		if found.Kind == CodeShrank {
			fate = found
		}
	}
	return fate
}

// heirOf finds the written test code that holds most of a deleted test's values, or its very assertions.
func (c *Change) heirOf(gone remains) *Citation {
	for _, edit := range c.Tests.edits {
		written := edit.writtenValues()
		first, kept := -1, 0
		sought := gone.values
		if len(sought) == 0 {
			sought = gone.checks
		}
		for _, value := range sought {
			if line, has := written[value]; has {
				first, kept = max(first, line), kept+1
			}
		}
		// One small number in common is chance.
		isTelling := kept > 1 || kept == 1 && (len(sought[0]) > 2 || c.Tests.Rows > 0)
		if isTelling && 4*kept >= 3*len(sought) {
			return cite(Neighbour{edit.file.Path, edit.file.After.File}, first, "")
		}
	}
	return nil
}

// writtenValues gives the line of each value and statement that the edit wrote or carried over.
func (e *testEdit) writtenValues() map[string]int {
	if e.values != nil {
		return e.values
	}
	e.values = map[string]int{}
	after := e.file.After
	for _, edit := range e.file.Edits {
		if edit.NewEnd == edit.NewStart {
			continue
		}
		statements := slices.Collect(after.StatementsIn(edit.NewStart, edit.NewEnd-1))
		if around := after.StatementAround(edit.NewStart); around >= 0 {
			statements = append(statements, after.Statement(around))
		}
		// Lines that the diff happens to keep belong to the test that took them over.
		if test := TestAround(after.File, edit.NewStart); test >= 0 {
			statements = slices.AppendSeq(statements, after.StatementsIn(edit.NewEnd, min(after.Functions[test].End, edit.NewEnd+20)))
		}
		for _, statement := range statements {
			for _, value := range append(valuesIn(statement), statement.Text) {
				e.values[value] = statement.Line
			}
		}
		for line := edit.NewStart; line < edit.NewEnd && e.file.Role == TestData; line++ {
			for word := range syntax.Words(after.Lines[line]) {
				e.values[word] = line
			}
		}
	}
	return e.values
}

// removedFromSource has the names that the change takes out of a source file, and the functions that it takes branches out of.
func (c *Change) removedFromSource() map[string]Fate {
	const distinctive = 4
	lookups := c.Tests.lookups
	lookups.removing.Do(func() {
		lookups.removed = map[string]Fate{}
		sources := c.Select(func(file *File) bool { return file.Kind == Source && len(file.Before.Changed) > 0 })
		remaining := set{}
		for _, file := range c.Select(func(file *File) bool { return file.Kind == Source }) {
			for line := range file.After.TestsFrom {
				if file.After.Kinds[line] == syntax.Code && !file.InTestCode(file.After, line) {
					for word := range syntax.Words(file.After.Lines[line]) {
						remaining[word] = true
					}
				}
			}
		}
		for _, file := range sources {
			note := func(kind FateKind, name string, line int) {
				if lookups.removed[name].Kind != WentWithCode {
					lookups.removed[name] = Fate{Kind: kind, Name: name, Source: file, Line: line}
				}
			}
			for _, fn := range file.Functions {
				switch {
				case fn.Before == nil || file.InTestCode(file.Before, fn.Before.Start):
				case fn.After == nil && !remaining[fn.Before.Name]:
					note(WentWithCode, fn.Before.Name, fn.Before.Start)
				case fn.After == nil || fn.Growth(ComplexityOf) < 0:
					note(CodeShrank, fn.Before.Name, fn.Before.Start)
				}
			}
			for _, declared := range file.Before.Types {
				if !remaining[declared.Name] {
					note(WentWithCode, declared.Name, declared.Line)
				}
			}
			for _, line := range file.Before.Changed {
				if file.Before.Kinds[line] != syntax.Code || file.InTestCode(file.Before, line) {
					continue
				}
				for word := range syntax.Words(file.Before.Lines[line]) {
					if len(word) > distinctive && !remaining[word] && len(pathWords(word)) > 1 {
						note(WentWithCode, word, line)
					}
				}
			}
		}
	})
	return lookups.removed
}

// TwinOf finds a test that the change left alone, and that has all the values and assertions of a deleted one.
func (c *Change) TwinOf(test TestCase) *Citation {
	gone := remainsOf(test)
	if len(gone.checks) == 0 || test.After != nil {
		return nil
	}
	rarest := slices.MaxFunc(append(gone.values, gone.words...), func(a, b string) int { return len(a) - len(b) })
	return c.SuiteNear(test.File).find(rarest, func(suiteFile) bool { return true }, func(file *syntax.File, line int) bool {
		twin := TestAround(file, line)
		if twin < 0 {
			return false
		}
		held := set{}
		for statement := range bodyOf(file, file.Functions[twin]) {
			for _, value := range append(valuesIn(statement), statement.Text) {
				held[value] = true
			}
		}
		return !slices.ContainsFunc(slices.Concat(gone.checks, gone.values), func(part string) bool { return !held[part] })
	})
}
