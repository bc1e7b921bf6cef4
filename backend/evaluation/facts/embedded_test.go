package facts

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"quorum/backend/evaluation/syntax"
)

// notebookFile has a cell of prose and a cell of code, written as Jupyter does or, with no indentation, on one line.
func notebookFile(indent, prose, code, output string) files {
	lines := func(text string) []string { return slices.Collect(strings.Lines(text)) }
	book := map[string]any{"metadata": map[string]any{"runs": len(output)}, "cells": []any{
		map[string]any{"cell_type": "markdown", "source": lines(prose)},
		map[string]any{
			"cell_type":       "code",
			"execution_count": len(output),
			"source":          lines(code),
			"outputs":         []any{map[string]any{"text": lines(output)}},
		},
	}}
	data, _ := json.MarshalIndent(book, "", indent)
	if indent == "" {
		data, _ = json.Marshal(book)
	}
	return files{"a.ipynb": string(data)}
}

func TestANotebookRunAgainIsNoWork(t *testing.T) {
	for _, indent := range []string{" ", "  ", ""} {
		c := read("", notebookFile(indent, "# Fit", "a = 1\nfit(a)", "1\n"), notebookFile(indent, "# Fit", "a = 1\nfit(a)", "eval(2)\n3\n"))
		if len(c.Files) != 1 || len(c.Worked) != 0 {
			t.Errorf("indented by %q: %d files, %d worked", indent, len(c.Files), len(c.Worked))
		}
	}
}

func TestANotebooksCodeIsReadOnTheFilesOwnLines(t *testing.T) {
	before := notebookFile(" ", "# Fit", "def f(a):\n    fit(a)", "1\n")
	after := notebookFile(" ", "# Fit\nIt's slow.", "def f(a):\n    fit(a)\n    save(\"a\")", "2\n3\n")
	for name, text := range map[string]string{"whole": after["a.ipynb"], "cut off": strings.TrimSuffix(after["a.ipynb"], "}")} {
		file := read("", before, files{"a.ipynb": text}).Worked[0]
		side := file.After
		if len(side.Changed) != 2 || side.Kinds[side.Changed[0]] != syntax.Comment || len(side.Statements) != 1 ||
			side.Language != syntax.Python {
			t.Fatalf("%s: lines %v, statements %v", name, side.Changed, side.Statements)
		}
		s := side.Statements[0]
		if s.Text != `save("a")` || !strings.Contains(file.New.Lines[s.Line], "save") || side.FullName(s.Function()) != "f" {
			t.Errorf("%s: %q on line %d", name, s.Text, s.Line)
		}
	}
}

func TestAComponentsMarkupIsWorkAndHoldsNoStatements(t *testing.T) {
	const component = `<!-- <script>old()</script> -->
<script setup lang="ts" generic="T extends A<B>">
function save() { write() }
</script>
<template><p @click="save">It's {{ if (a) }}</p></template>
`
	side := read("", nil, files{"a.vue": component}).Worked[0].After
	var statements []string
	for _, s := range side.Statements {
		statements = append(statements, s.Text)
	}
	if side.Language != syntax.TypeScript || side.ChangedCode() != 4 || !slices.Equal(statements, []string{"function save()", "write()"}) {
		t.Errorf("%s, %d lines of code, statements %q", side.Language.Name, side.ChangedCode(), statements)
	}
}
