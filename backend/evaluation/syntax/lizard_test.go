package syntax

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"
)

// This check needs an outside tool and a real project, so it runs only when given lizard's report.
// docs/accuracy.md has the commands.
func TestComplexityAgreesWithLizard(t *testing.T) {
	report, err := os.ReadFile(os.Getenv("LIZARD_CSV"))
	if err != nil {
		t.Skip("LIZARD_CSV does not name a report")
	}
	reader := csv.NewReader(strings.NewReader(string(report)))
	reader.LazyQuotes, reader.FieldsPerRecord = true, -1
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	files, found, agreed := map[string]*File{}, 0, 0
	for _, row := range rows {
		path := row[6]
		complexity, _ := strconv.Atoi(row[1])
		start, _ := strconv.Atoi(row[len(row)-2])
		if files[path] == nil {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files[path] = analyze(path, string(text))
		}
		// The tools may disagree on whether a signature's first line or its last starts a function.
		nearest, distance := Function{}, 4
		for _, fn := range files[path].Functions {
			if d := max(fn.Start+1-start, start-fn.Start-1); d < distance {
				nearest, distance = fn, d
			}
		}
		if nearest.Complexity > 0 {
			found++
		}
		if nearest.Complexity > 0 && max(nearest.Complexity-complexity, complexity-nearest.Complexity) <= 1 {
			agreed++
		} else {
			t.Logf("%s:%d %s: lizard %d, ours %d", path, start, row[7], complexity, nearest.Complexity)
		}
	}
	t.Logf(
		"of lizard's %d functions, %d were found and %d (%.1f%%) are within 1",
		len(rows),
		found,
		agreed,
		100*float64(agreed)/float64(len(rows)),
	)
	if agreed*10 < len(rows)*9 {
		t.Error("under 90% agree")
	}
}
