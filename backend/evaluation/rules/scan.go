package rules

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// maxLineBytes is the longest line that rules read. A longer one is data.
const maxLineBytes = 2000

// scan runs the rules on lines and statements over both versions, and returns the faults that the change adds and removes.
func scan(measured *facts.Change, rules []*Rule) (added, removed map[*Rule][]hit) {
	before, after := newScanner(rules, true), newScanner(rules, false)
	for _, file := range measured.Worked {
		before.scanFile(file, file.Before)
		after.scanFile(file, file.After)
	}
	added, removed = after.hits, before.hits
	for _, rule := range rules {
		if len(added[rule]) > 0 && len(removed[rule]) > 0 {
			added[rule], removed[rule] = cancelOut(added[rule], removed[rule])
		}
	}
	return added, removed
}

// scanner gathers the hits in one version of a change.
type scanner struct {
	onLines, onStatements []*Rule
	old                   bool
	hits                  map[*Rule][]hit
}

func newScanner(rules []*Rule, old bool) *scanner {
	s := &scanner{old: old, hits: map[*Rule][]hit{}}
	for _, rule := range rules {
		if rule.line != nil {
			s.onLines = append(s.onLines, rule)
		}
		if rule.statement != nil {
			s.onStatements = append(s.onStatements, rule)
		}
	}
	return s
}

func (s *scanner) scanFile(file *facts.File, side facts.Side) {
	isProgram := (file.Kind == facts.Source || file.Kind == facts.Test) && file.Role != facts.TestData
	at := func(number int) site { return site{file, side, number, file.IsTestLine(side, number)} }
	l := &line{}
	for _, number := range side.Changed {
		*l = line{site: at(number), raw: side.Line(number)}
		if len(l.raw) > maxLineBytes {
			continue
		}
		if isProgram {
			l.code, l.comment = side.Code(number), side.Comment(number)
		}
		for _, rule := range s.onLines {
			s.keep(rule, rule.line(l), l.raw, nil)
		}
	}
	if !isProgram {
		return
	}
	st := &statement{}
	for _, changed := range side.Statements {
		if isMinified(side, changed.Line) {
			continue
		}
		*st = statement{at(changed.Line), changed}
		for _, rule := range s.onStatements {
			s.keep(rule, rule.statement(st), changed.Text, changed)
		}
	}
	for _, holder := range s.aroundEdits(file, side) {
		*st = statement{at(holder.Line), holder}
		for _, rule := range s.onStatements {
			if rule.readsBody {
				s.keep(rule, rule.statement(st), holder.Text, holder)
			}
		}
	}
}

// isMinified is true for a line with more statements on it than a person would write.
func isMinified(side facts.Side, line int) bool {
	const longLine, manyStatements = 400, 8
	if len(side.Lines[line]) < longLine {
		return false
	}
	first, end := side.StatementRange(line, line)
	return end-first >= manyStatements
}

func (s *scanner) keep(rule *Rule, h *hit, written string, at *syntax.Statement) {
	if h == nil {
		return
	}
	h.old, h.statement, h.written = s.old, at, strings.TrimSpace(written)
	s.hits[rule] = append(s.hits[rule], *h)
	for _, other := range h.alongside {
		s.keep(rule, &other, written, at)
	}
}

// aroundEdits lists the unchanged statements in whose bodies an edit begins. Deleting a handler's only line leaves no changed statement.
func (s *scanner) aroundEdits(file *facts.File, side facts.Side) []*syntax.Statement {
	seen := map[int]bool{-1: true}
	for _, changed := range side.Statements {
		seen[changed.Index()] = true
	}
	var holders []*syntax.Statement
	for _, edit := range file.Edits {
		above := edit.NewStart - 1
		if s.old {
			above = edit.OldStart - 1
		}
		for above >= 0 && side.Kinds[above] != syntax.Code && edit.NewStart-above < 20 {
			above--
		}
		if above < 0 {
			continue
		}
		first, end := side.StatementRange(above, above)
		index := side.StatementAround(above)
		if end > first {
			index = end - 1
		}
		if !seen[index] {
			seen[index] = true
			holders = append(holders, side.Statement(index))
		}
	}
	return holders
}

// cancelOut drops each added fault that continues a removed one: the very same anywhere, or one of its kind in the same edit.
func cancelOut(added, removed []hit) (fresh, gone []hit) {
	const maxPairs = 1_000_000
	if len(added)*len(removed) > maxPairs {
		shared := min(len(added), len(removed))
		return added[shared:], removed[shared:]
	}
	same := func(now, was hit) bool {
		return now.kind == was.kind && cmp.Or(now.identity, now.written) == cmp.Or(was.identity, was.written)
	}
	edited := func(now, was hit) bool {
		if now.file != was.file || now.kind != was.kind || now.identity != was.identity {
			return false
		}
		if len(now.inputs) > 0 && !lo.Some(was.inputs, now.inputs) && !renamesInput(now, was) {
			return false
		}
		edits := now.file.Edits
		newEdit := sort.Search(len(edits), func(i int) bool { return edits[i].NewEnd > now.line })
		oldEdit := sort.Search(len(edits), func(i int) bool { return edits[i].OldEnd > was.line })
		return newEdit == oldEdit
	}
	for _, continues := range []func(now, was hit) bool{same, edited} {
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

// renamesInput is true where a dangerous call is given the same variable under a new name.
func renamesInput(now, was hit) bool {
	if len(now.inputs) != 1 || len(was.inputs) != 1 || strings.ContainsAny(now.inputs[0], ".>") {
		return false
	}
	mentions := func(side facts.Side, line int, name string) bool {
		lines := side.Lines
		if function := side.FunctionAt(line); function >= 0 {
			lines = lines[side.Functions[function].Start : side.Functions[function].End+1]
		}
		return slices.ContainsFunc(lines, func(written string) bool { return syntax.HasWord(written, name) })
	}
	return !mentions(now.file.After, now.line, was.inputs[0]) && !mentions(was.file.Before, was.line, now.inputs[0])
}

// mergeByFile makes one finding of the hits of one kind in one file.
func mergeByFile(hits []hit) []hit {
	type key struct {
		file     *facts.File
		kind     string
		severity card.Severity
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
	merged := make([]hit, len(order))
	for i, k := range order {
		merged[i] = merge(groups[k])
	}
	return merged
}

func merge(group []hit) hit {
	const chargedPerFile = 5
	slices.SortStableFunc(group, func(a, b hit) int { return a.line - b.line })
	lead := group[0]
	lead.others = group[1:]
	var lines []string
	for i, other := range lead.others {
		lines = append(lines, strconv.Itoa(other.line+1))
		if i+1 < chargedPerFile {
			lead.hours += other.hours
		}
	}
	if len(lines) == 1 {
		lead.message += " There is another at line " + lines[0] + "."
	} else if len(lines) > 1 {
		lead.message += " There are others at lines " + text.List(lines, 4) + "."
	}
	return lead
}
