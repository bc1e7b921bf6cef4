package pdf

import (
	"slices"

	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

const cellGutter = 11

func cellSpan(cell doc.Cell) span {
	in := style{regular, 8.4, chart.Text}
	if cell.Tone != "" {
		in.ink = cell.Tone.Ink()
	}
	if cell.Code {
		in = in.asCode()
	}
	return span{cell.Text, in}
}

func (c column) table(table doc.Table) []strip {
	if len(table.Rows) == 0 {
		return nil
	}
	rows := make([][]span, 1+len(table.Rows))
	for _, column := range table.Columns {
		rows[0] = append(rows[0], span{column.Title, style{bold, 7.6, chart.Muted}})
	}
	for i, row := range table.Rows {
		for _, cell := range row {
			rows[i+1] = append(rows[i+1], cellSpan(cell))
		}
	}
	widths := c.columnWidths(table.Columns, rows)
	header := keepWithNext(c.row(table.Columns, widths, rows[0]))
	strips := slices.Clone(header)
	for i, row := range rows[1:] {
		laid := c.row(table.Columns, widths, row)
		for j := range laid {
			laid[j].header = header
		}
		// Neither the first row nor the last stands alone on a page.
		laid[len(laid)-1].clings = len(table.Rows) > 1 && (i == 0 || i == len(table.Rows)-2)
		strips = append(strips, laid...)
	}
	return strips
}

// columnWidths gives narrow columns all that they need, and shares the rest among the wide ones.
func (c column) columnWidths(columns []doc.Column, rows [][]span) []float64 {
	widths, order := make([]float64, len(columns)), make([]int, len(columns))
	for i := range columns {
		order[i] = i
		for _, row := range rows {
			widths[i] = max(widths[i], c.set(row[i]).width+0.01)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return int(100 * (widths[a] - widths[b])) })
	room, widest := c.width-cellGutter*float64(len(columns)-1), 0
	for done, i := range order {
		widths[i] = min(widths[i], room/float64(len(columns)-done))
		room -= widths[i]
		if !columns[i].Numeric {
			widest = i
		}
	}
	// Half of what is left over spaces the columns out, and the rest goes to the widest of words.
	each := min(24, room/2/float64(len(columns)))
	for i := range widths {
		widths[i] += each
	}
	widths[widest] += room - each*float64(len(columns))
	return widths
}

func (c column) row(columns []doc.Column, widths []float64, cells []span) []strip {
	var strips []strip
	own := c
	for i, cell := range cells {
		anchor := chart.Start
		own.width = widths[i]
		if columns[i].Numeric {
			anchor = chart.End
		}
		// An empty first span gives the lines of every cell one height.
		for j, l := range own.aligned(anchor, span{style: style{regular, 7.8, chart.Text}}, cell) {
			if j == len(strips) {
				strips = append(strips, strip{clings: true})
			}
			strips[j].stack(0, []strip{l})
		}
		own.left += widths[i] + cellGutter
	}
	return append(strips, c.rule(4))
}
