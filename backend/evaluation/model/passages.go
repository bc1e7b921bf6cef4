package model

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
)

// passage is a run of a file's lines, as an examiner is shown them.
type passage struct {
	path    string
	content *change.Content
	side    card.Side
	// why says what it has to do with a finding: "calls load".
	why          string
	holdsFinding bool
	lines        []shownLine
}

// shownLine is a line of a prompt, with its secrets masked. Its number counts from 1.
type shownLine struct {
	op      change.Op
	number  int
	text    string
	content *change.Content
}

func (p *passage) name() string { return fmt.Sprintf("%s:%d", p.path, p.lines[0].number) }

func (p *passage) text() string {
	var body strings.Builder
	for _, line := range p.lines {
		fmt.Fprintf(&body, "%s%d %s\n", line.op, line.number, line.text)
	}
	return asData(fmt.Sprintf("Beyond the diff, in %s: %s", p.path, p.why), body.String())
}

// covers reports whether the passage shows all that another does.
func (p *passage) covers(other *passage) bool {
	first, last := p.lines[0].number, p.lines[len(p.lines)-1].number
	return p.path == other.path && p.side == other.side && first <= other.lines[0].number && other.lines[len(other.lines)-1].number <= last
}

// show adds the lines [from, to], counted from 0. It marks those that the change wrote or removed.
func (p *passage) show(from, to int, changed *change.File) {
	const width = 200
	for i := max(0, from); i <= min(to, len(p.content.Lines)-1); i++ {
		p.lines = append(p.lines, shownLine{opAt(changed, p.side, i), i + 1, text.Printable(p.content.SafeLine(i, width)), p.content})
	}
}

func opAt(file *change.File, side card.Side, line int) change.Op {
	if file == nil {
		return change.Keep
	}
	for _, edit := range file.Edits {
		if side == card.NewSide && edit.NewStart <= line && line < edit.NewEnd {
			return change.Insert
		}
		if side == card.OldSide && edit.OldStart <= line && line < edit.OldEnd {
			return change.Remove
		}
	}
	return change.Keep
}

// code returns the path and the lines that a part shows, if it shows code.
func (p part) code() (path string, lines []shownLine) {
	switch {
	case p.passage != nil:
		return p.passage.path, p.passage.lines
	case p.piece == nil:
		return "", nil
	}
	for _, line := range p.piece.lines {
		content := lo.Ternary(line.Op == change.Remove, p.piece.file.Old, p.piece.file.New)
		lines = append(lines, shownLine{line.Op, cmp.Or(line.New, line.Old), line.Text, content})
	}
	return p.piece.file.Path, lines
}

// findQuote looks for a whole quote in the code that was shown, first in the file that it is said to be from.
// It returns nil if the quote is not there, or is too short to show anything.
func findQuote(quote, file string, shown []part) *card.Evidence {
	const shortest = 8
	var withoutNumbers []string
	for line := range strings.Lines(quote) {
		withoutNumbers = append(withoutNumbers, copiedNumber.ReplaceAllString(line, ""))
	}
	var elsewhere *card.Evidence
	for _, form := range []string{text.OneLine(quote), text.OneLine(strings.Join(withoutNumbers, " "))} {
		for _, p := range shown {
			evidence := p.find(form)
			switch {
			case evidence == nil || len(form) < shortest:
			case evidence.File == strings.TrimPrefix(file, "./"):
				return evidence
			case elsewhere == nil:
				elsewhere = evidence
			}
		}
	}
	return elsewhere
}

// find returns the line on which a quote starts, however it is wrapped.
func (p part) find(quote string) *card.Evidence {
	path, lines := p.code()
	at := strings.Index(joinText(lines), quote)
	if at < 0 {
		return nil
	}
	for _, line := range lines {
		at -= len(joinText([]shownLine{line}))
		if at >= 0 {
			continue
		}
		side := lo.Ternary(line.op == change.Remove, card.OldSide, card.NewSide)
		if p.passage != nil {
			side = p.passage.side
		}
		return &card.Evidence{File: path, Line: line.number, Side: side, Excerpt: card.ExcerptOf(line.content, line.number)}
	}
	return nil
}

// joinText has one space after each word of some lines.
func joinText(lines []shownLine) string {
	var joined strings.Builder
	for _, line := range lines {
		for word := range strings.FieldsSeq(line.text) {
			joined.WriteString(word + " ")
		}
	}
	return joined.String()
}
