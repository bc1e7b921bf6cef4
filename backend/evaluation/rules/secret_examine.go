package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// examineSecret looks for a sign that a value is not a live credential, or is not this change's leak.
func examineSecret(c *facts.Change, h hit) ruling {
	s := suspectedSecret{change: c, hit: h, site: newSite(h.file, h.line)}
	looks := []func() (ruling, bool){
		s.markedAsAllowed, s.explainedInComment, s.inTemplate, s.namedForTests, s.forLocalService, s.committedBefore, s.readOnlyByTests,
	}
	for _, look := range looks {
		result, found := look()
		if found {
			return s.limited(result)
		}
	}
	searched := "There was no other file to search for it."
	if count := len(s.neighbours()); count > 0 {
		searched = "I searched " + text.Count(count, "nearby file") + ", and none had it before."
	}
	return uphold("I looked for a sign that the value on line %d of %s is made up, and no comment or `gitleaks:allow` says so. %s",
		h.line+1, text.FileName(h.file.Path), searched)
}

// suspectedSecret is a hit under examination.
type suspectedSecret struct {
	change *facts.Change
	hit    hit
	site
}

// limited keeps a provider's key in the product on the card, whatever is said of it: only revoking it makes it safe.
func (s suspectedSecret) limited(result ruling) ruling {
	if s.hit.severity == card.Critical && result.outcome == card.Withdrawn {
		result.outcome = card.Lowered
		result.text += " It has the form of a real key and is outside the tests, so someone should still check it."
	}
	return result
}

// cite shows a line without the value, which may stand there under no name that would have it masked.
func (s suspectedSecret) cite(result ruling, file string, content *change.Content, line int) ruling {
	return result.citing(file, change.NewContent("", strings.ReplaceAll(content.Text, s.hit.identity, secrets.Masked)), line)
}

// remarkOn is the comment on a line, in lower case. The scanner does not know the comments of every kind of settings file.
func (s suspectedSecret) remarkOn(line int) string {
	if line < 0 {
		return ""
	}
	written := strings.ReplaceAll(s.side.Line(line), s.hit.identity, "")
	return strings.ToLower(cmp.Or(s.side.Comment(line), trailingComment.FindString(written)))
}

var (
	trailingComment = re(`(?:^|\s)(?:#|//|;|<!--).*`)
	allowMarker     = re(`gitleaks:allow|pragma: allowlist (?:nextline )?secret|trufflehog:ignore|ggignore`)
	saysMadeUp      = re(
		`\b(?:fake|dummy|made.up|placeholder|example (?:key|token|value|only)|revoked|throwaway|not (?:a |an )?(?:real|secret|sensitive)|` +
			`(?:is|are) public|public(?:ly)? (?:by design|known|key|token)|safe to (?:be )?(?:commit|embed|expos|publish|shar)\w*|` +
			`only (?:used )?(?:for|in|by) (?:local |unit )?(?:test|dev)\w*|(?:test\w*|dev\w*) only)\b`,
	)
	doubtsIt = re(`todo|fixme|\b(?:not|never|n't) (?:a |an |be )?(?:fake|dummy|placeholder|safe|revoked)`)
)

// remarkThat finds a comment that passes a test, beside the value or among the comments directly above it.
func (s suspectedSecret) remarkThat(says func(remark string) bool) (line int, found bool) {
	const reach = 4
	for line = s.number; line >= max(0, s.number-reach); line-- {
		remark := s.remarkOn(line)
		isOnlyComment := remark != "" && len(strings.TrimSpace(s.side.Line(line))) <= len(remark)
		if line < s.number && !isOnlyComment {
			break
		}
		if says(remark) {
			return line, true
		}
	}
	return 0, false
}

func (s suspectedSecret) markedAsAllowed() (ruling, bool) {
	line, found := s.remarkThat(allowMarker.MatchString)
	if !found {
		return ruling{}, false
	}
	result := withdraw(
		"I looked for a mark that the value is meant to be there. Line %d has %s.",
		line+1,
		text.Code(allowMarker.FindString(s.remarkOn(line))),
	)
	return s.cite(result, s.file.Path, s.side.Content, line), true
}

func (s suspectedSecret) explainedInComment() (ruling, bool) {
	line, found := s.remarkThat(func(remark string) bool { return saysMadeUp.MatchString(remark) && !doubtsIt.MatchString(remark) })
	if !found {
		return ruling{}, false
	}
	result := withdraw("I read the comments at the value. The one on line %d says “%s”.", line+1, saysMadeUp.FindString(s.remarkOn(line)))
	return s.cite(result, s.file.Path, s.side.Content, line), true
}

// inTemplate clears only a guess. A provider's key in a template was most likely pasted there by mistake.
func (s suspectedSecret) inTemplate() (ruling, bool) {
	word, found := firstOf(lo.Words(path.Base(s.file.Path)), "example", "sample", "template", "tmpl", "tpl", "dist")
	if !found || s.hit.kind == providerKey {
		return ruling{}, false
	}
	return withdraw("I looked at what the file is for. The “%s” in %s makes it a template to copy, whose values stand for real ones.",
		word, text.FileName(s.file.Path)), true
}

var testWords = []string{"test", "testing", "testutil", "testutils", "mock", "mocks", "fake", "fakes", "stub", "fixture", "stories"}

// namedForTests reads the names round the value: its file's, its function's, its section's and its own.
func (s suspectedSecret) namedForTests() (ruling, bool) {
	if s.inTests {
		return s.testsHandlingOfKeys()
	}
	for _, name := range []string{s.file.Path, s.functionName(), s.section(), s.variable()} {
		_, found := firstOf(lo.Words(strings.ReplaceAll(name, "e2e", "test")), testWords...)
		if found {
			result := withdraw("I looked at who uses the value. It is in %s, which by its name serves only tests.", text.Code(secrets.Mask(name)))
			return s.cite(result, s.file.Path, s.side.Content, s.number), true
		}
	}
	return ruling{}, false
}

var assignedName = re(`^[^:=(]*?(\w+)["']?\s*[:=]`)

// variable is the name that the value's line assigns to, or "".
func (s suspectedSecret) variable() string {
	before, _, _ := strings.Cut(s.side.Line(s.number), s.hit.identity)
	match := assignedName.FindStringSubmatch(before)
	if match == nil {
		return ""
	}
	return match[1]
}

// testsHandlingOfKeys clears a key in a test whose subject is keys, which needs one of the right form.
func (s suspectedSecret) testsHandlingOfKeys() (ruling, bool) {
	for _, name := range []string{s.functionName(), path.Base(s.file.Path)} {
		_, found := firstOf(
			lo.Words(name),
			"mask",
			"masks",
			"masked",
			"redact",
			"redacts",
			"redacted",
			"redaction",
			"scrub",
			"sanitize",
			"leak",
			"leaks",
		)
		if found {
			return withdraw("I read what the test is about. %s checks how keys are hidden, so it needs one that looks real.", text.Code(name)), true
		}
	}
	return ruling{}, false
}

func (s suspectedSecret) functionName() string {
	function := s.side.FunctionAt(s.number)
	if function < 0 {
		return ""
	}
	return s.side.FullName(function)
}

var sectionHeader = re(`^(?:\[([\w.-]+)\]|([\w-]+):)\s*(?:&\w+\s*)?$`)

// section is the outermost key above the value in a file of settings, such as "test" in Rails' database.yml.
func (s suspectedSecret) section() string {
	const reach = 200
	for line := s.number; s.file.Kind == facts.Config && line >= max(0, s.number-reach); line-- {
		written := s.side.Line(line)
		header := sectionHeader.FindStringSubmatch(written)
		if header != nil {
			return header[1] + header[2]
		}
		if strings.Contains(written, ": ") && written[0] != ' ' && written[0] != '#' {
			break
		}
	}
	return ""
}

func (s suspectedSecret) forLocalService() (ruling, bool) {
	_, after, _ := strings.Cut(s.side.Line(s.number), s.hit.identity)
	word, isForDevelopment := firstOf(lo.Words(s.file.Path), "dev", "development", "devcontainer")
	switch {
	case s.hit.kind == providerKey:
		return ruling{}, false
	case s.section() == "development":
		return withdraw(
			"I looked at where the value applies. It is in the `development` section, which only a developer's own machine reads.",
		), true
	case strings.HasPrefix(after, "@localhost") || strings.HasPrefix(after, "@127.0.0.1"):
		return lower(
			"I looked at what the password opens. The address is a local one, so it is of little use elsewhere unless it is reused.",
		), true
	case isForDevelopment:
		return lower("I looked at where the value applies. The file's path says “%s”, so it should open nothing in production.", word), true
	}
	return ruling{}, false
}

// firstOf returns the first of some words that is among the wanted ones, in any case.
func firstOf(words []string, wanted ...string) (string, bool) {
	return lo.Find(words, func(word string) bool { return slices.Contains(wanted, strings.ToLower(word)) })
}
