package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/cache"
	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// Audience says who can use a name that its file declares public.
type Audience int

// The audiences, from the narrowest.
const (
	// Internal names are in an application, a private package, or a module that no entry point passes on.
	Internal Audience = iota + 1
	// Importable names can be reached from outside, though nothing says that they are meant to be.
	Importable
	// Published names are offered by a library's entry point, or by a language in which public means just that.
	Published
)

// project reads a repository's manifests and entry points, before or after a change.
type project struct {
	change  *Change
	old     bool
	texts   map[string]string
	exports map[string]exports
	// byFolder remembers the audience in the languages where a folder's names all have the same.
	byFolder map[string]Audience
}

func newProject(c *Change, old bool) *project {
	return &project{change: c, old: old, texts: map[string]string{}, exports: map[string]exports{}, byFolder: map[string]Audience{}}
}

// text is empty for a file that does not exist.
func (p *project) text(parts ...string) string {
	file := path.Join(parts...)
	known, isKnown := p.texts[file]
	if isKnown {
		return known
	}
	content := p.change.ReadText
	if p.old && p.change.SeesRepository() {
		content = p.change.Change.BaseTree.Read
	}
	p.texts[file] = ""
	found := content(file)
	if found != nil {
		p.texts[file] = found.Text
	}
	return p.texts[file]
}

// nearest finds the closest file of one of some names, in a file's folder or above it.
func (p *project) nearest(file string, names ...string) (folder, content string) {
	for folder = path.Dir(file); ; folder = path.Dir(folder) {
		for _, name := range names {
			if p.text(folder, name) != "" {
				return folder, p.text(folder, name)
			}
		}
		if folder == "." || folder == "/" {
			return "", ""
		}
	}
}

// list gives the files in one folder, as it was before the change.
func (p *project) list(wanted string) (names []string, exists bool) {
	if !p.change.SeesRepository() {
		return nil, false
	}
	wanted = strings.TrimPrefix(path.Clean("/"+wanted), "/")
	p.change.Change.BaseTree.Walk(func(folder string, files []string) bool {
		if folder == wanted {
			names, exists = files, true
		}
		return folder != wanted && (folder == "" || strings.HasPrefix(wanted, folder+"/"))
	})
	return names, exists
}

func (p *project) audienceOf(s SurfaceChange) Audience {
	file := s.File.Path
	if p.old {
		file = s.File.FormerPath()
	}
	// A member is as public as its type.
	name, _, _ := strings.Cut(s.Name, ".")
	language, folder := s.File.After.Language, path.Dir(file)+path.Ext(file)
	switch {
	case language.Family == "JavaScript":
		return p.inJavaScript(file, name, s.Kind)
	case language == syntax.Python:
		return p.inPython(file, name)
	case language == syntax.Rust:
		return p.inRust(file, name)
	case p.byFolder[folder] != 0:
	case language == syntax.Go:
		p.byFolder[folder] = p.inGo(file)
	case language == syntax.CSharp:
		p.byFolder[folder] = p.inDotNet(file)
	default:
		p.byFolder[folder] = p.byManifest(file)
	}
	return p.byFolder[folder]
}

// buildFile tells an application from a library, where a language has no more to say.
type buildFile struct {
	extensions, names    string
	application, library *regex.Regex
}

var buildFiles = []buildFile{
	{
		".java .kt .scala", "pom.xml build.gradle build.gradle.kts build.sbt",
		regex.New(`spring-boot-(?:maven-plugin|starter-parent)|["']org\.springframework\.boot["']|android\.application|` +
			`<packaging>war|quarkus|["']application["']|mainClass|deploy\.skip>true`),
		regex.New(`maven-publish|java-library|<licenses>|<distributionManagement>|<parent>`),
	},
	{".php", "composer.json", regex.New(`"type":\s*"project"|"laravel/framework"`), regex.New(`"autoload"`)},
	{".rb", "Gemfile", regex.New(`(?m)^gem ["'](?:rails|sinatra|hanami)["']`), regex.New(`(?m)^gemspec`)},
	{".dart", "pubspec.yaml", regex.New(`publish_to:\s*["']?none`), regex.New(`(?m)^version:`)},
	{".swift", "Package.swift", regex.New(`\.executable\(`), regex.New(`\.library\(`)},
}

func (p *project) byManifest(file string) Audience {
	if path.Ext(file) == ".rb" && strings.HasPrefix(file, "app/") {
		return Internal
	}
	for _, manifest := range buildFiles {
		if !slices.Contains(strings.Fields(manifest.extensions), path.Ext(file)) {
			continue
		}
		_, content := p.nearest(file, strings.Fields(manifest.names)...)
		return manifest.audience(content)
	}
	return Importable
}

// manifestAudiences spares a history from searching the same long manifest for each commit.
var manifestAudiences = cache.New[Audience](2 << 20)

func (b buildFile) audience(content string) Audience {
	key := b.names + content
	audience, known := manifestAudiences.Get(key)
	if known {
		return audience
	}
	switch isLibrary := b.library.MatchString(content); {
	case isLibrary && b.extensions == ".rb":
		audience = Importable // a method is public unless its author thought to say otherwise
	case b.application.MatchString(content):
		audience = Internal
	case isLibrary:
		audience = Published
	default:
		audience = Importable
	}
	manifestAudiences.Put(key, audience, len(key))
	return audience
}

// inGo takes a module for an application if it builds a program and has no package of its own at its root.
func (p *project) inGo(file string) Audience {
	const mostRead = 3
	root, manifest := p.nearest(file, "go.mod")
	if manifest == "" {
		return Importable
	}
	names, _ := p.list(root)
	sources := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || name == "tools.go"
	})
	hasLibrary := slices.ContainsFunc(sources[:min(len(sources), mostRead)], func(name string) bool {
		return !strings.HasPrefix(p.text(root, name), "package main") && !strings.Contains(p.text(root, name), "\npackage main")
	})
	_, hasCommands := p.list(path.Join(root, "cmd"))
	switch {
	case !hasLibrary && (hasCommands || len(sources) > 0):
		return Internal
	case hasCommands:
		return Importable
	}
	return Published
}

var (
	dotNetProgram = regex.New(`Sdk\.(?:Web|Worker|BlazorWebAssembly)|<OutputType>(?:Win)?Exe|<IsPackable>false`)
	dotNetPackage = regex.New(`<(?:PackageId|PackageTags|GeneratePackageOnBuild|PackageLicense\w+|IsPackable>true)`)
)

func (p *project) inDotNet(file string) Audience {
	manifest := ""
	for folder := path.Dir(file); manifest == "" && folder != path.Dir(folder); folder = path.Dir(folder) {
		names, _ := p.list(folder)
		for _, name := range names {
			if path.Ext(name) == ".csproj" {
				manifest = p.text(folder, name)
			}
		}
	}
	switch {
	case dotNetProgram.MatchString(manifest):
		return Internal
	case dotNetPackage.MatchString(manifest):
		return Published
	case p.text("Dockerfile") != "":
		return Internal
	}
	return Importable
}
