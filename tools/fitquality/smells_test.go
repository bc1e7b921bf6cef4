package main

import (
	"archive/zip"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"testing"
)

func TestAWorkbookKeepsItsColumnsAcrossEmptyCells(t *testing.T) {
	path := filepath.Join(t.TempDir(), "labels.xlsx")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	archive := zip.NewWriter(file)
	for name, content := range map[string]string{
		"xl/sharedStrings.xml": `<sst><si><t>lines</t></si><si><t>label</t></si></sst>`,
		"xl/worksheets/sheet1.xml": `<worksheet><sheetData><row><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>` +
			`<row><c r="B2"><v>3</v></c></row></sheetData></worksheet>`,
	} {
		part, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := part.Write([]byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	rows, err := readWorkbook(path)
	if want := [][]string{{"lines", "label"}, {"", "3"}}; err != nil || !reflect.DeepEqual(rows, want) {
		t.Errorf("rows = %q, %v", rows, err)
	}
}

func TestACurveFindsWhereTheSeverityRises(t *testing.T) {
	var samples []record
	for lines := range 200 {
		samples = append(samples, record{"lines": strconv.Itoa(lines), "Final annotation": strconv.Itoa(lines / 50)})
	}
	curve, err := fitCurve(samples, "lines")
	if err != nil {
		t.Fatal(err)
	}
	for lines, want := range map[int]float64{10: 0, 75: 1, 125: 2, 400: 3} {
		if got := curve.Severity(lines); math.Abs(got-want) > 0.35 {
			t.Errorf("%d lines have severity %.2f, want about %v", lines, got, want)
		}
	}
}
