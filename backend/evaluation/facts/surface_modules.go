package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// In the languages of this file, a library chooses which of its modules' names to pass on.

var (
	reExport        = regex.New(`(?m)^export\s+(?:type\s+)?(\*|\{[^}]*\})[^'";]*from\s+['"](\.[^'"]*)['"]`)
	serverManifests = []string{"Gemfile", "go.mod", "manage.py", "pyproject.toml", "composer.json", "pom.xml", "Cargo.toml"}
	scriptEndings   = []string{".ts", ".js", ".tsx", ".mjs", "/index.ts", "/index.js", "/index.tsx"}
)

func (p *project) inJavaScript(file, name string, kind SurfaceKind) Audience {
	root, manifest := p.nearest(file, "package.json")
	isIndex := strings.HasPrefix(path.Base(file), "index.")
	switch {
	case manifest == "" && kind == SurfaceType && !isIndex && !strings.Contains(p.text(file), "class "+name):
		return Internal // exported so that its neighbours can use it
	case manifest == "" && slices.ContainsFunc(serverManifests, func(name string) bool { return p.text(name) != "" }):
		return Internal // a script for the pages of a server in another language
	case manifest == "":
		return Importable
	case strings.Contains(manifest, `"private": true`) || strings.Contains(manifest, `"private":true`):
		return Internal
	}
	inPackage := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(file, root+"/"), "src/"), "lib/")
	module := strings.TrimSuffix(inPackage, path.Ext(inPackage))
	if module == "index" || strings.Contains(manifest, "/"+module+".") || strings.Contains(manifest, `"`+module+`.js"`) {
		return Published
	}
	entries := []string{path.Join(root, "src/index"), path.Join(root, "index"), path.Join(root, "lib/index")}
	if !isIndex && strings.Contains(manifest, "/"+path.Dir(module)+"/index.") {
		entries = append(entries, path.Join(path.Dir(file), "index"))
	}
	hasEntry := false
	for _, entry := range entries {
		hasEntry = hasEntry || p.script(entry) != ""
		if !p.passesOn(p.script(entry), file, name, 0) {
			continue
		}
		// A wildcard passes on a module's helpers with the rest.
		if !syntax.HasWord(p.text(p.script(entry)), name) {
			return Importable
		}
		return Published
	}
	isLibrary := hasHint(manifest, `"main" "exports" "module" "types"`)
	if isLibrary && !hasEntry {
		return Importable
	}
	return Internal
}

// script resolves an import to a file, or to "".
func (p *project) script(module string) string {
	for _, ending := range scriptEndings {
		file := strings.TrimSuffix(module, ".js") + ending
		if p.text(file) != "" {
			return file
		}
	}
	return ""
}

// passesOn follows an entry point's re-exports to the file that declares a name.
func (p *project) passesOn(entry, file, name string, depth int) bool {
	const deepest = 3
	if entry == "" || entry == file || depth > deepest {
		return entry == file
	}
	content := p.text(entry)
	if syntax.HasWord(content, name) {
		return slices.ContainsFunc(p.exportsOf(entry).lists, func(list string) bool { return syntax.HasWord(list, name) })
	}
	if !strings.Contains(content, "export *") {
		return false
	}
	for _, found := range p.exportsOf(entry).passedOn {
		target := path.Join(path.Dir(entry), found[2])
		leadsThere := strings.HasPrefix(file, strings.TrimSuffix(strings.TrimSuffix(target, ".js"), "/index"))
		if found[1] == "*" && leadsThere && p.passesOn(p.script(target), file, name, depth+1) {
			return true
		}
	}
	return false
}

var exportList = regex.New(`(?m)^(?:export(?: type)?|module\.exports =) (?:\{[^}]*\}|default \w+|\w+;?$)|` +
	`^(?:module\.)?exports\..*`)

// exports is what a script offers by name, and the matches of reExport in it.
type exports struct {
	lists    []string
	passedOn [][]string
}

// exportsOf reads a script once, however many names a change adds.
func (p *project) exportsOf(script string) exports {
	found, known := p.exports[script]
	if !known {
		found = exports{exportList.FindAllString(p.text(script), -1), reExport.FindAllStringSubmatch(p.text(script), -1)}
		p.exports[script] = found
	}
	return found
}

// passages lists each part of a text that follows a start and reaches to one of some ending bytes.
func passages(content, start, endings string) []string {
	parts := strings.Split(content, start)[1:]
	for i, part := range parts {
		end := strings.IndexAny(part, endings)
		if end >= 0 {
			parts[i] = part[:end]
		}
	}
	return parts
}

func (p *project) inPython(file, name string) Audience {
	_, manifest := p.nearest(file, "setup.py", "setup.cfg", "pyproject.toml")
	isApplication := p.text("manage.py") != "" || strings.Contains(manifest, "package-mode = false") ||
		manifest == "" && (p.text("requirements.txt") != "" || p.text("Dockerfile") != "")
	listed := passages("\n"+p.text(file), "\n__all__ ", "])")
	isListed := slices.ContainsFunc(listed, func(list string) bool { return syntax.HasWord(list, name) })
	isHidden := strings.Contains(strings.ReplaceAll("/"+file, "/__init__", ""), "/_")
	if isApplication {
		return Internal
	}
	module := strings.TrimSuffix(path.Base(file), ".py")
	for folder := path.Dir(file); folder != path.Dir(folder); folder = path.Dir(folder) {
		index := p.text(folder, "__init__.py")
		takesAll := strings.Contains(index, "."+module+" import *") && (isListed || len(listed) == 0)
		if !strings.Contains("/"+folder, "/_") && (takesAll || syntax.HasWord(index, name)) {
			return Published
		}
	}
	switch {
	case isHidden || len(listed) > 0 && !isListed:
		return Internal
	case isListed:
		return Published
	}
	return Importable
}

func (p *project) inRust(file, name string) Audience {
	root, manifest := p.nearest(file, "Cargo.toml")
	source := path.Join(root, "src")
	if manifest == "" {
		source, _, _ = strings.Cut(file, "/")
	}
	parent := p.text(source, "lib.rs")
	isProgram := p.text(source, "main.rs") != "" || path.Base(file) == "main.rs" || strings.Contains(file, "/bin/")
	switch {
	case isProgram || strings.Contains(manifest, "publish = false") || manifest != "" && parent == "":
		return Internal
	case parent == "":
		return Importable
	}
	modules := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(file, source+"/"), ".rs"), "/mod")
	for module := range strings.SplitSeq(modules, "/") {
		passesOn := func(use string) bool {
			return syntax.HasWord(use, module) && syntax.HasWord(use, name) || strings.Contains(use, module+"::*")
		}
		if module == "lib" || slices.ContainsFunc(passages(parent, "pub use ", ";"), passesOn) {
			return Published
		}
		if !strings.Contains(parent, "pub mod "+module+";") {
			return Internal
		}
		source = path.Join(source, module)
		parent = p.text(source, "mod.rs") + p.text(source+".rs")
	}
	return Published
}
