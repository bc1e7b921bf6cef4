package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// Citation is a line of a test. Test names the test function around it, and is empty outside one.
type Citation struct {
	File Neighbour
	Line int
	Test string
	// Name is the word that was found there.
	Name string
}

func cite(file Neighbour, line int, name string) *Citation {
	found := &Citation{File: file, Line: line, Name: name}
	if test := TestAround(file.File, line); test >= 0 {
		found.Test = file.Functions[test].Name
	}
	return found
}

// Suite is the part of the repository's tests that lies nearest to one source file.
type Suite struct {
	change *Change
	source *File
	// Total counts the repository's test files in that language, and Sources its other files.
	Total, Sources int
	// Own is the test file that is named after the source, or "".
	Own   string
	files []suiteFile
}

const mostTestsRead = 40

type suiteFile struct {
	path string
	*change.Content
}

// SuiteNear reads, without parsing them, the test files that are likeliest to cover a file.
func (c *Change) SuiteNear(source *File) *Suite {
	listed := c.layoutOf(source.After.Language)
	suite := &Suite{change: c, source: source, Total: len(listed.tests), Sources: len(listed.sources)}
	if source.After.Language == syntax.Rust && strings.Contains(source.After.Text, "#[test]") {
		suite.Own, suite.Total = source.Path, suite.Total+1
		suite.files = append(suite.files, suiteFile{source.Path, source.New})
	}
	for _, file := range nearestFirst(listed.tests, source.Path)[:min(len(listed.tests), mostTestsRead)] {
		content := c.ReadText(file)
		if content == nil || file == source.Path || !holdsCases(file, content) {
			continue
		}
		suite.files = append(suite.files, suiteFile{file, content})
		inPackage := source.After.Language != syntax.Go || path.Dir(file) == source.Module()
		if suite.Own == "" && stemOf(file) == stemOf(source.Path) && inPackage && sameProject(file, source.Path) {
			suite.Own = file
		}
	}
	return suite
}

// holdsCases tells a file of tests from the sample programs and helpers that lie among them.
func holdsCases(file string, content *change.Content) bool {
	return isNamedAsTest(file) || containsAny(content.Text, []string{"ssert", "expect(", "test!("})
}

// SharesFolder reports whether any test lies in the source's own folder.
func (s *Suite) SharesFolder() bool {
	return slices.ContainsFunc(s.files, func(file suiteFile) bool { return path.Dir(file.path) == s.source.Module() })
}

// Read is the number of test files that the suite's searches cover.
func (s *Suite) Read() int { return min(s.Total, mostTestsRead) }

// Calling finds a test that uses the function around a line of the source, or else one of its callers in that file.
func (s *Suite) Calling(line int) *Citation {
	const mostWays = 6
	after := s.source.After
	function := FunctionOf(after.File, line)
	if function < 0 {
		return nil
	}
	ways, _ := waysIn(after.File, []int{function})
	for _, way := range ways[:min(len(ways), mostWays)] {
		name := way.Name
		if isConstructor(name) {
			name = way.Owner
		}
		if genericNames[name] && way.Start != after.Functions[function].Start {
			continue
		}
		receiver := lo.Ternary(way.Owner == "" && way.Parent < 0, moduleName(s.source.Path), "")
		found := s.find(name, func(file suiteFile) bool { return s.isAbout(file, way) }, func(file *syntax.File, line int) bool {
			return file.Kinds[line] == syntax.Code && isUse(file.Code(line), name) && !onlyNames(file.Code(line)) &&
				!isOthersMethod(file.Code(line), name, receiver)
		})
		if found != nil {
			return found
		}
	}
	return nil
}

// genericNames say too little to lead from a test to another function.
var genericNames = setOf("render new get set run call update init")

// isOthersMethod is true where a test calls a method of a plain name, and the source has a free function of a module by that name.
func isOthersMethod(code, name, module string) bool {
	return module != "" && len(pathWords(name)) == 1 && strings.Contains(code, "."+name) && !strings.Contains(code, module+"."+name)
}

// isUse is false for a variable or a key that happens to have a function's name.
func isUse(code, name string) bool {
	for word, rest := range syntax.Words(code) {
		isMember := strings.HasSuffix(code[:len(code)-len(rest)], "."+name) || strings.HasSuffix(code[:len(code)-len(rest)], "<"+name)
		if word == name && (strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "<") || isMember && !strings.HasPrefix(rest, " = ")) {
			return !strings.Contains(code, "def "+name) && !strings.Contains(code, "func "+name) && !strings.Contains(code, "function "+name)
		}
	}
	return false
}

// isAbout reports whether a name in a test file can be taken to mean the source's function, and not another's.
func (s *Suite) isAbout(file suiteFile, fn syntax.Function) bool {
	const distinctive = 10
	if file.path == s.Own || path.Dir(path.Dir(file.path)) == s.source.Module() && s.source.Module() != "." && len(fn.Name) > len("get") {
		return true
	}
	if s.source.After.Language == syntax.Go {
		return path.Dir(file.path) == s.source.Module() || strings.Contains(file.Text, moduleName(s.source.Path)+"."+fn.Name)
	}
	if len(fn.Name) >= distinctive && len(pathWords(fn.Name)) > 1 {
		return true
	}
	if fn.Owner != "" {
		return syntax.HasWord(file.Text, fn.Owner) && (len(fn.Name) > len("render") || strings.Contains(file.Text, fn.Owner+"("))
	}
	return fn.Parent < 0 && syntax.HasWord(file.Text, moduleName(s.source.Path))
}

// Mentioning finds a test that holds some text, such as an error's message, in its code or strings.
func (s *Suite) Mentioning(text string) *Citation {
	return s.find(text, func(suiteFile) bool {
		return true
	}, func(file *syntax.File, line int) bool { return file.Kinds[line] == syntax.Code })
}

// ExpectingFailure finds a test that uses a function and expects an error of some type.
func (s *Suite) ExpectingFailure(function, errorType string) *Citation {
	usesFunction := func(file suiteFile) bool { return syntax.HasWord(file.Text, function) }
	return s.find(errorType, usesFunction, func(file *syntax.File, line int) bool {
		test := TestAround(file, line)
		return test >= 0 && slices.ContainsFunc(file.Lines[file.Functions[test].Start:file.Functions[test].End+1], func(text string) bool {
			return isUse(text, function)
		})
	})
}

func (s *Suite) find(word string, relevant func(suiteFile) bool, accept func(*syntax.File, int) bool) *Citation {
	const mostOpened, mostLines = 2, 40
	opened := 0
	var outsideTests *Citation
	for _, file := range s.files {
		lines := linesOfWord(file.Content, word, mostLines)
		if len(lines) == 0 || !relevant(file) {
			continue
		}
		parsed := s.change.Open(file.path)
		for _, line := range lines {
			test := TestAround(parsed.File, line)
			isSource := file.path == s.source.Path && s.source.Kind == Source && test < 0 && line < parsed.TestsFrom
			if isSource || !accept(parsed.File, line) {
				continue
			}
			if test >= 0 {
				return cite(*parsed, line, word)
			}
			if outsideTests == nil && isNamedAsTest(file.path) {
				outsideTests = cite(*parsed, line, word)
			}
		}
		opened++
		if opened == mostOpened {
			break
		}
	}
	return outsideTests
}
