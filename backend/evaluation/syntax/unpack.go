package syntax

import (
	"bytes"
	"strings"

	"quorum/backend/change"
)

// embeddedCode is a file that holds code of another language, cut into parts. What lies in no part is markup.
type embeddedCode struct {
	content  *change.Content
	language *Language
	// programs are read as the language, and prose as comments. Both are in order.
	programs, prose []extent
}

// analyze finds the structure of the programs alone. The rest is then laid back, so that it counts as lines and holds no statements.
func (u embeddedCode) analyze() *File {
	f := newFile(u.content, u.language)
	m := masker{language: u.language, text: f.Text, out: []byte(f.Text)}
	others := u.betweenPrograms()
	for _, other := range others {
		fill(m.out[other.start:other.end], ' ')
	}
	for _, program := range u.programs {
		m.maskProgram(program.start, program.end)
	}
	f.read(&m, nil)

	m.language = Markup
	for _, other := range others {
		copy(m.out[other.start:other.end], f.Text[other.start:other.end])
		m.maskProgram(other.start, other.end)
	}
	for _, prose := range u.prose {
		for _, line := range bytes.Split(m.out[prose.start:prose.end], []byte("\n")) {
			fill(bytes.TrimSpace(line), commentByte)
		}
	}
	f.masked, f.isIrregular = string(m.out), true // the next version has to be unpacked too
	for i, kind := range f.Kinds {
		if kind != Import {
			f.Kinds[i] = kindOf(f.maskedLine(i))
		}
	}
	return f
}

func (u embeddedCode) betweenPrograms() []extent {
	var others []extent
	at := 0
	for _, program := range u.programs {
		others = append(others, extent{start: at, end: program.start})
		at = program.end
	}
	return append(others, extent{start: at, end: len(u.content.Text)})
}

// unpackComponent finds the scripts of a Vue, Svelte or Astro file.
func unpackComponent(content *change.Content) embeddedCode {
	u := embeddedCode{content: content, language: JavaScript}
	text, at := content.Text, 0
	if strings.HasPrefix(text, "---") { // Astro's front matter
		at = before(text, len("---"), "\n---")
		u.language, u.programs = TypeScript, []extent{{start: len("---"), end: at}}
	}
	for {
		at = before(text, at, "<")
		switch rest := text[at:]; {
		case rest == "":
			return u
		case strings.HasPrefix(rest, "<!--"):
			at = past(text, at, "-->")
		case strings.HasPrefix(rest, "<script") && !isWordAt(rest, len("<script")):
			start := endOfTag(text, at)
			tag := text[at:start]
			if HasWord(tag, "lang") && (HasWord(tag, "ts") || HasWord(tag, "tsx") || HasWord(tag, "typescript")) {
				u.language = TypeScript
			}
			at = start
			if !strings.HasSuffix(tag, "/>") && !strings.Contains(tag, "json") {
				at = before(text, start, "</script")
				u.programs = append(u.programs, extent{start: start, end: at})
			}
		default:
			at++
		}
	}
}

func isWordAt(text string, at int) bool {
	return at < len(text) && (wordBytes[text[at]] || text[at] == '-')
}

// endOfTag is the offset after the tag that opens at an offset. An attribute may hold a ">" of its own.
func endOfTag(text string, at int) int {
	for ; at < len(text); at++ {
		switch text[at] {
		case '>':
			return at + 1
		case '"', '\'':
			at = before(text, at+1, text[at:at+1])
		}
	}
	return len(text)
}

// before is the offset of the next mark, or the end of the text.
func before(text string, from int, mark string) int {
	if length := strings.Index(text[from:], mark); length >= 0 {
		return from + length
	}
	return len(text)
}
