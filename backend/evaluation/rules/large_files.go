package rules

import (
	"fmt"
	"path"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var largeFileGrowth = &Rule{
	ID: "large-file-growth", Reviewer: card.Architect, Pillars: []card.Metric{card.Quality},
	Reason: "A very large file gathers unrelated jobs and merge conflicts.",
	Advice: "Put the new code in a file of its own.",
	whole:  findLargeFiles, examine: examineLargeFile,
}

// findLargeFiles speaks only of new functions, since those could have gone elsewhere.
func findLargeFiles(measured *facts.Change) []hit {
	const large, step = 800, 80
	var hits []hit
	for _, file := range measured.Worked {
		if file.Kind != facts.Source || len(file.After.Statements) < step {
			continue
		}
		was, now := productStatements(file.Before.File), productStatements(file.After.File)
		created := newFunctions(file)
		if was < large || min(now-was, lo.SumBy(created, writtenStatements)) < step {
			continue
		}
		names := lo.Map(created, func(fn facts.FunctionChange, _ int) string { return text.Code(fn.Name) })
		hits = append(hits, hit{file: file, line: -1, severity: card.Minor, hours: 0.5,
			message: fmt.Sprintf("%s already had %s, and gains %s more with %s.",
				text.FileName(file.Path), text.Count(was, "statement"), text.Number(now-was), text.List(names, 3))})
	}
	return hits
}

func productStatements(file *syntax.File) int {
	_, end := file.StatementRange(0, file.TestsFrom-1)
	return end
}

func newFunctions(file *facts.File) []facts.FunctionChange {
	return lo.Filter(file.Functions, func(fn facts.FunctionChange, _ int) bool { return fn.IsNew() && !fn.InTests && fn.After.Parent < 0 })
}

func writtenStatements(fn facts.FunctionChange) int {
	return len(fn.File.After.StatementsBetween(fn.After.Start, fn.After.End))
}

func examineLargeFile(measured *facts.Change, h hit) ruling {
	name, created := text.FileName(h.file.Path), newFunctions(h.file)
	if origin, moved := facts.NewOrigins(measured).Of(h.file, 0, h.file.After.TestsFrom-1); moved {
		return withdraw("Most of what %s gains comes from %s: it moved, and the project did not grow.", name, describeOrigin(origin)).
			citingOld(origin.File, origin.Line)
	}
	methods := lo.Filter(created, func(fn facts.FunctionChange, _ int) bool {
		return slices.ContainsFunc(h.file.Before.Types, func(t syntax.Type) bool { return t.Name == fn.After.Owner })
	})
	if 2*lo.SumBy(methods, writtenStatements) > lo.SumBy(created, writtenStatements) {
		return lower("Most of the new code is methods of %s, which %s declares, so it cannot simply go elsewhere.",
			text.Code(methods[0].After.Owner), name).
			citing(h.file.Path, h.file.New, methods[0].After.Start)
	}
	const series = 3
	namesakes := lo.CountValuesBy(h.file.Before.Functions, func(fn syntax.Function) string { return fn.Name })
	repeats := lo.Filter(created, func(fn facts.FunctionChange, _ int) bool { return namesakes[fn.After.Name] >= series })
	if 2*len(repeats) > len(created) {
		return lower("%s already has %d functions called %s: the new code is one more of a series that the project keeps in this file.",
			name, namesakes[repeats[0].After.Name], text.Code(repeats[0].After.Name))
	}
	size := productStatements(h.file.Before.File)
	neighbours := openNeighbours(measured, h.file)
	alike := lo.Filter(neighbours, func(n *facts.Neighbour, _ int) bool { return 4*productStatements(n.File) >= 3*size })
	if len(alike) >= 2 && 3*len(alike) >= len(neighbours) {
		return lower("Files of this size are the way of this folder: %s is as large, as are %d of the %d that I read.",
			text.FileName(alike[0].Path), len(alike), len(neighbours))
	}
	return uphold(
		"The new functions did not move here, and are not methods of a type in %s. I read %s beside it, and its size is not the custom there.",
		name,
		text.Count(len(neighbours), "file"),
	)
}

// openNeighbours reads some of the source files in a file's folder and language.
func openNeighbours(measured *facts.Change, file *facts.File) []*facts.Neighbour {
	const most = 12
	paths := measured.FindPaths(func(folder, name string) bool {
		return path.Clean(folder) == file.Module() && name != path.Base(file.Path) && path.Ext(name) == path.Ext(file.Path)
	})
	var neighbours []*facts.Neighbour
	for _, other := range paths {
		if kind, _ := measured.KindOfPath(other); kind == facts.Source && len(neighbours) < most {
			neighbours = append(neighbours, measured.Open(other))
		}
	}
	return lo.Compact(neighbours)
}
