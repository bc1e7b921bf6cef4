package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/panel"
	"quorum/backend/report/doc"
	"quorum/backend/signals"
)

var changelogGroups = []struct {
	title   string
	intents []signals.Intent
	// detailed groups are those that a user of the software reads.
	detailed bool
}{
	{"Features", []signals.Intent{signals.Feature}, true},
	{"Fixes", []signals.Intent{signals.Fix}, true},
	{"Performance", []signals.Intent{signals.Performance}, true},
	{"Reverts", []signals.Intent{signals.Revert}, false},
	{"Other changes", []signals.Intent{signals.Unstated}, true},
	{"Refactoring", []signals.Intent{signals.Refactoring}, false},
	{"Documentation", []signals.Intent{signals.Writing}, false},
	{"Tests", []signals.Intent{signals.Testing}, false},
	{"Maintenance", []signals.Intent{signals.Upkeep}, false},
}

// Changelog gathers the overviews of cards by their kind of work, breaking changes first. It holds no score.
type Changelog struct {
	breaking doc.Bullets
	entries  map[string]doc.Bullets
}

// Add takes a card into the log.
func (l *Changelog) Add(card *panel.Card) {
	reference := ""
	if card.Commit != nil {
		reference = " (" + change.ShortHash(*card.Commit) + ")"
	}
	for _, item := range card.Overview.Breaking {
		l.breaking = append(l.breaking, doc.Sentence(strings.TrimSuffix(item, ".")+reference))
	}
	intent := cmp.Or(card.Intent, signals.Unstated)
	if card.Status == panel.Skipped {
		intent = signals.Upkeep
	}
	for _, group := range changelogGroups {
		if !slices.Contains(group.intents, intent) {
			continue
		}
		entry := cmp.Or(card.Overview.Summary, Title(card)) + reference
		if detail := changelogDetail(card); group.detailed && detail != "" {
			entry = fmt.Sprintf("%s. %s.", entry, strings.TrimSuffix(detail, "."))
		}
		if l.entries == nil {
			l.entries = map[string]doc.Bullets{}
		}
		l.entries[group.title] = append(l.entries[group.title], doc.Sentence(entry))
	}
}

// changelogDetail takes a model's prose. The built-in details only count lines, so its main change says more.
func changelogDetail(card *panel.Card) string {
	if card.Engine != panel.Builtin && card.Overview.Failure == "" {
		return card.Overview.Details
	}
	if changes := card.Overview.KeyChanges; len(changes) > 0 && !strings.HasSuffix(changes[0], " deleted") {
		return "In " + changes[0]
	}
	return ""
}

// Document lays the log out.
func (l *Changelog) Document(title string) doc.Document {
	d := doc.Document{Kind: "Changelog", Title: title}
	d.Add(doc.Section{Title: "Breaking changes", Blocks: []doc.Block{l.breaking}})
	for _, group := range changelogGroups {
		d.Add(doc.Section{Title: group.title, Blocks: []doc.Block{l.entries[group.title]}})
	}
	return d
}
