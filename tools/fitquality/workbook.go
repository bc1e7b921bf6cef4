package main

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
)

// readWorkbook returns the rows of an .xlsx file's first sheet.
func readWorkbook(path string) ([][]string, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	var shared struct {
		Strings []string `xml:"si>t"`
	}
	var sheet struct {
		Rows []struct {
			Cells []struct {
				Place string `xml:"r,attr"`
				Type  string `xml:"t,attr"`
				Value string `xml:"v"`
			} `xml:"c"`
		} `xml:"sheetData>row"`
	}
	for name, into := range map[string]any{"xl/sharedStrings.xml": &shared, "xl/worksheets/sheet1.xml": &sheet} {
		if err := decodePart(archive, name, into); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if len(sheet.Rows) < 2 {
		return nil, fmt.Errorf("%s has no rows", path)
	}
	rows := make([][]string, len(sheet.Rows))
	for i, row := range sheet.Rows {
		for _, cell := range row.Cells {
			index, err := strconv.Atoi(cell.Value)
			if cell.Type == "s" && err == nil && index >= 0 && index < len(shared.Strings) {
				cell.Value = shared.Strings[index]
			}
			for len(rows[i]) < columnOf(cell.Place) {
				rows[i] = append(rows[i], "")
			}
			rows[i] = append(rows[i], cell.Value)
		}
	}
	return rows, nil
}

func decodePart(archive *zip.ReadCloser, name string, into any) error {
	part, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer part.Close()
	return xml.NewDecoder(part).Decode(into)
}

// columnOf counts from 0: it is 27 for "AB12".
func columnOf(place string) int {
	column := 0
	for _, letter := range strings.TrimRight(place, "0123456789") {
		column = 26*column + int(letter-'A') + 1
	}
	return column - 1
}
