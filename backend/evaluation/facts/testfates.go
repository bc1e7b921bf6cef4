package facts

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/linediff"
	"quorum/backend/evaluation/syntax"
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
	// CodeDeprecated means that it used a function which the change deprecates. The Line is then a new one.
	CodeDeprecated
)

// Fate is a FateKind with its evidence: the Heir of a folded or replaced test, or else the Name on a removed Line of a Source file.
type Fate struct {
	Kind   FateKind
	Heir   *Citation
	Name   string
	Source *File
	Line   int
}

// FateOf looks through the rest of the change for what accounts for a deleted test.
func (c *Change) FateOf(test TestCase) Fate {
	if test.After != nil {
		return Fate{}
	}
	gone := partsOf(test)
	fate := c.fateOfCode(test, gone)
	if fate.Kind == WentWithCode {
		return fate
	}
	if heir := c.replacementOf(gone); heir != nil {
		return Fate{Kind: Folded, Heir: heir}
	}
	if like := c.likeOf(test, gone); like != nil {
		return Fate{Kind: Replaced, Heir: like}
	}
	return fate
}

// replacementOf finds the written test code that holds most of a deleted test's values, or its very assertions, and uses the same names.
func (c *Change) replacementOf(gone deletedTestParts) *Citation {
	sought := gone.values
	if len(sought) == 0 {
		sought = gone.checks
	}
	for _, edit := range c.Tests.edits {
		written := edit.writtenValues()
		kept := lo.Filter(sought, func(value string, _ int) bool { return lo.HasKey(written, value) })
		// A row often words the expected result anew.
		isRow := c.Tests.Rows > 0 && edit.file == gone.file && 2*len(kept) >= len(sought)
		if len(kept) == 0 || 4*len(kept) < 3*len(sought) && !isRow {
			continue
		}
		longest := slices.MaxFunc(kept, func(a, b string) int { return len(a) - len(b) })
		// A small number or two in common are chance.
		isTelling := len(longest) > 3 || isRow || edit.file == gone.file && len(kept) > 2
		shared := lo.CountBy(gone.calls, func(name string) bool { return edit.uses[name] })
		if isTelling && (3*shared >= 2*len(gone.calls) || len(edit.calls) == 0 || edit.file.Role == TestData) {
			return cite(Neighbour{edit.file.Path, edit.file.After.File}, written[longest], "")
		}
	}
	return nil
}

// likeOf finds a written test that makes most of the calls of a deleted one, and has a name or a place like its own.
func (c *Change) likeOf(deleted TestCase, gone deletedTestParts) *Citation {
	const mostCompared = 60
	title := titleWords(deleted.Before.Name)
	// One test cannot stand in for several, unless it has a row for each.
	inFile := func(test TestCase) bool { return test.File == deleted.File }
	hasRoom := max(lo.CountBy(c.Tests.Cases, inFile), c.Tests.Rows) >= lo.CountBy(c.Tests.Deleted, inFile)
	for _, test := range c.Tests.Cases[:min(len(c.Tests.Cases), mostCompared)] {
		after := test.File.After
		body := strings.Join(after.Lines[test.After.Start:test.After.End+1], "")
		calls := lo.CountBy(gone.calls, func(name string) bool { return syntax.HasWord(body, name) })
		words := len(lo.Intersect(title, titleWords(test.After.Name)))
		isNamedAlike := words > 0 && 3*words >= 2*len(title) && (test.Before == nil || test.Written > test.Removed)
		if (isNamedAlike || hasRoom && standsInPlaceOf(test, deleted)) && 2*calls >= len(gone.calls) && test.Checks() {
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

// WordsSharedWith counts the words that a deleted test's name, or its class's, shares with some text.
func (t TestCase) WordsSharedWith(text string) int {
	return len(lo.Intersect(titleWords(t.Before.Owner+" "+t.Before.Name), titleWords(text)))
}

// TwinOf finds a test that the change left alone, and that has all the values and assertions of a deleted one.
func (c *Change) TwinOf(test TestCase) *Citation {
	gone := partsOf(test)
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
