package builtin

import (
	"fmt"
	"math"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
)

// judgeAsAuthor weighs the work itself: how much was written, how widely, and what was left undone.
func judgeAsAuthor(measured *facts.Change, s *scoreSheet) string {
	if len(measured.Worked) == 0 {
		s.start(card.ActualTime, 0.05, "Renaming, moving and reformatting are almost no work.")
		s.start(card.IdealTime, 0.05, "Renaming, moving and reformatting are almost no work.")
		return "I wrote nothing new: only names, places, modes or layout changed."
	}
	const proseWeight, removalWeight = 0.5, 0.2
	written, removed := measured.Lines()
	prose, _ := measured.Lines(facts.Docs, facts.Config)
	writing := facts.HoursToWrite(float64(written) - (1-proseWeight)*float64(prose) + removalWeight*float64(removed))
	files, modules := len(measured.Worked), len(facts.Modules(measured.Worked))
	spread := writing * (0.04*doublings(files-1, 1) + 0.08*doublings(modules-1, 1))
	size := fmt.Sprintf("wrote %s and removed %s", text.Count(written, "meaningful line"), text.Number(removed))

	s.start(card.IdealTime, unscaled(idealCurves.ByEffort.Hours(measured.Effort())), "I %s; this is that work without detours.", size)
	s.start(card.ActualTime, writing, "I %s.", size)
	s.add(card.ActualTime, spread, "The work is spread over %s in %s.", text.Count(files, "file"), text.Count(modules, "folder"))
	weighGap(measured, s, writing+spread)

	if code := measured.Select((*facts.File).IsSourceCode); len(code) > 0 {
		lines, folders := measured.SourceLines(), len(facts.Modules(code))
		s.start(card.Impact, 3, "It changes source code.")
		point(
			s.add(card.Impact, min(4, 0.6*doublings(lines, 10)), "It reaches %s of the product's source.", text.Count(lines, "line")),
			code[0],
			-1,
		)
		s.start(card.Complexity, 1, "I start from a one-line edit.")
		logic := measured.Tests.LogicLines()
		s.add(card.Complexity, min(4, 0.8*doublings(logic, 12)), "I had to keep %s of logic in mind.", text.Count(logic, "changed line"))
		s.add(card.Complexity, min(2, 0.3*doublings(len(code)-1, 1)+0.3*doublings(folders-1, 1)),
			"The source changes in %s across %s.", text.Count(len(code), "file"), text.Count(folders, "folder"))
	}
	if len(measured.Select((*facts.File).IsCode)) > 0 {
		s.startDebt("shortcuts admitted in comments or the message")
	}
	summary := fmt.Sprintf("I %s, in %s.", size, text.Count(files, "file"))
	if moved, reformatted := measured.SetAside(); moved+reformatted > 0 {
		summary += fmt.Sprintf(" I do not count %s that only moved or changed layout.", text.Count(moved+reformatted, "line"))
	}
	if count := len(s.results.Findings); count > 0 {
		summary += " I admit to unfinished work in " + text.Count(count, "place") + "."
	}
	return summary
}

// weighGap pulls an estimate a third of the way, on a log scale, toward the time since the author's last commit.
func weighGap(measured *facts.Change, s *scoreSheet, estimate float64) {
	// Commits made minutes apart were usually split from one piece of work, and a squash was written long before.
	const shortestGap, trust = 5.0 / 60, 1.0 / 3
	gap := measured.Change.Gap.Hours()
	estimate *= card.HoursFactor
	if gap < shortestGap || measured.Change.Commit.PullRequest() != 0 || measured.Change.Commit.IsMerge() {
		return
	}
	low, high := card.HoursRange(estimate)
	pulled := estimate * math.Pow(max(low, min(high, gap))/estimate, trust)
	s.add(card.ActualTime, (pulled-estimate)/card.HoursFactor, "My previous commit was %s earlier.", card.ActualTime.Format(gap))
}
