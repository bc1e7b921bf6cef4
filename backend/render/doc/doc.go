// Package doc is the form that every report takes before it becomes PDF, HTML or Markdown: a list of
// blocks whose numbers are already worded. Nothing in a block is markup, so each writer escapes it all.
package doc

import (
	"time"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/render/chart"
)

// Document is one report.
type Document struct {
	// Kind, such as "Report card", and Source, the repository, make the running header.
	Kind, Source  string
	Title, Byline string
	Made          time.Time
	Blocks        []Block
}

// Add appends blocks.
func (d *Document) Add(blocks ...Block) { d.Blocks = append(d.Blocks, blocks...) }

// Tone is what a value means for the reader. Colour may repeat it, and never carries it alone.
type Tone string

// The tones.
const (
	Good    Tone = "good"
	Fair    Tone = "fair"
	Poor    Tone = "poor"
	Neutral Tone = "neutral"
)

// Ink is the tone's colour.
func (t Tone) Ink() chart.Ink {
	if t == Neutral || t == "" {
		return chart.Muted
	}
	return chart.Ink(t)
}

// Sentence is text in which names stand between backticks.
type Sentence string

// Pieces has the names at its odd places.
func (s Sentence) Pieces() []string { return text.Pieces(string(s)) }

// Block is one of the types below.
type Block interface{ block() }

type (
	// Section has a heading and a bookmark. Markdown folds a Secondary one away. A Chapter starts a page.
	Section struct {
		Title              string
		Secondary, Chapter bool
		Blocks             []Block
	}
	// Heading divides a section. Aside stands at its right.
	Heading struct{ Text, Aside string }
	// Paragraph is a sentence or several.
	Paragraph struct {
		Text  Sentence
		Muted bool
	}
	// Bullets is a list.
	Bullets []Sentence
	// Verbatim is someone's own text, whose lines are kept.
	Verbatim string
	// Notice stands out from the text around it.
	Notice struct {
		Tone Tone
		Text Sentence
	}
	// Verdict is the conclusion, beside a gauge whose Label is the verdict's.
	Verdict struct {
		Gauge
		Because Sentence
	}
	// Gauges stand in a row.
	Gauges []Gauge
	// Figures are large numbers in a row. Their Fill is not drawn.
	Figures []Gauge
	// Charts stand side by side, so many to a row.
	Charts struct {
		PerRow int
		Charts []chart.Chart
	}
	// Table has a cell in each row for each column.
	Table struct {
		Columns []Column
		Rows    [][]Cell
	}
	// Item is a finding, a turn of a conversation, or another entry with a mark down its side.
	Item struct {
		Tone Tone
		// Tag is a word in the tone's colour. Place is a path, and Aside is muted.
		Tag, Title, Place, Aside string
		Blocks                   []Block
	}
	// Code is numbered lines, one of which may be marked.
	Code struct {
		Lines  []CodeLine
		Marked int
		Tone   Tone
	}
	// Diff is one file's hunks. Only HTML has the room for it.
	Diff struct {
		Path  string
		Hunks []change.Hunk
	}
)

// Gauge is a value with a ring round it.
type Gauge struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Note  string `json:"note"`
	// Fill runs from 0 to 1.
	Fill float64 `json:"fill"`
	Tone Tone    `json:"tone"`
}

// Column heads a table's column.
type Column struct {
	Title   string
	Numeric bool
}

// Cell is plain text, or a name if Code is set.
type Cell struct {
	Text string
	Code bool
	Tone Tone
	// Link is a page beside this one. Only HTML has it.
	Link string
}

// Cells makes a row of plain cells.
func Cells(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

// CodeLine is a line of a file.
type CodeLine struct {
	Number int
	Text   string
}

func (Section) block()   {}
func (Heading) block()   {}
func (Paragraph) block() {}
func (Bullets) block()   {}
func (Verbatim) block()  {}
func (Notice) block()    {}
func (Verdict) block()   {}
func (Gauges) block()    {}
func (Figures) block()   {}
func (Charts) block()    {}
func (Table) block()     {}
func (Item) block()      {}
func (Code) block()      {}
func (Diff) block()      {}
