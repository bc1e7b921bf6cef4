package digest

import (
	"path"
	"slices"
	"strings"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// sitting is how far apart two commits may be and still be one piece of work.
const sitting = 48 * time.Hour

// findCompanions notes the commits whose tests or docs their author wrote in a commit of their own, as
// some projects ask. The commits are in order of date.
func findCompanions(commits []*Commit) {
	byAuthor := map[string][]*Commit{}
	for _, c := range commits {
		address := strings.ToLower(c.Author.Email)
		byAuthor[address] = append(byAuthor[address], c)
	}
	const mostBetween = 12
	for _, own := range byAuthor {
		for i, companion := range own {
			if companion.Intent != change.Testing && companion.Intent != change.Writing {
				continue
			}
			for _, c := range own[max(0, i-mostBetween):min(len(own), i+mostBetween+1)] {
				if c.Date.Sub(companion.Date).Abs() > sitting {
					continue
				}
				c.DocumentedApart = c.DocumentedApart || companion.Intent == change.Writing
				c.TestedApart = c.TestedApart || companion.Intent == change.Testing && tests(companion, c)
			}
		}
	}
}

// tests reports whether one commit changes a test beside, or named after, a source file of another.
func tests(companion, c *Commit) bool {
	const mostFiles = 50
	return slices.ContainsFunc(companion.Files[:min(mostFiles, len(companion.Files))], func(test File) bool {
		return test.Kind == facts.Test && slices.ContainsFunc(c.Files[:min(mostFiles, len(c.Files))], func(source File) bool {
			stem, _, _ := strings.Cut(path.Base(source.Path), ".")
			return source.Kind == facts.Source &&
				(path.Dir(test.Path) == path.Dir(source.Path) || len(stem) > 2 && strings.Contains(path.Base(test.Path), stem))
		})
	})
}
