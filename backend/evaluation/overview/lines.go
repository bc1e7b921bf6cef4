package overview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// lineEdit is a line that took the place of a like one. Both are masked, and have no outer space.
type lineEdit struct {
	file          *facts.File
	number        int
	before, after string
}

const (
	mostEditedLines = 12
	widestLine      = 400
)

// editedLines pairs the first lines that a file's edits replace one for one.
func editedLines(file *facts.File, most int) []lineEdit {
	var edits []lineEdit
	for _, edit := range file.Edits {
		before := file.Before.ChangedIn(edit.OldStart, edit.OldEnd-1)
		after := file.After.ChangedIn(edit.NewStart, edit.NewEnd-1)
		for i := 0; len(before) == len(after) && i < len(after) && len(edits) < most; i++ {
			pair := lineEdit{file, after[i], safeLine(file.Old, before[i]), safeLine(file.New, after[i])}
			if pair.before != pair.after && resemble(pair.before, pair.after) {
				edits = append(edits, pair)
			}
		}
	}
	return edits
}

func safeLine(content *change.Content, line int) string {
	return strings.TrimSpace(content.SafeLine(line, widestLine))
}

var (
	versionNumber = regex.New(`v?\d+(?:\.\d+)+[\w.+-]*|\bv\d+\b`)
	leadingName   = regex.New(
		`^(?:-\s+)?(?:(?:uses|image|require|gem|implementation|api)\W+)?["'<]?([@\w][\w@./-]*?)(?:@|["'>]?\s*[:=<>~^!\[(,]|\s|["'])`,
	)
	xmlName = regex.New(`<artifactId>([^<]+)<`)
)

// versions gives the first version number in which the lines differ, if that is all, or all but the hash that it is pinned to.
func (e lineEdit) versions() (was, is string, differ bool) {
	before := versionNumber.FindAllString(e.before, -1)
	after := versionNumber.FindAllString(e.after, -1)
	isPinned := strings.Contains(e.after, "@") && e.name() != ""
	if len(before) != len(after) || !isPinned && versionNumber.ReplaceAllString(e.before, "") != versionNumber.ReplaceAllString(e.after, "") {
		return "", "", false
	}
	for i := range after {
		if before[i] != after[i] {
			return before[i], after[i], true
		}
	}
	return "", "", false
}

func (e lineEdit) isVersionChange() bool {
	_, _, differ := e.versions()
	return differ
}

// name is the key, package or tag that the line is about, or "".
func (e lineEdit) name() string {
	if strings.HasPrefix(e.after, "<version>") && e.number > 0 {
		if artifact := xmlName.FindStringSubmatch(e.file.New.Lines[e.number-1]); artifact != nil &&
			strings.HasPrefix(e.file.New.Lines[e.number], "    ") {
			return artifact[1]
		}
	}
	if match := leadingName.FindStringSubmatch(e.after); match != nil {
		return match[1]
	}
	return ""
}

// describeSetting says what became of a setting: "`timeout` from `5` to `10`".
func (e lineEdit) describeSetting() string {
	was, is, isVersion := e.versions()
	if !isVersion {
		was, is = difference(e.before, e.after)
	}
	name := e.name()
	if name == "" || strings.Contains(is, name) || strings.Contains(was, name) {
		return describeSwap(was, is)
	}
	return fmt.Sprintf("%s goes from %s to %s", quote(name), quote(was), quote(is))
}

func describeSwap(was, is string) string { return quote(was) + " becomes " + quote(is) }

// describeSettings words the edits to a file of settings, styles or other text that has no functions.
func describeSettings(file *facts.File) []string {
	const shown = 3
	edits := editedLines(file, mostEditedLines)
	var clauses []string
	for _, edit := range edits {
		if file.After.Kinds[edit.number] != syntax.Comment {
			clauses = append(clauses, edit.describeSetting())
		}
	}
	clauses = lo.Uniq(clauses)
	if len(clauses) > shown {
		return append(clauses[:shown], "others change too")
	}
	subject := ""
	if len(clauses) > 0 {
		subject = "it "
	}
	written, removed := withoutComments(file.After), withoutComments(file.Before)
	if len(written) > len(edits) && len(written) >= len(removed) {
		written = slices.DeleteFunc(written, func(line int) bool {
			return slices.ContainsFunc(edits, func(e lineEdit) bool { return e.number == line })
		})
		clauses = append(clauses, subject+"adds "+quoteLines(file.New, written))
	} else if len(removed) > len(edits) && len(edits) == 0 {
		clauses = append(clauses, "drops "+quoteLines(file.Old, removed))
	}
	return clauses
}

func withoutComments(side facts.Side) []int {
	return lo.Filter(side.Changed, func(line, _ int) bool { return side.Kinds[line] != syntax.Comment })
}

func quoteLines(content *change.Content, lines []int) string {
	const shown = 2
	var quoted []string
	for _, line := range lines[:min(len(lines), shown)] {
		quoted = append(quoted, quote(strings.Trim(safeLine(content, line), "-,;{ ")))
	}
	if len(lines) > shown {
		return strings.Join(quoted, ", ") + " and " + text.Count(len(lines)-shown, "more line")
	}
	return strings.Join(quoted, " and ")
}
