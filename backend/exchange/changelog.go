package exchange

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"
)

var changelogGroups = []struct {
	title   string
	intents []change.Intent
	// detailed groups are those that a user of the software reads.
	detailed bool
}{
	{"Features", []change.Intent{change.Feature}, true},
	{"Fixes", []change.Intent{change.Fix}, true},
	{"Performance", []change.Intent{change.Performance}, true},
	{"Reverts", []change.Intent{change.Revert}, false},
	{"Other changes", []change.Intent{change.Unstated}, true},
	{"Refactoring", []change.Intent{change.Refactoring}, false},
	{"Documentation", []change.Intent{change.Writing}, false},
	{"Tests", []change.Intent{change.Testing}, false},
	{"Maintenance", []change.Intent{change.Upkeep}, false},
}

// changelog gathers the overviews of cards by their kind of work, breaking changes first. It holds no score.
type changelog struct {
	breaking doc.Bullets
	entries  map[string]doc.Bullets
}

// Add takes a card into the log.
func (l *changelog) Add(reportCard *card.Card) {
	reference := ""
	if reportCard.Commit != nil {
		reference = " (" + change.ShortHash(*reportCard.Commit) + ")"
	}
	summary := cmp.Or(reportCard.Overview.Summary, cardview.Title(reportCard))
	if typed := conventionalType.FindStringSubmatch(summary); typed != nil {
		summary = strings.TrimPrefix(typed[1]+": ", ": ") + summary[len(typed[0]):] // the heading says the type
	}
	if len(reportCard.Overview.Breaking) > 0 {
		breaks := strings.ReplaceAll(strings.Join(reportCard.Overview.Breaking, "; "), "The message declares a breaking change: ", "")
		l.breaking = append(l.breaking, doc.Sentence(summary+reference+": "+breaks))
	}
	intent := cmp.Or(reportCard.Intent, change.Unstated)
	if reportCard.Status == card.Skipped {
		intent = change.Upkeep
	}
	for _, group := range changelogGroups {
		if !slices.Contains(group.intents, intent) {
			continue
		}
		entry := summary + reference
		// The built-in details only count lines, which a reader of release notes does not need.
		if detail := reportCard.Overview.Details; group.detailed && detail != "" && reportCard.Engine != card.Builtin &&
			reportCard.Overview.Failure == "" {
			entry = fmt.Sprintf("%s. %s.", entry, strings.TrimSuffix(detail, "."))
		}
		if l.entries == nil {
			l.entries = map[string]doc.Bullets{}
		}
		l.entries[group.title] = append(l.entries[group.title], doc.Sentence(entry))
	}
}

var conventionalType = regexp.MustCompile(`^(?:feat|fix|perf|refactor|docs?|tests?|chore|ci|build|style)(?:\(([^)]*)\))?!?: +`)

// Document lays the log out.
func (l *changelog) Document(title string) doc.Document {
	d := doc.Document{Kind: "Changelog", Title: title}
	d.Add(doc.Section{Title: "Breaking changes", Blocks: []doc.Block{l.breaking}})
	for _, group := range changelogGroups {
		d.Add(doc.Section{Title: group.title, Blocks: []doc.Block{l.entries[group.title]}})
	}
	return d
}
