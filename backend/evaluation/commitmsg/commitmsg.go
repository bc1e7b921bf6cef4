// Package commitmsg reads a commit's message: what kind of work it claims, and how well it explains itself.
// It knows the common words of thirteen languages, and never sees the diff.
package commitmsg

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/change"
)

// Reading is what a message says.
type Reading struct {
	Claim
	// Issue is the first issue or pull request that it refers to.
	Issue string
	// Explains is set when there is a body of some length, or a reason is given, or the fault is named.
	Explains bool
	// Vague is set when nothing in it names what changed.
	Vague bool
	// AnnouncesBreak is set when it says that something was removed, renamed or broken.
	AnnouncesBreak bool
	// AboutNames, AboutTests and AboutBuild say what the subject acts on.
	AboutNames, AboutTests, AboutBuild bool
	// Shortcut is the word with which the subject admits unfinished work.
	Shortcut string
}

var (
	issueReference = regex.New(`#\d+\b|\b[A-Z][A-Z0-9]+-\d+\b|/(?:issues|pull)/\d+`)
	standardName   = regex.New(`^(UTF|SHA|ISO|RFC|AES|PEP|HTTP|TLS|MD|X)-`)
	shortcut       = regex.New(`^(wip|fixup!|squash!)\W|\bwip$|` +
		`\b(quick and dirty|(quick|dirty|ugly|temporary) (hack|fix|workaround)|do not merge|untested)\b`)
)

// Read reads a whole message.
func Read(text string) Reading {
	const explainingWords = 8
	m := parse(text)
	words, bodyWords := m.subject.words, split(strings.Join(m.body.lines, " "))
	object := objectOf(fixes.without(words))
	reading := Reading{
		Claim:          m.claim(),
		Issue:          issueIn(text),
		Explains:       length(bodyWords) >= explainingWords || givesReason(words) || givesReason(bodyWords),
		AnnouncesBreak: m.subject.breaking || breaks.in(words) || breaks.in(bodyWords),
		AboutNames:     namings.in(words),
		AboutTests:     endsWith(object, tests),
		AboutBuild:     endsWith(object, builds),
		Shortcut:       strings.Trim(shortcut.FindString(strings.ToLower(m.firstLine)), " :"),
	}
	telling := vagueness.without(slices.Concat(m.subject.scope, words, bodyWords))
	namesNothing := !slices.ContainsFunc(telling, func(word string) bool { return word != pause })
	reading.Vague = namesNothing && reading.Issue == "" && !reading.Explains && !mergeSubject.MatchString(m.firstLine)
	return reading
}

// ClaimOf reads only the kind of work, which costs less than all of Read.
func ClaimOf(text string) Claim { return parse(text).claim() }

// message is a text taken apart.
type message struct {
	firstLine string
	subject   subject
	body      body
	// branch is what the name of a merged branch says, if anything.
	branch change.Intent
}

func parse(text string) message {
	const longest = 8 << 10
	line, rest, _ := strings.Cut(strings.TrimSpace(text[:min(len(text), longest)]), "\n")
	line = strings.TrimSpace(line)
	title, description, branch := unwrapMerge(line, strings.TrimSpace(rest))
	return message{firstLine: line, subject: readSubject(title), body: readBody(description, title), branch: branch}
}

func (m message) claim() Claim {
	claim := claimOf(m.subject, m.body)
	if claim.Certainty < Likely && m.branch != "" {
		return Claim{m.branch, Likely}
	}
	return claim
}

// givesReason counts a fault as one, if more is said of it than "bug".
func givesReason(words []string) bool {
	telling := vagueness.without(withoutFalseFriends(words))
	return reasons.in(words) || len(telling) > 1 && (faults.in(telling) || symptoms.in(telling))
}

func issueIn(text string) string {
	const mostTried = 8
	var references []string
	for word := range strings.FieldsSeq(text) {
		if len(references) < mostTried && strings.ContainsAny(word, "0123456789") {
			references = append(references, issueReference.FindAllString(word, mostTried-len(references))...)
		}
	}
	for _, found := range references {
		if !standardName.MatchString(found) {
			return strings.TrimLeft(found, "/")
		}
	}
	return ""
}
