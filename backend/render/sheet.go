// Package render holds what reports are built from: sheets, plots and worded numbers, and their writing as files. It knows no feature.
package render

import (
	"fmt"

	"quorum/backend/render/doc"
)

// Sheet is a titled table, as the window takes it.
type Sheet struct {
	Title string     `json:"title"`
	Head  []string   `json:"head"`
	Rows  [][]string `json:"rows"`
	// Words counts the columns of words, which come before those of numbers.
	Words int    `json:"words"`
	Note  string `json:"note"`
}

// Blocks lays the sheet out.
func (s Sheet) Blocks() []doc.Block {
	table := doc.Table{Columns: NumericColumns(s.Head...)}
	for i := range s.Words {
		table.Columns[i].Numeric = false
	}
	for _, row := range s.Rows {
		table.Rows = append(table.Rows, doc.Cells(row...))
	}
	return []doc.Block{doc.Section{Title: s.Title, Blocks: []doc.Block{table, Muted("%s", s.Note)}}}
}

// NumericColumns makes columns that align to the right.
func NumericColumns(titles ...string) (columns []doc.Column) {
	for _, title := range titles {
		columns = append(columns, doc.Column{Title: title, Numeric: true})
	}
	return columns
}

// Muted is a paragraph in a quiet tone.
func Muted(format string, args ...any) doc.Paragraph {
	return doc.Paragraph{Text: doc.Sentence(fmt.Sprintf(format, args...)), Muted: true}
}

// Prose is a paragraph in which names stand between backticks.
func Prose(sentence string) doc.Paragraph { return doc.Paragraph{Text: doc.Sentence(sentence)} }

// Bullets lists sentences, each after the same lead.
func Bullets(lead string, items []string) (list doc.Bullets) {
	for _, item := range items {
		list = append(list, doc.Sentence(lead+item))
	}
	return list
}

// Report is a screen's tab of figures.
type Report struct {
	Plots  []Plot  `json:"plots"`
	Sheets []Sheet `json:"sheets"`
	// Strategies are the kinds of feedback that can be compared.
	Strategies []string `json:"strategies"`
}
