package rules

import (
	"strings"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// testRules are the SDET's.
var testRules = []*Rule{
	untestedChange, fixWithoutTest, testWithoutAssertion, untestedErrorPath, deletedTest, skippedTest, focusedTest, sleepInTest,
}

// quoteTested shows a piece of the repository's text within a sentence.
func quoteTested(written string) string {
	const longest = 90
	return text.Code(text.Clip(secrets.Mask(text.OneLine(written)), longest))
}

var (
	spacedOperator = re(`\b(?:and|or|in|is|not|if|else|unless)\b|&&=?|\|\|=?|[=!]==?|[<>:+*-]=|=>|\?\?|=|\b[<>]\b`)
	ternary        = re(`([\w)\]"])\?([^.?:;](?:[^?:;]|\?\.)*):([^:=])`)
	rubyQuestion   = re(`\w\?(?:\((?:[^()]*,)?:\w|.*::)`) // respond_to?(:clear), is_a?(Shop::Cart)
	comparedCall   = re(`\)([<>])(\w)`)
	spacedAfter    = re(`[,;]|^(?:while|return|catch|elif|raise|throw)\b`)
)

// quoteStatement shows a statement with the usual spaces, the same however it was laid out.
func quoteStatement(statement *syntax.Statement) string {
	code := statement.Code
	if !rubyQuestion.MatchString(code) {
		code = ternary.ReplaceAllString(code, "$1 ? $2 : $3")
	}
	code = spacedOperator.ReplaceAllString(code, " $0 ")
	code = comparedCall.ReplaceAllString(code, ") $1 $2")
	code = spacedAfter.ReplaceAllString(code, "$0 ")
	var shown strings.Builder
	for _, literal := range statement.Strings() {
		before, rest, _ := strings.Cut(code, `""`)
		shown.WriteString(before + literal)
		code = rest
	}
	return quoteTested(shown.String() + code)
}

// nameTest is "`test_total` in `test_cart.py`", or the file and line for a place outside any test.
func nameTest(found *facts.Citation) string {
	if found.Test == "" {
		return text.Place(found.File.Path, found.Line)
	}
	return quoteTested(found.Test) + " in " + text.FileName(found.File.Path)
}

func (r ruling) citingTest(found *facts.Citation) ruling {
	return r.citing(found.File.Path, found.File.Content, found.Line)
}

// spokenWords writes names and comments as small words between spaces, so that a pattern can ask for whole ones.
func spokenWords(written string) string {
	return strings.ToLower(wordBreaks.ReplaceAllString(strings.ReplaceAll(written, "_", " "), "$1 $2"))
}

var wordBreaks = re(`([a-z0-9])([A-Z])`)

// commentsIn joins the comments on some lines of a file, and those directly above them.
func commentsIn(file *syntax.File, first, last int) string {
	for first > 0 && file.Kinds[first-1] == syntax.Comment {
		first--
	}
	var comments []string
	for line := first; line <= last; line++ {
		if comment := strings.Trim(file.Comment(line), "/#* "); comment != "" {
			comments = append(comments, comment)
		}
	}
	return strings.Join(comments, " ")
}
