package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// Match says how surely changed tests reach what changed in a source file.
type Match int

// The strengths of a match.
const (
	Unmatched Match = iota
	// Nearby tests run code of the same project, and may reach the file through others.
	Nearby
	// Direct tests use what changed in the file, or run code and are named after it or sit in its package.
	Direct
)

// matchTo finds the changed test that best matches the subject.
func (s *Subject) matchTo(edits []*testEdit, worked []*File) {
	if len(edits) == 0 {
		return
	}
	target := newTarget(s.File, worked)
	for _, edit := range edits {
		match := target.match(edit)
		if match > s.Match || match > Unmatched && match == s.Match && edit.stem == target.stem {
			s.Match, s.TestedBy = match, edit.file
		}
	}
}

func (t target) match(edit *testEdit) Match {
	test, language := edit.file, t.file.After.Language
	// End-to-end tests run every package of a monorepo, wherever they are kept.
	inProject := sameProject(test.Path, t.file.Path) || isEndToEnd(test)
	switch {
	case test.Role == TestData && inProject:
		return Nearby
	case test.Role == TestData, test.Kind == Source && test != t.file && len(edit.uses) == 0:
		return Unmatched
	case test.After.Language.Family != language.Family && inProject && drivesFromOutside(test):
		return Nearby
	case test.After.Language.Family != language.Family, !inProject && !importsProject(test, t.file) && !t.isCalledFromAfar(edit):
		return Unmatched
	}
	isOwn := test == t.file || edit.stem == t.stem || language == syntax.Go && test.Module() == t.file.Module()
	switch {
	case t.isMockedIn(test), t.isOnlyBuiltBy(edit):
		return Unmatched
	case t.isNamedBy(edit, t.functions(), isOwn):
		return Direct
	case len(edit.calls) == 0 && !edit.opaque:
		return Unmatched
	case t.sealed && !drivesFromOutside(test) && !t.isNamedInFile(test):
		return Unmatched
	case !edit.opaque && t.missesWithinFile(edit):
		return Unmatched
	case isOwn:
		return Direct
	}
	return Nearby
}

func (t target) functions() []syntax.Function {
	functions := make([]syntax.Function, len(t.written))
	for i, function := range t.written {
		functions[i] = t.file.After.Functions[function]
	}
	return functions
}

var mockedModule = regex.New(`\b(?:jest|vi)\.mock\(\s*["']([^"']+)["']\s*\)`)

// isMockedIn is true where a test file replaces the whole module, so that its calls never arrive.
func (t target) isMockedIn(test *File) bool {
	text := test.After.Text
	if !strings.Contains(text, ".mock(") || containsAny(text, []string{"Actual", "unmock"}) {
		return false
	}
	return slices.ContainsFunc(mockedModule.FindAllStringSubmatch(text, -1), func(found []string) bool {
		return path.Join(path.Dir(test.Path), found[1]) == strings.TrimSuffix(t.file.Path, path.Ext(t.file.Path))
	})
}

var calledUnnamed = setOf("constructor init initialize new toString ToString equals Equals hashCode compareTo iterator")

// isOnlyBuiltBy is true where the tests make an object of a new type, and name none of the methods that hold its branches.
func (t target) isOnlyBuiltBy(edit *testEdit) bool {
	if !t.sealed || edit.opaque || t.file.After.Language == syntax.Go {
		return false
	}
	branching := slices.DeleteFunc(t.functions(), func(fn syntax.Function) bool {
		return !slices.ContainsFunc(t.file.After.Decisions[fn.Start:fn.End+1], func(count uint8) bool { return count > 0 })
	})
	mayRun := func(fn syntax.Function) bool {
		isImplicit := fn.Name == fn.Owner || calledUnnamed[fn.Name] || hasAnyPrefix(fn.Name, []string{"__", "operator"})
		return fn.Owner == "" || isImplicit || edit.uses[fn.Name]
	}
	return len(branching) > 0 && !slices.ContainsFunc(branching, mayRun)
}

// isNamedBy asks for a distinctive name, unless the tests are the file's own.
func (t target) isNamedBy(edit *testEdit, functions []syntax.Function, isOwn bool) bool {
	const distinctive = 5
	return slices.ContainsFunc(functions, func(fn syntax.Function) bool {
		return edit.uses[fn.Name] && (isOwn || t.sealed || len(fn.Name) >= distinctive) || edit.uses[fn.Owner]
	})
}

// isNamedInFile is true when a test file can reach the code without its functions' names:
// under an alias, through its type in the set-up, or by loading the module that a string names.
func (t target) isNamedInFile(test *File) bool {
	const mostLines = 10
	after, module := test.After, moduleName(t.file.Path)
	loads := slices.ContainsFunc(linesOfWord(after.Content, module, mostLines), func(line int) bool {
		code := after.Code(line)
		return after.Kinds[line] == syntax.Code && !syntax.HasWord(code, module) &&
			!containsAny(code, []string{"require", "describe", "it(", "test("})
	})
	return loads || slices.ContainsFunc(t.functions(), func(fn syntax.Function) bool {
		setsUp := slices.ContainsFunc(linesOfWord(after.Content, fn.Owner, mostLines), func(line int) bool {
			return after.Kinds[line] == syntax.Code && TestAround(after.File, line) < 0
		})
		return setsUp || containsAny(after.Text, []string{fn.Name + " as ", fn.Name + ": "})
	})
}

// isCalledFromAfar is true when a test of another package calls a function that leads to what changed,
// and whose name is unlikely to be another's.
func (t target) isCalledFromAfar(edit *testEdit) bool {
	ways, _ := waysIn(t.file.After.File, t.written)
	return slices.ContainsFunc(slices.Concat(t.functions(), ways), func(fn syntax.Function) bool {
		if !edit.calls[fn.Name] || len(pathWords(fn.Name)) < 2 {
			return false
		}
		first := linesOfWord(edit.file.After.Content, fn.Name, 1)
		return len(first) > 0 && !containsAny(edit.file.After.Lines[first[0]], []string{"./", "from .", "crate::", "super::"})
	})
}

// missesWithinFile is true when the tests call only other free functions of the file, none of which leads to what changed.
func (t target) missesWithinFile(edit *testEdit) bool {
	after := t.file.After
	for name := range edit.calls {
		if !slices.ContainsFunc(after.Functions, func(fn syntax.Function) bool { return fn.Name == name && fn.Owner == "" }) {
			return false
		}
	}
	ways, complete := waysIn(after.File, t.written)
	isMethod := func(fn syntax.Function) bool { return fn.Owner != "" || fn.Parent >= 0 }
	changesGlobals := slices.ContainsFunc(after.Statements, func(s *syntax.Statement) bool {
		return s.Function() < 0 && !t.file.InTestCode(after, s.Line)
	})
	return len(ways) > 0 && complete && !changesGlobals && !slices.ContainsFunc(ways, isMethod) && !t.isNamedBy(edit, ways, true)
}

var (
	outsideFolders = setOf("e2e acceptance")
	outsideDrivers = strings.Fields(`subprocess child_process os/exec Command:: playwright cypress selenium puppeteer capybara
		page.goto click_on click_link`)
)

// drivesFromOutside is true for tests that start the program or a browser, and so reach code in any language.
func drivesFromOutside(test *File) bool {
	return test.After.Language == syntax.Shell || isEndToEnd(test) || containsAny(test.After.Text, outsideDrivers)
}

func isEndToEnd(test *File) bool { return outsideFolders.hasAny(pathWords(test.Module())) }

// importsProject reports whether a test in one package of a monorepo imports the package of a source file.
func importsProject(test, source *File) bool {
	name := withoutSeparators.Replace(strings.ToLower(path.Base(projectOf(source.Path))))
	if source.After.Language.Family == "JVM" || source.After.Language == syntax.CSharp {
		return test.After.Mentions(moduleName(source.Path))
	}
	return slices.ContainsFunc(test.After.Imports, func(imported syntax.Dependency) bool {
		module := withoutSeparators.Replace(strings.ToLower(imported.Module))
		return strings.Contains(module, name) || syntax.HasWord(imported.Module, moduleName(source.Path)) && !strings.HasPrefix(module, "./")
	})
}
