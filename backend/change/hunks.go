package change

import (
	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
)

// Op says which side of a diff a line belongs to.
type Op string

// The kinds of line in a diff.
const (
	Keep   Op = " "
	Insert Op = "+"
	Remove Op = "-"
)

// Hunk is a run of changed lines with their context.
type Hunk struct {
	Lines []HunkLine `json:"lines"`
}

// HunkLine is one line of a diff. Its numbers count from 1, and are 0 on the side where it is absent.
type HunkLine struct {
	Op   Op     `json:"op"`
	Old  int    `json:"old"`
	New  int    `json:"new"`
	Text string `json:"text"`
}

// SafeHunks returns the hunks as they may be shown, stored or sent: secrets masked and very long lines cut.
func (f *File) SafeHunks() []Hunk {
	const contextLines, maxLineLength = 3, 1000
	hunks := f.Hunks(contextLines)
	for _, hunk := range hunks {
		for i, line := range hunk.Lines {
			content, number := f.Old, line.Old
			if line.Op == Insert {
				content, number = f.New, line.New
			}
			hunk.Lines[i].Text = text.Printable(content.SafeLine(number-1, maxLineLength))
		}
	}
	return hunks
}

// SafeLine is Line with its secrets masked, cut to a width. It looks beyond the cut, since half a key is not known for one.
func (c *Content) SafeLine(i, width int) string {
	const searched = 2000
	previous := ""
	if i > 0 {
		previous = c.Line(i - 1)
	}
	return text.Clip(secrets.MaskAfter(previous, text.Clip(c.Line(i), searched)), width)
}

// Hunks groups the file's edits, each with up to context unchanged lines either side.
func (f *File) Hunks(context int) []Hunk {
	var hunks []Hunk
	var lines []HunkLine
	keep := func(from, to, shift int) {
		for i := from; i < to; i++ {
			if f.Old.knows(i) {
				lines = append(lines, HunkLine{Keep, i + 1, i + 1 + shift, f.Old.Line(i)})
			}
		}
	}
	shown := 0
	for n, edit := range f.Edits {
		keep(max(shown, edit.OldStart-context), edit.OldStart, edit.NewStart-edit.OldStart)
		for i := edit.OldStart; i < edit.OldEnd; i++ {
			lines = append(lines, HunkLine{Remove, i + 1, 0, f.Old.Line(i)})
		}
		for i := edit.NewStart; i < edit.NewEnd; i++ {
			lines = append(lines, HunkLine{Insert, 0, i + 1, f.New.Line(i)})
		}
		next, last := len(f.Old.Lines), n+1 == len(f.Edits)
		if !last {
			next = f.Edits[n+1].OldStart
		}
		shown = min(next, edit.OldEnd+context)
		keep(edit.OldEnd, shown, edit.NewEnd-edit.OldEnd)
		if last || next-edit.OldEnd > 2*context {
			hunks, lines = append(hunks, Hunk{lines}), nil
		}
	}
	return hunks
}

func (c *Content) knows(line int) bool {
	for _, span := range c.Known {
		if span.Start <= line && line < span.End {
			return true
		}
	}
	return c.Known == nil
}
