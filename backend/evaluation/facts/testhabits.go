package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// Share is a count out of a total.
type Share struct{ Count, Of int }

// TestedSiblings counts the files of the source's kind that have a test named after them:
// those with its extension in its folder, or in the folder above if its own has too few.
func (s *Suite) TestedSiblings() (share Share, folder string) {
	const enough = 4
	mostSiblings := 500
	if s.source.After.Language == syntax.Rust {
		mostSiblings = 20 // each has to be read
	}
	listed := s.change.layoutOf(s.source.After.Language)
	tested := set{}
	for _, file := range listed.tests {
		tested[stemOf(file)] = true
	}
	for folder = s.source.Module(); ; folder = path.Dir(folder) {
		share = Share{}
		for _, file := range listed.sources {
			if file != s.source.Path && path.Ext(file) == path.Ext(s.source.Path) && (folder == "." || strings.HasPrefix(file, folder+"/")) {
				share.Of++
				share.Count += oneIf(tested[stemOf(file)] || s.hasInlineTests(file))
				if share.Of == mostSiblings {
					break
				}
			}
		}
		if share.Of >= enough || folder == "." {
			return share, folder
		}
	}
}

func (s *Suite) hasInlineTests(file string) bool {
	if s.source.After.Language != syntax.Rust {
		return false
	}
	content := s.change.ReadText(file)
	return content != nil && strings.Contains(content.Text, "#[test]")
}

// TestedChanges counts the recent commits that changed a test along with the source, or with its folder if the source is young.
func (s *Suite) TestedChanges() (share Share, place string) {
	const enough, recent = 4, 12
	share = s.testedAmong(recent, func(file string) bool { return file == s.source.Path })
	if share.Of >= enough {
		return share, s.source.Path
	}
	return s.testedAmong(recent, func(file string) bool {
		return path.Dir(file) == s.source.Module() && !looksLikeTests(file)
	}), s.source.Module()
}

// TestedElsewhere counts the recent commits that changed a test along with any source of this kind.
func (s *Suite) TestedElsewhere() Share {
	const recent = 40
	return s.testedAmong(recent, func(file string) bool { return path.Ext(file) == path.Ext(s.source.Path) && !looksLikeTests(file) })
}

// testedAmong looks at the latest commits that touch some files. A sweeping one says nothing about any of them.
func (s *Suite) testedAmong(recent int, holds func(file string) bool) (share Share) {
	const sweeping = 30
	for _, ancestor := range s.change.Change.Past {
		if len(ancestor.Paths) > sweeping || !slices.ContainsFunc(ancestor.Paths, func(touch change.Touch) bool { return holds(touch.Path) }) {
			continue
		}
		share.Of++
		share.Count += oneIf(slices.ContainsFunc(ancestor.Paths, func(touch change.Touch) bool { return looksLikeTests(touch.Path) }))
		if share.Of == recent {
			break
		}
	}
	return share
}

// TestedJustBefore returns the test file of the source that the author's previous commit changed, if that commit changed only tests.
func (s *Suite) TestedJustBefore() string {
	c := s.change.Change
	if len(c.Past) == 0 || c.Past[0].Author.Email != c.Commit.Author.Email || len(c.Past) == 1 {
		return ""
	}
	touched := c.Past[0].Paths
	onlyTests := !slices.ContainsFunc(touched, func(touch change.Touch) bool { return !looksLikeTests(touch.Path) })
	if onlyTests && slices.ContainsFunc(touched, func(touch change.Touch) bool { return touch.Path == s.Own }) {
		return s.Own
	}
	return ""
}
