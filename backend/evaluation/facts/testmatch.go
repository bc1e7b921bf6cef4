package facts

import (
	"path"
	"regexp"
	"slices"
	"strings"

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

// target is a changed source file, ready to be matched.
type target struct {
	file *File
	stem string
	// written indexes the named functions that were edited.
	written []int
	// sealed is set when all of them are new and nothing else uses them, so that a test reaches them only by name.
	sealed bool
}

func newTarget(file *File, worked []*File) target {
	t := target{file: file, stem: stemOf(file.Path), sealed: true}
	for _, fn := range file.Functions {
		if fn.After == nil || file.InTestCode(file.After, fn.After.Start) {
			continue
		}
		function := FunctionOf(file.After.File, fn.After.Start)
		t.sealed = t.sealed && fn.Before == nil && function >= 0
		if function >= 0 && !slices.Contains(t.written, function) {
			t.written = append(t.written, function)
		}
	}
	t.sealed = t.sealed && len(t.written) > 0 && !t.isUsed(worked)
	return t
}

var registered = regexp.MustCompile(`export default|module\.exports\s*=\s*[^{\s]`)

// isUsed reports whether other code, or a framework, may call the written functions.
func (t target) isUsed(worked []*File) bool {
	const mostFunctions, mostFiles = 20, 40
	after := t.file.After
	if len(t.written) > mostFunctions || len(worked) > mostFiles || after.Language.Family == "JavaScript" && registered.MatchString(after.Text) {
		return true
	}
	ways, complete := waysIn(after.File, t.written)
	if !complete || len(ways) > len(t.written) {
		return true
	}
	return slices.ContainsFunc(ways, func(fn syntax.Function) bool {
		if fn.Name == "main" || fn.Name == "init" || after.Annotations(fn.Start) != "" || fn.Owner != "" && !isPlainNewType(t.file, fn.Owner) {
			return true
		}
		return slices.ContainsFunc(worked, func(other *File) bool {
			mentions := func(word string) bool { return syntax.HasWord(other.After.Text, word) }
			return other != t.file && other.Kind != Test && other.Kind != Docs && (mentions(fn.Name) || mentions(fn.Owner))
		})
	})
}

// isPlainNewType is false for a type that was there before, or that a framework may find by its base class or annotations.
func isPlainNewType(file *File, name string) bool {
	at := slices.IndexFunc(file.After.Types, func(t syntax.Type) bool { return t.Name == name })
	if at < 0 || file.Before.Mentions(name) {
		return false
	}
	line := file.After.Types[at].Line
	_, rest, _ := strings.Cut(file.After.Code(line), name)
	return strings.Trim(rest, " {:") == "" && file.After.Annotations(line) == ""
}

func (t target) match(edit *testEdit) Match {
	test, language := edit.file, t.file.After.Language
	inProject := sameProject(test.Path, t.file.Path)
	switch {
	case test.Role == TestData && inProject:
		return Nearby
	case test.Role == TestData, test.Kind == Source && test != t.file && len(edit.uses) == 0:
		return Unmatched
	case test.After.Language.Family != language.Family && inProject && drivesFromOutside(test):
		return Nearby
	case test.After.Language.Family != language.Family, !inProject && !importsProject(test, t.file):
		return Unmatched
	}
	isOwn := test == t.file || edit.stem == t.stem || language == syntax.Go && test.Module() == t.file.Module()
	switch {
	case t.isNamedBy(edit, t.functions(), isOwn):
		return Direct
	case len(edit.calls) == 0 && !edit.opaque:
		return Unmatched
	case t.sealed && !isOwn && !drivesFromOutside(test) && !t.isNamedInFile(test):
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

// isNamedBy asks for a distinctive name, unless the tests are the file's own.
func (t target) isNamedBy(edit *testEdit, functions []syntax.Function, isOwn bool) bool {
	const distinctive = 5
	return slices.ContainsFunc(functions, func(fn syntax.Function) bool {
		return edit.uses[fn.Name] && (isOwn || t.sealed || len(fn.Name) >= distinctive) || edit.uses[fn.Owner]
	})
}

// isNamedInFile is true when a test file names the source or its functions outside the touched tests, as under an alias.
func (t target) isNamedInFile(test *File) bool {
	return slices.ContainsFunc(t.functions(), func(fn syntax.Function) bool {
		return strings.Contains(test.After.Text, fn.Name+" as ") || fn.Owner != "" && len(linesOfWord(test.After.Content, fn.Owner, 2)) > 1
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

var outsideDrivers = strings.Fields("subprocess child_process os/exec Command:: playwright cypress selenium puppeteer capybara cy.visit page.goto")

// drivesFromOutside is true for tests that start the program or a browser, and so reach code in any language.
func drivesFromOutside(test *File) bool {
	return test.After.Language == syntax.Shell || slices.ContainsFunc(outsideDrivers, func(driver string) bool { return strings.Contains(test.After.Text, driver) })
}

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
