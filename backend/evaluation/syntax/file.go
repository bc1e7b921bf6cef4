// Package syntax reads the structure of source files fast enough for a whole history: which bytes are
// code, comment or string, and each function's extent, complexity and nesting. It scans tokens and
// does not parse, so broken or unfinished code still gives a useful answer.
package syntax

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"quorum/backend/change"
)

// LineKind says what a line mostly holds.
type LineKind uint8

// The kinds of line.
const (
	Blank LineKind = iota
	Comment
	// Import also covers a package clause.
	Import
	Code
)

// File is the structure of one version of a file. Lines count from 0.
type File struct {
	*change.Content
	Language *Language
	Kinds    []LineKind
	// Decisions counts the branch points on each line; Depth is the control nesting there.
	Decisions, Depth []uint8
	// Functions are in order of their first line.
	Functions []Function
	Types     []Type
	Imports   []Dependency
	// TestsFrom is the first line of a test module inside a source file, or the number of lines.
	TestsFrom int

	masked  string
	offsets []int32
	spans   []span
	seams   []seam
	// isIrregular is set if one part may have been read differently for what is in another, as after an unclosed bracket.
	isIrregular bool
}

// Function is a function, method or closure. A closure's branches count toward itself alone.
type Function struct {
	// Name is empty for an anonymous function. Owner is the enclosing type.
	Name, Owner string
	Start, End  int
	// HeaderEnd is the line on which the body begins.
	HeaderEnd int
	// Parent indexes the enclosing function, or is -1.
	Parent int
	// Complexity is McCabe's: one more than the number of branch points.
	Complexity int
	// Nesting is the deepest control nesting, first reached on the line Deepest.
	Nesting, Deepest int
	// Required counts the parameters that a caller must pass.
	Params, Required int
	Public, Test     bool

	// hasHeader is set if the statement that names the function does nothing else.
	hasHeader bool
	// label is what a reader is shown, where Name is empty or not enough.
	label string
	// from and to are byte offsets.
	from, to int32
}

// Type is a class, struct, interface or the like.
type Type struct {
	Name string
	// Line is where it is named, and End is its last line.
	Line, End int
	Public    bool
}

// Dependency is a module that a file imports.
type Dependency struct {
	Module string
	Line   int
}

// Analyze reads a text as the given language.
func Analyze(content *change.Content, language *Language) *File {
	if language.unpack != nil {
		return language.unpack(content).analyze()
	}
	f := newFile(content, language)
	m := newMasker(f)
	defer m.release()
	if f.Known == nil {
		m.maskProgram(0, len(f.Text))
	} else {
		m.maskHunks(f)
	}
	f.read(m, nil)
	return f
}

func newFile(content *change.Content, language *Language) *File {
	count := len(content.Lines)
	f := &File{
		Content: content, Language: language, TestsFrom: count, offsets: make([]int32, count+1),
		Kinds: make([]LineKind, count), Decisions: make([]uint8, count), Depth: make([]uint8, count),
	}
	for i, line := range content.Lines {
		f.offsets[i+1] = f.offsets[i] + int32(len(line))
	}
	return f
}

// read finds the structure of a masked text, but for the runs that are skipped.
func (f *File) read(m *masker, skipped []run) {
	f.masked, f.isIrregular = string(m.out), m.lookedFar
	for i := range f.linesOutside(skipped) {
		f.Kinds[i] = kindOf(f.maskedLine(i))
	}
	if f.Language.Structural() {
		parse(f, m.hereDocuments, skipped)
	}
}

func kindOf(maskedLine string) LineKind {
	kind := Blank
	for at := 0; at < len(maskedLine); at++ {
		switch c := maskedLine[at]; {
		case c == commentByte:
			kind = Comment
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(maskedLine[at:])
			if !unicode.IsSpace(r) {
				return Code
			}
			at += size - 1
		case c > ' ' || c == StringByte:
			return Code
		}
	}
	return kind
}

func (f *File) maskedLine(i int) string { return f.masked[f.offsets[i]:f.offsets[i+1]] }

// Code is line i without its comments and outer space. Each string literal, whatever its quotes,
// reads as StringBytes between double quotes, so that no pattern matches what a string merely mentions.
func (f *File) Code(i int) string {
	line := f.maskedLine(i)
	if strings.IndexByte(line, commentByte) >= 0 {
		line = strings.ReplaceAll(line, string(rune(commentByte)), "")
	}
	return strings.TrimSpace(line)
}

// Comment is the comment text on line i, with its markers.
func (f *File) Comment(i int) string {
	line := f.maskedLine(i)
	first := strings.IndexByte(line, commentByte)
	if first < 0 {
		return ""
	}
	return strings.TrimSpace(f.Lines[i][first : strings.LastIndexByte(line, commentByte)+1])
}

// FunctionAt indexes the innermost function that holds the line, or is -1.
func (f *File) FunctionAt(line int) int {
	at := sort.Search(len(f.Functions), func(i int) bool { return f.Functions[i].Start > line }) - 1
	for at >= 0 && f.Functions[at].End < line {
		at = f.Functions[at].Parent
	}
	return at
}

// Outermost indexes the function that holds another and lies in none. That may be the function itself.
func (f *File) Outermost(function int) int {
	for f.Functions[function].Parent >= 0 {
		function = f.Functions[function].Parent
	}
	return function
}

// CodeLines counts the lines of code in [from, to).
func (f *File) CodeLines(from, to int) int {
	count := 0
	for _, kind := range f.Kinds[from:to] {
		if kind == Code {
			count++
		}
	}
	return count
}

// FullName names a function as a reader would look for it: by its type, or by what encloses a closure.
func (f *File) FullName(function int) string {
	fn := f.Functions[function]
	switch {
	case fn.label != "":
		return fn.label
	case fn.Name == "" && fn.Parent < 0:
		return Anonymous
	case fn.Name == "":
		outer := f.FullName(fn.Parent)
		if outer == Anonymous || strings.HasSuffix(outer, closureSuffix) {
			return outer
		}
		return outer + closureSuffix
	case fn.Owner != "":
		return fn.Owner + "." + fn.Name
	}
	return fn.Name
}

// Anonymous is the full name of a function that nothing around it names.
const Anonymous = "(anonymous)"

const closureSuffix = " (closure)"

// Size is roughly the memory that the analysis holds, the text included.
func (f *File) Size() int {
	return 2*len(f.masked) + 24*len(f.Kinds) + 28*len(f.spans) + 176*len(f.Functions)
}

// OwnLines counts a function's lines of code, less those of the closures inside it.
func (f *File) OwnLines(function int) int {
	fn := f.Functions[function]
	count := f.CodeLines(fn.Start, fn.End+1)
	for _, inner := range f.Functions[function+1:] {
		if inner.from >= fn.to {
			break
		}
		if inner.Parent == function {
			count -= f.CodeLines(inner.Start+1, min(inner.End, fn.End)+1)
		}
	}
	return count
}
