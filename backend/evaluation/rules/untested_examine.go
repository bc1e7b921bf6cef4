package rules

import (
	"fmt"
	"slices"
	"time"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// examineUntested looks for the tests that the code already has, and then for the repository's habit with such code.
func examineUntested(measured *facts.Change, h hit) ruling {
	if lines := len(measured.Coverage[h.file]); lines > 0 {
		return ruleByCoverage(lines, measured.Coverage.Missed(h.file), h.file)
	}
	if !measured.SeesRepository() {
		return uphold("I have only the change to look at, and no test in it reaches %s.", testedName(h.file, h.line))
	}
	file, line, name := h.file, h.line, testedName(h.file, h.line)
	if golden := measured.GoldenExpecting(file, line); golden != nil {
		return withdraw("%s already expects %s, which %s did not write before this change.",
			text.FileName(golden.File.Path), quoteTested(golden.Name), name).
			citingTest(golden)
	}
	suite := measured.SuiteNear(file)
	if earlier := suite.TestedJustBefore(); earlier != "" {
		return lower("The author's previous commit changed only tests, %s among them, so the test for %s seems to have come first.",
			text.FileName(earlier), name)
	}
	if symptom := hardToTest(measured); symptom != "" {
		return lower("The message says that this is about %s, which an ordinary test of %s would not show.", quoteTested(symptom), name)
	}
	if measured.Message.Intent == change.Revert ||
		measured.Message.Intent == change.Fix && undoes.MatchString(measured.Change.Commit.Subject()) {
		return lower("The message says that this undoes an earlier change, so the logic in %s is not new.", name)
	}
	if earlier := mendsOwnWork(measured, file); earlier != "" {
		return lower("The author was at work on %s in %s, just before. This finishes that work, and the fault had no time to spread.",
			text.FileName(file.Path), text.Code(change.ShortHash(earlier)))
	}
	if runsOnLoad(file, line) {
		return lower("This runs as %s is loaded, outside any function, where a test can hardly take both ways.", name)
	}
	found := suite.Calling(line)
	// Any test that draws a screen reaches its handlers, and says nothing of them.
	if found == nil || isScreen(file) && text.Code(found.Name) != name {
		if suite.Total > 0 && (keepsBehaviour(measured) || isRewrite(measured)) {
			return lower("I found no test of %s by name. But the change mostly rewrites what was there, so it adds little to test.", name)
		}
		return examineHabit(measured, suite, file, name)
	}
	reach := fmt.Sprintf("%s already calls %s", nameTest(found), name)
	if text.Code(found.Name) != name {
		reach = fmt.Sprintf("%s already calls %s, which leads to %s", nameTest(found), text.Code(found.Name), name)
	}
	switch {
	case keepsBehaviour(measured):
		return withdraw("%s. This is a %s that mostly rewrites what was there, so that test still covers it.", reach, measured.Message.Intent).
			citingTest(found)
	case measured.Message.Intent == change.Performance:
		return lower("%s. The change is meant to give the same results faster, so that test should still hold.", reach).citingTest(found)
	case isRewrite(measured):
		return lower("%s. The change removes nearly as much as it writes, so these may be old branches in a new place.", reach).
			citingTest(found)
	case swapsMeans(measured):
		return lower("%s. The message speaks of another way to do the same, so that test probably runs the new code.", reach).
			citingTest(found)
	case measured.Message.Intent == change.Fix:
		return uphold("%s, but it did not change, so it passed with the bug too. The regression test belongs beside it.", reach).
			citingTest(found)
	}
	return uphold("%s, but it is older than the new branches and did not change. Their cases belong beside it.", reach).citingTest(found)
}

var undoes = re(`(?i)\b(?:revert|roll ?back|undo),? (?:the |of |pr\b|#|"|change|commit|part|portion)`)

// mendsOwnWork is the commit, just before a fix, in which its author changed the same file. It is "" if there is none.
func mendsOwnWork(measured *facts.Change, file *facts.File) string {
	const recent, sameSitting = 3, 6 * time.Hour
	commit, past := measured.Change.Commit, measured.Change.Past
	if measured.Message.Intent != change.Fix || measured.Message.Issue != "" || len(past) <= recent {
		return ""
	}
	touches := func(earlier *change.Ancestor) bool {
		return slices.ContainsFunc(earlier.Paths, func(touch change.Touch) bool { return touch.Path == file.Path })
	}
	for _, earlier := range past[:recent] {
		if earlier.Author.Email == commit.Author.Email && commit.Date.Sub(earlier.Date).Abs() < sameSitting && touches(earlier) {
			return earlier.Hash
		}
	}
	return ""
}

// runsOnLoad is true for a little logic at the top level of an old module. A script that is all top level is not excused.
func runsOnLoad(file *facts.File, line int) bool {
	const fewFunctions = 3
	isModule := file.Status != change.Added && len(file.After.Functions) >= fewFunctions && file.After.Language != syntax.Shell
	return isModule && file.After.FunctionAt(line) < 0 && !isScreen(file)
}

var untestableSymptom = re(`(?i)\b(?:perf|typing|mypy|(?:ruby|python|node|php|java|jdk|go) ?\d[\d.]*|memory leaks?|` +
	`redos|faster|speed|quadratic|backtracking|timing|allocations?|gc|log messages?|type errors?|` +
	`(?:reference|import|dependency) cycles?|circular (?:dependenc|import)\w+|type[ -]?check\w*|(?:lib|typescript|ts) types?|` +
	`compil(?:er|ation|e) (?:error|warning)s?|data race|race condition|flicker\w*|safari|firefox|` +
	`on (?:windows|linux|mac(?:os)?|ios|android|mobile)|css|styling|animations?)\b`)

// hardToTest is what the subject names that is not a matter of results: speed, types, a platform or its version, looks.
func hardToTest(measured *facts.Change) string {
	if measured.Message.Intent == change.Feature {
		return ""
	}
	return untestableSymptom.FindString(measured.Change.Commit.Subject())
}

// keepsBehaviour is true for a change that says it is a refactoring, and removes about as much as it writes.
func keepsBehaviour(measured *facts.Change) bool {
	written, removed := measured.Lines(facts.Source)
	intent := measured.Message.Intent
	return (intent == change.Refactoring || intent == change.Performance || intent == change.Revert) && 3*removed >= written
}

// isRewrite is true for a change that states no purpose, and removes nearly as much as it writes.
func isRewrite(measured *facts.Change) bool {
	written, removed := measured.Lines(facts.Source)
	return measured.Message.Intent == change.Unstated && 4*removed >= 3*written
}

var anotherWay = re(`(?i)\b(?:switch\w*|replac\w+|instead|rather than|migrat\w+|reimplement\w*|port|use|using|without)\b`)

// swapsMeans is true for a change that names neither a feature nor a fault, but another way of doing something.
func swapsMeans(measured *facts.Change) bool {
	_, removed := measured.Lines(facts.Source)
	isNeutral := measured.Message.Intent == change.Unstated || measured.Message.Intent == change.Upkeep
	return isNeutral && removed > 0 && anotherWay.MatchString(measured.Change.Commit.Subject())
}

// ruleByCoverage needs no guess at what the tests reach, since they have been run.
func ruleByCoverage(lines int, missed []int, file *facts.File) ruling {
	rule := uphold
	if 10*len(missed) <= lines {
		rule = withdraw
	} else if 3*len(missed) <= lines {
		rule = lower
	}
	return rule("The coverage report says that %s of the %s in %s ran.",
		text.Number(lines-len(missed)), text.Count(lines, "changed line"), text.FileName(file.Path))
}
