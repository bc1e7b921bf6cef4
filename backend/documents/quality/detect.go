package quality

import (
	"path"
	"slices"
	"strings"
)

// typeClues is what gives a built-in type away. Shape is the required rules that its structure must have.
type typeClues struct {
	pattern               Pattern
	prefix                string
	folders, names, shape []string
}

func list(items string) []string { return strings.Split(items, "|") }

var signs = []typeClues{
	{
		Builtin[0],
		"adr",
		list("adr|decision|decision record|architecture decision|architecture decision record"),
		list("adr|decision record"),
		list("context|decision|status"),
	},
	{Builtin[1], "uc", list("use case|usecase"), list("use case|usecase"), list("actors|preconditions|main-flow")},
	{
		Builtin[2],
		"",
		list("test plan|testplan"),
		list("test plan|testplan|test strategy|testing strategy|testing plan|qa plan"),
		list("scope|strategy|exit-criteria|environment"),
	},
	{
		Builtin[3],
		"",
		nil,
		list("sad|software architecture|system architecture|architecture document|architecture documentation|architecture overview|arc42"),
		list("overview|constraints|components|decisions|quality-attributes"),
	},
}

// phrases are the names without the abbreviations, which in a sentence are ordinary words or mentions.
func (s typeClues) phrases() []string {
	return slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return name == s.pattern.ID })
}

// namedDocument is a document with its file's name, and the words of that and of its folder.
type namedDocument struct {
	*Document
	file, name, folder string
}

func named(document *Document) namedDocument {
	folder, file := path.Split(strings.ReplaceAll(document.Path, `\`, "/"))
	return namedDocument{document, file, wordsOf(strings.TrimSuffix(file, path.Ext(file))), wordsOf(path.Base(folder))}
}

// isIndex is true of a page that is about a folder's documents, and is not one of them.
func (d namedDocument) isIndex() bool {
	return slices.Contains([]string{" readme ", " index ", " toc "}, d.name)
}

var specifies = section(
	"actor|precondition|pre condition|postcondition|post condition|main flow|basic flow|normal flow|primary flow|main scenario|" +
		"success scenario|alternative flow|alternate flow",
)

// clues go from the surest to the least sure.
var clues = []func(namedDocument, typeClues) bool{
	func(d namedDocument, s typeClues) bool {
		return s.prefix != "" &&
			(numbered(d.name, s.prefix) || numbered(d.title.words, s.prefix) || strings.HasPrefix(d.file, strings.ToUpper(s.prefix)+"-"))
	},
	func(d namedDocument, s typeClues) bool {
		return !d.isIndex() && slices.Contains(s.folders, strings.TrimSuffix(strings.TrimSpace(d.folder), "s"))
	},
	func(d namedDocument, s typeClues) bool {
		return holds(d.name, s.names) && (s.pattern.ID != "adr" || decision(d.Document) > 0) ||
			s.pattern.ID == "sad" && strings.HasSuffix(d.name, " architecture ") && sections(d.Document) > 1
	},
	func(d namedDocument, s typeClues) bool {
		return !d.isIndex() && (holds(d.title.words, s.phrases()) || s.pattern.ID == "sad" && d.title.words == " architecture ")
	},
	func(d namedDocument, s typeClues) bool {
		return !d.isIndex() && hasShape(d.Document, s.pattern, s.shape)
	},
	func(d namedDocument, s typeClues) bool {
		return slices.ContainsFunc(s.phrases(), func(name string) bool { return declaresType(d.Document, name) })
	},
}

// Detect names a document's type, or gives "". What the front matter declares goes first, and then the user's own types.
func Detect(document *Document, custom []Pattern) string {
	d := named(document)
	for _, p := range slices.Concat(custom, Builtin) {
		if d.declared == wordsOf(p.ID) {
			return p.ID
		}
	}
	for _, p := range custom {
		if id := []string{strings.TrimSpace(wordsOf(p.ID))}; !isBuiltin(p.ID) && (holds(d.name, id) || holds(d.folder, id)) {
			return p.ID
		}
	}
	if holds(d.name, []string{"template"}) {
		return ""
	}
	for i, tells := range clues {
		for _, s := range signs {
			// "Use cases" also names pages of examples, which specify nothing.
			if tells(d, s) && (i == 0 || s.pattern.ID != "use-case" || specifies(document) > 0) {
				return s.pattern.ID
			}
		}
	}
	return ""
}

// IsPlainManual is true if the start of a long document shows that Detect will find no type, which spares reading the rest.
func IsPlainManual(file, content string, custom []Pattern) bool {
	const startBytes = 16 << 10
	if len(content) < 2*startBytes {
		return false
	}
	start := Read(file, content[:max(0, strings.LastIndex(content[:startBytes], "\n\n"))])
	hasLongMatter := start.matter == 0 && opensWithMatter(content)
	if start.title.line == 0 || !isManual(start) || hasLongMatter || Detect(start, custom) != "" {
		return false
	}
	// These clues also wait for a section, which may come later.
	d := named(start)
	return !slices.ContainsFunc(signs, func(s typeClues) bool {
		return holds(d.name, s.names) || slices.ContainsFunc(clues, func(tells func(namedDocument, typeClues) bool) bool { return tells(d, s) })
	}) && !strings.HasSuffix(d.name, " architecture ")
}

// IsMarkdown goes by a file's name.
func IsMarkdown(file string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(path.Ext(file)))
}

// Named finds a type's pattern, a user's before a built-in one. It is nil if there is none.
func Named(id string, custom []Pattern) *Pattern {
	for _, patterns := range [][]Pattern{custom, Builtin} {
		if at := slices.IndexFunc(patterns, func(p Pattern) bool { return p.ID == id }); at >= 0 {
			return &patterns[at]
		}
	}
	return nil
}

func isBuiltin(id string) bool {
	return slices.ContainsFunc(Builtin, func(p Pattern) bool { return p.ID == id })
}

// numbered reports whether some words start as "ADR-12" or "UC12" does.
func numbered(words, prefix string) bool {
	rest, found := strings.CutPrefix(words, " "+prefix)
	rest = strings.TrimPrefix(rest, " ")
	return found && rest != "" && '0' <= rest[0] && rest[0] <= '9'
}

func sections(d *Document) (count int) {
	for _, l := range d.labels {
		if l.heading {
			count++
		}
	}
	return count
}

// isManual is true for a document so long that it has a heading, or a row of a table, for nearly everything.
func isManual(d *Document) bool {
	const mostSections, mostLabels = 40, 120
	return sections(d) > mostSections || len(d.labels) > mostLabels
}

// hasShape lets a record have consequences in the place of a status.
func hasShape(d *Document, p Pattern, shape []string) bool {
	has := func(id string) bool {
		return p.Required[slices.IndexFunc(p.Required, func(r Rule) bool { return r.ID == id })].find(d) > 0
	}
	return !isManual(d) && !slices.ContainsFunc(shape, func(id string) bool { return !has(id) && (id != "status" || !has("consequences")) })
}

func declaresType(d *Document, name string) bool {
	return holds(
		d.opening,
		[]string{"this " + name, "this is the " + name, "this document is the " + name, "this document describes the " + name},
	)
}
