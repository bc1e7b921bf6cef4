// Package attributes reads .gitattributes as git does.
package attributes

import (
	"maps"
	"quorum/backend/base/cache"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
)

// Own is the key of the clone's info/attributes among the files. No folder in a tree can have this name.
const Own = ".git"

// The values of an attribute that is set, and of one that is unset. One that is unspecified has none.
const (
	Set   = "set"
	Unset = "unset"
)

type assignment struct {
	name string
	// value is "" after "!", which makes the attribute unspecified.
	value string
}

type rule struct {
	pattern     pattern
	assignments []assignment
}

type file struct {
	rules  []rule
	macros map[string][]assignment
}

// Rules are those of a repository's files, for the attributes that are wanted.
type Rules struct {
	byFolder map[string]*file
	macros   map[string][]assignment
	wanted   []string
}

// parsed spares a history from parsing the same file for each commit.
var parsed = cache.New[*file](8 << 20)

// New takes each file's text by its folder, which is "" for the root.
func New(texts map[string]string, wanted ...string) Rules {
	if len(texts) == 0 {
		return Rules{}
	}
	r := Rules{byFolder: map[string]*file{}, wanted: wanted}
	for folder, content := range texts {
		read, isCached := parsed.Get(content)
		if !isCached {
			read = parse(content)
			parsed.Put(content, read, 20*len(content))
		}
		r.byFolder[folder] = read
	}
	r.macros = map[string][]assignment{"binary": {{"diff", Unset}, {"merge", Unset}, {"text", Unset}}}
	for _, folder := range []string{"", Own} {
		maps.Copy(r.macros, lo.FromPtr(r.byFolder[folder]).macros)
	}
	return r
}

var (
	firstWord = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|[^ \t\r\n]+)`)
	validName = regexp.MustCompile(`^[\w.][\w.-]*$`)
)

func parse(content string) *file {
	const longestLine = 2048
	f := &file{macros: map[string][]assignment{}}
	for line := range strings.Lines(strings.TrimPrefix(content, "\ufeff")) {
		line = strings.Trim(line, " \t\r\n")
		if line == "" || line[0] == '#' || len(line) >= longestLine {
			continue
		}
		glob := firstWord.FindString(line)
		assignments, areValid := parseAssignments(line[len(glob):])
		if unquoted, err := strconv.Unquote(glob); err == nil && glob[0] == '"' {
			glob = unquoted
		}
		switch name, isMacro := strings.CutPrefix(glob, "[attr]"); {
		case !areValid || strings.HasPrefix(glob, "!"):
		case isMacro && name != "":
			f.macros[name] = assignments
		default:
			f.rules = append(f.rules, rule{newPattern(glob), assignments})
		}
	}
	return f
}

func parseAssignments(list string) (assignments []assignment, areValid bool) {
	for word := range strings.FieldsSeq(list) {
		name, value, hasValue := strings.Cut(word, "=")
		switch {
		case word[0] == '-':
			name, value = name[1:], Unset
		case word[0] == '!':
			name, value = name[1:], ""
		case !hasValue:
			value = Set
		}
		if !validName.MatchString(name) {
			return nil, false
		}
		assignments = append(assignments, assignment{name, value})
	}
	return assignments, true
}

// Of gives a file's attributes. The first rule to name one decides it: the clone's own file comes first,
// then the deepest folder's, and within a file the last line.
func (r Rules) Of(name string) (values map[string]string) {
	apply := func(f *file, relative string) {
		for _, candidate := range slices.Backward(lo.FromPtr(f).rules) {
			if r.matter(candidate.assignments) && candidate.pattern.matches(relative) {
				values = lo.CoalesceMapOrEmpty(values)
				r.assign(values, candidate.assignments)
			}
		}
	}
	if len(r.byFolder) == 0 {
		return nil
	}
	apply(r.byFolder[Own], name)
	for end := strings.LastIndexByte(name, '/'); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		apply(r.byFolder[name[:end]], name[end+1:])
	}
	apply(r.byFolder[""], name)
	return values
}

// matter spares the matching of the many lines that are about line endings.
func (r Rules) matter(assignments []assignment) bool {
	return slices.ContainsFunc(assignments, func(a assignment) bool { return slices.Contains(r.wanted, a.name) || r.macros[a.name] != nil })
}

func (r Rules) assign(values map[string]string, assignments []assignment) {
	for _, a := range slices.Backward(assignments) {
		if _, isDecided := values[a.name]; isDecided {
			continue
		}
		values[a.name] = a.value
		if a.value == Set {
			r.assign(values, r.macros[a.name])
		}
	}
}
