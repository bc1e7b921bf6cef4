package syntax

import (
	"cmp"
	"encoding/json"
	"strings"

	"quorum/backend/change"
)

// cell is one cell of a Jupyter notebook.
type cell struct {
	kind   string
	source []sourceLine
}

// sourceLine is a decoded string of a cell's source, with the line of the file that holds it.
type sourceLine struct {
	number int
	text   string
}

// notebookLanguages has the kernels other than Python.
var notebookLanguages = map[string]string{
	"r": ".r", "julia": ".jl", "scala": ".scala", "kotlin": ".kt", "java": ".java", "javascript": ".js", "typescript": ".ts",
	"c#": ".cs", "csharp": ".cs", "c++": ".cpp", "go": ".go", "rust": ".rs", "ruby": ".rb", "bash": ".sh", "sql": ".sql",
}

// unpackNotebook makes a text with as many lines as the file: each is the source that the file has there, or blank.
func unpackNotebook(content *change.Content) embeddedCode {
	reader := notebookReader{text: content.Text}
	if content.Known != nil || !reader.read() {
		reader.cells = guessCells(content.Lines)
	}
	u := embeddedCode{language: ForPath(cmp.Or(notebookLanguages[strings.ToLower(reader.kernel)], ".py"))}
	var text strings.Builder
	ends := make([]int, 0, len(content.Lines))
	goTo := func(line int) {
		for len(ends) < line {
			text.WriteByte('\n')
			ends = append(ends, text.Len())
		}
	}
	for _, c := range reader.cells {
		if len(c.source) == 0 {
			continue
		}
		part := extent{start: text.Len()}
		for _, line := range c.source {
			if line.number == len(ends) && text.Len() > 0 {
				text.WriteByte('\n') // a notebook that is written without indentation has many lines on one
			}
			goTo(line.number)
			text.WriteString(strings.TrimRight(line.text, "\r\n"))
		}
		part.end = text.Len()
		switch {
		case c.kind != "code":
			u.prose = append(u.prose, part)
		case !isForeignCell(c.source[0].text):
			u.programs = append(u.programs, part)
		}
	}
	goTo(len(content.Lines))
	u.content = &change.Content{ID: content.ID, Text: text.String(), Known: content.Known}
	start := 0
	for _, end := range ends {
		u.content.Lines = append(u.content.Lines, u.content.Text[start:end])
		start = end
	}
	return u
}

// isForeignCell reports whether a cell opens with a magic, such as %%bash, that hands it to another language.
func isForeignCell(firstLine string) bool {
	magic, isMagic := strings.CutPrefix(firstLine, "%%")
	return isMagic && !strings.HasPrefix(magic, "time") && !strings.HasPrefix(magic, "capture")
}

// notebookReader walks a notebook's JSON and keeps track of the line.
type notebookReader struct {
	text    string
	decoder *json.Decoder
	// line is the line at the offset counted.
	line, counted int

	cells  []cell
	kernel string
}

// read reports whether the text is a well-formed notebook.
func (r *notebookReader) read() bool {
	r.decoder = json.NewDecoder(strings.NewReader(r.text))
	return r.object(func(key string) bool {
		switch key {
		case "cells":
			return r.expect('[') && r.rest(r.cell)
		case "metadata":
			var metadata struct{ Kernelspec struct{ Language string } }
			err := r.decoder.Decode(&metadata)
			r.kernel = metadata.Kernelspec.Language
			return err == nil
		}
		return r.skip()
	})
}

func (r *notebookReader) cell() bool {
	var c cell
	wellFormed := r.object(func(key string) bool {
		switch key {
		case "cell_type":
			return r.decoder.Decode(&c.kind) == nil
		case "source":
			return r.source(&c)
		}
		return r.skip()
	})
	r.cells = append(r.cells, c)
	return wellFormed
}

// source reads a string, or a list of them.
func (r *notebookReader) source(into *cell) bool {
	keep := func(token json.Token) bool {
		text, isString := token.(string)
		offset := int(r.decoder.InputOffset())
		r.line += strings.Count(r.text[r.counted:offset], "\n")
		r.counted = offset
		into.source = append(into.source, sourceLine{r.line, text})
		return isString
	}
	first := r.next()
	if first != json.Delim('[') {
		return keep(first)
	}
	return r.rest(func() bool { return keep(r.next()) })
}

// object calls value with each key, to read what follows it.
func (r *notebookReader) object(value func(key string) bool) bool {
	return r.expect('{') && r.rest(func() bool {
		key, isString := r.next().(string)
		return isString && value(key)
	})
}

// rest reads the members of an open list or object, and its closing bracket.
func (r *notebookReader) rest(member func() bool) bool {
	for r.decoder.More() {
		if !member() {
			return false
		}
	}
	return r.next() != nil
}

func (r *notebookReader) expect(bracket json.Delim) bool { return r.next() == bracket }

func (r *notebookReader) skip() bool { return r.decoder.Decode(new(json.RawMessage)) == nil }

// next is nil at the end of the text, and where it is not JSON.
func (r *notebookReader) next() json.Token {
	token, _ := r.decoder.Token()
	return token
}

// guessCells reads the hunks of a diff, or a notebook that a merge broke. It goes by the indentation that Jupyter gives to source.
func guessCells(lines []string) []cell {
	cells := []cell{{kind: "code"}}
	for number, line := range lines {
		value := strings.TrimRight(line, ",\r\n")
		last := &cells[len(cells)-1]
		var text string
		switch kind, opensCell := strings.CutPrefix(value, `   "cell_type": `); {
		case opensCell:
			cells = append(cells, cell{kind: strings.Trim(kind, `"`)})
		case strings.HasPrefix(value, `    "`) && json.Unmarshal([]byte(value), &text) == nil:
			last.source = append(last.source, sourceLine{number, text})
		case strings.HasPrefix(value, "<<<<<<<") || strings.HasPrefix(value, ">>>>>>>") || value == "=======":
			last.source = append(last.source, sourceLine{number, value})
		}
	}
	return cells
}
