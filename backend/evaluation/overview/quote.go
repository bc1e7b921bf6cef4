package overview

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"quorum/backend/base/regex"
	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

const widestQuote = 70

// quote sets some code, already masked, in a sentence.
func quote(code string) string { return text.Code(text.Clip(code, widestQuote)) }

// asWritten is a statement on one line, with its author's spacing. It is "" if the statement holds a secret,
// since a value quoted apart from its name could no longer be known for one.
func asWritten(side facts.Side, s *syntax.Statement) string {
	const mostLines = 12
	if s.LastLine-s.Line > mostLines {
		return ""
	}
	var lines []string
	itemStarts := laterItems(side, s)
	for line := s.Line; line <= s.LastLine; line++ {
		if slices.Contains(itemStarts, line) {
			lines[len(lines)-1] += ";"
		}
		written, _, _ := strings.Cut(side.Line(line), cmp.Or(side.Comment(line), "\n"))
		lines = append(lines, strings.Fields(text.Clip(written, widestLine))...)
	}
	joined := unwrapping.Replace(strings.Join(lines, " "))
	if secrets.Mask(joined) != joined {
		return ""
	}
	if len(itemStarts) > 0 {
		return joined
	}
	return cmp.Or(find(joined, s.Text), strings.Trim(joined, "{}; "))
}

var (
	endsAnItem   = regex.New(`[\w")\]}]$`)
	startsAnItem = regex.New(`^\w`)
)

// laterItems lists the lines of a group of constants or fields that only a line break parts from the item above.
func laterItems(side facts.Side, s *syntax.Statement) (lines []int) {
	if side.Language != syntax.Go && side.Language.Family != "JavaScript" || s.Size() > 0 {
		return nil
	}
	above := ""
	for line := s.Line; line <= s.LastLine; line++ {
		if endsAnItem.MatchString(above) && startsAnItem.MatchString(side.Code(line)) {
			lines = append(lines, line)
		}
		above = cmp.Or(side.Code(line), above)
	}
	return lines
}

var unwrapping = strings.NewReplacer(", )", ")", ", ]", "]", ", }", " }", "( ", "(", " )", ")", "[ ", "[", " ]", "]", " .", ".")

// find returns the part of some written code that reads as a spelled expression does, or "".
func find(written, spelled string) string {
	wanted := strings.Join(strings.Fields(spelled), "")
	start := strings.Index(strings.ReplaceAll(written, " ", ""), wanted)
	if start < 0 || wanted == "" {
		return ""
	}
	return written[placeOf(written, start) : placeOf(written, start+len(wanted)-1)+1]
}

// placeOf turns an offset that passes over spaces into one that counts them.
func placeOf(written string, offset int) int {
	at := 0
	for ; offset > 0 || written[at] == ' '; at++ {
		if written[at] != ' ' {
			offset--
		}
	}
	return at
}

// resemble reports whether one text is plainly an edit of the other.
func resemble(before, after string) bool {
	head, tail := sharedEnds(before, after)
	return 3*(head+tail) >= min(len(before), len(after)) && head+tail > 0
}

// sharedEnds counts the bytes that two texts have in common at their start, and then at their end.
func sharedEnds(a, b string) (head, tail int) {
	shortest := min(len(a), len(b))
	for head < shortest && a[head] == b[head] {
		head++
	}
	for tail < shortest-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

// difference is the part in which two texts differ, widened to whole words so that neither side is empty.
func difference(before, after string) (was, is string) {
	head, tail := sharedEnds(before, after)
	parts := func() (string, string) { return before[head : len(before)-tail], after[head : len(after)-tail] }
	toWords := func() {
		for head > 0 && !isBoundary(before[head-1]) {
			head--
		}
		for tail > 0 && !isBoundary(before[len(before)-tail]) {
			tail--
		}
	}
	const mostSteps = 12
	toWords()
	for range mostSteps {
		was, is = parts()
		if isWhole(was) && isWhole(is) {
			break
		}
		head, tail = max(0, head-1), max(0, tail-1)
		toWords()
	}
	was, is = parts()
	return strings.Trim(was, " ,;"), strings.Trim(is, " ,;")
}

func isBoundary(c byte) bool { return strings.IndexByte(" ,;()[]{}=<>", c) >= 0 }

// isWhole is true for a part that says something, and closes the brackets that it opens.
func isWhole(part string) bool {
	opened := strings.Count(part, "(") + strings.Count(part, "[") - strings.Count(part, ")") - strings.Count(part, "]")
	return opened == 0 && strings.Count(part, `"`)%2 == 0 &&
		strings.ContainsFunc(part, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
