package overview

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// describeProse words the edits to a document: the words that were changed if they are few, and else the sections.
func describeProse(file *facts.File) []string {
	const fewLines, shown = 3, 3
	var swaps []string
	for _, edit := range editedLines(file, fewLines) {
		was, is := difference(edit.before, edit.after)
		if max(len(was), len(is)) <= widestQuote {
			swaps = append(swaps, describeSwap(was, is))
		}
	}
	if len(swaps) > 0 && len(swaps) == len(file.After.Changed) {
		return lo.Uniq(swaps)
	}
	side, content, verb := file.After, file.New, "edits"
	if len(side.Changed) == 0 {
		side, content, verb = file.Before, file.Old, "cuts from"
	}
	var added, edited []string
	for _, line := range sectionsOf(content, side.Changed, shown+1) {
		title := quote(strings.Trim(markupTag.ReplaceAllString(safeLine(content, line), ""), "#=* "))
		if side.Has(line) && verb == "edits" {
			added = append(added, title)
		} else {
			edited = append(edited, title)
		}
	}
	var clauses []string
	if len(added) > 0 {
		clauses = append(clauses, "adds "+listSections(added, shown))
	}
	if len(edited) > 0 && file.Status != change.Added {
		clauses = append(clauses, verb+" "+listSections(edited, shown))
	}
	if len(clauses) == 0 && len(file.After.Changed) > 0 {
		return []string{"adds " + quote(strings.TrimSpace(safeLine(file.New, file.After.Changed[0])))}
	}
	return clauses
}

var markupTag = regex.New(`</?a\b[^>]*>`)

func listSections(titles []string, shown int) string {
	switch {
	case len(titles) == 1:
		return "the section " + titles[0]
	case len(titles) > shown:
		return "the sections " + strings.Join(titles[:shown], ", ") + " and others"
	}
	return "the sections " + text.List(titles, shown)
}

// sectionsOf lists the headings that some lines, in order, stand under.
func sectionsOf(content *change.Content, lines []int, most int) []int {
	var headings []int
	heading, inFence, at := -1, false, 0
	for _, line := range lines {
		for ; at <= line; at++ {
			if strings.HasPrefix(content.Lines[at], "```") {
				inFence = !inFence
			} else if !inFence && isHeading(content, at) {
				heading = at
			}
		}
		if heading >= 0 && !slices.Contains(headings, heading) {
			headings = append(headings, heading)
		}
		if len(headings) == most {
			break
		}
	}
	return headings
}

// isHeading knows "# Title", "== Title" and a title that is underlined.
func isHeading(content *change.Content, line int) bool {
	const shortestRule = 3
	written := content.Line(line)
	title := strings.TrimLeft(written, "#=")
	if title != written {
		return strings.HasPrefix(title, " ")
	}
	if written == "" || written[0] <= ' ' || line+1 == len(content.Lines) {
		return false
	}
	rule := content.Line(line + 1)
	return len(rule) >= max(shortestRule, len(written)-2) && strings.ContainsRune("=-~^`", rune(rule[0])) && strings.Trim(rule, rule[:1]) == ""
}
