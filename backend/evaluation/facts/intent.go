package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/change"
	"quorum/backend/evaluation/commitmsg"
	"quorum/backend/evaluation/syntax"
)

// smallEdit is the most lines of source that a change may write and still pass for a fix on a hint, or for a side effect of other work.
const smallEdit = 20

// intentOf trusts the files over the words: a "fix" that touches only docs is a documentation change.
func intentOf(said commitmsg.Reading, worked []*File) change.Intent {
	edit := outlineOf(worked)
	switch {
	case said.Intent == change.Upkeep && !slices.ContainsFunc(worked, func(file *File) bool { return file.Kind != Source }):
		return change.Upkeep
	case len(worked) == 0:
		return change.Refactoring
	case !edit.touches[Source]:
		return edit.intentWithoutSource()
	case said.SaysFix():
		return edit.checkFix(said)
	case said.Intent == change.Testing || said.Intent == change.Writing:
		if edit.written[Source] <= max(smallEdit, edit.written[Test]+edit.written[Docs]) {
			return said.Intent
		}
	case said.Certainty == commitmsg.Stated:
		return said.Intent
	}
	switch {
	case slices.ContainsFunc(worked, logsAFix):
		return change.Fix
	case edit.addsPublicFunction:
		return change.Feature
	case edit.written[Source] > smallEdit:
		return change.Unstated
	case said.Intent == change.Fix && edit.touches[Test], slices.ContainsFunc(worked, addsRegressionTest):
		return change.Fix
	}
	return change.Unstated
}

// editOutline is as much of a diff as bears on its intent. Source in which only comments changed counts as docs.
type editOutline struct {
	touches            map[Kind]bool
	written            map[Kind]int
	addsPublicFunction bool
	altersBehaviour    bool
}

func outlineOf(worked []*File) editOutline {
	edit := editOutline{touches: map[Kind]bool{}, written: map[Kind]int{}}
	for _, file := range worked {
		kind := file.Kind
		if kind == Source && !file.IsCode() {
			kind = Docs
		}
		edit.touches[kind] = true
		edit.written[kind] += file.After.ChangedCode()
		if kind != Source {
			continue
		}
		edit.addsPublicFunction = edit.addsPublicFunction || addsPublicFunction(file)
		edit.altersBehaviour = edit.altersBehaviour || !onlyDropsImports(file) && !onlyEditsTrailingComments(file)
		// Rust keeps its tests in the file that they test.
		inlineTests := len(file.After.ChangedIn(file.After.TestsFrom, len(file.After.Lines)))
		edit.touches[Test] = edit.touches[Test] || inlineTests > 0
		edit.written[Source] -= inlineTests
		edit.written[Test] += inlineTests
	}
	return edit
}

func (e editOutline) intentWithoutSource() change.Intent {
	switch {
	case e.touches[Test]:
		return change.Testing
	case e.touches[Config]:
		return change.Upkeep
	}
	return change.Writing
}

// checkFix lets the diff overrule a message that reads like a fix.
func (e editOutline) checkFix(said commitmsg.Reading) change.Intent {
	const largestLikelyFix, largestDescribedFix = 40, 150
	switch {
	case said.AboutTests && e.written[Test] > 0:
		return change.Testing
	case !e.altersBehaviour:
		return change.Upkeep
	case said.Certainty == commitmsg.Stated:
		return change.Fix
	case e.addsPublicFunction && (said.Certainty == commitmsg.Likely || e.written[Source] > smallEdit):
		return change.Feature
	case e.written[Source] > largestDescribedFix, said.Certainty == commitmsg.Likely && e.written[Source] > largestLikelyFix:
		return change.Unstated
	}
	return change.Fix
}

func onlyDropsImports(file *File) bool {
	return len(file.After.Changed) == 0 && !slices.ContainsFunc(file.Before.Changed, func(line int) bool {
		return file.Before.Kinds[line] != syntax.Import
	})
}

// onlyEditsTrailingComments is true of a change that tells a linter to pass over some lines.
func onlyEditsTrailingComments(file *File) bool {
	code := func(side Side, line int) string {
		return strings.TrimRight(strings.Replace(side.Lines[line], side.Comment(line), "", 1), " \t\r\n")
	}
	return slices.EqualFunc(file.Before.Changed, file.After.Changed, func(before, after int) bool {
		return file.Before.Comment(before) != file.After.Comment(after) && code(file.Before, before) == code(file.After, after)
	})
}

func addsPublicFunction(file *File) bool {
	return len(file.Before.Changed) < len(file.After.Changed)/2 && slices.ContainsFunc(file.Functions, func(fn FunctionChange) bool {
		return fn.Before == nil && fn.After.Public && !fn.InTests
	})
}

var regressionTestName = regex.New(`(?i)regression|(?:issue|bug|gh)[ _#-]?\d{2,}|(?:not|doesnt|no)[ _]?(?:crash|panic|leak|hang)`)

func addsRegressionTest(file *File) bool {
	return slices.ContainsFunc(file.Functions, func(fn FunctionChange) bool {
		return fn.InTests && fn.Before == nil && regressionTestName.MatchString(fn.Name)
	})
}

var (
	changelogPath = regex.New(`(?i)(?:^|/)(?:change|history|news|release.?notes)`)
	fixFragment   = regex.New(`\.(?:bug|bugfix|fix|fixed)(?:\.|$)`)
	fixHeading    = regex.New(`(?i)^\W*(?:bug ?fix(?:es)?|fixe[sd]|bugs fixed)\W*$`)
	otherHeading  = regex.New(`^(?:#+ |\*\*)?[A-Z\[\d][^.]*(?:\.\d[^.]*)*$`)
)

// logsAFix reports whether a file is a changelog that gains one entry, and lists it among the fixes.
func logsAFix(file *File) bool {
	const longestEntry, furthestHeading = 5, 80
	written := file.After.Changed
	if file.Kind == Source || len(written) == 0 || len(written) > longestEntry || !changelogPath.MatchString(file.Path) {
		return false
	}
	if fixFragment.MatchString(path.Base(file.Path)) {
		return true
	}
	for line := written[len(written)-1]; line >= max(0, written[0]-furthestHeading); line-- {
		text := strings.TrimRight(file.After.Lines[line], "\r\n")
		if fixHeading.MatchString(text) {
			return true
		}
		if otherHeading.MatchString(text) {
			return false
		}
	}
	return false
}
