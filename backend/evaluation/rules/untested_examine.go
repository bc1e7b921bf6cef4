package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

// examineUntested looks for the tests that the code already has, and then for the repository's habit with such code.
func examineUntested(measured *facts.Change, h hit) ruling {
	if !measured.SeesRepository() {
		return uphold("I have only the change to look at, and no test in it reaches %s.", testedName(h.file, h.line))
	}
	file, line, name := h.file, h.line, testedName(h.file, h.line)
	if golden := measured.GoldenExpecting(file, line); golden != nil {
		return withdraw("%s already expects %s, which %s did not write before this change.", text.FileName(golden.File.Path), quoteTested(golden.Name), name).citingTest(golden)
	}
	suite := measured.SuiteNear(file)
	if earlier := suite.TestedJustBefore(); earlier != "" {
		return lower("The author's previous commit changed only tests, %s among them, so the test for %s seems to have come first.", text.FileName(earlier), name)
	}
	found := suite.Calling(line)
	if found == nil {
		return examineHabit(measured, suite, file, name)
	}
	reach := fmt.Sprintf("%s already calls %s", nameTest(found), name)
	if text.Code(found.Name) != name {
		reach = fmt.Sprintf("%s already calls %s, which leads to %s", nameTest(found), text.Code(found.Name), name)
	}
	switch {
	case keepsBehaviour(measured):
		return withdraw("%s. This is a %s that mostly rewrites what was there, so that test still covers it.", reach, measured.Message.Intent).citingTest(found)
	case measured.Message.Intent == facts.Fix:
		return uphold("%s, but it did not change, so it passed with the bug too. The regression test belongs beside it.", reach).citingTest(found)
	}
	return uphold("%s, but it is older than the new branches and did not change. Their cases belong beside it.", reach).citingTest(found)
}

// keepsBehaviour is true for a change that says it is a refactoring, and removes about as much as it writes.
func keepsBehaviour(measured *facts.Change) bool {
	written, removed := measured.Lines(facts.Source)
	intent := measured.Message.Intent
	return (intent == facts.Refactoring || intent == facts.Performance || intent == facts.Revert) && 3*removed >= written
}

// examineHabit judges code that no test names by how the repository treats its like.
func examineHabit(measured *facts.Change, suite *facts.Suite, file *facts.File, name string) ruling {
	// A handful of files show no habit.
	const established = 10
	language := file.After.Language
	switch {
	case suite.Total == 0 && (suite.Sources >= established || language == syntax.Shell):
		return lower("I looked for tests of %s. The repository has no %s test at all, so this is its habit and not this author's lapse.", name, language.Name)
	case suite.Total == 0:
		return uphold("I looked for tests of %s, and the repository has none yet.", name)
	}
	searched := fmt.Sprintf("I searched %s for %s and its callers, and found no call", describeSearch(suite), name)
	if suite.Own != "" && !isScreen(file) {
		return uphold("%s. The file has its own tests, in %s, which is where the case belongs.", searched, text.FileName(suite.Own)).
			citing(suite.Own, measured.ReadText(suite.Own), 0)
	}
	if suite.Sources < established {
		return uphold("%s.", searched)
	}
	siblings, folder := suite.TestedSiblings()
	changes, place := suite.TestedChanges()
	const enough = 4
	switch {
	case isEntryPoint(file):
		return lower("%s. It is a program's entry point, which tests seldom reach.", searched)
	case changes.Of >= enough && isUsual(changes, file):
		return uphold("%s. Yet %d of the last %d commits to %s came with tests.", searched, changes.Count, changes.Of, text.Code(place))
	case siblings.Of >= enough && isUsual(siblings, file):
		return uphold("%s. Yet %d of the %d files like it %s have tests of their own.", searched, siblings.Count, siblings.Of, under(folder))
	case changes.Of < enough && !isScreen(file) && file.Status == change.Added:
		return uphold("%s, though the repository has %s.", searched, text.Count(suite.Total, "test file"))
	}
	habit := fmt.Sprintf("%d of the %d files like it %s have tests of their own", siblings.Count, siblings.Of, under(folder))
	if changes.Of >= enough {
		habit += fmt.Sprintf(", and %d of the last %d commits to %s came with tests", changes.Count, changes.Of, text.Code(place))
	}
	return lower("%s. But %s, so leaving such code untested is the habit here.", searched, habit)
}

// isUsual asks more of screens, since the tests that come with a change to one are often about the logic behind it.
func isUsual(share facts.Share, file *facts.File) bool {
	if isScreen(file) {
		return 3*share.Count >= 2*share.Of
	}
	return 5*share.Count >= 2*share.Of
}

func describeSearch(suite *facts.Suite) string {
	if suite.Read() < suite.Total {
		return fmt.Sprintf("the nearest %d of %s", suite.Read(), text.Count(suite.Total, "test file"))
	}
	return "the repository's " + text.Count(suite.Total, "test file")
}

func under(folder string) string {
	if folder == "." {
		return "in the repository"
	}
	return "under " + text.Code(folder)
}

var screenPath = re(`\.(?:vue|svelte|astro|component\.ts|xaml\.cs)$|(?:View|ViewController|Activity|Fragment|Screen|_screen|_page|_widget)\.(?:swift|kt|java|dart)$`)

// isScreen is true for a component of a user interface.
func isScreen(file *facts.File) bool {
	extension := path.Ext(file.Path)
	hasMarkup := (extension == ".tsx" || extension == ".jsx") && (strings.Contains(file.After.Text, "</") || strings.Contains(file.After.Text, "/>"))
	return hasMarkup || screenPath.MatchString(file.Path)
}

func isEntryPoint(file *facts.File) bool {
	return slices.ContainsFunc(file.After.Functions, func(fn syntax.Function) bool { return fn.Name == "main" || fn.Name == "Main" }) &&
		file.Status != change.Added
}
