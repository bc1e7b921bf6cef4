package commitmsg

import (
	"quorum/backend/change"

	"github.com/samber/lo"
)

// language holds the phrases of one human language, as compile reads them. A message is read in all languages at once,
// so a word that means something else in English is left out, or tied to the start of a clause.
type language struct {
	// These say what was done.
	fix, feature, performance, refactoring, revert, upkeep string
	// A fault is a failure by name. A symptom is the way that people word one. A hint is as common in other work.
	fault, symptom, hint string
	// What is cosmetic is so wherever it stands. Tidying is so only alone: "fix formatting", but not "fix date formatting".
	cosmetic, tidying string
	// Filler names nothing, and what is vague names only the act of changing.
	filler, vague string
	reason        string
	breaking      string
	naming        string
}

var languages = []language{
	english, german, french, spanish, portuguese, italian, dutch, polish, turkish, russian, chinese, japanese, korean,
}

func inAnyLanguage(list func(language) string) phrases {
	return compile(lo.Map(languages, func(l language, _ int) string { return list(l) })...)
}

var (
	fixes     = inAnyLanguage(func(l language) string { return l.fix })
	faults    = inAnyLanguage(func(l language) string { return l.fault })
	symptoms  = inAnyLanguage(func(l language) string { return l.symptom })
	hints     = inAnyLanguage(func(l language) string { return l.hint })
	cosmetics = inAnyLanguage(func(l language) string { return l.cosmetic })
	tidying   = inAnyLanguage(func(l language) string { return l.tidying })
	fillers   = inAnyLanguage(func(l language) string { return l.filler })
	vagueness = inAnyLanguage(func(l language) string { return l.vague + "," + l.filler })
	reasons   = inAnyLanguage(func(l language) string { return l.reason })
	breaks    = inAnyLanguage(func(l language) string { return l.breaking })
	namings   = inAnyLanguage(func(l language) string { return l.naming })

	// verbs are in the order that settles a tie.
	verbs = []struct {
		intent  change.Intent
		phrases phrases
	}{
		{change.Revert, inAnyLanguage(func(l language) string { return l.revert })},
		{change.Fix, fixes},
		{change.Performance, inAnyLanguage(func(l language) string { return l.performance })},
		{change.Feature, inAnyLanguage(func(l language) string { return l.feature })},
		{change.Refactoring, inAnyLanguage(func(l language) string { return l.refactoring })},
		{change.Upkeep, inAnyLanguage(func(l language) string { return l.upkeep })},
	}
)
