package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// examineHabit judges code that no test names by how the repository treats its like.
func examineHabit(measured *facts.Change, suite *facts.Suite, file *facts.File, name string) ruling {
	// A handful of files and commits show no habit.
	const enoughFiles, enoughCommits = 10, 50
	language := file.After.Language
	isEstablished := suite.Sources >= enoughFiles || len(measured.Change.Past) >= enoughCommits
	searched := fmt.Sprintf("I searched %s, and found no test that I can tie to %s", describeSearch(suite), name)
	switch {
	case suite.Total == 0 && (isEstablished || language == syntax.Shell):
		return lower("I looked for tests of %s. The repository has no %s test at all, so this is its habit and not this author's lapse.",
			name, language.Name)
	case suite.Total == 0:
		return uphold("I looked for tests of %s, and the repository has none yet.", name)
	case suite.Own != "" && !isScreen(file):
		return uphold("%s. The file has its own tests, in %s, which is where the case belongs.", searched, text.FileName(suite.Own)).
			citing(suite.Own, measured.ReadText(suite.Own), 0)
	case !isEstablished:
		return uphold("%s.", searched)
	case isEntryPoint(file):
		return lower("%s. It is a program's entry point, which tests seldom reach.", searched)
	case language == syntax.Go && !suite.SharesFolder() && file.Status != change.Added:
		return lower("%s. The package %s has no test at all, so there is nothing to add a case to.", searched, text.Code(file.Module()))
	}
	if custom := findCustomOfTesting(suite, file); custom != "" {
		return uphold("%s. Yet %s.", searched, custom)
	}
	siblings, folder := suite.TestedSiblings()
	changes, place := suite.TestedChanges()
	habit := describeSiblings(siblings, folder)
	if changes.Of >= enoughForHabit {
		habit += ", and " + describeChanges(changes, place)
	}
	return lower("%s. But %s, so such code often goes untested here.", searched, habit)
}

const enoughForHabit = 4

// findCustomOfTesting says what shows that code like a file's is usually tested here, or is "".
func findCustomOfTesting(suite *facts.Suite, file *facts.File) string {
	changes, place := suite.TestedChanges()
	siblings, folder := suite.TestedSiblings()
	switch {
	case isUsual(siblings):
		return describeSiblings(siblings, folder)
	case isScreen(file):
		return "" // the tests that come with a change to a screen are mostly about the logic behind it
	case isUsual(changes):
		return describeChanges(changes, place)
	}
	overall := suite.TestedElsewhere()
	hasOwnRecord := place == file.Path && 3*changes.Count < changes.Of
	if isUsual(overall) && !hasOwnRecord {
		return fmt.Sprintf("%d of the last %d commits to %s files changed a test file too",
			overall.Count, overall.Of, text.Code(path.Ext(file.Path)))
	}
	if file.Status == change.Added && siblings.Count > 0 && 5*siblings.Count >= siblings.Of {
		return describeSiblings(siblings, folder)
	}
	return ""
}

func isUsual(share facts.Share) bool {
	const fewest = 3
	return share.Of >= enoughForHabit && share.Count >= fewest && 2*share.Count >= share.Of
}

func describeSiblings(share facts.Share, folder string) string {
	return fmt.Sprintf("%d of %s like it %s have tests of their own", share.Count, text.Count(share.Of, "file"), under(folder))
}

func describeChanges(share facts.Share, place string) string {
	return fmt.Sprintf("%d of the last %d commits to %s changed a test file too", share.Count, share.Of, text.Code(place))
}

func describeSearch(suite *facts.Suite) string {
	if suite.Read() < suite.Total {
		return fmt.Sprintf("the %d test files nearest to it", suite.Read())
	}
	return "the repository's " + text.Count(suite.Total, "test file")
}

func under(folder string) string {
	if folder == "." {
		return "in the repository"
	}
	return "under " + text.Code(folder)
}

var screenPath = re(`\.(?:vue|svelte|astro|component\.ts|xaml\.cs)$|(?:View|ViewController|Activity|Fragment|Screen|_screen|_page|` +
	`_widget)\.(?:swift|kt|java|dart)$`)

// isScreen is true for a component of a user interface.
func isScreen(file *facts.File) bool {
	extension := path.Ext(file.Path)
	hasMarkup := (extension == ".tsx" || extension == ".jsx") &&
		(strings.Contains(file.After.Text, "</") || strings.Contains(file.After.Text, "/>"))
	return hasMarkup || screenPath.MatchString(file.Path)
}

func isEntryPoint(file *facts.File) bool {
	return slices.ContainsFunc(file.After.Functions, func(fn syntax.Function) bool { return fn.Name == "main" || fn.Name == "Main" }) &&
		file.Status != change.Added
}
