package facts

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

const (
	httpVerb = `(?P<verb>(?i:get|post|put|patch|delete))`
	anyPath  = `r?["'\x60](?P<name>[^"'\x60]*)["'\x60]`
	rootPath = `["'\x60](?P<name>/[^"'\x60\s]*)["'\x60]`
	longFlag = `["'](?:-\w[, ]+)?--(?:\[no-\])?(?P<name>\w[\w-]*)`
	bareFlag = `["'](?P<name>\w[\w-]+)["']`
)

// entryPoints are the ways in which code declares a route or a command-line flag. They match a statement's text.
var entryPoints = []struct {
	kind SurfaceKind
	// hints is the cheap test: the text has one of them.
	hints string
	// file, if set, is part of the path of each file that declares them so.
	file    string
	pattern *regex.Regex
}{
	{SurfaceRoute, `("/ ('/`, "",
		regex.New(`^(?:@\w+|(?:\w+\.)?(?:app|r|e|g|mux|server|fastify|v\d|\w*(?i:router|routes?|group)))` +
			`\.` + httpVerb + `\(` + rootPath + `(?:,|\)$)`)},
	{SurfaceRoute, "route(", "",
		regex.New(`\.route\(` + rootPath + `(?:.*methods=[\[(](?P<verb>[^\])]*)|,` + httpVerb + `\()?`)},
	{SurfaceRoute, "Handle", "",
		regex.New(`\.Handle(?:Func)?\("(?:` + httpVerb + ` )?(?P<name>/[^"]*)"(?:.*Methods\((?:"|` +
			`http\.Method)` + httpVerb + `)?`)},
	{SurfaceRoute, "Route::", "", regex.New(`Route::` + httpVerb + `\(` + anyPath)},
	{SurfaceRoute, "Mapping(", "", regex.New(`^@(?:` + httpVerb + `|Request)Mapping\((?:value=|path=)?\{?` + anyPath)},
	{SurfaceRoute, "Http .Map", "", regex.New(`(?:\[Http|\.Map)` + httpVerb + `\(` + anyPath)},
	{SurfaceRoute, "@Get( @Post( @Put( @Patch( @Delete( @Path(", "",
		regex.New(`^@(?:` + httpVerb + `|Path)\(` + anyPath + `\)`)},
	{SurfaceRoute, "#[", "", regex.New(`#\[(?:` + httpVerb + `|Route)\(` + rootPath)},
	{SurfaceRoute, "path( url(", "urls", regex.New(`\b(?:re_path|path|url)\(` + anyPath + `,`)},
	{SurfaceRoute, `' "`, "routes.rb", regex.New(`^` + httpVerb + `\(?` + anyPath)},
	{SurfaceRoute, "resource", "routes.rb", regex.New(`^resources?:(?P<name>\w+)`)},
	{SurfaceRoute, `'do "do`, ".rb", regex.New(`^` + httpVerb + rootPath + `do`)},

	{SurfaceFlag, "lag", ".go",
		regex.New(`(?:[fF]lags?(?:\(\))?|[fF]lagSet)\.(?:String|Bool|Int|Uint|Float|Duration|Count|Var)` +
			`\w*\((?:[^",]+,)?` + bareFlag + `,`)},
	{SurfaceFlag, "Flag{", ".go", regex.New(`cli\.\w+Flag\{Name:` + bareFlag)},
	{SurfaceFlag, "--", "", regex.New(`(?:add_argument|[oO]ption(?:<\w+>)?|\.on)\(?(?:names=\{?)?(?:["']-\w["'],)?` + longFlag)},
	{SurfaceFlag, "long", ".rs", regex.New(`(?:\.long\(|\blong=)` + bareFlag)},
	{SurfaceFlag, "long", ".rs",
		regex.New(`#\[(?:arg|clap|structopt)\((?:[^\]]*,)?long(?:,[^\]]*)?\)\](?:pub )?(?P<name>\w+):`)},
}

// entryPoint is a route or a flag. For a route, name is the path, and verb may be empty.
type entryPoint struct {
	file       *File
	kind       SurfaceKind
	verb, name string
	line       int
}

func (e entryPoint) as(status change.Status) SurfaceChange {
	name := strings.TrimSpace(e.verb + " " + cmp.Or(e.name, "/"))
	if e.kind == SurfaceFlag {
		name = "--" + e.name
	}
	return SurfaceChange{File: e.file, Kind: e.kind, Name: name, Status: status, Line: e.line}
}

func entryPointChanges(worked, sources []*File) []SurfaceChange {
	const mostCompared = 500
	var before, after []entryPoint
	for _, file := range worked {
		if file.Kind == Source && file.Role == "" {
			before = append(before, changedEntryPoints(file, file.Before)...)
			after = append(after, changedEntryPoints(file, file.After)...)
		}
	}
	var changes []SurfaceChange
	standing := declaredByStatement{}
	for _, e := range after[:min(len(after), mostCompared)] {
		if !slices.ContainsFunc(before, func(old entryPoint) bool { return old.becomes(e, sources) }) && !standing.has(e, e.file.Before) {
			changes = append(changes, e.as(change.Added))
		}
	}
	for _, e := range before[:min(len(before), mostCompared)] {
		isKept := slices.ContainsFunc(after, func(now entryPoint) bool { return e.becomes(now, sources) })
		if !isKept && !standing.has(e, e.file.After) && !e.isRewritten(sources, after) {
			changes = append(changes, e.as(change.Deleted))
		}
	}
	return changes
}

func changedEntryPoints(file *File, side Side) []entryPoint {
	var found []entryPoint
	for _, statement := range side.Statements {
		if !file.IsTestLine(side, statement.Line) {
			found = append(found, declaredEntryPoints(file, side, statement)...)
		}
	}
	return found
}

func declaredEntryPoints(file *File, side Side, statement *syntax.Statement) []entryPoint {
	if statement.Code == statement.Text && side.Language != syntax.Rust && side.Language != syntax.Ruby {
		return nil // it has no string
	}
	var found []entryPoint
	for _, form := range entryPoints {
		if !strings.Contains(file.Path, form.file) || !hasHint(statement.Text, form.hints) {
			continue
		}
		for _, groups := range form.pattern.FindAllStringSubmatch(statement.Text, -1) {
			e := entryPoint{file: file, kind: form.kind, name: groups[form.pattern.Compiled().SubexpIndex("name")], line: statement.Line}
			for i, group := range form.pattern.Compiled().SubexpNames() {
				if group == "verb" {
					e.verb += strings.ToUpper(groups[i])
				}
			}
			at := slices.IndexFunc(side.Lines[statement.Line:statement.LastLine+1], func(line string) bool {
				return strings.Contains(line, e.name)
			})
			e.line += max(0, at)
			if e.kind == SurfaceFlag && side.Language == syntax.Rust {
				e.name = strings.ReplaceAll(e.name, "_", "-")
			}
			for verb := range strings.SplitSeq(e.verb, ",") {
				e.verb = strings.Trim(verb, `"'`)
				found = append(found, e)
			}
		}
	}
	return found
}

func hasHint(code, hints string) bool {
	for hint := range strings.SplitSeq(hints, " ") {
		if strings.Contains(code, hint) {
			return true
		}
	}
	return false
}

// declaredByStatement remembers what each statement declares, since a file of routes is searched once for each new one.
type declaredByStatement map[statementKey][]entryPoint

type statementKey struct {
	file    *File
	version *syntax.File
	index   int
}

// has reports whether a version of an entry point's file declares it, on any line.
func (d declaredByStatement) has(e entryPoint, side Side) bool {
	needle := e.name
	if e.kind == SurfaceFlag && side.Language == syntax.Rust {
		needle, _, _ = strings.Cut(needle, "-")
	}
	isSame := func(other entryPoint) bool {
		return other.kind == e.kind && other.name == e.name && other.verb == e.verb
	}
	for line, written := range side.Lines {
		if !strings.Contains(written, needle) {
			continue
		}
		key := statementKey{e.file, side.File, side.StatementAround(line)}
		if _, known := d[key]; !known && key.index >= 0 {
			d[key] = declaredEntryPoints(e.file, side, side.Statement(key.index))
		}
		if slices.ContainsFunc(d[key], isSame) {
			return true
		}
	}
	return false
}

var optionalSegment = regex.New(`\([/.][^)]*\)+|\?<[\w.]*>(?:&.*)?$`)

var pathParameter = regex.New(`\(\?P?<[^)]*\)|\([^)]*\)|\{[^}]*\}|<[^>]*>|:\w+\??|\*\w*`)

// shape is a path without the names of its parameters, which no caller sees.
func (e entryPoint) shape() string {
	required := optionalSegment.ReplaceAllString(strings.Trim(e.name, "^$?"), "")
	return path.Clean("/" + pathParameter.ReplaceAllString(required, "*"))
}

// becomes reports whether a new entry point takes an old one's calls. A route's prefix may have moved into a group, or out of one.
func (e entryPoint) becomes(now entryPoint, sources []*File) bool {
	if e.kind != now.kind || e.verb != now.verb && e.verb != "" && now.verb != "" {
		return false
	}
	if e.name == now.name || e.kind == SurfaceFlag {
		return e.name == now.name
	}
	was, is := strings.TrimSuffix(e.shape(), "/"), strings.TrimSuffix(now.shape(), "/")
	isGroup := func(prefix string, textOf func(*File) string) bool {
		name := path.Base(strings.TrimRight(prefix, "/*"))
		ending := regex.New(`\b` + regexp.QuoteMeta(name) + `(?:/[{:<][^/"']*)?/?["']`)
		return slices.ContainsFunc(sources, func(file *File) bool { return ending.MatchString(textOf(file)) })
	}
	switch {
	case was == is:
		return true
	case strings.HasSuffix(was, is):
		return isGroup(strings.TrimSuffix(was, is), func(f *File) string { return f.New.Text })
	case strings.HasSuffix(is, was):
		return isGroup(strings.TrimSuffix(is, was), func(f *File) string { return f.Old.Text })
	}
	return false
}

// isRewritten reports whether a new line has the name in a form that is not in the table: an alias, a redirect, another framework.
func (e entryPoint) isRewritten(sources []*File, declared []entryPoint) bool {
	name := strings.Trim(e.name, "^$/")
	if slices.ContainsFunc(declared, func(now entryPoint) bool { return now.name == e.name }) {
		return false
	}
	if name == "" {
		return true // the root is too short to look for
	}
	quotedName := regex.New(`["'](?:--|/)?` + regexp.QuoteMeta(name) + `/?["' =]`)
	return slices.ContainsFunc(sources, func(file *File) bool {
		return slices.ContainsFunc(file.After.Changed, func(line int) bool {
			return strings.Contains(file.New.Lines[line], name) && quotedName.MatchString(file.After.Uncommented(line))
		})
	})
}
