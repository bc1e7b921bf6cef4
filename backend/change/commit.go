package change

import (
	"regexp"
	"slices"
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
	// Landing is set on a commit that git does not hold. It stands for several that landed together, as if they had been squashed.
	// Its Hash is that of their merge, or else of the last of them, and its one parent is their merge base.
	Landing *Landing
}

// Landing is the commits that landed together, newest first and without merges. Head is the commit whose files they result in.
type Landing struct {
	Head    string
	Commits []*Commit
}

// Key is what the commit's cards are stored under.
func (c *Commit) Key() string {
	if c.Landing == nil {
		return c.Hash
	}
	return c.Hash + ":" + ShortHash(c.Parents[0])
}

// Parts is nil for an ordinary commit.
func (c *Commit) Parts() []*Commit {
	if c.Landing == nil {
		return nil
	}
	return c.Landing.Commits
}

// Origin is that of the commit's card.
func (c *Commit) Origin() Origin {
	if c.Landing == nil {
		return FromCommit
	}
	return FromLanding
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
	coAuthorLine = regexp.MustCompile(`(?im)^co-authored-by:[ \t]*(.*?)[ \t]*<([^>\n]*)>`)
	toolIdentity = regexp.MustCompile(
		`(?i)\[bot\]|^(noreply@(anthropic|openai)\.com|cursoragent@|codex@|(noreply|aider)@aider\.chat|openhands@|(\d+\+)?copilot@)`,
	)
)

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
