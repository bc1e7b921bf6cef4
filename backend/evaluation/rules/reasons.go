package rules

import (
	"strings"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// reasonGiven finds a comment that explains one of some statements: above it, beside it or at the top of its body. A nil one is passed over.
func reasonGiven(side facts.Side, statements ...*syntax.Statement) (line int, found bool) {
	const reach = 4
	for _, s := range statements {
		if s == nil {
			continue
		}
		first := s.Line
		for first > 0 && side.Kinds[first-1] == syntax.Comment && s.Line-first < reach {
			first--
		}
		last := min(s.EndLine(), s.LastLine+reach)
		if s.Size() > 1 {
			last = s.LastLine
		}
		for line := first; line <= last; line++ {
			if isReason(side.Comment(line)) {
				return line, true
			}
		}
	}
	return 0, false
}

var toolDirective = re(
	`quorum:ignore|eslint-|@ts-|prettier-|istanbul|c8 ignore|nolint|noqa|pylint|pragma|rubocop|type: ignore|shellcheck|^#!`,
)

// afterDirective is the reason that linters let a directive end with, as in "noqa: S307 - by design" and "nolint:gosec // trusted".
var afterDirective = re(`\S +(?:--?|//|#) +(.*)`)

func isReason(comment string) bool {
	if parts := afterDirective.FindStringSubmatch(comment); parts != nil && toolDirective.MatchString(comment) {
		comment = parts[1]
	}
	return explains(comment) && !toolDirective.MatchString(comment) && !looksLikeCode(strings.TrimLeft(comment, "/# "))
}

// documents finds a line of a function's own comment, or of its docstring, that says something.
func documents(side facts.Side, fn syntax.Function, says func(comment string) bool) (line int, found bool) {
	const longest = 30
	isOwn := func(line int) bool { return line >= 0 && line < len(side.Kinds) && side.Kinds[line] == syntax.Comment }
	for line := fn.Start - 1; isOwn(line) && fn.Start-line < longest; line-- {
		if says(side.Comment(line)) {
			return line, true
		}
	}
	for line := fn.HeaderEnd + 1; isOwn(line) && line-fn.HeaderEnd < longest; line++ {
		if says(side.Comment(line)) {
			return line, true
		}
	}
	return 0, false
}

// quoteComment is a line's comment as a sentence quotes it.
func quoteComment(side facts.Side, line int) string {
	return quoteWords(strings.Trim(side.Comment(line), "/*#\"' \t."))
}

func quoteWords(words string) string {
	return "“" + strings.ReplaceAll(text.Clip(secrets.Mask(words), 100), "`", "'") + "”"
}

// habitOf counts the lines that a file already had with some text. With enough of them, one more follows the file's convention.
func habitOf(file *facts.File, written string) (count, firstLine int) {
	for line, content := range file.After.Lines {
		if strings.Contains(content, written) && !file.After.Has(line) {
			if count == 0 {
				firstLine = line
			}
			count++
		}
	}
	return count, firstLine
}

// enoughForConvention is how many old instances make a convention.
const enoughForConvention = 3
