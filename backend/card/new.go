package card

import (
	"fmt"
	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/change"
)

const maxBodyLength = 8000

// New starts a card that says what the change is, and is skipped until it is concluded.
func New(c *change.Change) *Card {
	card := &Card{
		Origin: c.Origin, Author: c.Commit.Author, Date: c.Commit.Date, Base: c.Base, CommitCount: c.CommitCount,
		Subject: text.Clip(secrets.Mask(c.Commit.Subject()), 300), Body: text.Clip(secrets.MaskLines(c.Commit.Body()), maxBodyLength),
		Merge: c.Commit.IsMerge(), PullRequest: c.Commit.PullRequest(), CoAuthors: c.Commit.CoAuthors(), AssistedBy: c.Commit.AssistedBy(),
		Status: Skipped, Recommendation: NotAssessed, Overview: Overview{KeyChanges: []string{}, Breaking: []string{}},
		Files: []FileEntry{}, Limits: []string{}, ScoreParts: []ScorePart{}, Findings: []Finding{}, CloseRead: []CloseRead{},
		Rounds: []RoundRecord{}, Tokens: NoTokens(),
	}
	switch c.Origin {
	case change.FromCommit:
		card.Commit = new(c.Commit.Hash)
	case change.FromLanding:
		card.Commit, card.Head = new(c.Commit.Hash), c.Commit.Landing.Head
	default:
		card.Head = c.Commit.Hash
	}
	for _, part := range c.Commit.Parts() {
		card.Commits = append(card.Commits, Part{part.Hash, text.Clip(secrets.Mask(part.Subject()), 300)})
	}
	return card
}

// Limit notes what the review could not do for some files, if there are any.
func (c *Card) Limit(files []string, format string) {
	if len(files) > 0 {
		c.Limits = append(c.Limits, fmt.Sprintf(format, text.List(files, 5)))
	}
}

// MissingObjects is the reason on the card of a commit that a partial clone cannot show.
const MissingObjects = "This clone lacks the commit's objects, and Quorum fetches nothing by itself."
