package change

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Person is a name and an address as git records them.
type Person struct {
	Name  string `json:"name"`
	Email string `json:"email"`
}

// Commit is a commit's metadata.
type Commit struct {
	Hash    string
	Tree    string
	Parents []string
	Author  Person
	// Date is when the work was authored; Committed is when it took this place in history.
	Date, Committed time.Time
	Message         string
	// Boundary marks the commit at which a shallow clone ends. Its Parents are empty.
	Boundary bool
}

// IsMerge reports whether the commit has more than one parent.
func (c *Commit) IsMerge() bool { return len(c.Parents) > 1 }

// Subject is the first line of the message.
func (c *Commit) Subject() string {
	subject, _, _ := strings.Cut(strings.TrimSpace(c.Message), "\n")
	return strings.TrimSpace(subject)
}

// Body is the message after its first line.
func (c *Commit) Body() string {
	_, body, _ := strings.Cut(strings.TrimSpace(c.Message), "\n")
	return strings.TrimSpace(body)
}

var (
	squashSuffix = regexp.MustCompile(`\(#(\d{1,9})\)`)
	coAuthorLine = regexp.MustCompile(`(?im)^co-authored-by:[ \t]*(.*?)[ \t]*<([^>\n]*)>`)
	toolIdentity = regexp.MustCompile(
		`(?i)\[bot\]|^(noreply@(anthropic|openai)\.com|cursoragent@|codex@|(noreply|aider)@aider\.chat|openhands@|(\d+\+)?copilot@)`,
	)
)

// PullRequest is the number in a squashed commit's subject, or 0.
func (c *Commit) PullRequest() int {
	matches := squashSuffix.FindAllStringSubmatch(c.Subject(), -1)
	if matches == nil {
		return 0
	}
	number, _ := strconv.Atoi(matches[len(matches)-1][1]) // at most nine digits, so it fits
	return number
}

// CoAuthors lists the message's Co-authored-by trailers.
func (c *Commit) CoAuthors() []Person {
	var people []Person
	if !strings.Contains(c.Message, "-by:") && !strings.Contains(c.Message, "-By:") && !strings.Contains(c.Message, "-BY:") {
		return nil // the pattern is slow, and a whole history is searched
	}
	for _, match := range coAuthorLine.FindAllStringSubmatch(c.Body(), -1) {
		if !slices.ContainsFunc(people, func(p Person) bool { return strings.EqualFold(p.Email, match[2]) }) {
			people = append(people, Person{Name: match[1], Email: match[2]})
		}
	}
	return people
}

// IsTool reports whether the identity belongs to a bot or a coding agent.
func (p Person) IsTool() bool {
	return toolIdentity.MatchString(p.Email) || strings.HasSuffix(p.Name, "[bot]")
}

// ShortHash abbreviates a commit hash for display.
func ShortHash(hash string) string { return hash[:min(len(hash), 8)] }
