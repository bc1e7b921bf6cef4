package exchange

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"
)

var changelogGroups = []struct {
	title   string
	intents []facts.Intent
	// detailed groups are those that a user of the software reads.
	detailed bool
}{
	{"Features", []facts.Intent{facts.Feature}, true},
	{"Fixes", []facts.Intent{facts.Fix}, true},
	{"Performance", []facts.Intent{facts.Performance}, true},
	{"Reverts", []facts.Intent{facts.Revert}, false},
	{"Other changes", []facts.Intent{facts.Unstated}, true},
	{"Refactoring", []facts.Intent{facts.Refactoring}, false},
	{"Documentation", []facts.Intent{facts.Writing}, false},
	{"Tests", []facts.Intent{facts.Testing}, false},
	{"Maintenance", []facts.Intent{facts.Upkeep}, false},
}

// changelog gathers the overviews of cards by their kind of work, breaking changes first. It holds no score.
type changelog struct {
	breaking doc.Bullets
	entries  map[string]doc.Bullets
}

// Add takes a card into the log.
func (l *changelog) Add(card *panel.Card) {
	reference := ""
	if card.Commit != nil {
		reference = " (" + change.ShortHash(*card.Commit) + ")"
	}
	summary := cmp.Or(card.Overview.Summary, cardview.Title(card))
	if typed := conventionalType.FindStringSubmatch(summary); typed != nil {
		summary = strings.TrimPrefix(typed[1]+": ", ": ") + summary[len(typed[0]):] // the heading says the type
	}
	if len(card.Overview.Breaking) > 0 {
		breaks := strings.ReplaceAll(strings.Join(card.Overview.Breaking, "; "), "The message declares a breaking change: ", "")
		l.breaking = append(l.breaking, doc.Sentence(summary+reference+": "+breaks))
	}
	intent := cmp.Or(card.Intent, facts.Unstated)
	if card.Status == panel.Skipped {
		intent = facts.Upkeep
	}
	for _, group := range changelogGroups {
		if !slices.Contains(group.intents, intent) {
			continue
		}
		entry := summary + reference
		// The built-in details only count lines, which a reader of release notes does not need.
		if detail := card.Overview.Details; group.detailed && detail != "" && card.Engine != panel.Builtin && card.Overview.Failure == "" {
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
