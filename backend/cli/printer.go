package cli

import (
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"quorum/backend/base/text"
	"quorum/backend/render/doc"
)

// style is an ANSI attribute.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

var toneStyles = map[doc.Tone]style{doc.Good: green, doc.Fair: yellow, doc.Poor: red}

// printer writes for people. It remembers the first error, so that callers check once.
type printer struct {
	out    io.Writer
	colour bool
	width  int
	err    error
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p *Program) newPrinter() *printer {
	out := &printer{out: p.Stdout, width: 110}
	if file, ok := p.Stdout.(*os.File); ok && isTerminal(file) {
		out.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width >= 40 {
			out.width = min(width, 160)
		}
	}
	return out
}

// paint is the one way in which text from a repository reaches the terminal: harmless, and on one line.
func (p *printer) paint(s style, content string) string {
	content = strings.ReplaceAll(text.Printable(content), "\n", " ")
	if !p.colour || s == plain {
		return content
	}
	return "\x1b[" + string(s) + "m" + content + "\x1b[0m"
}

func (p *printer) line(painted ...string) {
	if p.err == nil {
		_, p.err = io.WriteString(p.out, strings.TrimRight(strings.Join(painted, ""), " ")+"\n")
	}
}

func (p *printer) heading(title string) {
	p.line()
	p.line(p.paint(bold, title))
}

// paragraph wraps content to the width, hanging it from the end of lead.
func (p *printer) paragraph(s style, lead, content string) {
	const widest = 110
	indent, row := utf8.RuneCountInString(lead), ""
	for _, word := range strings.Fields(content) {
		if row != "" && indent+utf8.RuneCountInString(row+word) > min(p.width, widest) {
			p.line(lead, p.paint(s, strings.TrimSpace(row)))
			lead, row = strings.Repeat(" ", indent), ""
		}
		row += word + " "
	}
	if row != "" {
		p.line(lead, p.paint(s, strings.TrimSpace(row)))
	}
}
