package facts

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

var (
	docsFolders = setOf("doc docs documentation changelog changelog.d changes .changeset man xdocs site")
	// everydayFolders are also names for parts of a product, so they hold docs only at the top.
	everydayFolders = setOf("changes site")
	docsExtensions  = setOf(".md .markdown .mdx .rst .adoc .asciidoc .txt .rdoc .org .tex .pod .1 .po .pot .apt")
	docsNames       = setOf(`readme changelog changes license licence copying notice authors contributors contributing news
		history todo thanks`)

	configExtensions = setOf(`.json .jsonc .yml .yaml .toml .ini .cfg .conf .properties .xml .env .in .mod .gradle .sbt .csproj
		.sln .plist .tf .mk
		.cmake .gemspec .csv .tsv`)
	configNames = setOf("gulpfile.js package.swift cmakelists.txt constraints.txt noxfile.py extconf.rb")

	exampleFolders = setOf(`example examples sample samples demo demos script scripts benchmark benchmarks benches bench tools
		helpers contrib hack build .github
buildsrc build-logic playground playgrounds`)
	nestedExampleFolders = setOf("examples benchmarks benches")
	topLevelDomains      = setOf("com org net")
	// packageFolders are the names of example and docs folders that a package of the product can have too.
	packageFolders = setOf("build tools helpers contrib script sample doc docs documentation changelog changes site")
	// choreFolders hold helper scripts, though in a compiled language they are modules.
	choreFolders = setOf("ci dev devtools extra misc tooling")
	// choreNames are the helper scripts that frameworks keep in bin.
	choreNames       = setOf("setup update console dev ci rails rake bundle yarn spring")
	shippedFolders   = setOf("src app lib assets static public")
	migrationFolders = setOf("migrations migrate migration alembic")

	branchLine = regex.New(`(?m)^\s*(?:\} else )?(?:if|elif|for|while|match|switch)\b`)
)

func (s *fileToClassify) isNamedAsDocs() bool {
	if docsExtensions[s.extension] && s.extension != ".txt" {
		return true
	}
	return docsNames[strings.TrimSuffix(s.name, s.extension)] && s.language == syntax.Plain && !configExtensions[s.extension]
}

func (s *fileToClassify) isInDocsFolder() bool {
	for i, folder := range s.folders {
		if docsFolders[folder] && (!everydayFolders[folder] || i == 0 || s.folders[i-1] == "src") {
			return true
		}
	}
	return false
}

func (s *fileToClassify) isSettings() bool {
	if s.language == syntax.Plain && (s.extension == "" || s.folders[0] == ".github") {
		return true
	}
	return configExtensions[s.extension] || s.name[0] == '.' && s.extension != ".sh" || s.language == syntax.Settings
}

// isBuildScript reports whether a file sets up a build or a tool. Some have names that any module can have.
func (s *fileToClassify) isBuildScript() bool {
	atRoot, text := s.folders[0] == ".", s.content.Text
	switch s.name {
	case "build.rs":
		return atRoot || s.folders[len(s.folders)-1] != "src" && (!s.isWhole() || strings.Contains(text, "fn main("))
	case "build.js", "build.ts":
		return !shippedFolders.hasAny(s.folders) && !commandFolders.hasAny(s.folders)
	case "setup.py":
		return atRoot || !s.isWhole() || containsAny(text, []string{"setuptools", "distutils"})
	case "conf.py":
		return atRoot || !s.isWhole() || docsFolders.hasAny(s.folders) || containsAny(text, []string{"sphinx", "html_theme"})
	}
	return configNames[s.name] || strings.Contains(s.name, ".config.") || strings.HasSuffix(s.name, ".gradle.kts")
}

// hasLogic reports whether a program has too many branches to be mere settings.
func (s *fileToClassify) hasLogic() bool {
	const branches = 8
	return s.language.Structural() && s.extension != ".kts" &&
		len(branchLine.Compiled().FindAllStringIndex(s.content.Text, branches)) == branches
}

func (s *fileToClassify) sourceRole() Role {
	top := s.folders[0]
	isChore := choreFolders[top] && !s.isLibrary() || top == "bin" && choreNames[s.name] || top != "." && strings.HasPrefix(top, ".")
	isHelperScript := slices.Contains(s.folders, "scripts") && !shippedFolders.hasAny(s.folders)
	switch {
	case s.language == syntax.Notebook:
		return Notebook
	case migrationFolders.hasAny(s.folders):
		return Migration
	case s.isInNestedExamples() || isHelperScript || strings.Contains(s.name, ".stories."):
		return Example
	case (exampleFolders[top] || docsFolders[top]) && (!packageFolders[top] || !s.isLibrary()):
		return Example
	case isChore && s.isScript():
		return Example
	}
	return ""
}

// isInNestedExamples passes over a folder that spells a domain, as in the package org.examples.bank.
func (s *fileToClassify) isInNestedExamples() bool {
	for i, folder := range s.folders {
		if nestedExampleFolders[folder] && (i == 0 || !topLevelDomains[s.folders[i-1]]) {
			return true
		}
	}
	return false
}

func (s *fileToClassify) isScript() bool {
	scripting := []*syntax.Language{syntax.JavaScript, syntax.TypeScript, syntax.Python, syntax.Ruby, syntax.Shell, syntax.Hashed}
	return slices.Contains(scripting, s.language)
}

// isLibrary reports whether a file in a folder at the top is there to be imported, and not to be run.
func (s *fileToClassify) isLibrary() bool {
	top, text := s.folders[0], s.content.Text
	switch {
	case !s.isWhole() || strings.HasPrefix(text, "#!"):
		return false
	case s.language == syntax.Go:
		isTagged := containsAny(s.head(), []string{"//go:build ignore", "//go:build tools"})
		return len(s.folders) == 1 && !isTagged && !strings.Contains(s.head(), "package main")
	case s.language == syntax.Python:
		return !strings.Contains(text, "__main__") && (top == "helpers" || s.has(s.folderPath(0)+"/__init__.py"))
	case s.language.Family == "JavaScript":
		return top == "helpers" && strings.Contains(text, "export")
	}
	return top == "helpers" && s.language.Structural() && s.language != syntax.Shell
}
