package facts

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// Kind is what a file is for.
type Kind string

// The kinds of file. The last four are listed and never counted.
const (
	Source    Kind = "source"
	Test      Kind = "test"
	Docs      Kind = "docs"
	Config    Kind = "config"
	Generated Kind = "generated"
	Vendored  Kind = "vendored"
	Lock      Kind = "lock"
	Binary    Kind = "binary"
)

// Counted reports whether work on files of this kind counts.
func (k Kind) Counted() bool { return k == Source || k == Test || k == Docs || k == Config }

// Role refines a kind.
type Role string

// The roles that change how a file is judged.
const (
	Snapshot  Role = "snapshot"  // written by a test tool
	TestData  Role = "test data" // read by tests
	Migration Role = "migration"
	Notebook  Role = "notebook"
	Example   Role = "example" // examples, benchmarks and helper scripts: code that is not the product
)

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for _, word := range strings.Fields(words) {
		s[word] = true
	}
	return s
}

func (s set) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

var (
	lockNames = setOf(`go.sum go.work.sum package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json
		package.resolved gradle.lockfile bun.lockb .terraform.lock.hcl pylock.toml cartfile.resolved`)
	vendorFolders    = setOf("vendor vendored _vendor node_modules bower_components third_party third-party thirdparty 3rdparty godeps pods .yarn site-packages")
	generatedFolders = setOf("dist deno_dist generated __generated__ .next __pycache__")
	generatedEndings = strings.Fields(`.min.js .min.css .js.map .css.map .pb.go .pb.cc .pb.h _pb2.py _pb2_grpc.py .pb.gw.go
		.designer.cs .g.cs .g.dart .freezed.dart _generated.go .generated.ts .gen.go .gen.ts .pbxproj`)
	testFolders          = setOf("test tests __tests__ spec specs testsuite e2e cypress androidtest integrationtest runtime-tests runtime_tests __mocks__")
	testDataFolders      = setOf("testdata fixtures __fixtures__ test-data test_data")
	docsFolders          = setOf("doc docs documentation changelog changelog.d changes .changeset man xdocs site")
	exampleFolders       = setOf("example examples sample samples demo demos script scripts benchmark benchmarks benches bench tools helpers contrib hack build .github")
	nestedExampleFolders = setOf("examples benchmarks benches")
	shippedFolders       = setOf("src app lib assets static public")
	migrationFolders     = setOf("migrations migrate migration alembic")
	docsExtensions       = setOf(".md .markdown .mdx .rst .adoc .asciidoc .txt .rdoc .org .tex .pod .1 .po .pot .apt")
	docsNames            = setOf("readme changelog changes license licence copying notice authors contributors contributing news history todo thanks")
	configExtensions     = setOf(".json .jsonc .yml .yaml .toml .ini .cfg .conf .properties .xml .env .in .mod .gradle .csproj .sln .plist .tf .mk .cmake .gemspec .csv .tsv")
	configNames          = setOf("setup.py conf.py build.ts build.js build.rs gulpfile.js package.swift build.gradle.kts settings.gradle.kts cmakelists.txt constraints.txt noxfile.py")

	testName        = regexp.MustCompile(`^(test_.*\.\w+|conftest\.py|tests?\.py|.*[._-](test|tests|spec|unittest)\.\w+|.*(\w(Test|Tests|TestCase|Spec)|[a-z0-9]IT)\.(java|kt|cs|swift|php|scala|groovy|cpp))$`)
	generatedMarker = regexp.MustCompile(`(?im)^\W*(code generated .*do not edit|@generated|<auto-?generated|(this (file|code) (is|was|has been) )?(auto-?|automatically )generated\b|(this (file|code) (is|was) )?generated (by|from) .*(do not (edit|modify)))`)
)

// classifier decides kinds: by the user's globs, then .gitattributes, then the usual names.
type classifier struct {
	overrides []override
}

func (c classifier) classify(file *change.File) (Kind, Role) {
	if file.Form != change.Text && file.Form != change.Oversize && file.Form != change.Unavailable {
		return Binary, ""
	}
	lower := strings.ToLower(file.Path)
	folders := strings.Split(path.Dir(lower), "/")
	chosen, denied := c.overridesFor(file.Path)
	switch name := path.Base(lower); {
	case chosen != "":
		return chosen, ""
	case lockNames[name] || path.Ext(name) == ".lock":
		return Lock, ""
	case !denied[Vendored] && vendorFolders.hasAny(folders):
		return Vendored, ""
	case path.Ext(name) == ".snap" || path.Ext(name) == ".golden" || slices.Contains(folders, "__snapshots__"):
		return Generated, Snapshot
	case path.Ext(name) == ".svg":
		return Binary, ""
	case !denied[Generated] && looksGenerated(file, name, folders):
		return Generated, ""
	}
	return kindByName(file.Path, languageOf(file), folders, !denied[Docs])
}

func kindByName(file string, language *syntax.Language, folders []string, mayBeDocs bool) (Kind, Role) {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	isProgram := language.Structural() || language == syntax.Hashed
	inTestProject := slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return strings.HasSuffix(folder, "Tests") || strings.HasSuffix(folder, ".Test")
	})
	switch {
	case testDataFolders.hasAny(folders):
		return Test, TestData
	case isProgram && testName.MatchString(path.Base(file)):
		return Test, ""
	case configNames[name] || strings.Contains(name, ".config.") || extension == ".txt" && strings.Contains(strings.ToLower(file), "requirements"):
		return Config, ""
	case mayBeDocs && (docsNames[strings.TrimSuffix(name, extension)] && !isProgram || docsExtensions[extension] && extension != ".txt"):
		return Docs, ""
	case testFolders.hasAny(folders) || inTestProject:
		if isProgram {
			return Test, ""
		}
		return Test, TestData
	case mayBeDocs && (docsExtensions[extension] || docsFolders.hasAny(folders) && !language.Structural()):
		return Docs, ""
	case configExtensions[extension] || name[0] == '.' || language == syntax.Settings || language == syntax.Plain && (extension == "" || folders[0] == ".github"):
		return Config, ""
	}
	if language == syntax.Notebook {
		return Source, Notebook
	}
	return Source, sourceRole(folders)
}

func sourceRole(folders []string) Role {
	isHelperScript := slices.Contains(folders, "scripts") && !shippedFolders.hasAny(folders)
	switch {
	case migrationFolders.hasAny(folders):
		return Migration
	case exampleFolders[folders[0]] || docsFolders[folders[0]] || nestedExampleFolders.hasAny(folders) || isHelperScript:
		return Example
	}
	return ""
}

func looksGenerated(file *change.File, name string, folders []string) bool {
	const headerBytes, minifiedLine = 1200, 500
	if generatedFolders.hasAny(folders) || slices.ContainsFunc(generatedEndings, func(ending string) bool { return strings.HasSuffix(name, ending) }) {
		return true
	}
	content := file.New
	if file.Status == change.Deleted {
		content = file.Old
	}
	if !docsExtensions[path.Ext(name)] && path.Ext(name) != ".ipynb" && len(content.Text) > 10*minifiedLine && len(content.Text)/len(content.Lines) > minifiedLine {
		return true
	}
	header := content.Text[:min(len(content.Text), headerBytes)]
	return (strings.Contains(header, "enerated") || strings.Contains(header, "ENERATED")) && generatedMarker.MatchString(header)
}

// IsProse reports whether a path holds the project's own documentation, as text worth searching.
func IsProse(file string) bool {
	name := strings.ToLower(path.Base(file))
	if extension := path.Ext(name); !proseExtensions[extension] || strings.HasPrefix(name, "licen") {
		return false
	}
	kind, _ := classifier{}.classify(&change.File{Path: file, Form: change.Text, New: &change.Content{}})
	return kind == Docs
}

var proseExtensions = set{"": true, ".md": true, ".markdown": true, ".mdx": true, ".rst": true, ".adoc": true, ".txt": true, ".rdoc": true, ".org": true}
