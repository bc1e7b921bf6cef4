package render

import (
	"regexp"

	"quorum/backend/base/text"
)

// startsFormula also looks after a semicolon, a tab or a newline, at which some spreadsheets start a new cell.
var startsFormula = regexp.MustCompile(`(^|[;\t\n])([\s\p{Z}"]*[-=+@＝＋－＠])`)

// CSVCell puts an apostrophe before what a spreadsheet would run.
func CSVCell(cell string) string {
	return startsFormula.ReplaceAllString(text.Printable(cell), "$1'$2")
}
