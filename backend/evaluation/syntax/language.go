package syntax

import (
	"path"
	"strings"

	"quorum/backend/change"
)

// Language describes how to read one language. Adding one takes a row in languages.go.
type Language struct {
	Name string
	// Family groups languages whose tests can exercise each other's code.
	Family string

	extensions string
	// interpreters are the programs that a "#!" line names, without their versions.
	interpreters string
	// unpack is set for a file that holds code of another language.
	unpack        func(*change.Content) embeddedCode
	literals      []literal
	blockComments bool

	structure structure
	// branches are the words that add a path; blocks open a level of nesting; types declare one.
	// Each is a list with spaces between.
	branches, blocks, types, imports string
	// keyword introduces a function. Without one, a function is a name, parameters and a body.
	keyword string
	// qualifiers may stand between a header and its body.
	qualifiers string
	features   feature
	public     func(declaration) bool
	test       func(declaration) bool

	opensLiteral [256]bool
	// keywords lists the words that have a role, under their first byte.
	keywords [256][]keyword
	// roleLengths has bit n set under a first byte if some keyword of n bytes starts so.
	roleLengths [256]uint32
}

type keyword struct {
	text string
	role role
}

// structure is how a language marks its blocks.
type structure uint8

const (
	unstructured structure = iota // functions are not looked for
	braced
	byIndentation
	byKeyword
	byCommand // as in a shell
)

type feature uint16

const (
	ternary         feature = 1 << iota // a ? b : c
	nullableTypes                       // so only a spaced ? is a ternary
	bareConditions                      // a condition needs no parentheses
	namedByShape                        // name(parameters) { is a function
	arrowFunctions                      // (a) => b is a function
	equalsBodies                        // fun f() = value
	arrowBodies                         // int F() => value;
	preprocessor                        // lines that start with # are not code to scan
	matchArms                           // each => or -> directly in a block is a branch
	receivers                           // func (r T) Name()
	semicolonsEndIt                     // a declaration runs to its semicolon, across lines
	bracesAreBlocks                     // no literal is written between braces
	spacedWords                         // spaces part a command's arguments, so a statement keeps them
)

func (l *Language) has(f feature) bool { return l.features&f != 0 }

// Structural reports whether functions are found in this language.
func (l *Language) Structural() bool { return l.structure != unstructured || l.unpack != nil }

// IndentationMatters reports whether indenting a line can change what a program does.
func (l *Language) IndentationMatters() bool { return l.structure == byIndentation }

var byExtension, byInterpreter = map[string]*Language{}, map[string]*Language{}

// ForPath returns the language of a file, or Plain.
func ForPath(file string) *Language {
	name := strings.ToLower(path.Base(file))
	if language := byExtension[name]; language != nil {
		return language
	}
	if language := byExtension[path.Ext(name)]; language != nil {
		return language
	}
	return Plain
}

// ForFile is ForPath, but goes by the "#!" line of a script whose name does not say what it is.
func ForFile(file string, content *change.Content) *Language {
	const longestLine = 200
	language := ForPath(file)
	if language != Plain || !strings.HasPrefix(content.Text, "#!") {
		return language
	}
	line := content.Lines[0][2:min(len(content.Lines[0]), longestLine)]
	for _, word := range strings.Fields(line) {
		interpreter := strings.TrimRight(path.Base(word), "0123456789.")
		if language := byInterpreter[interpreter]; language != nil {
			return language
		}
	}
	return Plain
}

func define(l Language) *Language {
	for _, interpreter := range strings.Fields(l.interpreters) {
		byInterpreter[interpreter] = &l
	}
	for _, extension := range strings.Fields(l.extensions) {
		byExtension[extension] = &l
	}
	for _, candidate := range l.literals {
		l.opensLiteral[candidate.first] = true
		if candidate.comment && candidate.first == '/' {
			l.blockComments = true
		}
	}
	for wordRole, words := range map[role]string{
		roleBranch: l.branches, roleBlock: l.blocks, roleType: l.types, roleImport: l.imports,
		roleFunction: l.keyword, roleQualifier: l.qualifiers,
	} {
		for _, word := range strings.Fields(words) {
			l.keywords[word[0]] = append(l.keywords[word[0]], keyword{word, wordRole})
			l.roleLengths[word[0]] |= 1 << len(word)
		}
	}
	if l.Family == "" {
		l.Family = l.Name
	}
	return &l
}
