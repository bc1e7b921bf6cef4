package syntax

import (
	"slices"
	"testing"

	"quorum/backend/change"
)

// Each input is read as every language, since odd text in one is ordinary in another.
func FuzzAnalyze(f *testing.F) {
	for _, text := range fixtures(f) {
		f.Add(text[:min(len(text), 700)])
	}
	f.Add(`{"cells": [{"cell_type": "code", "source": ["if a:\n",` + "\n" + `" b()"]}, {"cell_type": "markdown", "source": "c"}]}`)
	f.Add("<p>a</p><script lang='ts'>b()</script>")
	languages := allLanguages()
	f.Fuzz(func(t *testing.T, text string) {
		content := change.NewContent("", text)
		for _, language := range languages {
			name, file := language.Name, Analyze(content, language)
			checkStatements(t, file)
			if len(file.masked) != len(file.Text) || len(file.Lines) != len(content.Lines) || file.TestsFrom < 0 ||
				file.TestsFrom > len(file.Lines) {
				t.Fatalf("%s: %d bytes masked as %d, tests from line %d", name, len(text), len(file.masked), file.TestsFrom)
			}
			for i, fn := range file.Functions {
				if fn.Start < 0 || fn.Start > fn.End || fn.End >= len(file.Lines) || fn.Parent >= i || fn.Complexity < 1 ||
					fn.Required > fn.Params && !fn.Test ||
					fn.Deepest >= len(file.Lines) ||
					file.FullName(i) == "" ||
					file.OwnLines(i) > fn.End-fn.Start+1 {
					t.Fatalf("%s: function %d is %+v", name, i, fn)
				}
			}
			for line := range file.Lines {
				if at := file.FunctionAt(line); at >= 0 && file.Functions[at].End < line ||
					file.Kinds[line] == Comment && file.Code(line) != "" && file.Comment(line) == "" {
					t.Fatalf("%s: line %d is of kind %d, in function %d", name, line, file.Kinds[line], at)
				}
			}
			if slices.ContainsFunc(file.Imports, func(d Dependency) bool { return d.Line >= len(file.Lines) }) ||
				slices.ContainsFunc(file.Types, func(d Type) bool { return d.Line >= len(file.Lines) }) {
				t.Fatalf("%s: imports %v, types %v", name, file.Imports, file.Types)
			}
		}
	})
}
