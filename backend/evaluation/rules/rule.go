// Package rules holds the checks behind the built-in reviewers' findings. Each reads the facts of a change, and none scores it.
package rules

import (
	"cmp"
	"fmt"
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// Rule is one check. To add one, write a value like the others, list it in All and give it a fixture.
type Rule struct {
	ID       string    `json:"id"`
	Reviewer card.Role `json:"reviewer"`
	// Reason says in a line why it matters; Advice, what to do.
	Reason string `json:"reason"`
	Advice string `json:"advice"`
	// Pillars lists the scores that it bears on. A hit with hours bears on debt as well.
	Pillars []card.Metric `json:"-"`
	// Restates names a pillar whose measure already holds what the rule reports, so its own reviewer does not charge twice.
	Restates card.Metric `json:"-"`

	// whole looks at the change. line and statement look at what changed in both versions,
	// so that a fault that was already there is not charged and one that went is credited.
	whole     func(*facts.Change) []hit
	line      func(*line) *hit
	statement func(*statement) *hit
	// readsBody also shows statement an unchanged header whose body was edited.
	readsBody bool
	// examine is the second reviewer's part: it looks beyond the change for what would clear a hit.
	examine func(*facts.Change, hit) ruling
	// mended names one such fault, for the credit.
	mended string
	// merges makes one finding of the like hits that whole has in a file, as always happens to those of line and statement.
	merges bool
	// everyFile lifts the cap on findings, for a fault of which no one instance may be passed over.
	everyFile bool
}

// hit is a rule's report. Its line counts from 0 and is -1 for a whole file; its file is nil for the whole commit.
type hit struct {
	file     *facts.File
	line     int
	old      bool
	severity card.Severity
	hours    float64
	message  string
	// kind tells apart the faults of one rule, so that only like ones are merged, or taken for an edit of an old one.
	kind string
	// identity, if set, is what an old fault must share with this one to be the same, such as a secret's value.
	identity string
	// inputs are the values that a dangerous call is given. An old call with none of them is another call.
	inputs []string
	// alongside are the further faults of the same statement. The scan makes each a hit of its own.
	alongside []hit

	// written is the text of the line or statement, and statement is nil for a rule on lines. The scan sets them.
	written   string
	statement *syntax.Statement
	// lastLine is set for a hit on a block of lines.
	lastLine int
	// function is set by the rules on whole functions and tests.
	function *facts.FunctionChange
	// others are the like hits of the same file that this one stands for.
	others []hit
}

func (h hit) path() string {
	if h.file == nil {
		return ""
	}
	return h.file.Path
}

// wasDeliberate is true for a removed hit that would have cost nothing, and so earns nothing.
func (h hit) wasDeliberate() bool {
	_, explained := reasonGiven(h.file.Before, h.statement)
	return explained || h.severity == mention || h.severity == card.Info
}

// mention is the severity of a hit that is usually deliberate. It is a reason behind a score, and no finding.
const mention card.Severity = "mention"

// Results is what one reviewer's rules found, and what they saw mended.
type Results struct {
	Findings, Mentions, Mended []card.Finding
}

// Report is what all the rules made of one change.
type Report struct {
	ByReviewer map[card.Role]Results
	// Muted are what comments in the code mute. No reviewer hears of them.
	Muted []card.Finding

	measured *facts.Change
	hits     []reportedHit
}

type reportedHit struct {
	rule *Rule
	hit
}

// Run applies the rules, less those switched off.
func Run(measured *facts.Change, disabled []string) *Report {
	active := slices.DeleteFunc(slices.Clone(All), func(rule *Rule) bool { return slices.Contains(disabled, rule.ID) })
	added, removed := scan(measured, active)
	report := &Report{ByReviewer: map[card.Role]Results{}, measured: measured}
	for _, rule := range active {
		hits := mergeByFile(report.setMutedAside(rule, added[rule]))
		if rule.whole != nil {
			whole := report.setMutedAside(rule, rule.whole(measured))
			if rule.merges {
				whole = mergeByFile(whole)
			}
			hits = append(hits, whole...)
		}
		result := report.ByReviewer[rule.Reviewer]
		for _, h := range rule.worstOf(hits) {
			if h.severity == mention {
				result.Mentions = append(result.Mentions, rule.finding(h))
			} else {
				result.Findings = append(result.Findings, rule.finding(h))
				report.hits = append(report.hits, reportedHit{rule, h})
			}
		}
		if gone := slices.DeleteFunc(removed[rule], hit.wasDeliberate); len(gone) > 0 && rule.mended != "" {
			result.Mended = append(result.Mended, rule.credit(gone))
		}
		report.ByReviewer[rule.Reviewer] = result
	}
	return report
}

// worstOf keeps a card readable: past a handful, one more of the same tells a reader nothing new.
func (r *Rule) worstOf(hits []hit) []hit {
	const shown, mostFiles = 6, 100
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(b.severity.Rank(), a.severity.Rank()), cmp.Compare(b.hours, a.hours))
	})
	if r.everyFile {
		return hits[:min(len(hits), mostFiles)]
	}
	// Some projects keep a second copy of their source for another runtime.
	said := map[string]bool{}
	hits = slices.DeleteFunc(hits, func(h hit) bool {
		repeated := said[h.message]
		said[h.message] = true
		return repeated
	})
	if len(hits) <= shown {
		return hits
	}
	last := &hits[shown-1]
	last.message += fmt.Sprintf(" The change has %s more like it.", text.Number(len(hits)-shown))
	for _, rest := range hits[shown:] {
		last.hours += rest.hours
	}
	return hits[:shown]
}

func (r *Rule) finding(h hit) card.Finding {
	finding := card.Finding{
		Rule: r.ID, Severity: h.severity, Side: card.NewSide, Message: h.message, Advice: r.Advice,
		Pillars: append([]card.Metric{}, r.Pillars...), DebtHours: stats.Round(h.hours, 2), Excerpt: []card.ExcerptLine{},
	}
	if finding.DebtHours > 0 {
		finding.Pillars = append(finding.Pillars, card.DebtAdded)
	}
	if h.file == nil {
		return finding
	}
	finding.File, finding.Line = h.file.Path, h.line+1
	if h.old {
		finding.Side = card.OldSide
	}
	finding.Excerpt = card.Excerpt(h.file.File, finding.Side, finding.Line)
	return finding
}

func (r *Rule) credit(gone []hit) card.Finding {
	first := gone[0]
	credit := card.Finding{
		File: first.file.Path, Line: first.line + 1, Side: card.OldSide,
		Message: fmt.Sprintf("Removes %s, starting in %s.", text.Count(len(gone), r.mended), text.FileName(first.file.Path)),
	}
	if len(gone) == 1 {
		credit.Message = fmt.Sprintf("Removes %s from %s.", text.Count(1, r.mended), text.FileName(first.file.Path))
	}
	for _, h := range gone {
		credit.DebtHours += h.hours
	}
	return credit
}
