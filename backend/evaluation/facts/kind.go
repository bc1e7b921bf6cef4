package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/change/attributes"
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

// classifier decides kinds: by the user's globs, then .gitattributes, then the file's path and content.
type classifier struct {
	globs      Globs
	attributes attributes.Rules
	// exists reports whether the repository has a file. It is nil where there is no repository to ask.
	exists func(file string) bool
}

// fileToClassify is a file whose kind is to be decided.
type fileToClassify struct {
	path string
	// name, extension and folders are in lower case. A file at the root has the one folder ".".
	name, extension string
	folders         []string
	// content is empty if only the path is known, and then the path decides.
	content  *change.Content
	language *syntax.Language
	exists   func(file string) bool
}

func (c classifier) toClassify(file *change.File) *fileToClassify {
	lower := strings.ToLower(file.Path)
	s := &fileToClassify{
		path: file.Path, name: path.Base(lower), extension: path.Ext(lower), folders: strings.Split(path.Dir(lower), "/"),
		content: file.New, language: languageOf(file), exists: c.exists,
	}
	if file.Status == change.Deleted {
		s.content = file.Old
	}
	return s
}

func (c classifier) classify(file *change.File) (Kind, Role) {
	if file.Form != change.Text && file.Form != change.Oversize && file.Form != change.Unavailable {
		return Binary, ""
	}
	chosen, denied := c.overridesFor(file.Path)
	switch s := c.toClassify(file); {
	case chosen != "":
		return chosen, ""
	case isLockFile(file.Path):
		return Lock, ""
	case !denied[Vendored] && s.isVendored():
		return Vendored, ""
	case s.isSnapshot():
		return Generated, Snapshot
	case s.extension == ".svg":
		return Binary, ""
	case !denied[Generated] && s.isGenerated():
		return Generated, ""
	default:
		return s.countedKind(!denied[Docs])
	}
}

func (s *fileToClassify) countedKind(mayBeDocs bool) (Kind, Role) {
	switch {
	case testDataFolders.hasAny(s.folders) && !s.isAboutFixtures():
		return Test, TestData
	case s.isInputOfTests():
		return Test, TestData
	case s.isProgram() && s.isTestCode():
		return Test, ""
	case s.isBuildScript() && s.hasLogic():
		return Source, Example
	case s.isBuildScript() || s.extension == ".txt" && strings.Contains(strings.ToLower(s.path), "requirements"):
		return Config, ""
	case mayBeDocs && s.isNamedAsDocs():
		return Docs, ""
	case s.extension == "" && s.content.Text == "" && s.isInTestFolder():
		return Test, "" // most likely a script
	case !s.isProgram() && s.isInTestFolder():
		return Test, TestData
	case mayBeDocs && (docsExtensions[s.extension] || !s.isProgram() && s.isInDocsFolder()):
		return Docs, ""
	case s.isSettings():
		return Config, ""
	}
	return Source, s.sourceRole()
}

func (s *fileToClassify) isProgram() bool {
	return s.language.Structural() || s.language == syntax.Hashed
}

// isWhole is false when the content is unknown, or only the hunks of a diff are, so that what it lacks says nothing.
func (s *fileToClassify) isWhole() bool { return s.content.Text != "" && s.content.Known == nil }

// head is the start of the file, where it has its licence, package and imports.
func (s *fileToClassify) head() string {
	const headBytes = 4000
	return s.content.Text[:min(len(s.content.Text), headBytes)]
}

// folderPath is the path, as it is written, of the folder with an index.
func (s *fileToClassify) folderPath(index int) string {
	return strings.Join(strings.SplitN(s.path, "/", index+2)[:index+1], "/")
}

func (s *fileToClassify) has(file string) bool { return s.exists != nil && s.exists(file) }

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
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

var proseExtensions = set{
	"": true, ".md": true, ".markdown": true, ".mdx": true, ".rst": true, ".adoc": true, ".txt": true, ".rdoc": true, ".org": true,
}
