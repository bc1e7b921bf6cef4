package facts

import (
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/syntax"
)

// Copy is a run of new statements that repeats another, word for word.
type Copy struct {
	File           *File
	Line, LastLine int
	// Statements and Bytes say how much is repeated, without layout or comments.
	Statements, Bytes int
	Original          *File
	// OriginalLine is on the new side of Original.
	OriginalLine int
}

const minCopiedStatements = 5

// hashedStatement is a statement inside a function.
type hashedStatement struct {
	*syntax.Statement
	file    *File
	hash    uint64
	written bool
}

// findCopies compares the statements written with one another, and with the rest of the files that the change touched.
func findCopies(files []*File) []Copy {
	var runs [][]hashedStatement
	originals := map[uint64][]hashedStatement{}
	for _, file := range files {
		if file.Kind != Source || file.Role != "" || !writesARun(file) {
			continue
		}
		statements := hashStatements(file)
		runs = append(runs, statements)
		for i := 0; i+minCopiedStatements <= len(statements); i++ {
			if !isWritten(statements[i:]) {
				originals[hashRun(statements[i:])] = statements[i:]
			}
		}
	}
	var copies []Copy
	for _, statements := range runs {
		copies = append(copies, copiesIn(statements, originals)...)
	}
	return copies
}

// writesARun spares most files the search: it is false unless enough statements in a row were written inside functions.
func writesARun(file *File) bool {
	written := file.After.StatementsBetween(0, file.After.TestsFrom-1)
	for i := 0; i+minCopiedStatements <= len(written); i++ {
		if written[i+minCopiedStatements-1].Index()-written[i].Index() == minCopiedStatements-1 && written[i].Function() >= 0 {
			return true
		}
	}
	return false
}

func hashStatements(file *File) []hashedStatement {
	_, count := file.After.StatementRange(0, file.After.TestsFrom-1)
	statements := make([]hashedStatement, 0, count)
	changed := file.After.Statements
	for s := range file.After.StatementsIn(0, file.After.TestsFrom-1) {
		written := len(changed) > 0 && changed[0].Index() == s.Index()
		if written {
			changed = changed[1:]
		}
		if s.Function() >= 0 {
			statements = append(statements, hashedStatement{s, file, maphash.String(windowSeed, s.Text), written})
		}
	}
	return statements
}

func isWritten(run []hashedStatement) bool {
	return !slices.ContainsFunc(run[:minCopiedStatements], func(s hashedStatement) bool { return !s.written })
}

func hashRun(run []hashedStatement) uint64 {
	var hash uint64
	for _, s := range run[:minCopiedStatements] {
		hash = hash*1099511628211 + s.hash
	}
	return hash
}

// copiesIn finds the written runs of one file that are among the originals, and adds the others to them.
func copiesIn(statements []hashedStatement, originals map[uint64][]hashedStatement) []Copy {
	var copies []Copy
	for i := 0; i+minCopiedStatements <= len(statements); i++ {
		rest := statements[i:]
		if !isWritten(rest) {
			continue
		}
		original, repeated := originals[hashRun(rest)]
		if !repeated {
			originals[hashRun(rest)] = rest
			continue
		}
		run := sharedStart(rest, original)
		if couldBeShared(run) && !areVariants(run[0], original[0]) {
			copies = append(copies, newCopy(run, original[0]))
		}
		i += max(0, len(run)-1)
	}
	return copies
}

// sharedStart is the written statements at the start of a run that repeat the original, without reaching into it or
// leaving their function.
func sharedStart(run, original []hashedStatement) []hashedStatement {
	file := run[0].file.After
	end := file.Functions[file.Outermost(run[0].Function())].End
	length := 0
	for length < min(len(run), len(original)) && run[length].written && run[length].hash == original[length].hash &&
		original[length].Statement != run[0].Statement && run[length].Line <= end {
		length++
	}
	return run[:length]
}

func newCopy(run []hashedStatement, original hashedStatement) Copy {
	c := Copy{
		File: run[0].file, Line: run[0].Line, LastLine: run[len(run)-1].LastLine, Statements: len(run),
		Original: original.file, OriginalLine: original.Line,
	}
	for _, s := range run {
		c.Bytes += len(s.Text)
	}
	return c
}

// couldBeShared tells code that could be shared from a switch's labels, or from fields that are only handed over.
func couldBeShared(run []hashedStatement) bool {
	const fewestSteps = 4
	steps := map[uint64]bool{}
	for _, s := range run {
		isPlumbing := s.Keyword() == "case" || strings.HasSuffix(s.Code, "err!=nil") || IsAnnotation(s.Statement)
		if !isPlumbing && (strings.ContainsAny(s.Code, "(+*/[") || conditionWords[s.Keyword()]) {
			steps[s.hash] = true
		}
	}
	return len(run) >= minCopiedStatements && len(steps) >= fewestSteps
}

var platforms = setOf(`linux darwin macos osx windows win win32 unix freebsd openbsd netbsd solaris aix posix ios android
	amd64 arm64 x86 aarch64 wasm native web browser node deno bun jvm sync async asyncio aio`)

// areVariants reports whether two statements are in versions of one function that cannot share a body.
func areVariants(a, b hashedStatement) bool {
	if a.file != b.file && (path.Base(a.file.Path) == path.Base(b.file.Path) || differByPlatform(a.file.Path, b.file.Path)) {
		return true
	}
	first := a.file.After.Functions[a.Function()]
	second := b.file.After.Functions[b.Function()]
	if a.file == b.file && a.Function() == b.Function() {
		return false
	}
	// One name twice in one place is an overload, or a build for another target.
	isOverload := a.file == b.file && first.Name != "" && first.Name == second.Name && first.Owner == second.Owner
	return isOverload || isAsync(a.file.After, first) != isAsync(b.file.After, second) && areTwinNames(first, second)
}

// differByPlatform reports whether two paths are the same but for the names of platforms.
func differByPlatform(a, b string) bool {
	rest := func(file string) []string {
		return slices.DeleteFunc(text.Words(strings.ToLower(file)), func(word string) bool { return platforms[word] })
	}
	return slices.Equal(rest(a), rest(b))
}

func isAsync(side Side, fn syntax.Function) bool {
	for line := max(0, fn.Start); line <= fn.End; line++ {
		code := side.Code(line)
		if syntax.HasWord(code, "await") || line == fn.Start && (syntax.HasWord(code, "async") || syntax.HasWord(code, "suspend")) {
			return true
		}
	}
	return false
}

var withoutSync = strings.NewReplacer("async", "", "sync", "", "blocking", "", "_", "")

// areTwinNames knows read and aread, Load and LoadAsync, and one method of Client and of AsyncClient.
func areTwinNames(a, b syntax.Function) bool {
	first := withoutSync.Replace(strings.ToLower(a.Name))
	second := withoutSync.Replace(strings.ToLower(b.Name))
	return first == second || first == "a"+second || second == "a"+first
}
