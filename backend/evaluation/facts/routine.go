package facts

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// routineEdits are the ways in which code can change with nothing in it to judge, in the order in which they are tried.
var routineEdits = []struct {
	label string
	is    func(c *Change, code []*File) bool
}{
	{"imports only", everyFile(onlyImports)},
	{"version bump", everyFile(onlyVersions)},
	{"wording only", everyFile(onlyWording)},
	{"rename only", onlyRenames},
}

// Routine names the chore that a change to code is, such as "imports only". It is "" if there is more to it, or no code changed.
func (c *Change) Routine() string { return c.routine() }

func (c *Change) findRoutine() string {
	code := c.Select((*File).IsCode)
	if len(code) == 0 {
		return ""
	}
	for _, edit := range routineEdits {
		if edit.is(c, code) {
			return edit.label
		}
	}
	return ""
}

// everyFile lets imports change along with any routine edit.
func everyFile(is func(*File) bool) func(*Change, []*File) bool {
	return func(_ *Change, code []*File) bool {
		return !slices.ContainsFunc(code, func(file *File) bool { return !file.After.Language.Structural() || !is(file) })
	}
}

var importLike = regex.New(
	`^(?:export(?: type)?(?:\*(?:as \w+ ?)?|\{[^}]*\})from""$|(?:const|let|var)[ {][^=]*=require\(""\)[.\w]*$|` +
		`(?:pub(?:\(\w+\))? ?)?(?:use\b|mod \w+$|extern crate )|__all__\+?=|if (?:\w+\.)?TYPE_CHECKING$|(?:require|require_relative|` +
		`autoload)[ (":])`,
)

// OwnStatements are a side's changed statements, less those that import or pass on a name.
func (s Side) OwnStatements() []*syntax.Statement {
	return slices.DeleteFunc(slices.Clone(s.Statements), func(statement *syntax.Statement) bool {
		return s.Kinds[statement.Line] == syntax.Import || statement.Function() < 0 && importLike.MatchString(statement.Code)
	})
}

func onlyImports(file *File) bool {
	return len(file.Before.OwnStatements())+len(file.After.OwnStatements()) == 0 && allInStatements(file.Before) &&
		allInStatements(file.After) &&
		!reordersCode(file)
}

// allInStatements is false where a changed line of code is in no statement, as a component's template or a macro's definition is.
func allInStatements(side Side) bool {
	return !slices.ContainsFunc(side.Changed, func(line int) bool { return side.Kinds[line] == syntax.Code && side.StatementAround(line) < 0 })
}

// reordersCode is true where a function has changed lines but no new statement, because its statements changed places.
func reordersCode(file *File) bool {
	return slices.ContainsFunc(file.Functions, func(fn FunctionChange) bool { return fn.Written > 0 && fn.Removed > 0 })
}

// differsOnlyInStrings reports whether the two sides have the same statements but for some strings, each pair of which may differ so.
func differsOnlyInStrings(file *File, mayDiffer func(s *syntax.Statement, before, after string) bool) bool {
	before, after := file.Before.OwnStatements(), file.After.OwnStatements()
	if len(before) != len(after) || !allInStatements(file.After) {
		return false
	}
	if len(after) == 0 {
		return onlyImports(file)
	}
	for i, statement := range after {
		if statement.Code != before[i].Code {
			return false
		}
		old := before[i].Strings()
		for j, literal := range statement.Strings() {
			if j >= len(old) || literal != old[j] && !mayDiffer(statement, old[j], literal) {
				return false
			}
		}
	}
	return true
}

var (
	versionString = regex.New(`^\Wv?\d+\.\d+[\w.+-]*\W$`)
	machineText   = regex.New(`[\\^|<>=;]|&&|\s--?\w`)
	queryText     = regex.New(
		`(?is)^\W*(?:select\b.*\bfrom|insert into|update \w+ set|delete from|(?:drop|create|alter) table|order by)\b|` +
			`\bWHERE \S+ (?:in|is|like)\b`,
	)
	proseText = regex.New(`\pL{2,},? \pL+,? \pL{2,}`)
)

func onlyVersions(file *File) bool {
	return differsOnlyInStrings(file, func(s *syntax.Statement, before, after string) bool {
		namesVersion := strings.Contains(strings.ToLower(s.Code), "version") || strings.Contains(strings.ToLower(file.Path), "version")
		return namesVersion && s.Size() == 0 && versionString.MatchString(before) && versionString.MatchString(after)
	})
}

// onlyWording is true where only sentences for people changed. A query, a pattern or a command is no sentence.
func onlyWording(file *File) bool {
	return file.After.Language != syntax.Shell && differsOnlyInStrings(file, func(s *syntax.Statement, before, after string) bool {
		return s.Keyword() != "if" && isForPeople(before) && isForPeople(after)
	})
}

func isForPeople(literal string) bool {
	// A page of help may show a command or two.
	const manySentences = 3
	isPage := strings.Count(literal, ". ")+strings.Count(literal, ".\n") >= manySentences
	return proseText.MatchString(literal) && !queryText.MatchString(literal) && (isPage || !machineText.MatchString(literal))
}

// HasLogic reports whether the change wrote something that runs, or took it out of a function that stays.
// Declarations, styles and markup have none, and neither has deleting whole functions.
func (c *Change) HasLogic() bool {
	return slices.ContainsFunc(c.Select((*File).IsCode), func(file *File) bool {
		if file.Status == change.Deleted || !file.After.Language.Structural() {
			return false
		}
		editsFunction := slices.ContainsFunc(file.Functions, func(fn FunctionChange) bool { return fn.After != nil })
		return editsFunction || slices.ContainsFunc(file.After.OwnStatements(), func(s *syntax.Statement) bool { return runs(file, s) })
	})
}

// runs tells a statement that does something, outside any function, from one that declares or gives a constant its value.
func runs(file *File, s *syntax.Statement) bool {
	if file.Kind == Test || file.After.Language == syntax.Shell || file.After.Decisions[s.Line] > 0 {
		return true
	}
	isScripted := file.After.Language.Family == "JavaScript" || file.After.Language.IndentationMatters() ||
		file.After.Language == syntax.Ruby || file.After.Language == syntax.PHP || file.After.Known != nil
	return isScripted && !declaration.MatchString(s.Code) && len(s.Calls()) > 0
}

var declaration = regex.New(`^(?:@|(?:export |declare |abstract )*(?:class|interface|type|enum|module)\b)`)
