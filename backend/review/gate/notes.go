package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/evaluation/learning"
	"quorum/backend/review/cardview"
)

// Note is a finding or a close read, as every format lists it.
type Note struct {
	Rule string `json:"rule"`
	// Severity is a finding's, or "close-read".
	Severity string `json:"severity"`
	// File is "" for the whole change. Line is 0 for a whole file, and for a line that was removed.
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Advice  string `json:"advice,omitempty"`
	// Fails is set if this fails the gate.
	Fails bool `json:"fails"`

	// fingerprint stays the same while the line's text does, wherever it moves.
	fingerprint string
}

// Notes lists those that fail the gate first. Remarks that cost nothing are left out.
func (r Result) Notes() []Note {
	notes, seen := []Note{}, map[string]int{}
	add := func(f card.Finding, severity string, fails bool) {
		anchor := cmp.Or(learning.AnchorOf(f), f.Rule)
		seen[anchor]++
		notes = append(notes, Note{
			Rule: f.Rule, Severity: severity, File: f.File, Line: lo.Ternary(f.Side == card.OldSide, 0, f.Line),
			Message: f.Message, Advice: f.Advice, Fails: fails, fingerprint: text.Sum(fmt.Sprint(anchor, seen[anchor])),
		})
	}
	for _, f := range r.Findings {
		if f.Severity != card.Info {
			add(f, string(f.Severity), r.fails(f.Severity))
		}
	}
	for _, read := range r.CloseRead {
		rule := config.CloseReads + "/" + strings.ReplaceAll(string(read.Reason), " ", "-")
		message := cardview.CloseReadText(read)
		f := card.Finding{Rule: rule, File: read.File, Line: read.Line, Side: read.Side, Message: message, Excerpt: read.Excerpt}
		add(f, config.CloseReads, r.failsOnCloseReads())
	}
	failing, others := lo.FilterReject(notes, func(n Note, _ int) bool { return n.Fails })
	return slices.Concat(failing, others)
}

func (n Note) place() string {
	if n.Line > 0 {
		return fmt.Sprintf("%s:%d", n.File, n.Line)
	}
	return cmp.Or(n.File, "the change")
}

// anchored gives each note a file and a line, without which GitLab and GitHub's code scanning refuse a report.
func (r Result) anchored() []Note {
	return lo.Map(r.Notes(), func(n Note, _ int) Note {
		n.File, n.Line = cmp.Or(n.File, lo.FirstOrEmpty(r.Files).Path), max(1, n.Line)
		return n
	})
}
