package rules

import (
	"fmt"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// These warn, and bear on no pillar: a file's past is not its latest author's doing.
var historyRules = []*Rule{missingCompanion, fixProneFile}

var missingCompanion = &Rule{
	ID: "missing-companion", Reviewer: card.Architect,
	Reason: "A file that nearly always changes with this one was left out.",
	Advice: "Check whether it needs the matching change.",
	whole: func(measured *facts.Change) (hits []hit) {
		const fewest, nearlyAlways, shown = 6, 0.85, 3
		named := map[string]bool{}
		for _, file := range measured.Files {
			named[file.Path], named[file.OldPath] = true, true
		}
		for _, past := range measured.History.Files {
			if len(past.Changes) < fewest || past.File.Status == change.Deleted {
				continue
			}
			var names []string
			var least facts.Companion
			for _, companion := range past.Companions(nearlyAlways) {
				if !named[companion.Path] && len(names) < shown && !isGone(companion.Path, measured.Change.Past) {
					named[companion.Path] = true
					names = append(names, text.Code(companion.Path))
					least = companion
				}
			}
			if names != nil && len(hits) < shown {
				hits = append(hits, hit{file: past.File, line: -1, severity: card.Info, message: fmt.Sprintf(
					"%d of the last %d changes to %s also changed %s. This one does not.",
					least.Together,
					least.Of,
					text.FileName(past.File.Path),
					text.List(names, shown),
				)})
			}
		}
		return hits
	},
}

// isGone passes over edits, since a branch may go on editing a file that another has renamed.
func isGone(path string, past []*change.Ancestor) bool {
	for _, ancestor := range past {
		for _, touch := range ancestor.Paths {
			if touch.OldPath == path || touch.Path == path && (touch.Deleted || touch.Added || touch.OldPath != "") {
				return touch.OldPath == path || touch.Deleted
			}
		}
	}
	return false
}

var fixProneFile = &Rule{
	ID: "fix-prone-file", Reviewer: card.Architect,
	Reason: "The change touches a file that keeps needing fixes.",
	Advice: "Review it with extra care, and cover it with a test.",
	whole: func(measured *facts.Change) []hit {
		const fewest, share = 5, 1.0 / 3
		files := measured.History.Files
		prone := slices.DeleteFunc(slices.Clone(files), func(f *facts.FileHistory) bool {
			return len(f.Fixes) < fewest || float64(len(f.Fixes)) < share*float64(len(f.Changes)) || f.File.Status == change.Deleted
		})
		if len(prone) == 0 {
			return nil
		}
		worst := slices.MaxFunc(prone, func(a, b *facts.FileHistory) int { return len(a.Fixes) - len(b.Fixes) })
		return []hit{
			{file: worst.File, line: -1, severity: card.Info, message: fmt.Sprintf("%d of the last %d changes to %s were fixes, most lately %s.",
				len(worst.Fixes), len(worst.Changes), text.FileName(worst.File.Path), text.Code(change.ShortHash(worst.Fixes[0].Hash)))},
		}
	},
}

// AddWarnings gives a model's card the warnings from history, which a model cannot see in the diff.
func AddWarnings(card *card.Card, measured *facts.Change, disabledRules []string) {
	for _, rule := range historyRules {
		if slices.Contains(disabledRules, rule.ID) || len(card.Rounds) == 0 {
			continue
		}
		for _, h := range rule.whole(measured) {
			finding := rule.finding(h)
			finding.ID, finding.AgentRole = card.NextFindingID(), rule.Reviewer
			card.Findings = append(card.Findings, finding)
		}
	}
}
