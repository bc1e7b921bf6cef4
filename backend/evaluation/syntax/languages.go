package syntax

import (
	"slices"
	"strings"
	"unicode"

	"quorum/backend/base/regex"
)

var (
	slashes      = lineComment("//")
	cComments    = []literal{slashes, blockComment("/*", "*/")}
	doubleQuoted = quoting{mark: `"`}.literal()
	singleQuoted = quoting{mark: `'`}.literal()
)

// The languages with function-level analysis.
var (
	Go = define(Language{
		Name: "Go", extensions: ".go", structure: braced,
		literals: slices.Concat(cComments, []literal{doubleQuoted, character, quoting{mark: "`", raw: true, multiline: true}.literal()}),
		branches: "if for case", blocks: "if else for switch select", types: "type", imports: "import package",
		keyword: "func", features: bareConditions | receivers,
		public: func(d declaration) bool { return exported(d.name) && (d.owner == "" || exported(d.owner)) },
		test: func(d declaration) bool {
			if d.callee != "" {
				return d.callee == "It" || d.callee == "Specify" // Ginkgo's
			}
			return d.owner == "" && d.name != "TestMain" && d.params == 1 && d.startsWith("Test", "Fuzz") || d.params == 0 && d.startsWith("Test")
		},
	})
	JavaScript = define(script("JavaScript", ".js .jsx .mjs .cjs", "node nodejs zx"))
	TypeScript = define(script("TypeScript", ".ts .tsx .mts .cts", "deno bun tsx ts-node"))
	Python     = define(Language{
		Name: "Python", extensions: ".py .pyi .pyw", interpreters: "python pypy uv", structure: byIndentation,
		literals: []literal{
			lineComment("#"), docstring(`"""`), docstring(`'''`),
			quoting{mark: `"""`, multiline: true}.literal(), quoting{mark: `'''`, multiline: true}.literal(), doubleQuoted, singleQuoted,
		},
		branches: "if elif for while except and or", blocks: "if elif else for while except match", types: "class", imports: "import from",
		keyword: "def",
		public:  func(d declaration) bool { return !d.startsWith("_") && !d.file.CalledByFramework(d.line) },
		test: func(d declaration) bool {
			return d.startsWith("test") && !HasWord(d.annotations(), "fixture")
		},
	})
	Java = define(Language{
		Name: "Java", Family: "JVM", extensions: ".java", structure: braced,
		literals: slices.Concat(cComments, []literal{quoting{mark: `"""`, multiline: true}.literal(), doubleQuoted, character}),
		branches: "if for while case catch", blocks: "if else for while do switch catch", types: "class interface enum record",
		imports: "import package", qualifiers: "throws", features: ternary | namedByShape | semicolonsEndIt,
		public: func(d declaration) bool {
			return d.says("public", "protected") && !strings.Contains(d.annotations(), "@Override")
		},
		test: annotatedTest,
	})
	Kotlin = define(Language{
		Name: "Kotlin", Family: "JVM", extensions: ".kt .kts", structure: braced,
		literals: []literal{
			slashes, nestedComment, quoting{mark: `"""`, raw: true, multiline: true}.literal(),
			quoting{mark: `"`, interpolation: "${"}.literal(), character, quoting{mark: "`", raw: true}.literal(),
		},
		branches: "if for while catch", blocks: "if else for while do when catch", types: "class interface object",
		imports: "import package", keyword: "fun", features: equalsBodies | matchArms | bracesAreBlocks,
		public: func(d declaration) bool { return !d.says("private", "internal", "override") },
		test:   annotatedTest,
	})
	CSharp = define(Language{
		Name: "C#", extensions: ".cs", structure: braced,
		literals: slices.Concat(cComments, []literal{
			verbatimString, quoting{mark: `"""`, raw: true, multiline: true}.literal(), doubleQuoted, character,
		}),
		branches: "if for foreach while case catch", blocks: "if else for foreach while do switch catch",
		types:   "class interface struct enum record",
		imports: "using", qualifiers: "where", features: ternary | nullableTypes | namedByShape | arrowBodies | preprocessor | semicolonsEndIt,
		public: func(d declaration) bool { return d.says("public", "protected") && !d.says("override") },
		test:   annotatedTest,
	})
	C    = define(cLike("C", ".c .h"))
	CPP  = define(cLike("C++", ".cc .cpp .cxx .hh .hpp .hxx"))
	Rust = define(Language{
		Name: "Rust", extensions: ".rs", structure: braced,
		literals: []literal{slashes, nestedComment, rustRawString, quoting{mark: `"`, multiline: true}.literal(), character},
		branches: "if for while", blocks: "if else for while loop match", types: "struct enum trait impl", imports: "use",
		keyword: "fn", features: bareConditions | matchArms | semicolonsEndIt,
		public: func(d declaration) bool { return d.says("pub") && !strings.Contains(d.header, "pub(") },
		test: func(d declaration) bool {
			marks := d.annotations() + d.header
			return strings.HasSuffix(d.callee, "test") || strings.Contains(marks, "#[") && rustTestAttribute.MatchString(marks)
		},
	})
	Ruby = define(Language{
		Name: "Ruby", extensions: ".rb .rake", interpreters: "ruby", structure: byKeyword,
		literals: []literal{
			lineComment("#"), blockComment("=begin", "\n=end").when(atLineStart), rubyData, rubyHereDocument, percentLiteral, regexLiteral,
			quoting{mark: `"`, multiline: true, interpolation: "#{"}.literal().when(notVariable),
			quoting{mark: `'`, multiline: true}.literal().when(notVariable),
			quoting{mark: "`", interpolation: "#{"}.literal().when(notVariable),
		},
		branches: "if elsif unless while until for when rescue and or", blocks: "if unless while until for case", types: "class module",
		imports: "require require_relative", keyword: "def", features: ternary | nullableTypes,
		public: func(d declaration) bool {
			return !d.hidden && !d.says("private", "protected") && d.name != "initialize"
		},
		test: func(d declaration) bool { return d.startsWith("test_") || exampleWords[d.callee] },
	})
	PHP = define(Language{
		Name: "PHP", extensions: ".php", interpreters: "php", structure: braced,
		literals: slices.Concat(cComments, []literal{
			lineComment("#").when(func(src string, at int) bool { return !strings.HasPrefix(src[at:], "#[") }),
			phpTag, phpMarkup, phpHereDocument,
			quoting{mark: `"`, multiline: true}.literal(), quoting{mark: `'`, multiline: true}.literal(),
		}),
		branches: "if elseif for foreach while case catch and or", blocks: "if else elseif for foreach while do switch catch",
		types: "class interface trait enum", imports: "use namespace", keyword: "function", features: ternary | nullableTypes | semicolonsEndIt,
		public: func(d declaration) bool { return !d.says("private", "protected") && !d.startsWith("__") },
		test: func(d declaration) bool {
			// A data provider passes a test its arguments.
			return annotatedTest(d) || d.startsWith("test") && d.owner != "" && !d.says("private", "protected") || d.isDocumentedAs("@test")
		},
	})
	Swift = define(Language{
		Name: "Swift", extensions: ".swift", structure: braced,
		literals: []literal{
			slashes, nestedComment, quoting{mark: `"""`, multiline: true}.literal(), quoting{mark: `"`, interpolation: `\(`}.literal(),
		},
		branches: "if guard for while case catch", blocks: "if else for while repeat switch catch",
		types:   "class struct enum protocol extension actor",
		imports: "import", keyword: "func init subscript", features: ternary | nullableTypes | bareConditions | bracesAreBlocks,
		public: func(d declaration) bool { return d.says("public", "open") || d.says("extension") },
		test:   annotatedTest,
	})
	Scala = define(Language{
		Name: "Scala", Family: "JVM", extensions: ".scala .sc", structure: braced,
		literals: []literal{
			slashes, nestedComment, quoting{mark: `"""`, raw: true, multiline: true}.literal(),
			quoting{mark: `"`, interpolation: "${"}.literal(), character,
		},
		branches: "if for while case", blocks: "if else for while match catch", types: "class trait object enum", imports: "import package",
		keyword: "def", qualifiers: "then do try finally", features: equalsBodies | bracesAreBlocks,
		public: func(d declaration) bool { return !d.says("private", "protected", "override") },
		test:   annotatedTest,
	})
	Dart = define(Language{
		Name: "Dart", extensions: ".dart", structure: braced,
		literals: []literal{
			slashes, nestedComment, quoting{mark: `"""`, multiline: true}.literal(), quoting{mark: `'''`, multiline: true}.literal(),
			quoting{mark: `"`, raw: true}.literal().when(after("r")), quoting{mark: `'`, raw: true}.literal().when(after("r")),
			quoting{mark: `"`, interpolation: "${"}.literal(), quoting{mark: `'`, interpolation: "${"}.literal(),
		},
		branches: "if for while case catch", blocks: "if else for while do switch catch", types: "class mixin enum extension",
		imports: "import export part library", qualifiers: "async sync",
		features: ternary | nullableTypes | namedByShape | arrowBodies | semicolonsEndIt,
		public: func(d declaration) bool {
			return !d.startsWith("_") && d.name != "main" && !strings.Contains(d.annotations()+d.header, "@override")
		},
		test: func(d declaration) bool {
			return d.callee == "test" || d.callee == "testWidgets" || d.callee == "blocTest"
		},
	})
	Shell = define(Language{
		Name: "Shell", extensions: ".sh .bash .zsh .ksh .bats", interpreters: "sh bash zsh ksh dash ash bats", structure: byCommand,
		literals: []literal{
			spacedComment("#"), shellHereDocument, quoting{mark: `"`, multiline: true, interpolation: "$("}.literal().when(notEscaped),
			quoting{mark: `'`, multiline: true}.literal().when(after("$")),
			quoting{mark: `'`, raw: true, multiline: true}.literal().when(notEscaped),
		},
		features: spacedWords,
		public:   func(declaration) bool { return false },
		test:     func(d declaration) bool { return d.startsWith("@test") },
	})
)

// The files that hold code of another language. Their analysis has that language.
var (
	Component = define(Language{Name: "Component", extensions: ".vue .svelte .astro", unpack: unpackComponent})
	Notebook  = define(Language{Name: "Notebook", extensions: ".ipynb", unpack: unpackNotebook})
)

func script(name, extensions, interpreters string) Language {
	return Language{
		Name: name, Family: "JavaScript", extensions: extensions, interpreters: interpreters, structure: braced,
		literals: slices.Concat(cComments, []literal{
			doubleQuoted, singleQuoted, quoting{mark: "`", multiline: true, interpolation: "${"}.literal(), regexLiteral,
		}),
		branches: "if for while case catch", blocks: "if else for while do switch catch", types: "class interface type enum", imports: "import",
		keyword: "function", features: ternary | namedByShape | arrowFunctions,
		public: func(d declaration) bool {
			return d.says("export", "exports") ||
				d.owner != "" && !d.says("private", "protected") && !d.startsWith("_") && !strings.HasSuffix(d.header, "#")
		},
		test: func(d declaration) bool {
			return slices.Contains([]string{"it", "test", "specify", "xit", "fit", "xtest"}, d.callee)
		},
	}
}

func cLike(name, extensions string) Language {
	return Language{
		Name: name, Family: "C", extensions: extensions, structure: braced,
		literals: slices.Concat(cComments, []literal{cppRawString, doubleQuoted, character}),
		branches: "if for while case catch", blocks: "if else for while do switch catch", types: "class struct",
		qualifiers: "const noexcept override final throw volatile", features: ternary | namedByShape | preprocessor | semicolonsEndIt,
		// What a C library offers is declared in its headers, which a definition does not show.
		public: func(declaration) bool { return false },
		test: func(d declaration) bool {
			return d.startsWith("TEST", "test_", "BOOST_AUTO_TEST_CASE", "START_TEST", "SCENARIO")
		},
	}
}

func exported(name string) bool {
	return strings.IndexFunc(name, unicode.IsUpper) == 0
}

func annotatedTest(d declaration) bool {
	if d.callee != "" {
		return blockTests[d.callee]
	}
	marks := d.annotations() + d.header
	return d.startsWith("test") && d.params == 0 && !d.says("private") || strings.ContainsAny(marks, "@[") && testAnnotation.MatchString(marks)
}

var rustTestAttribute = regex.New(`#\[(?:\w+::)*(?:\w*test|test_case|test_matrix|quickcheck)[\](]`)

var testAnnotation = regex.New(`[@\[](?:[\w.]+\.)?` +
	`(?:(?:Parameterized|Repeated)?Test|Fact|Theory|(?:Data)?TestMethod|TestCase(?:Source)?|TestFactory)\b`)

func notVariable(src string, at int) bool { return at == 0 || src[at-1] != '$' }
