package commitmsg

import (
	"strings"

	"quorum/backend/base/regex"
)

// body is what follows the subject.
type body struct {
	// lines leaves out trailers, and a repeat of the subject.
	lines []string
	// closes is set by a "Fixes #12" line. blames is set by "Fixes: HASH", which names the commit that brought a fault in.
	closes, blames bool
}

var (
	trailer = regex.New(`^(?:(?i:[\w-]+-(?:by|id|on|url|revision|revid)|cc|refs?|authors?|reviewers?):|` +
		`(?i:fix(?:e[sd])?|close[sd]?|resolves|refs?):? +(?:\S*#\d+|\S+-\d+|http\S+)\W*$|\(cherry picked|-+$)`)
	// templateNote is what a pull request's template told its author.
	templateNote = regex.New(`(?s)<!--.*?(?:-->|$)`)
	blamedCommit = regex.New(`^Fixes: [0-9a-f]{7,40}\b`)
)

func readBody(text, subject string) body {
	var b body
	if strings.Contains(text, "<!--") {
		text = templateNote.ReplaceAllString(text, "")
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case blamedCommit.MatchString(line):
			b.blames = true
		case trailer.MatchString(line):
			b.closes = b.closes || strings.HasPrefix(strings.ToLower(line), "fix")
		case !strings.HasPrefix(subject, strings.TrimLeft(line, "*- ")) || line == "":
			b.lines = append(b.lines, line)
		}
	}
	return b
}

// paragraphs gives the words of the first few. It leaves out lists, since those of a squash tell of the branch's own slips.
func (b body) paragraphs() [][]string {
	const most = 4
	var all [][]string
	for paragraph := range strings.SplitSeq(strings.Join(b.lines, "\n"), "\n\n") {
		if len(all) == most || strings.HasPrefix(paragraph, "* ") {
			break
		}
		all = append(all, split(strings.ReplaceAll(paragraph, "\n", " ")))
	}
	return all
}
