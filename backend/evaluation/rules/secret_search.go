package rules

import (
	"path"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// neighbours lists the files most likely to hold the same value: its namesakes, those of its folder, and settings.
func (s suspectedSecret) neighbours() []string {
	const mostRead = 40
	ownFolder, ownName := path.Clean("/" + s.file.Module())[1:], path.Base(s.file.Path)
	paths := s.change.FindPaths(func(folder, name string) bool {
		return folder == ownFolder || name == ownName || settingsName.MatchString(name)
	})
	distance := func(file string) int {
		return lo.Ternary(path.Base(file) == ownName, 0, 2) + lo.Ternary(path.Dir(file) == s.file.Module(), 0, 1)
	}
	paths = lo.Without(paths, s.file.Path)
	slices.SortStableFunc(paths, func(a, b string) int { return distance(a) - distance(b) })
	return paths[:min(len(paths), mostRead)]
}

var settingsName = re(`^(?:\.env|docker-compose|[Cc]onfig|[Ss]ettings|secrets|app(?:lication|settings))`)

func (s suspectedSecret) committedBefore() (ruling, bool) {
	for _, file := range s.neighbours() {
		content := s.change.ReadText(file)
		if content == nil || !syntax.HasWord(content.Text, s.hit.identity) || s.isAddedTo(file) {
			continue
		}
		line := slices.IndexFunc(content.Lines, func(written string) bool { return syntax.HasWord(written, s.hit.identity) })
		result := lower(
			"I searched the nearest files for the same value. %s had it before, so this change spreads it but did not leak it.",
			text.Code(file),
		)
		return s.cite(result, file, content, line), true
	}
	return ruling{}, false
}

// isAddedTo is true if the change also wrote the value into that file.
func (s suspectedSecret) isAddedTo(file string) bool {
	return slices.ContainsFunc(s.change.Files, func(other *facts.File) bool {
		return other.Path == file && (other.Old == nil || !syntax.HasWord(other.Old.Text, s.hit.identity))
	})
}

// readOnlyByTests needs every file of the language, so it gives up on a large repository.
// It only lowers, since a framework may read a setting by its name.
func (s suspectedSecret) readOnlyByTests() (ruling, bool) {
	const mostRead = 300
	name := s.variable()
	if name == "" || !s.inProduct() || !s.side.Language.Structural() || s.side.FunctionAt(s.number) >= 0 {
		return ruling{}, false
	}
	usedInOwnFile := lo.CountBy(s.side.Lines, func(line string) bool { return syntax.HasWord(line, name) }) > 1
	paths := s.change.FindPaths(func(_, file string) bool { return syntax.ForPath(file).Family == s.side.Language.Family })
	if usedInOwnFile || len(paths) > mostRead {
		return ruling{}, false
	}
	var tests []string
	for _, file := range lo.Without(paths, s.file.Path) {
		content := s.change.ReadText(file)
		if content == nil || !syntax.HasWord(content.Text, name) {
			continue
		}
		kind, _ := s.change.KindOfPath(file)
		if kind != facts.Test {
			return ruling{}, false
		}
		tests = append(tests, text.FileName(file))
	}
	return lower("I looked for what reads %s. Only tests do: %s.", text.Code(name), text.List(tests, 3)), len(tests) > 0
}
