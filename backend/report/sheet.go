package report

import (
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
	table := doc.Table{Columns: numeric(s.Head...)}
	for i := range s.Words {
		table.Columns[i].Numeric = false
	}
	for _, row := range s.Rows {
		table.Rows = append(table.Rows, doc.Cells(row...))
	}
	return []doc.Block{doc.Section{Title: s.Title, Blocks: []doc.Block{table, muted("%s", s.Note)}}}
}

func numeric(titles ...string) (columns []doc.Column) {
	for _, title := range titles {
		columns = append(columns, doc.Column{Title: title, Numeric: true})
	}
	return columns
}
