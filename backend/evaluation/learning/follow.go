package learning

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
)

// IsOn reports whether the mark is on a finding: the one that it was made on, or the one that Follow found that to have become.
func (f Feedback) IsOn(finding card.Finding) bool {
	return cmp.Or(f.followedTo, f.Key) == keyOf(finding)
}

// IsOnCard reports whether the mark is on any finding that the card's reviewers made.
func (f Feedback) IsOnCard(card *card.Card) bool {
	return slices.ContainsFunc(findingsMade(card), f.IsOn)
}

// findingsMade includes those that were dismissed or withdrawn.
func findingsMade(reportCard *card.Card) []card.Finding {
	made := reportCard.AllFindings()
	for _, round := range reportCard.Rounds {
		for _, examination := range round.Examinations {
			if examination.Ruling == card.Withdrawn {
				made = append(made, examination.Finding)
			}
		}
	}
	return made
}

// Follow moves a mark from its finding on an earlier card to the same finding on a later card of that change, where other
// rules may have given it another line or merged it with its neighbours. A mark whose finding is gone stays on none.
func (f Feedback) Follow(earlier, later *card.Card) Feedback {
	hasRule := func(finding card.Finding, _ int) bool {
		return finding.Rule == f.Rule || isMissingTest(f.Rule) && isMissingTest(finding.Rule)
	}
	before := lo.Filter(findingsMade(earlier), hasRule)
	after := lo.Filter(findingsMade(later), hasRule)
	marked := slices.IndexFunc(before, f.IsOn)
	if f.Rule == "" || marked < 0 {
		return f
	}
	successor, found := successors(before, after)[marked]
	if found {
		f.followedTo = keyOf(after[successor])
	}
	return f
}

// isMissingTest knows the two rules that say the same of a whole change, and whose line is only an example.
// Which of them speaks depends on whether the change is known for a fix.
func isMissingTest(rule string) bool { return rule == "untested-change" || rule == "fix-without-test" }

// successors pairs one rule's findings on two cards, by their indexes and the likeliest pairs first. Unmarked findings take part,
// so that a mark on one that is gone does not pass to its neighbour.
func successors(before, after []card.Finding) map[int]int {
	type pair struct{ before, after, distance int }
	var pairs []pair
	isOnlyOne := len(before) == 1 && len(after) == 1
	for i, old := range before {
		for j, current := range after {
			if distance, related := distanceBetween(old, current, isOnlyOne); related {
				pairs = append(pairs, pair{i, j, distance})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return a.distance - b.distance })
	successorOf, taken := map[int]int{}, map[int]bool{}
	for _, p := range pairs {
		_, isPaired := successorOf[p.before]
		if !isPaired && !taken[p.after] {
			successorOf[p.before], taken[p.after] = p.after, true
		}
	}
	return successorOf
}

// distanceBetween is less for findings that are likelier to be the same.
func distanceBetween(old, current card.Finding, isOnlyOne bool) (distance int, related bool) {
	const longStatement, far = 12, 1 << 20
	lines := max(old.Line-current.Line, current.Line-old.Line)
	isOfWhole := old.Line == 0 || current.Line == 0 || isMissingTest(old.Rule)
	oldNames, names := namesIn(old), namesIn(current)
	sharesName := lo.Some(oldNames, names)
	namesOtherCode := len(oldNames) > 0 && len(names) > 0 && !sharesName
	switch {
	case old.File != current.File:
		// A finding about the whole change may be shown at any of its files.
		return 3 * far, isOnlyOne && (isOfWhole || sharesName)
	case old.Side == current.Side && lines == 0:
		return 0, true
	case sharesName:
		return lines, true
	case isOfWhole:
		return 2 * far, true
	}
	return far + lines, old.Side == current.Side && lines <= longStatement && !namesOtherCode
}

// namesIn lists the code that a finding's message names, apart from its own file.
func namesIn(finding card.Finding) []string {
	return lo.Filter(text.Pieces(finding.Message), func(piece string, i int) bool {
		isName := i%2 == 1
		return isName && piece != finding.File && text.Code(piece) != text.FileName(finding.File)
	})
}
