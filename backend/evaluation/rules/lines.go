package rules

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

// maxLineBytes is the longest line that rules read. A longer one is data.
const maxLineBytes = 2000

// line is a changed line as a rule sees it.
type line struct {
	file *facts.File
	side facts.Side
	// number counts from 0. code has no comments and no strings' contents, and is empty outside program files.
	number             int
	raw, code, comment string
	inTests            bool
}

// inProduct is false for tests, examples and helper scripts, where printing or cutting corners does no harm.
func (l *line) inProduct() bool {
	return l.file.Kind == facts.Source && l.file.Role != facts.Example && !l.inTests
}

// subject starts a sentence: "`parse` in `cart.py`", or the file alone outside a function.
func (l *line) subject() string {
	if function := l.side.FunctionAt(l.number); function >= 0 {
		if name := l.side.FullName(function); name != syntax.Anonymous {
			return text.Code(name) + " in " + text.FileName(l.file.Path)
		}
	}
	return text.FileName(l.file.Path)
}

// report makes a hit whose message starts with the line's subject.
func (l *line) report(severity panel.Severity, hours float64, format string, args ...any) *hit {
	return &hit{file: l.file, line: l.number, severity: severity, hours: hours, kind: format, message: l.subject() + " " + fmt.Sprintf(format, args...) + "."}
}

// commentAt is the comment on the line at an offset from this one, or "".
func (l *line) commentAt(offset int) string {
	if at := l.number + offset; at >= 0 && at < len(l.side.Lines) {
		return l.side.Comment(at)
	}
	return ""
}

// pattern is one row of a rule's table.
type pattern struct {
	// languages is nil for all. hint is text without which the expression cannot match, and spares most lines the search.
	languages  []*syntax.Language
	hint       string
	expression *regexp.Regexp
	severity   panel.Severity
	says       string
}

func in(languages ...*syntax.Language) []*syntax.Language { return languages }

var (
	scripts = in(syntax.JavaScript, syntax.TypeScript)
	jvm     = in(syntax.Java, syntax.Kotlin)
	cFamily = in(syntax.C, syntax.CPP)
	re      = regexp.MustCompile
)

// firstMatch returns the first row that matches some text of a line, and what it matched.
func firstMatch(table []pattern, l *line, text string) (*pattern, string) {
	for i := range table {
		row := &table[i]
		if (row.languages == nil || slices.Contains(row.languages, l.side.Language)) && strings.Contains(text, row.hint) {
			if match := row.expression.FindString(text); match != "" {
				return row, match
			}
		}
	}
	return nil, ""
}

// scanLines runs the line rules over both versions, and returns the faults that the change adds and removes.
func scanLines(measured *facts.Change, rules []*Rule) (added, removed map[*Rule][]hit) {
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return rule.line == nil })
	added, removed = map[*Rule][]hit{}, map[*Rule][]hit{}
	for _, file := range measured.Worked {
		scanSide(file, true, rules, removed)
		scanSide(file, false, rules, added)
	}
	for _, rule := range rules {
		added[rule], removed[rule] = cancelOut(added[rule], removed[rule])
		added[rule] = mergeByFile(added[rule])
	}
	return added, removed
}

func scanSide(file *facts.File, old bool, rules []*Rule, into map[*Rule][]hit) {
	l := &line{file: file, side: file.After}
	if old {
		l.side = file.Before
	}
	isProgram := (file.Kind == facts.Source || file.Kind == facts.Test) && file.Role != facts.TestData
	scan := func(number int, nearEditsOnly bool) {
		if l.number, l.raw = number, l.side.Line(number); len(l.raw) > maxLineBytes {
			return
		}
		if l.inTests = file.IsTestLine(l.side, number); isProgram {
			l.code, l.comment = l.side.Code(number), l.side.Comment(number)
		}
		for _, rule := range rules {
			if nearEditsOnly && !rule.nearEdits {
				continue
			}
			if h := rule.line(l); h != nil {
				h.old = old
				into[rule] = append(into[rule], *h)
			}
		}
	}
	for _, number := range l.side.Changed {
		scan(number, false)
	}
	for _, edit := range file.Edits {
		above := edit.NewStart - 1
		if old {
			above = edit.OldStart - 1
		}
		if isProgram && above >= 0 && !l.side.Has(above) {
			scan(above, true)
		}
	}
}

// cancelOut drops each added fault that continues a removed one: the same text anywhere, or one in the same edit.
func cancelOut(added, removed []hit) (fresh, gone []hit) {
	const maxPairs = 1_000_000
	if len(added)*len(removed) > maxPairs {
		shared := min(len(added), len(removed))
		return added[shared:], removed[shared:]
	}
	sameText := func(now, was hit) bool {
		return strings.TrimSpace(now.file.New.Lines[now.line]) == strings.TrimSpace(was.file.Old.Lines[was.line])
	}
	sameEdit := func(now, was hit) bool {
		edits := now.file.Edits
		return now.file == was.file && sort.Search(len(edits), func(i int) bool { return edits[i].NewEnd > now.line }) ==
			sort.Search(len(edits), func(i int) bool { return edits[i].OldEnd > was.line })
	}
	for _, continues := range []func(now, was hit) bool{sameText, sameEdit} {
		added = slices.DeleteFunc(added, func(now hit) bool {
			at := slices.IndexFunc(removed, func(was hit) bool { return continues(now, was) })
			if at >= 0 {
				removed = slices.Delete(removed, at, at+1)
			}
			return at >= 0
		})
	}
	return added, removed
}

// mergeByFile makes one finding of the hits of one kind in one file.
func mergeByFile(hits []hit) []hit {
	const chargedPerFile = 5
	type key struct {
		file     *facts.File
		kind     string
		severity panel.Severity
	}
	var order []key
	groups := map[key][]hit{}
	for _, h := range hits {
		k := key{h.file, h.kind, h.severity}
		if groups[k] == nil {
			order = append(order, k)
		}
		groups[k] = append(groups[k], h)
	}
	var merged []hit
	for _, k := range order {
		group := groups[k]
		slices.SortFunc(group, func(a, b hit) int { return a.line - b.line })
		lead := group[0]
		var others []string
		for i, other := range group[1:] {
			if others = append(others, strconv.Itoa(other.line+1)); i+1 < chargedPerFile {
				lead.hours += other.hours
			}
		}
		if len(others) == 1 {
			lead.message += " There is another at line " + others[0] + "."
		} else if len(others) > 1 {
			lead.message += " There are others at lines " + text.List(others, 4) + "."
		}
		merged = append(merged, lead)
	}
	return merged
}

// explains reports whether a comment has enough words to be a reason, and is not a note to come back.
func explains(comment string) bool {
	const enough = 3
	words := 0
	for range syntax.Words(comment) {
		words++
	}
	return words >= enough && !strings.Contains(comment, "TODO") && !strings.Contains(comment, "FIXME")
}
