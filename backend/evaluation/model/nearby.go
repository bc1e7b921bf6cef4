package model

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// nearbyFile is a file of the repository that may define or use what a finding is about.
type nearbyFile struct {
	path   string
	text   string
	isTest bool
}

// open gives a file that cannot be read as an empty one.
func (s *codeFinder) open(file string) *syntax.File {
	opened := s.measured.Open(file)
	if opened == nil {
		return &syntax.File{}
	}
	return opened.File
}

// filesNear reads the source and tests in a file's language: first those named after it, then the closest.
func (s *codeFinder) filesNear(from *facts.File) []nearbyFile {
	const mostRead = 300
	files, known := s.nearby[from.Path]
	if known || !from.After.Language.Structural() {
		return files
	}
	paths := s.measured.FindPaths(func(_, name string) bool { return syntax.ForPath(name).Family == from.After.Language.Family })
	distances := lo.SliceToMap(paths, func(file string) (string, int) { return file, distanceBetween(from.Path, file) })
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b)) })
	for _, file := range paths[:min(len(paths), mostRead)] {
		kind, _ := s.measured.KindOfPath(file)
		if changed := s.changedFile(file); changed != nil {
			kind = changed.Kind
		}
		if file == from.Path || kind != facts.Source && kind != facts.Test {
			continue
		}
		if content := s.measured.ReadText(file); content != nil {
			files = append(files, nearbyFile{file, content.Text, kind == facts.Test})
		}
	}
	s.nearby[from.Path] = files
	return files
}

// distanceBetween counts the steps from one file's folder to another's. A file named after the first, as its test is, counts as beside it.
func distanceBetween(from, to string) int {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(from)), ".")
	here, there := strings.Split(path.Dir(from), "/"), strings.Split(path.Dir(to), "/")
	for len(here) > 0 && len(there) > 0 && here[0] == there[0] {
		here, there = here[1:], there[1:]
	}
	steps := len(here) + len(there)
	if strings.Contains(strings.ToLower(path.Base(to)), stem) {
		return min(steps, 1)
	}
	return steps + 1
}
