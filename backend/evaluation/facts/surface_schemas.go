package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/change"
)

// schemaEntry is something that a schema declares. Its shape is what a client depends on besides the name.
type schemaEntry struct {
	publicName
	shape string
}

// readEntry reads one line of a schema, given the lines that it is nested in, innermost first. Its kind is empty if it declares nothing.
type readEntry func(line string, headings []string) schemaEntry

func schemaReader(file *File) readEntry {
	const header = 300
	switch path.Ext(file.Path) {
	case ".proto":
		return protoEntry
	case ".graphql", ".graphqls", ".gql":
		return graphQLEntry
	case ".yaml", ".yml", ".json":
		for _, content := range []string{file.Old.Text, file.New.Text} {
			if hasHint(content[:min(len(content), header)], `openapi: swagger: "openapi": "swagger":`) {
				return openAPIEntry
			}
		}
	}
	return nil
}

var (
	protoType   = regex.New(`^(?:message|enum|service) (\w+)`)
	protoField  = regex.New(`^(?:optional |required )?(.*?)\s*\b(\w+)\s*=\s*(\d+)`)
	protoCall   = regex.New(`^rpc (\w+)\s*(\([^{;]*\))`)
	graphType   = regex.New(`^(?:extend )?(?:type|input|interface|enum) (\w+)`)
	graphField  = regex.New(`^(\w+)(?:\(.*\))?(?::\s*([\w\[\]!]+)|\(|$)`)
	openAPIKey  = regex.New(`^["']?([^"':\s]+)["']?:`)
	openAPIVerb = setOf("get post put patch delete")
)

func firstGroup(pattern *regex.Regex, lines ...string) string {
	for _, line := range lines {
		found := pattern.FindStringSubmatch(line)
		if found != nil {
			return found[1]
		}
	}
	return ""
}

func protoEntry(line string, headings []string) schemaEntry {
	owner := firstGroup(protoType, headings...)
	call, field := protoCall.FindStringSubmatch(line), protoField.FindStringSubmatch(line)
	switch {
	case protoType.MatchString(line):
		return schemaEntry{publicName: publicName{kind: SurfaceType, name: firstGroup(protoType, line)}}
	case call != nil:
		return schemaEntry{publicName{kind: SurfaceFunction, owner: owner, name: call[1]}, strings.ReplaceAll(call[2], " ", "")}
	case field != nil && owner != "" && field[1] != "option":
		return schemaEntry{publicName{kind: SurfaceField, owner: owner, name: field[2]}, strings.TrimSpace(field[1] + " = " + field[3])}
	}
	return schemaEntry{}
}

func graphQLEntry(line string, headings []string) schemaEntry {
	field := graphField.FindStringSubmatch(line)
	switch {
	case graphType.MatchString(line):
		return schemaEntry{publicName: publicName{kind: SurfaceType, name: firstGroup(graphType, line)}}
	case field != nil && len(headings) == 1 && graphType.MatchString(headings[0]):
		return schemaEntry{publicName{kind: SurfaceField, owner: firstGroup(graphType, headings[0]), name: field[1]},
			strings.ReplaceAll(field[2], "!", "")}
	}
	return schemaEntry{}
}

func openAPIEntry(line string, headings []string) schemaEntry {
	if len(headings) < 2 {
		return schemaEntry{}
	}
	key, parent := firstGroup(openAPIKey, line), firstGroup(openAPIKey, headings[0])
	switch {
	case openAPIVerb[key] && strings.HasPrefix(parent, "/"):
		return schemaEntry{publicName: publicName{kind: SurfaceRoute, name: strings.ToUpper(key) + " " + parent}}
	case key != "" && parent == "properties" && len(headings) > 2 && setOf("schemas definitions")[firstGroup(openAPIKey, headings[2])]:
		return schemaEntry{publicName: publicName{kind: SurfaceField, owner: firstGroup(openAPIKey, headings[1]), name: key}}
	}
	return schemaEntry{}
}

func schemaEntries(side Side, read readEntry) []schemaEntry {
	const deepest = 8
	var entries []schemaEntry
	outline := side.Outline()
	inDescription := false
	for line := range side.Lines {
		written := side.Uncommented(line)
		if strings.Count(written, `"""`) == 1 {
			inDescription = !inDescription
		}
		if written == "" || inDescription {
			continue
		}
		var headings []string
		for above := outline.Parent(line); above >= 0 && len(headings) < deepest; above = outline.Parent(above) {
			headings = append(headings, side.Uncommented(above))
		}
		entry := read(written, headings)
		if entry.kind != "" {
			entry.line = line
			entries = append(entries, entry)
		}
	}
	return entries
}

// key is the same for two routes that differ only in what their parameters are called.
func (e schemaEntry) key() string { return pathParameter.ReplaceAllString(e.fullName(), "*") }

// schemaChanges compares Protocol Buffers, GraphQL and OpenAPI files. An entry may move from one file to another.
func schemaChanges(worked []*File) []SurfaceChange {
	before, after := map[*File][]schemaEntry{}, map[*File][]schemaEntry{}
	had, has := set{}, map[string][]schemaEntry{}
	for _, file := range worked {
		read := schemaReader(file)
		if read == nil || file.Kind == Test || file.Role == Example {
			continue
		}
		before[file] = schemaEntries(file.Before, read)
		after[file] = schemaEntries(file.After, read)
		for _, entry := range before[file] {
			had[entry.key()] = true
		}
		for _, entry := range after[file] {
			has[entry.key()] = append(has[entry.key()], entry)
		}
	}
	var changes []SurfaceChange
	for _, file := range worked {
		said := set{}
		for _, entry := range after[file] {
			if !had[entry.key()] && !said[entry.owner] {
				said[entry.fullName()] = true
				changes = append(changes, entry.as(change.Added, file))
			}
		}
		// A whole file that goes is most often a copy of a schema that is kept elsewhere.
		if file.Status == change.Deleted {
			continue
		}
		for _, entry := range before[file] {
			now := has[entry.key()]
			switch {
			case said[entry.owner] || !file.Before.Has(entry.line):
			case len(now) == 0:
				said[entry.fullName()] = true
				changes = append(changes, entry.as(change.Deleted, file))
			case !slices.ContainsFunc(now, entry.fits) && slices.Contains(after[file], now[0]):
				changed := now[0].as(change.Modified, file)
				changed.How = "changes from " + text.Code(entry.shape) + " to " + text.Code(now[0].shape)
				changes = append(changes, changed)
			}
		}
	}
	return changes
}

func (e schemaEntry) fits(now schemaEntry) bool {
	return e.shape == now.shape || e.shape == "" || now.shape == ""
}
