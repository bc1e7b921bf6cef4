// Package facts measures a change: what kind each file is, which lines are real work, and what
// happened to functions, tests, dependencies and the public surface. It measures and never judges.
package facts

import (
	"path"
	"slices"
	"sync"

	"quorum/backend/change"
	"quorum/backend/documents/quality"
	"quorum/backend/evaluation/syntax"
)

// Change is a change with its measurements.
type Change struct {
	Change *change.Change
	// Files has every changed file. Worked has the counted ones in which something other than layout changed.
	Files, Worked []*File
	Message       Message
	Surface       []SurfaceChange
	Dependencies  []DependencyChange
	Copies        []Copy
	Tests         Tests
	Documents     []Document
	History       History
	// Coverage is set by the caller, if it was given a report.
	Coverage Coverage

	reader           *Reader
	classifier       classifier
	routine          func() string
	byPath           map[string]*change.File
	productFunctions []FunctionChange
}

// File is a changed file with its measurements.
type File struct {
	*change.File
	Kind Kind
	Role Role
	// Before and After are set for counted files.
	Before, After Side
	Functions     []FunctionChange
	// Moved and Reformatted count the added lines that were set aside as no work.
	Moved, Reformatted int
	// Carried says where each of those came from.
	Carried []MovedLine
}

// MovedLine is a line that was moved or reformatted.
type MovedLine struct {
	From             *File
	OldLine, NewLine int
}

// Side is one version of a file.
type Side struct {
	*syntax.File
	// Changed lists, in order, the meaningful lines that only this version has:
	// not blank, bare punctuation, moved or merely reformatted.
	Changed []int
	// Statements lists, in order, the statements that only this version has.
	Statements []*syntax.Statement
}

// Has reports whether a line is among the changed ones.
func (s Side) Has(line int) bool {
	_, found := slices.BinarySearch(s.Changed, line)
	return found
}

// ChangedIn returns the changed lines in [from, to].
func (s Side) ChangedIn(from, to int) []int {
	first, _ := slices.BinarySearch(s.Changed, from)
	last, _ := slices.BinarySearch(s.Changed, to+1)
	return s.Changed[first:last]
}

// ChangedCode counts the changed lines that are not comments.
func (s Side) ChangedCode() int {
	count := 0
	for _, line := range s.Changed {
		if s.Kinds[line] != syntax.Comment {
			count++
		}
	}
	return count
}

// Counted reports whether the file's lines count as work.
func (f *File) Counted() bool { return f.Form == change.Text && f.Kind.Counted() }

// IsCode reports whether the file is source or test code in which more than comments changed.
func (f *File) IsCode() bool {
	return (f.Kind == Source || f.Kind == Test) && f.Role != TestData && f.Before.ChangedCode()+f.After.ChangedCode() > 0
}

// IsTestLine reports whether a line of one of the file's sides is test code. In Rust a test may stand anywhere in the source.
func (f *File) IsTestLine(side Side, line int) bool {
	if f.Kind == Test || line >= side.TestsFrom {
		return true
	}
	return side.Language == syntax.Rust && TestAround(side.File, line) >= 0
}

// Module is the folder that the file is in.
func (f *File) Module() string { return path.Dir(f.Path) }

// Read measures a change. The globs assign kinds to paths, and win over every other rule. The patterns are the user's own.
func (r *Reader) Read(c *change.Change, globs Globs, patterns ...quality.Pattern) *Change {
	measured := &Change{Change: c, reader: r, classifier: newClassifier(c.Attributes, globs), byPath: indexPaths(c.Files)}
	measured.classifier.exists = measured.existence()
	measured.routine = sync.OnceValue(measured.findRoutine)
	var edited []*File
	for _, changed := range c.Files {
		file := &File{File: changed}
		file.Kind, file.Role = measured.classifier.classify(changed)
		measured.Files = append(measured.Files, file)
		if file.Counted() && len(file.Edits) > 0 {
			if r.analyzeInTime(file) {
				edited = append(edited, file)
			}
		}
	}
	findMeaningfulLines(edited)
	for _, file := range edited {
		if len(file.Before.Changed)+len(file.After.Changed) > 0 {
			findStatements(file)
			file.Functions = changedFunctions(file)
			measured.Worked = append(measured.Worked, file)
		}
	}
	measured.productFunctions = productFunctions(measured.Worked)
	measured.Message = readMessage(&c.Commit, measured.Worked)
	measured.Surface = surfaceChanges(measured.Worked, edited)
	measured.Dependencies = dependencyChanges(measured.Worked)
	measured.Copies = findCopies(measured.Worked)
	measured.Tests = readTests(measured.Worked, edited, measured.Message)
	measured.Documents = readDocuments(measured.Worked, patterns)
	measured.History = readHistory(c.Past, measured.Worked)
	return measured
}

// IsDeclared reports whether .gitattributes or a setting gives the file its kind.
func (c *Change) IsDeclared(file *File) bool {
	chosen, _ := c.classifier.overridesFor(file.Path)
	return chosen != ""
}

// Language is what the file is written in, by its name or its "#!" line.
func (f *File) Language() *syntax.Language { return languageOf(f.File) }

func languageOf(file *change.File) *syntax.Language {
	if file.Status == change.Deleted {
		return syntax.ForFile(file.Path, file.Old)
	}
	return syntax.ForFile(file.Path, file.New)
}

// Lines sums the meaningful lines written and removed in files of the given kinds, or of all kinds.
func (c *Change) Lines(kinds ...Kind) (written, removed int) {
	for _, file := range c.Worked {
		if len(kinds) == 0 || slices.Contains(kinds, file.Kind) {
			written, removed = written+len(file.After.Changed), removed+len(file.Before.Changed)
		}
	}
	return written, removed
}

// Select returns the worked files that keep accepts.
func (c *Change) Select(keep func(*File) bool) []*File {
	return slices.DeleteFunc(slices.Clone(c.Worked), func(file *File) bool { return !keep(file) })
}

// Modules lists, sorted, the distinct folders of some files.
func Modules(files []*File) []string {
	modules := make([]string, len(files))
	for i, file := range files {
		modules[i] = file.Module()
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}

// IsSourceCode is IsCode for files outside the tests.
func (f *File) IsSourceCode() bool { return f.Kind == Source && f.IsCode() }

// SourceLines is the size of the change to the product's code: for each file, the more of the lines written and removed.
func (c *Change) SourceLines() int {
	lines := 0
	for _, file := range c.Worked {
		if file.Kind == Source && file.Role != Example {
			lines += max(file.After.ChangedCode(), file.Before.ChangedCode())
		}
	}
	return lines
}

// SetAside counts the added lines that are no work.
func (c *Change) SetAside() (moved, reformatted int) {
	for _, file := range c.Files {
		moved += file.Moved
		reformatted += file.Reformatted
	}
	return moved, reformatted
}
