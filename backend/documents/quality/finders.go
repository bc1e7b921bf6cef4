package quality

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// finder gives the line where a document has something, or 0.
type finder func(*Document) int

func title(d *Document) int { return d.title.line }

// holds reports whether some words hold any of the names, or its plural.
func holds(words string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(words, name) && (strings.Contains(words, " "+name+" ") || strings.Contains(words, " "+name+"s "))
	})
}

// section finds a heading that holds one of some names, with "|" between them, or else another label that ends with one.
func section(choices string) finder {
	names := list(choices)
	return func(d *Document) (line int) {
		for at, l := range d.labels {
			switch {
			case !holds(l.words, names) || !d.hasContent(at):
			case l.heading:
				return l.line
			case line == 0 && slices.ContainsFunc(names, func(name string) bool {
				return strings.HasSuffix(l.words, " "+name+" ") || strings.HasSuffix(l.words, " "+name+"s ")
			}):
				line = l.line
			}
		}
		return line
	}
}

// phrase finds the first of some phrases, as whole words and outside code.
func phrase(choices string) finder {
	phrases := list(choices)
	return func(d *Document) int {
		first := -1
		for _, wanted := range phrases {
			if at := indexOfWhole(d.prose(), wanted); at >= 0 && (first < 0 || at < first) {
				first = at
			}
		}
		if first < 0 {
			return 0
		}
		return lineAt(d.prose(), first)
	}
}

func indexOfWhole(prose, wanted string) int {
	for from := 0; ; {
		found := strings.Index(prose[from:], wanted)
		if found < 0 {
			return -1
		}
		at := from + found
		from = at + len(wanted)
		before, _ := utf8.DecodeLastRuneInString(prose[:at])
		after, _ := utf8.DecodeRuneInString(prose[from:])
		joined := inWord(before) && inWord(rune(wanted[0])) || inWord(after) && inWord(rune(wanted[len(wanted)-1]))
		if inCode := strings.Count(prose[strings.LastIndexByte(prose[:at], '\n')+1:at], "`")%2 == 1; !joined && !inCode {
			return at
		}
	}
}

// opening finds a pattern among the first lines, where a document says what it is.
func opening(pattern string) finder {
	const bytes = 1000
	compiled := regexp.MustCompile(pattern)
	return func(d *Document) int {
		if at := compiled.FindStringIndex(d.prose()[:min(bytes, len(d.prose()))]); at != nil {
			return lineAt(d.prose(), at[0])
		}
		return 0
	}
}

func either(finders ...finder) finder {
	return func(d *Document) int {
		for _, find := range finders {
			if line := find(d); line > 0 {
				return line
			}
		}
		return 0
	}
}

// without finds one thing only in a document that lacks another.
func without(find, excuse finder) finder {
	return func(d *Document) int {
		if line := find(d); line > 0 && excuse(d) == 0 {
			return line
		}
		return 0
	}
}
