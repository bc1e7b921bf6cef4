package facts

import (
	"slices"

	"iter"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// fateOfCode says whether the code that a deleted test used is gone too.
func (c *Change) fateOfCode(test TestCase, gone remains) Fate {
	lookups := c.Tests.lookups
	lookups.removing.Do(func() { lookups.removed = c.removedFromSource() })
	var fate Fate
	for _, word := range gone.words {
		found := lookups.removed[word]
		if found.Kind == WentWithCode && (fate.Kind != WentWithCode || len(word) > len(fate.Name)) || fate.Kind == Lost {
			fate = found
		}
	}
	for _, file := range c.Worked {
		if file.Kind == Source && file.Status == change.Deleted && len(file.Before.Changed) > 0 && stemOf(file.Path) == stemOf(test.File.Path) {
			return Fate{Kind: WentWithCode, Name: moduleName(file.Path), Source: file, Line: file.Before.Changed[0]}
		}
	}
	return fate
}

// removedNames gives, for a name in the source, what its removal means for a test that used it.
type removedNames map[string]Fate

func (r removedNames) note(kind FateKind, name string, file *File, line int) {
	if r[name].Kind != WentWithCode {
		r[name] = Fate{Kind: kind, Name: name, Source: file, Line: line}
	}
}

// removedFromSource finds the names that the change takes out of the source, wholly or in part.
func (c *Change) removedFromSource() removedNames {
	removed := removedNames{}
	sources := c.Select(func(file *File) bool { return file.Kind == Source })
	// remaining has the words of the changed files as they are left, and written those of the lines written in them.
	remaining, written := set{}, set{}
	for _, file := range sources {
		for line := range file.After.Lines {
			for word := range sourceWords(file, file.After, line) {
				remaining[word] = true
				written[word] = written[word] || file.After.Has(line)
			}
		}
	}
	for _, file := range sources {
		removed.noteDeclarations(file, remaining)
		for _, line := range file.Before.Changed {
			for word := range sourceWords(file, file.Before, line) {
				// A plain word, such as "value", means something else in every file.
				if !written[word] && len(pathWords(word)) > 1 {
					removed.note(lo.Ternary(remaining[word], CodeShrank, WentWithCode), word, file, line)
				}
			}
		}
	}
	return removed
}

func (r removedNames) noteDeclarations(file *File, remaining set) {
	for _, fn := range file.Functions {
		switch {
		case fn.InTests || fn.Before == nil || fn.Before.Test:
		case fn.After == nil:
			r.note(lo.Ternary(remaining[fn.Before.Name], CodeShrank, WentWithCode), fn.Before.Name, file, fn.Before.Start)
		case fn.Growth(ComplexityOf) < 0 && fn.Removed > 0:
			r.note(CodeShrank, fn.Before.Name, file, fn.Before.Start)
		}
	}
	for _, declared := range file.Before.Types {
		if !slices.ContainsFunc(file.After.Types, func(kept syntax.Type) bool { return kept.Name == declared.Name }) && file.Before.Has(declared.Line) {
			r.note(lo.Ternary(remaining[declared.Name], CodeShrank, WentWithCode), declared.Name, file, declared.Line)
		}
	}
}

// sourceWords yields the words of a line of the product's code, those in its strings too.
func sourceWords(file *File, side Side, line int) iter.Seq2[string, string] {
	if side.Kinds[line] != syntax.Code || file.InTestCode(side, line) {
		return syntax.Words("")
	}
	return syntax.Words(side.Lines[line])
}
