package commitmsg

import (
	"quorum/backend/change"
	"slices"
)

// Certainty is how plainly a message names its intent.
type Certainty int

// The degrees of certainty.
const (
	// Hinted is wording that is as common in other work, such as "handle" or "ensure". It needs the diff's support.
	Hinted Certainty = iota + 1
	// Likely is wording that is more often a fix than not, such as "Fixes #12" or "add missing". Any new public function overrules it.
	Likely
	// Described is a fault that is told and not called one. Only a large change overrules it.
	Described
	// Stated is a label or a verb.
	Stated
)

// Claim is the kind of work that a message lays claim to.
type Claim struct {
	Intent    change.Intent
	Certainty Certainty
}

// SaysFix reports whether the words alone are enough to call the change a fix.
func (c Claim) SaysFix() bool { return c.Intent == change.Fix && c.Certainty >= Likely }

// claimOf trusts a label over the subject's words, and those over the body.
func claimOf(s subject, b body) Claim {
	words := withoutFalseFriends(s.words)
	switch {
	case s.declared == change.Fix && upkeepScopes.in(s.scope) && !faults.in(words):
		return Claim{change.Upkeep, Stated}
	case s.declared == change.Fix:
		return Claim{whatIsFixed(words), Stated}
	case s.declared == change.Upkeep && reshaping.index(words) == 0:
		return Claim{change.Refactoring, Stated}
	case s.declared != "":
		return Claim{s.declared, Stated}
	}
	claim := claimOfWords(words)
	if claim.Certainty < Likely || claim.Intent == change.Refactoring {
		claim = withBody(claim, b)
	}
	if claim.SaysFix() && claim.Certainty < Stated && improving.index(words) == 0 && !faults.in(words) {
		return Claim{change.Fix, Hinted}
	}
	return claim
}

func claimOfWords(words []string) Claim {
	// "Add paging, fixes #12" closes an issue that asked for a feature.
	closes := closing.in(words)
	if closes && closing.index(words) > 0 || closes && firstVerb(closing.without(words)).intent == change.Feature {
		words = closing.without(words)
	}
	verb := firstVerb(words)
	switch {
	case verb.intent == change.Revert:
		return Claim{change.Revert, Stated}
	case documenting.index(words) == 0:
		return Claim{change.Writing, Stated}
	case verb.intent == change.Refactoring && reshaping.index(words) == 0 && !alsoFixes.in(words):
		return Claim{change.Refactoring, Stated}
	case verb.intent == change.Fix, endsWithFix(words) && !tests.in(words[:min(len(words), 3)]):
		return Claim{whatIsFixed(words), Stated}
	case nounFirst.in(words):
		return Claim{change.Fix, Described}
	case verb.intent == change.Feature:
		return claimOfAddition(words, verb.at)
	case isCosmetic(words), namesAVersion(words):
		return Claim{change.Upkeep, Stated}
	case verb.intent == change.Upkeep || verb.intent == change.Performance && !faults.in(words):
		return Claim{verb.intent, Stated}
	case fixes.in(words) && !earlierFix.in(words):
		return Claim{whatIsFixed(words[fixes.index(words):]), Stated}
	case faults.in(words),
		symptoms.in(words) && (verb.intent == change.Unstated || verb.at > 0 || purpose.in(words) || consequences.in(words)):
		return Claim{whatIsFixed(words), Described}
	case verb.intent == change.Refactoring:
		return Claim{change.Refactoring, Stated}
	case closes, complains(words):
		return Claim{change.Fix, Likely}
	case hints.in(words):
		return Claim{change.Fix, Hinted}
	}
	return Claim{Intent: change.Unstated}
}

// claimOfAddition tells a feature from a check, a test or a comment that was added.
func claimOfAddition(words []string, verbAt int) Claim {
	object, reason := objectOf(words[verbAt+1:]), purpose.index(words)
	switch {
	case endsWith(object, tests):
		return Claim{change.Testing, Stated}
	case endsWith(object, documents):
		return Claim{change.Writing, Stated}
	case endsWith(object, cosmetics), isTidying(object) && omission.in(words):
		return Claim{change.Upkeep, Stated}
	case reason >= 0 && isCosmetic(words[reason:]):
		return Claim{change.Upkeep, Stated}
	case symptoms.in(words[:verbAt]), reason >= 0 && (fixes.in(words[reason:]) || faults.in(words[reason:])):
		return Claim{change.Fix, Described}
	case omission.in(words), slices.Contains(words, "correct"), slices.Contains(words, "correctly"):
		return Claim{change.Fix, Likely}
	}
	return Claim{change.Feature, Stated}
}

// withBody lets the body speak where the subject did not, or spoke only of moving or removing code.
func withBody(claim Claim, b body) Claim {
	if b.blames {
		return Claim{change.Fix, Described}
	}
	onlyMoves := claim.Intent == change.Refactoring
	if b.closes && !onlyMoves {
		claim = Claim{change.Fix, Likely}
	}
	for _, paragraph := range b.paragraphs() {
		closes := closing.in(paragraph)
		words := withoutFalseFriends(closing.without(paragraph))
		switch {
		case isCosmetic(words) || documents.in(words):
			continue
		case fixSentence.in(words) && whatIsFixed(words) == change.Fix:
			return Claim{change.Fix, Described}
		case onlyMoves:
			continue
		case closes || faults.in(words) || pastFaults.in(words):
			claim = Claim{change.Fix, Likely}
		case claim.Intent == change.Unstated && symptoms.in(words):
			claim = Claim{change.Fix, Hinted}
		}
	}
	return claim
}

// whatIsFixed tells the fix of a fault from the mending of a typo, a warning or a document.
func whatIsFixed(words []string) change.Intent {
	object := objectOf(fixes.without(words))
	switch {
	case isCosmetic(words) || isTidying(object) && !faults.in(words):
		return change.Upkeep
	case faults.in(words):
		return change.Fix
	case endsWith(object, documents),
		documents.in(object) && slices.Contains(object, "of"),
		endsWith(words, documents) && !slices.Contains(words, "and"):
		return change.Writing
	case len(object) > 0 && slices.Contains([]string{"warning", "warnings"}, object[len(object)-1]):
		return change.Upkeep
	}
	return change.Fix
}
