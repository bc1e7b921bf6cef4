package builtin

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// baseImpact is the impact that a kind of work starts from.
var baseImpact = map[change.Intent]float64{
	change.Feature: 4.5, change.Fix: 4, change.Performance: 4, change.Revert: 3,
	change.Unstated: 3, change.Refactoring: 2.5, change.Testing: 2, change.Writing: 2, change.Upkeep: 1.5,
}

// judgeAsAnalyst weighs what the change offers its users, and how well it explains itself.
func judgeAsAnalyst(measured *facts.Change, s *scoreSheet) string {
	if len(measured.Worked) == 0 {
		s.start(card.Impact, 1, "Only names, places, modes or layout changed.")
		s.start(card.IdealTime, 0.05, "A tool can do this in minutes.")
		return "Nothing changes for users: only names, places, modes or layout changed."
	}
	message := measured.Message
	broken := measured.BrokenSurface()
	added := len(measured.Surface) - len(broken)

	s.start(card.Impact, baseImpact[message.Intent], "%s", describeIntent(message))
	for _, surface := range measured.Surface {
		if !surface.Breaks() {
			point(s.add(card.Impact, min(2.5, 0.7*doublings(added, 1)), "It adds %s, such as %s in %s.",
				text.Count(added, "public name"), text.Code(surface.Name), text.FileName(surface.File.Path)), surface.File, surface.Line)
			break
		}
	}
	if len(broken) > 0 {
		s.add(card.Impact, 1, "%s.", broken[0].Describe())
	}
	hasCode := len(measured.Select((*facts.File).IsSourceCode)) > 0
	if facing := measured.Select(facesUsers); len(facing) > 0 && hasCode {
		point(
			s.add(card.Impact, min(1.5, 0.6*doublings(len(facing), 1)), "It reaches what users see or read: %s.", fileNames(facing)),
			facing[0],
			-1,
		)
	}
	if message.Issue != "" {
		s.add(card.Impact, 0.5, "It answers %s.", text.Code(message.Issue))
	}

	estimateFromScope(measured, s)
	gradeAsAnalyst(measured, s)
	s.unclearPurpose = message.Vague && hasCode
	return analystSummary(measured, added, len(broken))
}

func describeIntent(message facts.Message) string {
	if message.Inferred {
		return "The message does not call it a fix, but its words and files point to one."
	}
	return fmt.Sprintf("By its message and files this is a %s.", message.Intent)
}

// ownReason has the kinds of work that need no other reason than what they are.
var ownReason = []change.Intent{change.Fix, change.Performance, change.Upkeep, change.Testing, change.Writing}

func analystSummary(measured *facts.Change, added, broken int) string {
	surface := "leaves the public surface as it was"
	switch {
	case added > 0 && broken > 0:
		surface = fmt.Sprintf("adds %s and breaks %d", text.Count(added, "public name"), broken)
	case added > 0:
		surface = "adds " + text.Count(added, "public name")
	case broken > 0:
		surface = "breaks " + text.Count(broken, "public name")
	}
	why := ""
	switch message := measured.Message; {
	case !message.Present:
		why = "It has no message yet."
	case message.Explains:
		why = "The message explains it."
	case message.Issue != "":
		why = "It refers to " + text.Code(message.Issue) + "."
	case message.Vague:
		why = "The message does not say what it is for."
	case !slices.Contains(ownReason, message.Intent):
		why = "The message says what changed but not why."
	}
	return strings.TrimSpace(fmt.Sprintf("A %s that %s. %s", measured.Message.Intent, surface, why))
}

var userFacingPath = regex.New(
	`(?i)(?:^|/)(?:cmd|cli|commands?|ui|views?|pages|screens|components|templates|routes|controllers|handlers|api|locales?|i18n)[/.]|` +
		`\.(?:html|s?css|vue|svelte|[jt]sx)$`,
)

func facesUsers(file *facts.File) bool {
	return file.Kind == facts.Docs || file.Kind == facts.Source && file.Role == "" && userFacingPath.MatchString(file.Path)
}
