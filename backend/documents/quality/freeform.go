package quality

import (
	"regexp"
	"strings"
)

// outline is what a document shows without naming a section. Each is a line, or 0.
type outline struct {
	// lead is a paragraph of prose before the first section.
	lead int
	// paths are the rows, items and headings that start with the name of a file or folder.
	paths []int
	// drawing is a block of code that is drawn with boxes or arrows.
	drawing int
}

var (
	linkTarget = regexp.MustCompile(`\]\([^)]*\)|<[^>]*>`)
	// A leading slash or dash would be an endpoint or a flag.
	pathFirst = regexp.MustCompile("^[|*_\\[ ]*`\\.?[\\w@][\\w@.*-]*(?:/[\\w@./*-]*|\\.[a-z]{1,4})`")
	boxes     = regexp.MustCompile(`[┌╭╔▼►▶]|\+--+\+|@startuml`)
	htmlLabel = regexp.MustCompile(`(?i)<(h[1-6]|table|t[dhr]|summary)\b[^>]*>(?:\s*<(?:b|strong|p|em)>)*([^<]*)`)
)

// noteParagraph passes over badges, and rows such as "Owner: Ann", which make no sentence.
func (o *outline) noteParagraph(paragraph string, line int) {
	const fewestWords = 10
	words := linkTarget.ReplaceAllString(paragraph, "")
	if !strings.HasPrefix(words, "|") && !strings.HasPrefix(words, "[!") && len(strings.Fields(words)) >= fewestWords &&
		strings.Count(words, ":") <= max(1, strings.Count(words, "\n")) &&
		(strings.Contains(words+"\n", ".\n") || strings.Contains(words, ". ")) {
		o.lead = line
	}
}

func (o *outline) noteRow(row string, line int) {
	if len(o.paths) < several && strings.Contains(row[:min(len(row), 8)], "`") && pathFirst.MatchString(row) {
		o.paths = append(o.paths, line)
	}
}

func (o *outline) noteCode(row string, line int) {
	if len(o.paths) < several && (strings.Contains(row, "├─") || strings.Contains(row, "└─")) && strings.ContainsAny(row, "/.") &&
		!strings.Contains(row, "┘") {
		o.paths = append(o.paths, line)
	} else if o.drawing == 0 && (strings.Contains(row, "\xe2") || strings.Contains(row, "+--") || strings.HasPrefix(row, "@")) &&
		boxes.MatchString(row) {
		o.drawing = line
	}
}

// several is how many it takes to tell a subject from a passing mention.
const several = 3

func lead(d *Document) int    { return d.lead }
func drawing(d *Document) int { return d.drawing }

// codeMap finds a table, a list, a tree or a run of headings that goes through the code's files or folders.
func codeMap(d *Document) int {
	if len(d.paths) < several {
		return 0
	}
	return d.paths[0]
}

// mentionsOften finds a subject that has no section, by several different terms of it. A term's other forms follow it after commas.
func mentionsOften(terms string) finder {
	var finders []finder
	for _, forms := range list(terms) {
		finders = append(finders, phrase(strings.ReplaceAll(forms, ",", "|")))
	}
	return func(d *Document) int {
		first, found := 0, 0
		for _, find := range finders {
			line := find(d)
			if line == 0 {
				continue
			}
			if first == 0 || line < first {
				first = line
			}
			found++
			if found == several {
				return first
			}
		}
		return 0
	}
}
