package facts

import (
	"iter"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// fateOfCode says whether the code that a deleted test used is gone too.
func (c *Change) fateOfCode(test TestCase, gone deletedTestParts) Fate {
	for _, file := range c.Worked {
		if file.Kind == Source && file.Status == change.Deleted && len(file.Before.Changed) > 0 &&
			stemOf(file.Path) == stemOf(test.File.Path) {
			return Fate{Kind: WentWithCode, Name: moduleName(file.Path), Source: file, Line: file.Before.Changed[0]}
		}
	}
	lookups := c.Tests.lookups
	lookups.removing.Do(func() { lookups.removed = c.removedFromSource() })
	var fate Fate
	for _, word := range gone.words {
		found, isRemoved := lookups.removed[word]
		if !isRemoved || fate.Kind == WentWithCode && len(word) <= len(fate.Name) {
			continue
		}
		if !c.remainsInSource(word) {
			found.Kind = WentWithCode
		}
		if found.Kind == WentWithCode || fate.Kind == Lost {
			fate = found
		}
	}
	if fate.Kind == Lost {
		return c.deprecationOf(gone.words)
	}
	return fate
}

// deprecationOf finds a function with one of some names, in or just above which the change writes that it is deprecated.
func (c *Change) deprecationOf(names []string) Fate {
	const above = 3
	for _, file := range c.Select((*File).IsSourceCode) {
		for _, fn := range file.After.Functions {
			if !slices.Contains(names, fn.Name) {
				continue
			}
			for _, line := range file.After.ChangedIn(fn.Start-above, fn.End) {
				if strings.Contains(strings.ToLower(file.After.Line(line)), "deprecat") {
					return Fate{Kind: CodeDeprecated, Name: fn.Name, Source: file, Line: line}
				}
			}
		}
	}
	return Fate{}
}

// remainsInSource reports whether the code of any changed source file still has a name.
func (c *Change) remainsInSource(name string) bool {
	const mostLines = 10
	return slices.ContainsFunc(c.Worked, func(file *File) bool {
		isProduct := func(line int) bool {
			return file.After.Kinds[line] == syntax.Code && !file.InTestCode(file.After, line)
		}
		return file.Kind == Source && slices.ContainsFunc(linesOfWord(file.After.Content, name, mostLines), isProduct)
	})
}

// removedNames has the names whose code the change takes out of the source, wholly or in part, and where.
type removedNames map[string]Fate

func (r removedNames) note(name string, file *File, line int) {
	r[name] = Fate{Kind: CodeShrank, Name: name, Source: file, Line: line}
}

func (c *Change) removedFromSource() removedNames {
	sources := c.Select(func(file *File) bool { return file.Kind == Source })
	written := set{}
	for _, file := range sources {
		for _, line := range file.After.Changed {
			for word := range sourceWords(file, file.After, line) {
				written[word] = true
			}
		}
	}
	removed := removedNames{}
	for _, file := range sources {
		for _, line := range file.Before.Changed {
			for word := range sourceWords(file, file.Before, line) {
				// A plain word, such as "value", means something else in every file.
				if !written[word] && removed[word].Kind == Lost && len(pathWords(word)) > 1 {
					removed.note(word, file, line)
				}
			}
		}
	}
	for _, file := range sources {
		removed.noteDeclarations(file)
	}
	return removed
}

func (r removedNames) noteDeclarations(file *File) {
	for _, fn := range file.Functions {
		isProduct := !fn.InTests && fn.Before != nil && !fn.Before.Test
		if isProduct && (fn.After == nil || fn.Growth(ComplexityOf) < 0 && fn.Removed > 0) {
			r.note(fn.Before.Name, file, fn.Before.Start)
		}
	}
	for _, declared := range file.Before.Types {
		if file.Before.Has(declared.Line) && !slices.ContainsFunc(file.After.Types, func(kept syntax.Type) bool {
			return kept.Name == declared.Name
		}) {
			r.note(declared.Name, file, declared.Line)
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
