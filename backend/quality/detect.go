package quality

import (
	"path"
	"slices"
	"strings"
)

// signs are what gives a built-in type away, with "|" between alternatives. Shape is the required rules that its structure must have.
var signs = []struct{ id, prefix, folders, names, shape string }{
	{"adr", "adr", "adr|decision|decision record|architecture decision|architecture decision record", "adr|decision record", "context|decision|status"},
	{"use-case", "uc", "use case|usecase", "use case|usecase", "actors|preconditions|main-flow"},
	{"test-plan", "", "test plan|testplan", "test plan|testplan|test strategy|testing strategy|testing plan|qa plan", "scope|strategy|exit-criteria|environment"},
	{"sad", "", "", "sad|software architecture|system architecture|architecture document|architecture documentation|architecture overview|arc42", "overview|constraints|components|decisions|quality-attributes"},
}

// Detect names a document's type, or gives "". It goes from the surest sign to the least: front matter, a numbered prefix,
// folder, name, title, structure, and last what the opening says that the document is.
func Detect(d *Document, custom []Pattern) string {
	slashed := strings.ReplaceAll(d.Path, `\`, "/")
	name, folder := wordsOf(strings.TrimSuffix(path.Base(slashed), path.Ext(slashed))), wordsOf(path.Base(path.Dir(slashed)))
	for _, p := range slices.Concat(custom, Builtin) {
		if d.declared == wordsOf(p.ID) {
			return p.ID
		}
	}
	for _, p := range custom {
		if id := []string{strings.TrimSpace(wordsOf(p.ID))}; !isBuiltin(p.ID) && (holds(name, id) || holds(folder, id)) {
			return p.ID
		}
	}
	if holds(name, []string{"template"}) {
		return ""
	}
	// A folder's index is about its documents, and is not one of them.
	isIndex := slices.Contains([]string{" readme ", " index ", " toc "}, name)
	for stage := range 6 {
		for i, sign := range signs {
			names, bare := strings.Split(sign.names, "|"), sign.id == "sad"
			var found bool
			switch stage {
			case 0:
				found = sign.prefix != "" && (numbered(name, sign.prefix) || numbered(d.title.words, sign.prefix) || strings.HasPrefix(path.Base(slashed), strings.ToUpper(sign.prefix)+"-"))
			case 1:
				found = !isIndex && slices.ContainsFunc(strings.Split(sign.folders, "|"), func(f string) bool { return f != "" && (folder == " "+f+" " || folder == " "+f+"s ") })
			case 2:
				found = holds(name, names) && (sign.id != "adr" || decision(d) > 0) || bare && strings.HasSuffix(name, " architecture ") && sections(d) > 1
			case 3:
				found = !isIndex && (holds(d.title.words, slices.DeleteFunc(names, func(n string) bool { return len(n) == len("sad") })) || bare && d.title.words == " architecture ")
			case 4:
				found = !isIndex && hasShape(d, Builtin[i], strings.Split(sign.shape, "|"))
			default:
				found = slices.ContainsFunc(names, func(n string) bool { return len(n) > len("sad") && saysItIs(d, n) })
			}
			if found {
				return sign.id
			}
		}
	}
	return ""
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

// hasShape lets a record have consequences in the place of a status.
func hasShape(d *Document, p Pattern, shape []string) bool {
	has := func(id string) bool {
		return p.Required[slices.IndexFunc(p.Required, func(r Rule) bool { return r.ID == id })].find(d) > 0
	}
	// A long manual has a heading for nearly everything.
	const mostSections = 40
	return sections(d) <= mostSections && !slices.ContainsFunc(shape, func(id string) bool { return !has(id) && (id != "status" || !has("consequences")) })
}

func saysItIs(d *Document, name string) bool {
	start := wordsOf(d.prose[:min(len(d.prose), 600)])
	return holds(start, []string{"this " + name, "this is the " + name, "this document is the " + name, "this document describes the " + name})
}
