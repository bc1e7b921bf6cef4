// Package pdftest reads PDFs back with Poppler's tools.
package pdftest

import (
	"bytes"
	"encoding/xml"
	"os/exec"
	"strings"
	"testing"
)

// Run gives a PDF to one of Poppler's tools, and fails the test if that complains of anything.
func Run(t testing.TB, pdf []byte, tool string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), tool, args...)
	command.Stdin, command.Stderr = bytes.NewReader(pdf), &complaints
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s", tool, err, complaints.String())
	}
	return string(output)
}

// Text is all the words, in the order in which they were written, with single spaces between.
func Text(t testing.TB, pdf []byte) string {
	t.Helper()
	return strings.Join(strings.Fields(Run(t, pdf, "pdftotext", "-raw", "-", "-")), " ")
}

// Page is a page's size and its words.
type Page struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Words  []Word  `xml:"word"`
}

// Word is a word with its box.
type Word struct {
	Text   string  `xml:",chardata"`
	Left   float64 `xml:"xMin,attr"`
	Top    float64 `xml:"yMin,attr"`
	Right  float64 `xml:"xMax,attr"`
	Bottom float64 `xml:"yMax,attr"`
}

// Pages lists where each word is.
func Pages(t testing.TB, pdf []byte) []Page {
	t.Helper()
	var document struct {
		Pages []Page `xml:"body>doc>page"`
	}
	if err := xml.Unmarshal([]byte(Run(t, pdf, "pdftotext", "-bbox", "-", "-")), &document); err != nil {
		t.Fatal(err)
	}
	return document.Pages
}
