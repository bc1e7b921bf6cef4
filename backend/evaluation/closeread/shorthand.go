package closeread

import (
	"strings"

	"quorum/backend/base/regex"
)

var (
	unwrapped = strings.NewReplacer("\n", "", "\t", "")
	shorthand = strings.NewReplacer(" ", `\s*`, "≔", `["'\]]*\s*(?:=>|[=:>])\s*[\[(]?\s*["']?`)
)

// loose compiles a pattern that ignores letter case, and in which a space stands for any white space or none.
// "≔" stands for what comes between a key and its value in any format: = or : or => or >, with quotes and an opening bracket.
// A line break and its indentation stand for nothing.
func loose(pattern string) *regex.Regex {
	return regex.New("(?i)" + shorthand.Replace(unwrapped.Replace(pattern)))
}

// anyPhrase compiles a list of phrases, parted by "|", that match whole words of what phrase returns.
func anyPhrase(list string) *regex.Regex {
	return regex.New(`\b(?:` + unwrapped.Replace(list) + `)\b`)
}
