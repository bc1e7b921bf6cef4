package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// Match says how surely changed tests belong to a changed source file.
type Match int

// The strengths of a match.
const (
	Unmatched Match = iota
	// Nearby tests are in the same project and language, and may reach the file through others.
	Nearby
	// Direct tests are named after the file, sit in its package, or use what changed in it.
	Direct
)

// Subject is a source file in which something testable changed.
type Subject struct {
	File *File
	// Lines counts the changed lines of logic, and Line is the first written, or -1.
	Lines, Line int
	// Decisions is the net number of branch points added.
	Decisions int
	// ErrorPaths lists the written lines that raise an error.
	ErrorPaths []int
	Match      Match
	// TestedBy is the test file of the best match.
	TestedBy *File
	// Checked is false when every test written in that file is without assertions.
	Checked bool
}

func findSubjects(worked, testFiles []*File, cases []TestCase, renames bool) []Subject {
	const maxTestFiles = 200
	candidates := make([]testIndex, min(len(testFiles), maxTestFiles))
	for i := range candidates {
		candidates[i] = indexTests(testFiles[i], cases)
	}
	var subjects []Subject
	for _, file := range worked {
		subject, testable := readSubject(file, renames)
		if !testable {
			continue
		}
		for _, tests := range candidates {
			if match := tests.match(file); match > subject.Match || match > Unmatched && match == subject.Match && !subject.Checked {
				subject.Match, subject.TestedBy, subject.Checked = match, tests.file, tests.checks
			}
		}
		subjects = append(subjects, subject)
	}
	return subjects
}

// readSubject counts logic only: declarations, imports, comments and reworded strings need no test.
// Nor does a line in which only names changed, when the message says that it renames.
func readSubject(file *File, renames bool) (Subject, bool) {
	subject := Subject{File: file, Line: -1}
	if file.Kind != Source || file.Role != "" || !file.After.Language.Structural() {
		return subject, false
	}
	isLogic := func(side Side, line int) bool {
		return side.Kinds[line] == syntax.Code && !file.IsTestLine(side, line) &&
			(side.Decisions[line] > 0 && !strings.Contains(side.Lines[line], "TYPE_CHECKING") || side.FunctionAt(line) >= 0 || side.Known != nil && side.Lines[line][0] <= ' ')
	}
	shape := func(side Side, line int) string {
		return strings.ReplaceAll(side.Code(line), string(rune(syntax.StringByte)), "")
	}
	removed, outlines, trimmed := map[string]int{}, set{}, 0
	for _, line := range file.Before.Changed {
		if isLogic(file.Before, line) {
			code := shape(file.Before, line)
			removed[code]++
			outlines[outline(code)] = true
			subject.Decisions -= int(file.Before.Decisions[line])
		}
	}
	for _, fn := range file.Functions {
		if !fn.InTests && fn.After != nil && fn.Written == 0 {
			trimmed += fn.Removed
		}
	}
	for _, line := range file.After.Changed {
		if !isLogic(file.After, line) {
			continue
		}
		subject.Decisions += int(file.After.Decisions[line])
		code := shape(file.After, line)
		if removed[code] > 0 && file.After.Decisions[line] == 0 && isProse(file.After.Line(line)) {
			continue
		}
		if renames && outlines[outline(code)] {
			continue
		}
		if subject.Lines++; subject.Line < 0 {
			subject.Line = line
		}
		if removed[code] == 0 && file.After.Depth[line]+file.After.Decisions[line] > 0 && raises(code) {
			subject.ErrorPaths = append(subject.ErrorPaths, line)
		}
	}
	subject.Lines += (trimmed + 1) / 2
	return subject, subject.Lines > 0
}

// outline is a line of code without its identifiers. Its numbers and operators stay.
func outline(code string) string {
	var out strings.Builder
	at := 0
	for word, rest := range syntax.Words(code) {
		if end := len(code) - len(rest); word[0] > '9' {
			out.WriteString(code[at:end-len(word)] + "_")
			at = end
		}
	}
	return out.String() + code[at:]
}

// isProse reports whether a line holds a string of several words, as a message does and a key does not.
func isProse(line string) bool {
	first, last := strings.IndexAny(line, "\"'`"), strings.LastIndexAny(line, "\"'`")
	return first >= 0 && strings.Count(line[first:last], " ") >= 2
}

// testIndex is a changed test file, ready to be matched.
type testIndex struct {
	file   *File
	stem   string
	words  set
	checks bool
}

func indexTests(file *File, cases []TestCase) testIndex {
	index := testIndex{file: file, stem: stemOf(file.Path), words: set{}}
	for _, line := range file.After.Changed {
		if file.Role != TestData && file.IsTestLine(file.After, line) {
			for word := range syntax.Words(file.After.Code(line)) {
				index.words[word] = true
			}
		}
	}
	own := slices.DeleteFunc(slices.Clone(cases), func(c TestCase) bool { return c.File != file })
	index.checks = len(own) == 0 || slices.ContainsFunc(own, TestCase.Checks)
	return index
}

func (t testIndex) match(file *File) Match {
	const distinctive = 5
	language := file.After.Language
	if t.file == file {
		return Direct
	}
	if !sameProject(t.file.Path, file.Path) {
		return Unmatched
	}
	if t.file.Role == TestData {
		return Nearby
	}
	if t.file.After.Language.Family != language.Family {
		return Unmatched
	}
	usesIt := slices.ContainsFunc(file.Functions, func(fn FunctionChange) bool {
		return fn.After != nil && (len(fn.After.Name) >= distinctive && t.words[fn.After.Name] || t.words[fn.After.Owner])
	})
	if usesIt || t.stem == stemOf(file.Path) || language == syntax.Go && t.file.Module() == file.Module() {
		return Direct
	}
	// A test that imports nothing reaches no other file, except in its own package.
	if len(t.file.After.Imports) == 0 && t.file.After.Known == nil && !strings.Contains(t.file.After.Text, "require") && language.Family != "JVM" {
		return Unmatched
	}
	return Nearby
}

// stemOf reduces user_test.go, test_user.py, UserTests.cs and user/index.spec.ts alike to "user".
func stemOf(file string) string {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	if stem == "index" || stem == "mod" || stem == "__init__" {
		stem = strings.ToLower(path.Base(path.Dir(file)))
	}
	stem = strings.NewReplacer("_", "", "-", "").Replace(stem)
	for _, affix := range []string{"tests", "test", "spec"} {
		stem = strings.TrimSuffix(strings.TrimPrefix(stem, affix), affix)
	}
	return stem
}

var workspaceFolders = setOf("packages apps services crates modules libs plugins projects")

// sameProject is false for two packages of a monorepo, unless the first holds only tests.
func sameProject(test, file string) bool {
	a, b := projectOf(test), projectOf(file)
	return a == "" || b == "" || a == b || strings.Contains(strings.ToLower(a), "test") || strings.Contains(a, "e2e")
}

func projectOf(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	for i, folder := range folders {
		if workspaceFolders[folder] && i+1 < len(folders) {
			return path.Join(folders[:i+2]...)
		} else if folder == "src" || testFolders[folder] {
			return path.Join(folders[:i]...)
		}
	}
	return ""
}
