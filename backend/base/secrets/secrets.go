// Package secrets finds keys and passwords in text, and masks them. It knows providers' formats from gitleaks' rules,
// and other credentials by the name that they are given.
package secrets

import (
	"slices"
	"strings"
)

// Match is a secret at line[Start:End].
type Match struct {
	// Kind is a noun with its article: "an AWS access key".
	Kind       string
	Start, End int
	// Certain is true for a provider's own key format, and false for a guess from a name.
	Certain bool
	// Name is what the value is assigned to, if that is how it was found.
	Name string
}

// candidate is a value that is masked, and may be worth reporting.
type candidate struct {
	Match
	// rule is the format that it has, if any, and matched is all that the rule's pattern matched.
	rule    *rule
	matched string
	// credential is what its name says that it is.
	credential credential
	// indirect is set where the name only stands beside the value, as in set("token", "value").
	indirect bool
}

// shortestLine is the least that can hold a secret and what gives it away.
const shortestLine = 12

// Find returns the secrets on a line of a file. It takes the line before too, where an assignment may begin.
// Examples, references, hashes and public keys are not secrets.
func Find(path, previous, line string) []Match {
	text, offset := withOpening(previous, line)
	var found, taken []Match
	for _, c := range candidates(text) {
		if c.Start < offset || slices.ContainsFunc(taken, c.overlaps) {
			continue
		}
		isSecret := c.isSecret(path, text)
		// A provider's own example stays one, whatever name it is given.
		if isSecret || c.Certain {
			taken = append(taken, c.Match)
		}
		if isSecret {
			c.Start, c.End = c.Start-offset, c.End-offset
			found = append(found, c.Match)
		}
	}
	return found
}

func (m Match) overlaps(other Match) bool { return m.Start < other.End && other.Start < m.End }

// candidates lists all that is masked on a line, the most telling first.
func candidates(line string) []candidate {
	if len(line) < shortestLine {
		return nil
	}
	found := appendInlineKeys(nil, line)
	found = appendFormats(found, line)
	found = appendProtocols(found, line)
	return appendAssignments(found, line)
}

func (c candidate) isSecret(path, line string) bool {
	value := line[c.Start:c.End]
	switch {
	case c.Kind == PrivateKey:
		return !isPatterned(value) && !rules().allowlist.allows(path, line, "", "")
	case c.Certain && (isExample(value) || !isScrambled(value)):
		return false
	case !c.Certain && !c.isLikely(path, line):
		return false
	case c.rule != nil && !c.rule.accepts(path, line, c.matched, value):
		return false
	}
	return !rules().allowlist.allows(path, line, c.matched, value)
}

// isLikely judges a guess: the less its name says, the more the value must look like a key.
func (c candidate) isLikely(path, line string) bool {
	const shortestKey, shortestUnderAnyKey, longestGuess = 10, 20, 150
	value := line[c.Start:c.End]
	switch {
	case c.credential < anyKey || isPlaceholder(value) || isPublic(value) || isReference(value):
		return false
	case c.rule != nil:
		return isScrambled(value)
	case len(value) > longestGuess:
		return false
	case c.credential == password && !c.indirect:
		return isScrambled(value) || isChosenPassword(value)
	case c.credential == password:
		return isScrambled(value)
	case len(value) < shortestKey || !isScrambled(value):
		return false
	case c.credential == token:
		return !uuid.MatchString(value)
	case c.credential == anyKey:
		// Ids and digests are keys too, and they are mostly written in one case.
		isMixedCase := value != strings.ToLower(value) && value != strings.ToUpper(value)
		return len(value) >= shortestUnderAnyKey && isMixedCase && rules().generic.accepts(path, line, c.Name+"="+value, value)
	}
	return true
}
