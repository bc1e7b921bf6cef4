package render

import "quorum/backend/render/doc"

// Listing is a table whose rows lead to commits. Its first column is a name, and the others are numbers.
type Listing struct {
	Title string       `json:"title"`
	Head  []string     `json:"head"`
	Rows  []ListingRow `json:"rows"`
	// Empty is what to say when there are no rows.
	Empty string `json:"empty"`
}

// ListingRow is a row of a Listing.
type ListingRow struct {
	Cells []string  `json:"cells"`
	Note  string    `json:"note"`
	Pick  ChartLink `json:"pick"`
}

// Table is the listing as a block of a report.
func (l Listing) Table() doc.Block {
	if len(l.Rows) == 0 {
		return Muted("%s", l.Empty)
	}
	table := doc.Table{Columns: []doc.Column{{Title: l.Head[0]}}}
	noted := l.Rows[0].Note != ""
	if noted {
		table.Columns = append(table.Columns, doc.Column{Title: "Why it matters"})
	}
	for _, title := range l.Head[1:] {
		table.Columns = append(table.Columns, doc.Column{Title: title, Numeric: true})
	}
	for _, row := range l.Rows {
		cells := []doc.Cell{{Text: row.Cells[0], Code: !noted}}
		if noted {
			cells = append(cells, doc.Cell{Text: row.Note})
		}
		table.Rows = append(table.Rows, append(cells, doc.Cells(row.Cells[1:]...)...))
	}
	return table
}
