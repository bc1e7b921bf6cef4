package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// members are the public declarations that have no body, each known by its line. The group is the name.
var members = []struct {
	language *syntax.Language
	kind     SurfaceKind
	line     *regex.Regex
	// under, if set, must match the line that it is nested in. Its group is the owner.
	under *regex.Regex
}{
	{syntax.Go, SurfaceConstant, regex.New(`^(?:const|var) ([A-Z]\w*)`), nil},
	{syntax.Go, SurfaceConstant, regex.New(`^([A-Z]\w*)(?:\s|$)`), regex.New(`^(?:const|var) \(()`)},
	{syntax.Go, SurfaceField, regex.New(`^([A-Z]\w*)\s+\S`), regex.New(`^type ([A-Z]\w*).* struct \{`)},
	{syntax.Go, SurfaceFunction, regex.New(`^([A-Z]\w*)\(`), regex.New(`^type ([A-Z]\w*).* interface \{`)},
	{syntax.Rust, SurfaceConstant, regex.New(`^pub (?:const|static) ([A-Z]\w*):`), nil},
	{syntax.Rust, SurfaceField, regex.New(`^pub (\w+):`), regex.New(`^pub struct (\w+)`)},
	{syntax.Rust, SurfaceConstant, regex.New(`^([A-Z]\w*)\s*(?:[,({=]|$)`), regex.New(`^pub enum (\w+)`)},
	{syntax.Java, SurfaceConstant, regex.New(`^public static final [^=(]* (\w+)\s*=`),
		regex.New(`^public .*?(?:class|interface) (\w+)`)},
	{syntax.Java, SurfaceFunction, regex.New(`^[\w<][^=(]* (\w+)\(.*\)[\w\s,]*;$`),
		regex.New(`^public interface (\w+)`)},
	{syntax.CSharp, SurfaceField, regex.New(`^public [^=(]* (\w+) \{ get`), regex.New(`^public .*?class (\w+)`)},
	{syntax.TypeScript, SurfaceConstant, exportedValue, nil},
	{syntax.JavaScript, SurfaceConstant, exportedValue, nil},
}

var exportedValue = regex.New(`^(?:export (?:const|let) |(?:module\.)?exports\.)(\w+)\s*[=:]`)

func changedMembers(side Side) []publicName {
	var offers []publicName
	for _, member := range members {
		if member.language != side.Language {
			continue
		}
		for _, line := range side.Changed {
			if side.Kinds[line] != syntax.Code || side.FunctionAt(line) >= 0 {
				continue
			}
			found := member.line.FindStringSubmatch(side.Code(line))
			if found == nil {
				continue
			}
			owner := []string{"", ""}
			if member.under != nil {
				owner = member.under.FindStringSubmatch(enclosingLine(side, line))
			}
			if owner != nil {
				offers = append(offers, publicName{member.kind, owner[1], found[1], line})
			}
		}
	}
	return offers
}

// enclosingLine is the nearest line above that is indented less and is more than a brace.
func enclosingLine(side Side, line int) string {
	const reach = 300
	indent := func(i int) int { return len(side.Lines[i]) - len(strings.TrimLeft(side.Lines[i], " \t")) }
	own := indent(line)
	for above := line - 1; above >= max(0, line-reach); above-- {
		if side.Kinds[above] == syntax.Code && indent(above) < own && side.Code(above) != "{" {
			return side.Code(above)
		}
	}
	return ""
}

// exportLists match a statement that passes names on. The group lists them.
var exportLists = []struct {
	// file, if set, is the only name of a file in which the statement exports anything.
	file string
	list *regex.Regex
}{
	{"", regex.New(`^export(?: type)?\{([^}]*)\}`)},
	{"", regex.New(`^module\.exports=\{([\w,:]*)\}$`)},
	{"", regex.New(`^__all__(?::[^=]*)?\+?=[\[(](.*)[\])]$`)},
	{"__init__.py", regex.New(`^from\.[\w.]* ?import[ (]([^)]*)`)},
	{"", regex.New(`^pub use [\w:]*::\{?(.*?)\}?$`)},
	{"lib.rs", regex.New(`^pub mod (\w+)$`)},
}

var lastWord = regex.New(`(\w+)["']?(?::\w+)?$`)

func mayExport(code string) bool {
	return slices.ContainsFunc([]string{"export", "module.exports", "__all__", "from", "pub use", "pub mod"}, func(start string) bool {
		return strings.HasPrefix(code, start)
	})
}

// changedExports lists the names that are passed on by a side's changed lines.
func changedExports(file *File, side Side) []publicName {
	var offers []publicName
	previous := -1
	for _, line := range side.Changed {
		if side.Kinds[line] == syntax.Comment || side.FunctionAt(line) >= 0 {
			continue
		}
		index := side.StatementAround(line)
		if index < 0 || index == previous {
			continue
		}
		previous = index
		statement := side.Statement(index)
		for _, name := range exportedBy(file, side, statement) {
			at := slices.IndexFunc(side.ChangedIn(line, statement.LastLine), func(i int) bool {
				return syntax.HasWord(side.Lines[i], name)
			})
			if at >= 0 {
				offers = append(offers, publicName{SurfaceExport, "", name, side.ChangedIn(line, statement.LastLine)[at]})
			}
		}
	}
	return offers
}

func exportedBy(file *File, side Side, statement *syntax.Statement) []string {
	if !mayExport(statement.Code) {
		return nil
	}
	var names []string
	for _, form := range exportLists {
		found := form.list.FindStringSubmatch(statement.Text)
		// Where __all__ is written out, an import exports nothing.
		if found == nil || form.file != "" && (form.file != path.Base(file.Path) || side.Mentions("__all__")) {
			continue
		}
		for item := range strings.SplitSeq(found[1], ",") {
			name := lastWord.FindStringSubmatch(strings.TrimRight(item, "}"))
			if name != nil && name[1][0] != '_' && name[1] != "self" && name[1] != "default" {
				names = append(names, name[1])
			}
		}
	}
	return names
}

// isStillExported allows for a name that is exported by another statement, by its declaration, or by a new wildcard.
func isStillExported(o publicName, home *File, sources []*File) bool {
	after := home.After
	isListed := after.Mentions("__all__")
	for statement := range after.StatementsIn(0, len(after.Lines)) {
		isWildcard := after.Has(statement.Line) && mayExport(statement.Code) && strings.Contains(statement.Code, "*")
		isDeclared := syntax.HasWord(statement.Code, o.name) &&
			(publicWord.MatchString(statement.Code) || after.Language == syntax.Python && !isListed)
		if isWildcard || isDeclared || slices.Contains(exportedBy(home, after, statement), o.name) {
			return true
		}
	}
	isLazy := after.Mentions("__getattr__") && strings.Contains(after.Text, `"`+o.name+`"`)
	return isLazy || slices.ContainsFunc(sources, func(file *File) bool {
		return file != home && strings.Contains(file.New.Text, o.name) &&
			slices.ContainsFunc(changedPublicNames(file, file.After), func(moved publicName) bool { return moved.name == o.name })
	})
}
