package closeread

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// class says which patterns apply to a file. A file can be of several.
type class uint16

const (
	code      class = 1 << iota // a program, read as statements
	settings                    // configuration and infrastructure, read as lines
	sql                         // read as SQL statements
	script                      // a shell script, a task file or a one-off program
	migration                   // changes a database's schema
	pipeline                    // a CI service's instructions
	container                   // a Dockerfile or a Compose file
	tooling                     // configures the build or its checks, as settings or as a program
	tests
)

var (
	sampleFolders = setOf(`example examples sample samples demo demos docs doc benchmarks benches fixtures testdata .devcontainer
		playwright locales i18n`)
	scriptFolders  = setOf("script scripts bin tasks commands tools ops deploy maintenance hack ci")
	choreWords     = setOf("cleanup purge wipe backfill")
	migrationWords = setOf(`migration migrations migrate alembic changelog changelogs changeset flyway liquibase evolutions
		upgrade upgrades`)
	pipelineFolders = setOf(".circleci .buildkite .woodpecker .gitlab .azure-pipelines .husky")
	pipelineNames   = setOf(`jenkinsfile .travis.yml .drone.yml .cirrus.yml appveyor.yml .appveyor.yml bitbucket-pipelines.yml
		cloudbuild.yaml buildspec.yml`)
	taskNames        = setOf("makefile justfile rakefile taskfile.yml package.json composer.json tox.ini noxfile.py procfile")
	shellExtensions  = setOf(".sh .bash .zsh .ps1 .bat .cmd .mk")
	notSettings      = setOf(".html .htm .css .scss .less .csv .tsv .ipynb .po .svg .erb .hbs .twig .jsp .cshtml .txt .xlf .resx")
	testHelperNames  = setOf("conftest.py spec_helper.rb rails_helper.rb test_helper.rb")
	developmentWords = setOf("dev development local test testing e2e example sample")
)

// classify is 0 for a file in which nothing is worth a close read.
func classify(file *facts.File) class {
	lower := strings.ToLower(file.Path)
	name, extension := path.Base(lower), path.Ext(lower)
	folders := strings.Split(path.Dir(lower), "/")
	inFolder := func(names set) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return names[folder] })
	}
	// The packages of a Java project are often called com.example.
	isSample := inFolder(sampleFolders) && !containsAny(lower, "/java/", "/kotlin/", "/scala/")
	isMigration := file.Role == facts.Migration || migrationWords.occursIn(file.Path)
	switch {
	case file.Form != change.Text || notSettings[extension] || isSample || strings.HasSuffix(name, ".blade.php"):
		return 0
	case file.Kind == facts.Generated && !isMigration, file.Kind == facts.Vendored, file.Kind == facts.Lock:
		return 0
	case file.Kind == facts.Docs && extension != ".sql" && (!isMigration || extension != ".xml" && extension != ".yaml"):
		return 0
	case file.Kind == facts.Test && testHelperNames[name]:
		return tests | tooling
	case file.Kind == facts.Test && isProgram(lower):
		return tests
	case file.Kind == facts.Test && !isPipeline(lower) && !inFolder(pipelineFolders):
		return 0
	}
	isOneOff := isNamedAsChore(name)
	classes := formatOf(lower)
	for added, applies := range map[class]bool{
		migration: isMigration,
		script:    shellExtensions[extension] || taskNames[name] || extension == ".rake" || inFolder(scriptFolders) || isOneOff,
		pipeline:  isPipeline(lower) || inFolder(pipelineFolders),
		container: containsAny(name, "dockerfile", "containerfile", "compose"),
		tooling:   file.Kind == facts.Config || taskNames[name] || containsAny(name, ".conf", ".gradle", "rc.", ".props", ".neon"),
	} {
		if applies {
			classes |= added
		}
	}
	return classes
}

func isNamedAsChore(name string) bool { return path.Ext(name) == "" || choreWords.occursIn(name) }

func formatOf(file string) class {
	switch {
	case strings.HasSuffix(file, "sql") || path.Ext(file) == ".ddl" || path.Ext(file) == ".cql":
		return sql
	case isProgram(file):
		return code
	}
	return settings
}

func isProgram(file string) bool {
	return syntax.ForPath(file).Structural() && !shellExtensions[path.Ext(file)]
}

func isPipeline(file string) bool {
	name := strings.ToLower(path.Base(file))
	return pipelineNames[name] ||
		containsAny(file, ".github/workflows/", ".github/actions/", ".circleci/", "gitlab-ci", "azure-pipelines")
}

// forDevelopers is true for such files as compose.dev.yml and settings/local.py, which configure nothing that is deployed.
func forDevelopers(file *facts.File) bool {
	return developmentWords.occursIn(path.Base(file.Path)) && !isPipeline(file.Path)
}
