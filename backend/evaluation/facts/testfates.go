package facts

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/syntax"
	"quorum/backend/linediff"
)

// FateKind is what became of the checks of a deleted test.
type FateKind int

// The fates of a deleted test.
const (
	Lost FateKind = iota
	// Folded means that its values are in test code that the change wrote: a table, or another test.
	Folded
	// Replaced means that the change writes a test much like it, with other values.
	Replaced
	// WentWithCode means that it used a name which the change removes from the source.
	WentWithCode
	// CodeShrank means that it used a function from which the change removes logic.
	CodeShrank
)

// Fate is a FateKind with its evidence: the Heir of a folded or replaced test, or else the Name on a removed Line of a Source file.
type Fate struct {
	Kind   FateKind
	Heir   *Citation
	Name   string
	Source *File
	Line   int
}

// remains is what a deleted test consisted of.
type remains struct {
	file *File
	// words has its names, and those inside its strings. calls has the names that it calls, other than assertions.
	words, calls []string
	// values has its strings and numbers, and checks its assertions.
	values, checks []string
}

func remainsOf(test TestCase) remains {
	r := remains{file: test.File}
	side := test.File.Before
	for statement := range bodyOf(side.File, test.Before.Function) {
		if statement.Line == test.Before.Start && statement.Size() > 0 || statement.Code == `""` {
			continue
		}
		for word := range syntax.Words(statement.Text) {
			r.words = append(r.words, word)
		}
		for _, called := range statement.Calls() {
			if assertionBy(called.Name, "(") == noAssertion && !builtinCalls[called.Name] {
				r.calls = append(r.calls, called.Name)
			}
		}
		r.values = append(r.values, valuesIn(statement)...)
		if kind, _ := readAssertion(statement, side.Language); kind >= namedAssertion {
			r.checks = append(r.checks, statement.Text)
		}
	}
	for _, list := range []*[]string{&r.words, &r.calls, &r.values} {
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
	fate := c.fateOfCode(test, gone)
	if fate.Kind == WentWithCode {
		return fate
	}
	if heir := c.heirOf(gone); heir != nil {
		return Fate{Kind: Folded, Heir: heir}
	}
	if like := c.likeOf(test, gone); like != nil {
		return Fate{Kind: Replaced, Heir: like}
	}
	return fate
}

// heirOf finds the written test code that holds most of a deleted test's values, or its very assertions, and uses the same names.
func (c *Change) heirOf(gone remains) *Citation {
	sought := gone.values
	if len(sought) == 0 {
		sought = gone.checks
	}
	for _, edit := range c.Tests.edits {
		written := edit.writtenValues()
		kept := lo.Filter(sought, func(value string, _ int) bool { return lo.HasKey(written, value) })
		if len(kept) == 0 || 4*len(kept) < 3*len(sought) {
			continue
		}
		longest := slices.MaxFunc(kept, func(a, b string) int { return len(a) - len(b) })
		// A small number or two in common are chance.
		isTelling := len(longest) > 3 || edit.file == gone.file && (len(kept) > 2 || c.Tests.Rows > 0)
		shared := lo.CountBy(gone.calls, func(name string) bool { return edit.uses[name] })
		if isTelling && (3*shared >= 2*len(gone.calls) || len(edit.calls) == 0 || edit.file.Role == TestData) {
			return cite(Neighbour{edit.file.Path, edit.file.After.File}, written[longest], "")
		}
	}
	return nil
}

// likeOf finds a written test that makes most of the calls of a deleted one, and has a name or a place like its own.
func (c *Change) likeOf(deleted TestCase, gone remains) *Citation {
	const mostCompared = 60
	title := titleWords(deleted.Before.Name)
	for _, test := range c.Tests.Cases[:min(len(c.Tests.Cases), mostCompared)] {
		after := test.File.After
		body := strings.Join(after.Lines[test.After.Start:test.After.End+1], "")
		calls := lo.CountBy(gone.calls, func(name string) bool { return syntax.HasWord(body, name) })
		words := len(lo.Intersect(title, titleWords(test.After.Name)))
		isNamedAlike := words > 0 && 3*words >= 2*len(title) && (test.Before == nil || test.Written > test.Removed)
		if (isNamedAlike || standsInPlaceOf(test, deleted)) && 2*calls >= len(gone.calls) && test.Checks() {
			return cite(Neighbour{test.File.Path, after.File}, test.After.Start, "")
		}
	}
	return nil
}

// standsInPlaceOf reports whether one edit both takes out a test and writes another.
func standsInPlaceOf(test, deleted TestCase) bool {
	return test.File == deleted.File && slices.ContainsFunc(test.File.Edits, func(edit linediff.Edit) bool {
		removes := edit.OldStart <= deleted.Before.End && edit.OldEnd > deleted.Before.Start
		return removes && edit.NewEnd > edit.NewStart && edit.NewStart <= test.After.End && edit.NewEnd > test.After.Start
	})
}

var fillerWords = setOf("test tests should the and with when for not can does that are from returns return")

// titleWords are the words of a test's name or of a commit's subject that say what it is about.
func titleWords(title string) []string {
	var words []string
	for word := range syntax.Words(title) {
		words = append(words, pathWords(word)...)
	}
	return lo.Uniq(slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 || fillerWords[word] }))
}

// TopicIn is a word that a deleted test's name shares with some text, or "".
func (t TestCase) TopicIn(text string) string {
	return lo.FirstOrEmpty(lo.Intersect(titleWords(t.Before.Name+" "+stemOf(t.File.Path)), titleWords(text)))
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
		if test := TestAround(after.File, edit.NewStart); test >= 0 && edit.OldEnd > edit.OldStart {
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
			for word := range syntax.Words(statement.Text) {
				held[word] = true
			}
		}
		return !slices.ContainsFunc(slices.Concat(gone.checks, gone.values, gone.words), func(part string) bool { return !held[part] })
	})
}
