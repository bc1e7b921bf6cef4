// Package learning turns what users say of findings into rescored cards, measured precision and proposed constraints. It does no I/O.
package learning

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"quorum/backend/base/stats"
	"quorum/backend/card"
)

// Feedback is a mark with as much of its finding as outlasts the card.
type Feedback struct {
	// Target is a commit's hash, or a key for other work.
	Target string `json:"target"`
	Key    string `json:"key"`
	card.Mark
	At       time.Time     `json:"at" ts_type:"string"`
	Engine   string        `json:"engine"`
	Reviewer card.Role     `json:"agentRole"`
	Rule     string        `json:"rule"`
	Severity card.Severity `json:"severity"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Message  string        `json:"message"`
	// Anchor is set for a mark on work that has not landed. It knows the finding on any later card of that work.
	Anchor string `json:"anchor,omitempty"`
	// followedTo is the key that the finding has on a later card, if that differs.
	followedTo string
}

// NewFeedback records a mark.
func NewFeedback(target, engine string, f card.Finding, mark card.Mark, at time.Time) Feedback {
	if f.Rule != "" {
		engine = card.Builtin
	}
	return Feedback{
		Target: target, Key: keyOf(f), Mark: mark, At: at, Engine: engine,
		Reviewer: f.AgentRole, Rule: f.Rule, Severity: f.Severity, File: f.File, Line: f.Line, Message: f.Message,
	}
}

// keyOf knows a finding again when its commit is evaluated anew. A rule may be reworded, so only a model's words count.
func keyOf(f card.Finding) string {
	return shortHash(f.AgentRole, cmp.Or(f.Rule, f.Message), f.File, f.Side, f.Line)
}

func shortHash(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", fmt.Sprintln(parts...)))
	return hex.EncodeToString(sum[:4])
}

// Precision is the share of one source's marked findings that were useful, with its 95% interval.
type Precision struct {
	// Rule is "" for all that a reviewer found with one engine.
	Rule      string    `json:"rule"`
	Reviewer  card.Role `json:"agentRole"`
	Engine    string    `json:"engine"`
	Useful    int       `json:"useful"`
	Wrong     int       `json:"wrong"`
	Precision float64   `json:"precision"`
	Low       float64   `json:"low"`
	High      float64   `json:"high"`
}

// Precisions measures each rule and each reviewer that has a mark, the least precise first.
func Precisions(feedback []Feedback) (rules, reviewers []Precision) {
	ofRules := slices.DeleteFunc(slices.Clone(feedback), func(f Feedback) bool { return f.Rule == "" })
	return tally(ofRules, func(f Feedback) Precision {
			return Precision{Rule: f.Rule, Reviewer: f.Reviewer, Engine: f.Engine}
		}),
		tally(feedback, func(f Feedback) Precision { return Precision{Reviewer: f.Reviewer, Engine: f.Engine} })
}

func tally(feedback []Feedback, source func(Feedback) Precision) []Precision {
	counts := map[Precision]map[card.Judgement]int{}
	for _, f := range feedback {
		if counts[source(f)] == nil {
			counts[source(f)] = map[card.Judgement]int{}
		}
		counts[source(f)][f.Judgement]++
	}
	all := []Precision{}
	for p, count := range counts {
		p.Useful, p.Wrong = count[card.Useful], count[card.Wrong]
		p.Precision = float64(p.Useful) / float64(p.Useful+p.Wrong)
		p.Low, p.High = stats.WilsonInterval(p.Precision, p.Useful+p.Wrong)
		all = append(all, p)
	}
	slices.SortFunc(all, func(a, b Precision) int {
		return cmp.Or(
			cmp.Compare(a.Precision, b.Precision),
			b.Wrong-a.Wrong,
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Reviewer, b.Reviewer),
			cmp.Compare(a.Engine, b.Engine),
		)
	})
	return all
}
