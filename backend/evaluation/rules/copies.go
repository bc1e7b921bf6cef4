package rules

import (
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"

	"github.com/samber/lo"
)

var copiedBlock = &Rule{
	ID: "copied-block", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "A fix made in one copy is missed in the other.",
	Advice: "Move the shared lines into one function.",
	whole:  findCopiedBlocks, examine: examineCopy,
}

// findCopiedBlocks reports the largest copy of each file. A few long statements count as much as many short ones.
func findCopiedBlocks(measured *facts.Change) []hit {
	const manyStatements, fewestBytes, manyBytes, severe = 8, 150, 400, 30
	copies := slices.Clone(measured.Copies)
	slices.SortStableFunc(copies, func(a, b facts.Copy) int { return b.Bytes - a.Bytes })
	var hits []hit
	reported := map[*facts.File]bool{}
	for _, copied := range copies {
		isSizeable := copied.Statements >= manyStatements && copied.Bytes >= fewestBytes || copied.Bytes >= manyBytes
		if !isSizeable || reported[copied.File] {
			continue
		}
		reported[copied.File] = true
		severity := card.Minor
		if copied.Statements >= severe {
			severity = card.Major
		}
		hours := min(2, 0.03*float64(copied.Statements))
		hits = append(hits, *newSite(copied.File, copied.Line).report(severity, hours, "repeats %s from %s",
			text.Count(copied.Statements, "statement"), text.Place(copied.Original.Path, copied.OriginalLine)))
	}
	return hits
}

var (
	explainsACopy = re(
		`(?i)\b(?:(?:duplicated?|copied|repeated|inlined) (?:here |from \S+ )?(?:on purpose|deliberately|intentionally|because|` +
			`to avoid|for|so)|` +
			`(?:deliberate|intentional)(?:ly)? (?:duplicat|cop|repeat)|(?:keep|kept) (?:this |it )?in sync|nolint:\S*dupl|jscpd:ignore|` +
			`duplicate-code)`,
	)
	translations  = re(`(?i)(?:^|/)(?:locales?|i18n|l10n|translations?)/`)
	isOnItsWayOut = re(`(?i)\bdeprecated\b|\bobsolete\b`)
)

// examineCopy looks for a reason beside either copy, and for signs that there were two before or will be one soon.
func examineCopy(measured *facts.Change, h hit) ruling {
	at := slices.IndexFunc(measured.Copies, func(c facts.Copy) bool { return c.File == h.file && c.Line == h.line })
	copied := measured.Copies[at]
	original := text.Place(copied.Original.Path, copied.OriginalLine)
	if isMigration(copied.File) {
		return lower("%s is among the migrations. Each stands alone, so that a later edit cannot change what it did.",
			text.FileName(copied.File.Path))
	}
	for _, place := range []site{newSite(copied.File, copied.Line), newSite(copied.Original, copied.OriginalLine)} {
		for _, line := range linesIntroducing(place) {
			if explainsACopy.MatchString(place.side.Comment(line)) {
				return lower("The comment at %s says why the code is repeated.", text.Place(place.file.Path, line)).
					citing(place.file.Path, place.file.New, line)
			}
			isRemark := place.side.Kinds[line] == syntax.Comment || place.side.InAnnotation(line)
			if isRemark && isOnItsWayOut.MatchString(place.side.Line(line)) {
				return lower("One of the two is marked as deprecated at %s, so they will not both be kept up.", text.Place(place.file.Path, line)).
					citing(place.file.Path, place.file.New, line)
			}
		}
	}
	if origin, found := findRemovedCopy(copied); found {
		return withdraw("I looked at the old version of %s: it had these statements too, so the change did not make the copy.",
			text.FileName(copied.File.Path)).citingOld(copied.File, origin)
	}
	if origin, found := findMovedPair(measured, copied); found {
		return withdraw("I looked at the old version of %s: it had these statements twice already.", text.FileName(origin.Path))
	}
	if translations.MatchString(copied.File.Path) {
		return lower("%s is a translation, and those follow one pattern on purpose.", text.FileName(copied.File.Path))
	}
	return uphold("I read the original at %s. It stays, is not deprecated, and no comment beside either says why they must be apart.",
		original).
		citing(copied.Original.Path, copied.Original.New, copied.OriginalLine)
}

// linesIntroducing lists the comments directly above a place, and the head of its function.
func linesIntroducing(place site) []int {
	lines := headLines(place.side, place.number)
	if function := place.side.FunctionAt(place.number); function >= 0 {
		lines = append(lines, headLines(place.side, place.side.Functions[function].Start)...)
	}
	return lines
}

// findRemovedCopy finds the removed statements that a copy is an edit of.
func findRemovedCopy(copied facts.Copy) (line int, found bool) {
	removed := map[string]int{}
	for _, s := range copied.File.Before.Statements {
		removed[s.Text] = s.Line
	}
	line, known := -1, 0
	for s := range copied.File.After.StatementsIn(copied.Line, copied.LastLine) {
		if was, had := removed[s.Text]; had {
			known++
			line = max(line, was)
		}
	}
	// Code that was removed once and written twice is a new copy.
	isOriginalNew := copied.Original.After.Has(copied.OriginalLine)
	return line, 3*known >= 2*copied.Statements && !isOriginalNew
}

// findMovedPair finds a renamed or deleted file that had most of a copy's statements twice.
func findMovedPair(measured *facts.Change, copied facts.Copy) (origin *facts.File, found bool) {
	return lo.Find(measured.Worked, func(file *facts.File) bool {
		if file.Status != change.Deleted && file.Status != change.Renamed && file.Moved == 0 {
			return false
		}
		counts := map[string]int{}
		for s := range file.Before.StatementsIn(0, len(file.Before.Lines)-1) {
			counts[s.Text]++
		}
		twice := 0
		for s := range copied.File.After.StatementsIn(copied.Line, copied.LastLine) {
			if counts[s.Text] > 1 {
				twice++
			}
		}
		return 3*twice >= 2*copied.Statements
	})
}
