package digest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"quorum/backend/evaluation/facts"

	"github.com/samber/lo"
)

// IsSweeping is true of a commit that passes over many files, or only over their layout. It shows neither who knows a file,
// nor which files belong together.
func (c *Commit) IsSweeping() bool {
	const mostFiles, manyFiles, slightEdit = 30, 10, 4
	code := lo.Filter(c.Files, func(f File, _ int) bool { return f.IsCode() })
	lines := lo.SumBy(code, func(f File) int { return f.Lines })
	return c.Lines == 0 || len(code) > mostFiles || len(code) >= manyFiles && lines <= slightEdit*len(code)
}

// MainArea is where the change did most of its work: in source if it touched any, or else in any file. It is "" for no file.
func (c *Commit) MainArea() string {
	isSource := func(f File, _ int) bool { return f.Kind == facts.Source }
	lines := map[string]int{}
	for _, file := range lo.CoalesceSliceOrEmpty(lo.Filter(c.Files, isSource), c.Files) {
		lines[Area(file.Path)] += file.Lines
	}
	return lo.MaxBy(slices.Sorted(maps.Keys(lines)), func(a, b string) bool { return lines[a] > lines[b] })
}

// TodaysName follows a file that has been renamed since it was known by a path. Any other path stays as it is.
func TodaysName(commits []*Commit, path string) string {
	for _, c := range commits {
		for _, file := range c.Files {
			if file.NameThen() == path || file.OldPath == path {
				return file.Path
			}
		}
	}
	return path
}

// Folder is the folder that holds a file, with a slash at its end. The top one is "/".
func Folder(file string) string {
	return cmp.Or(file[:strings.LastIndexByte(file, '/')+1], "/")
}

// Area is a file's folder, cut to two levels. The layers that build tools ask for, as in src/main/java, do not count.
func Area(file string) string {
	end := 0
	for depth := 0; depth < 2; {
		name, _, isFolder := strings.Cut(file[end:], "/")
		if !isFolder {
			break
		}
		end += len(name) + 1
		if !slices.Contains(layers, name) {
			depth++
		}
	}
	return cmp.Or(file[:end], "/")
}

var layers = []string{"src", "main", "java", "kotlin", "scala", "org", "com"}

// Areas lists those that a commit touches.
func Areas(c *Commit) (areas []string) {
	for _, file := range c.Files {
		if area := Area(file.Path); !slices.Contains(areas, area) {
			areas = append(areas, area)
		}
	}
	return areas
}
