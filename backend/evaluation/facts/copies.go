package facts

import (
	"path"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// Copy is a block of new code that repeats another, letter for letter.
type Copy struct {
	File *File
	// Lines counts the block's lines of code.
	Line, Lines int
	Original    *File
	// OriginalLine is on the new side of Original.
	OriginalLine int
}

const minCopiedLines = 8

type place struct {
	file *File
	line int
}

// findCopies compares the statements written with one another, and with the rest of their own files.
func findCopies(files []*File) []Copy {
	var copies []Copy
	seen := map[uint64]place{}
	for _, file := range files {
		if file.Kind != Source || file.Role != "" || len(file.After.Changed) < minCopiedLines || len(file.After.Functions) == 0 {
			continue
		}
		lines := statements(file)
		isNew := func(window []changedLine) bool {
			return window[0].open && window[len(window)-1].open && len(openNumbers(window)) == len(window)
		}
		for i := 0; i+minCopiedLines <= len(lines); i++ {
			if window := lines[i : i+minCopiedLines]; !isNew(window) {
				seen[hashWindow(window)] = place{file, window[0].number}
			}
		}
		coveredTo := -1
		for i := 0; i+minCopiedLines <= len(lines); i++ {
			window := lines[i : i+minCopiedLines]
			if !isNew(window) {
				continue
			}
			hash := hashWindow(window)
			original, repeated := seen[hash]
			switch {
			case !repeated:
				seen[hash] = place{file, window[0].number}
			case i < coveredTo:
				copies[len(copies)-1].Lines += i + minCopiedLines - coveredTo
				coveredTo = i + minCopiedLines
			case varied(window) && !areVariants(file, original.file):
				copies = append(copies, Copy{file, window[0].number, minCopiedLines, original.file, original.line})
				coveredTo = i + minCopiedLines
			}
		}
	}
	return copies
}

// statements lists the lines inside functions, leaving open those that the change wrote.
func statements(file *File) []changedLine {
	var lines []changedLine
	var buffer []byte
	for _, fn := range file.After.Functions {
		for number := fn.Start; fn.Parent < 0 && number <= fn.End && number < file.After.TestsFrom; number++ {
			if file.After.Kinds[number] != syntax.Code {
				continue
			}
			if line := reduce(file.After, number, &buffer); line.open {
				line.open = file.After.Has(number)
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// varied tells logic from a table, or from boilerplate that is short on every line.
func varied(window []changedLine) bool {
	const minCalls, minBytes = 3, 160
	calls, bytes := set{}, 0
	for _, line := range window {
		if bytes += len(line.essence); strings.Contains(line.essence, "(") {
			calls[line.essence] = true
		}
	}
	return len(calls) >= minCalls && bytes >= minBytes
}

var platforms = setOf("linux darwin windows unix freebsd openbsd netbsd solaris aix posix win32 ios android amd64 arm64")

// areVariants reports whether two files are one file's builds for different targets, which cannot share code.
func areVariants(a, b *File) bool {
	name := strings.TrimSuffix(path.Base(a.Path), path.Ext(a.Path))
	return a != b && (path.Base(a.Path) == path.Base(b.Path) || platforms.hasAny(strings.Split(name, "_")[1:]))
}
