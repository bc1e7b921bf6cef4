package overview

import (
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// Label says in a word or two what a change is, for a card that has no score.
func Label(measured *facts.Change) string {
	if routine := measured.Routine(); routine != "" {
		return routine
	}
	files := measured.Worked
	if len(files) == 0 {
		files = measured.Files
	}
	labels := lo.Uniq(lo.Map(files, func(file *facts.File, _ int) string { return labelOf(file) }))
	if len(labels) == 0 {
		return "empty"
	}
	// A lock file or a changelog goes along with other work, so the weightiest label speaks for the change.
	label := slices.MinFunc(labels, func(a, b string) int { return slices.Index(byWeight, a) - slices.Index(byWeight, b) })
	isAllProse := label == comments && slices.Contains(labels, docs)
	if len(labels) > 1 && !isAllProse {
		return strings.TrimSuffix(label, " only")
	}
	return label
}

const (
	declarations = "declarations only"
	minorEdits   = "minor edits"
	unreadCode   = "code not measured"
	removal      = "removal only"
	markup       = "markup and styles"
	migration    = "migration"
	version      = "version bump"
	dependencies = "dependency update"
	pipeline     = "CI only"
	settings     = "configuration only"
	testData     = "test data only"
	translations = "translations only"
	comments     = "comments only"
	docs         = "docs only"
	moved        = "moved code"
	renamed      = "files renamed"
	formatting   = "formatting only"
	notebookRun  = "notebook run again"
	generated    = "generated files"
	vendored     = "vendored code"
	assets       = "assets only"
	fileModes    = "file modes only"
	unread       = "not read"
)

var byWeight = []string{
	migration, unreadCode, minorEdits, declarations, removal, markup, version, dependencies, settings, pipeline, testData, translations,
	docs, comments, moved, renamed, formatting, notebookRun, generated, vendored, assets, fileModes, unread,
}

var (
	pipelinePath = regex.New(
		`(?i)^(?:\.github/(?:workflows|actions)/|\.circleci/|\.buildkite/|\.?ci/)|(?:^|/)(?:\.gitlab-ci|\.travis|\.?appveyor|` +
			`azure-pipelines|jenkinsfile)`,
	)
	translationPath = regex.New(`(?i)(?:^|/)(?:locales?|i18n|l10n|translations?|lang)/|\.(?:po|pot|xliff|strings|arb)$`)
	markupExtension = regex.New(`^\.(?:s?css|sass|less|html?|vue|svelte|astro|erb|hbs|twig|jinja|j2|tmpl|xml|xsl)$`)
)

func labelOf(file *facts.File) string {
	switch {
	case file.Form == change.Oversize || file.Form == change.Unavailable || file.Form == change.TooSlow:
		return unread
	case file.Kind == facts.Lock || file.Form == change.Submodule:
		return dependencies
	case file.Role == facts.Snapshot || file.Role == facts.TestData:
		return testData
	case !file.Counted():
		return map[facts.Kind]string{facts.Generated: generated, facts.Vendored: vendored, facts.Binary: assets}[file.Kind]
	case len(file.Before.Changed)+len(file.After.Changed) == 0:
		return labelOfUnworked(file)
	case file.Kind != facts.Source && file.Kind != facts.Test && translationPath.MatchString(file.Path):
		return translations
	case file.Kind == facts.Docs:
		return docs
	case file.Kind == facts.Config:
		return labelOfSettings(file)
	}
	return labelOfCode(file)
}

func labelOfUnworked(file *facts.File) string {
	switch {
	case len(file.Edits) == 0 && file.Status == change.Renamed:
		return renamed
	case len(file.Edits) == 0:
		return fileModes
	case file.Role == facts.Notebook:
		return notebookRun
	case file.Moved > 0 || file.Status == change.Deleted:
		return moved
	}
	return formatting
}

func labelOfSettings(file *facts.File) string {
	edits := editedLines(file, mostEditedLines)
	bumps := lo.Filter(edits, func(edit lineEdit, _ int) bool { return edit.isVersionChange() })
	isAllBumps := len(bumps) > 0 && len(bumps) >= min(mostEditedLines, len(file.After.Changed))
	switch {
	case isAllBumps && !slices.ContainsFunc(bumps, func(edit lineEdit) bool { return !strings.EqualFold(edit.name(), "version") }):
		return version
	case isAllBumps || file.ListsDependencies() && len(bumps) > 0 || len(file.Dependencies()) > 0:
		return dependencies
	case pipelinePath.MatchString(file.Path):
		return pipeline
	}
	return settings
}

func labelOfCode(file *facts.File) string {
	added, deleted := file.Counts()
	writesNothing := len(file.After.OwnStatements()) == 0 && (file.After.ChangedCode() == 0 || file.After.Language.Structural())
	switch {
	case !file.IsCode():
		return comments
	case file.Role == facts.Migration:
		return migration
	case markupExtension.MatchString(path.Ext(file.Path)):
		return markup
	case writesNothing && added == deleted:
		return moved
	case writesNothing:
		return removal
	case !file.After.Language.Structural() && file.After.Language != syntax.Plain:
		return unreadCode
	case slices.ContainsFunc(file.Functions, func(fn facts.FunctionChange) bool { return fn.Written > 0 }):
		return minorEdits
	}
	return declarations
}
