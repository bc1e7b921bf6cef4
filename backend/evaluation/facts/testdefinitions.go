package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/syntax"
)

// definition is a function or macro that a test may call.
type definition struct {
	file Neighbour
	syntax.Function
	inProduct bool
}

// isAbstract is true for a helper that leaves its work to a subclass.
func (d definition) isAbstract() bool {
	return slices.ContainsFunc(d.file.Lines[max(0, d.Start-1):d.End+1], func(line string) bool {
		return strings.Contains(line, "NotImplemented") || strings.Contains(line, "abstract")
	})
}

// helperSource is a file that may define a test's helpers.
type helperSource struct {
	path, text string
	// isSource is set for one that does not lie among the tests.
	isSource bool
}

// definitions finds a name that is used on a line, in the caller's own file, or else in the first other file that defines it.
func (f *follower) definitions(from Neighbour, name string, line int) []definition {
	if name == "" {
		return nil
	}
	found := functionsIn(from, name, false, line)
	if len(found) > 0 {
		return found
	}
	if f.change == nil {
		return macrosIn(from, name)
	}
	key := helperKey{file: from.Path, name: name}
	found, known := f.imported[key]
	if !known {
		found = f.search(from, name)
		f.imported[key] = found
	}
	return found
}

// search looks among a file's own macros, and then in the files that it may take helpers from.
func (f *follower) search(from Neighbour, name string) []definition {
	if found := macrosIn(from, name); len(found) > 0 {
		return found
	}
	for _, source := range f.sourcesFor(from) {
		if !seemsToDefine(source.text, name) {
			continue
		}
		file := *f.change.Open(source.path)
		found := functionsIn(file, name, false, -1)
		if len(found) > 0 && source.isSource && !usesTestLibrary(source.text) {
			found = functionsIn(file, name, true, -1)
		}
		if len(found) == 0 {
			found = macrosIn(file, name)
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// seemsToDefine spares opening a file in which a name is only ever a member of something else.
func seemsToDefine(text, name string) bool {
	for from := 0; ; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			return false
		}
		at += from
		from = at + len(name)
		if at == 0 || from == len(text) {
			continue
		}
		before, after := text[at-1], text[from]
		if before == ' ' && strings.IndexByte("( <\n[", after) >= 0 || before == '\n' && after == '(' {
			return true
		}
	}
}

// functionsIn leaves out the functions that lie inside another, unless that one holds the line on which the name is used.
func functionsIn(file Neighbour, name string, inProduct bool, line int) []definition {
	var found []definition
	hasInlineTests := file.TestsFrom < len(file.Lines) && !looksLikeTests(file.Path)
	for _, fn := range file.Functions {
		if fn.Name == name && isInScope(file.File, fn, line) {
			found = append(found, definition{file, fn, inProduct || hasInlineTests && fn.Start < file.TestsFrom})
		}
	}
	return found
}

func macrosIn(file Neighbour, name string) []definition {
	if file.Language != syntax.Rust {
		return nil
	}
	for _, line := range linesOfWord(file.Content, "macro_rules! "+name, 1) {
		for statement := range file.StatementsIn(line, line) {
			return []definition{{file: file, Function: syntax.Function{Name: name, Start: line, End: statement.EndLine()}}}
		}
	}
	return nil
}

func isInScope(file *syntax.File, fn syntax.Function, line int) bool {
	if fn.Parent < 0 {
		return true
	}
	outer := file.Functions[fn.Parent]
	// A fixture or a set-up function may hand out the helpers that it defines.
	return outer.Start <= line && line <= outer.End || TestAround(file, outer.Start) < 0 && isIdentifier(outer.Name)
}

var helperWords = strings.Fields("conftest helper support util common base macro setup fixture testcase shared")

func soundsShared(file string) bool { return containsAny(strings.ToLower(file), helperWords) }

// sourcesFor reads the files that another names, and those whose helpers a test gets without naming them.
func (f *follower) sourcesFor(from Neighbour) []helperSource {
	const mostRead, mostBases, headLines = 24, 3, 80
	sources, known := f.sources[from.Path]
	if known {
		return sources
	}
	named := namesIn(from.Text)
	layout := f.change.layoutOf(from.Language)
	nearest := nearestFirst(layout.tests, from.Path)
	chosen := lo.Slice(importedAmong(nearest, named), 0, mostRead/2)
	// A base class has a base of its own.
	for _, file := range lo.Slice(chosen, 0, mostBases) {
		if content := f.change.ReadText(file); content != nil {
			head := strings.Join(lo.Slice(content.Lines, 0, headLines), "")
			chosen = append(chosen, lo.Slice(importedAmong(nearest, namesIn(head)), 0, mostBases)...)
		}
	}
	for _, file := range nearest {
		samePackage := from.Language == syntax.Go && path.Dir(file) == path.Dir(from.Path)
		if len(chosen) < 2*mostRead && (samePackage || isSharedHelper(file) && sameProject(file, from.Path)) {
			chosen = append(chosen, file)
		}
	}
	chosen = lo.Slice(lo.Uniq(chosen), 0, mostRead)
	helpers := len(chosen)
	product := slices.DeleteFunc(slices.Clone(layout.sources), func(file string) bool {
		return !named[moduleName(file)] && stemOf(file) != stemOf(from.Path)
	})
	chosen = append(chosen, nearestFirst(product, from.Path)[:min(len(product), mostRead/4)]...)
	for i, file := range chosen {
		if content := f.change.ReadText(file); content != nil && file != from.Path {
			sources = append(sources, helperSource{file, content.Text, i >= helpers})
		}
	}
	f.sources[from.Path] = sources
	return sources
}

// importedAmong keeps the files whose module is named. Nobody imports cart.test.ts, whatever else is called "cart".
func importedAmong(files []string, named set) []string {
	return lo.Filter(files, func(file string, _ int) bool {
		return named[moduleName(file)] && (strings.Count(path.Base(file), ".") == 1 || !isNamedAsTest(file))
	})
}

func isSharedHelper(file string) bool { return soundsShared(file) && !isNamedAsTest(file) }

func usesTestLibrary(text string) bool {
	return containsAny(
		text,
		[]string{"testing.T", " expect(", "import pytest", "import unittest", "django.test", "org.junit", "vitest", "@jest/",
			"PHPUnit", "minitest"},
	)
}

// namesIn has the words of a text, and the names with dashes that its imports may hold.
func namesIn(text string) set {
	names := set{}
	for word, rest := range syntax.Words(text) {
		names[word] = true
		if strings.HasPrefix(rest, "-") {
			names[word+rest[:max(0, strings.IndexAny(rest[:min(len(rest), 60)], "\"'./ \n"))]] = true
		}
	}
	return names
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
