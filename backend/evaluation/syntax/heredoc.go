package syntax

import (
	"strings"

	"quorum/backend/base/regex"
)

var (
	rubyHereDocument  = hereDocument(`^<<(?:[~-]['"]?([A-Za-z_]\w*)|['"]?([A-Z][A-Z_]+)\b)`, false)
	phpHereDocument   = hereDocument(`^<<<\s*['"]?([A-Za-z_]\w*)`, true)
	shellHereDocument = hereDocument(`^<<-?[ \t]*['"\\]?([A-Za-z_!][\w.-]*)`, false).when(func(src string, at int) bool {
		return at == 0 || src[at-1] != '<'
	})
)

// hereDocument is a string that runs from the next line to a line with its tag, which the opener's pattern captures.
// With codeAfterTag, the statement may go on after the closing tag.
func hereDocument(opener string, codeAfterTag bool) literal {
	const longestOpener = 80
	pattern := regex.New(opener)
	return literal{'<', false, func(src string, at int) extent {
		if !strings.HasPrefix(src[at:], "<<") {
			return extent{}
		}
		match := pattern.FindStringSubmatch(src[at:min(len(src), at+longestOpener)])
		if match == nil {
			return extent{}
		}
		tag, start := strings.Join(match[1:], ""), min(len(src), endOfLine(src, at)+1)
		end := start
		for line := range strings.Lines(src[start:]) {
			end += len(line)
			rest, tagged := strings.CutPrefix(strings.TrimLeft(line, " \t"), tag)
			if tagged && (strings.TrimSpace(rest) == "" || codeAfterTag && !wordBytes[rest[0]]) {
				return extent{start, end - len(rest), end}
			}
		}
		return extent{searched: len(src)}
	}}
}
