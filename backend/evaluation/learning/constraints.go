package learning

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/retrieval"
)

// State is where a constraint stands. Only an approved one has any effect.
type State string

// The states.
const (
	Proposed  State = "proposed"
	Approved  State = "approved"
	Declined  State = "declined"
	Withdrawn State = "withdrawn"
)

// Constraint either mutes a rule, in one folder or everywhere, or adds to a model reviewer's instructions.
type Constraint struct {
	ID       string    `json:"id"`
	State    State     `json:"state"`
	Reviewer card.Role `json:"agentRole"`
	Rule     string    `json:"rule"`
	Folder   string    `json:"folder"`
	// Text describes a mute, or is the instruction itself.
	Text     string     `json:"text"`
	Evidence []Feedback `json:"evidence"`
	// Against counts the findings that a mute would hide although they were marked useful.
	Against int `json:"against"`
}

func (c Constraint) covers(rule, file string) bool {
	return c.Rule != "" && c.Rule == rule && (c.Folder == "" || strings.HasPrefix(file, c.Folder+"/"))
}

// Scope limits a mute to a folder, or with "" or "." to none.
func (c *Constraint) Scope(folder string) {
	c.Folder = strings.Trim(path.Clean("/"+folder), "/")
	c.Text = "Mute " + text.Code(c.Rule) + " in the whole repository."
	if c.Folder != "" {
		c.Text = "Mute " + text.Code(c.Rule) + " under " + text.Code(c.Folder+"/") + "."
	}
}

// CoversEvidence reports whether a mute applies to any of the findings that led to it.
func (c Constraint) CoversEvidence() bool {
	return slices.ContainsFunc(c.Evidence, func(f Feedback) bool { return c.covers(f.Rule, f.File) })
}

// Instructions gathers the approved ones for each reviewer.
func Instructions(constraints []Constraint) map[card.Role]string {
	all := map[card.Role]string{}
	for _, c := range constraints {
		if c.State == Approved && c.Rule == "" {
			all[c.Reviewer] += " " + c.Text
		}
	}
	return all
}

// Propose finds, in feedback that is given oldest first, what recurs and is behind no decided constraint:
// three like marks, or two if one is on a critical finding.
func Propose(feedback []Feedback, decided []Constraint) (proposals []Constraint) {
	settled := map[[2]string]bool{}
	for _, c := range decided {
		for _, f := range c.Evidence {
			settled[[2]string{f.Target, f.Key}] = true
		}
	}
	var groups [][]Feedback
	for _, f := range feedback {
		muted := slices.ContainsFunc(decided, func(c Constraint) bool { return c.State == Approved && c.covers(f.Rule, f.File) })
		if settled[[2]string{f.Target, f.Key}] || muted || f.Rule != "" && f.Judgement == card.Useful {
			continue
		}
		if at := slices.IndexFunc(groups, func(group []Feedback) bool { return alike(group[0], f) }); at >= 0 {
			groups[at] = append(groups[at], f)
		} else {
			groups = append(groups, []Feedback{f})
		}
	}
	for _, group := range groups {
		critical := slices.ContainsFunc(group, func(f Feedback) bool { return f.Severity == card.Critical })
		if len(group) >= 3 || len(group) == 2 && critical {
			proposals = append(proposals, proposal(group, feedback))
		}
	}
	return proposals
}

// alike takes a model's findings for one kind if their messages, or the reasons given, share half their words.
func alike(a, b Feedback) bool {
	return a.Reviewer == b.Reviewer && a.Judgement == b.Judgement && a.Rule == b.Rule &&
		(a.Rule != "" || shareHalf(a.Message, b.Message) || shareHalf(a.Reason, b.Reason))
}

func shareHalf(a, b string) bool {
	ours, theirs := retrieval.Words(a), retrieval.Words(b)
	shared := len(slices.DeleteFunc(slices.Clone(ours), func(word string) bool { return !slices.Contains(theirs, word) }))
	return shared > 0 && 4*shared >= len(ours)+len(theirs)
}

func proposal(group, all []Feedback) Constraint {
	first := group[0]
	c := Constraint{
		ID:       shortHash(first.Target, first.Key, first.Judgement),
		State:    Proposed,
		Reviewer: first.Reviewer,
		Rule:     first.Rule,
		Evidence: group,
	}
	if c.Rule == "" {
		c.Text = instruction(group)
		return c
	}
	c.Scope(path.Clean(change.CommonFolder(lo.Map(group, func(f Feedback, _ int) string { return f.File }))))
	for _, f := range all {
		if f.Judgement == card.Useful && c.covers(f.Rule, f.File) {
			c.Against++
		}
	}
	return c
}

func instruction(group []Feedback) string {
	form, reason := "Do not report findings like %q: the team found them wrong.", ""
	if group[0].Judgement == card.Useful {
		form = "Keep looking for faults like %q: the team found such findings useful."
	}
	for _, f := range group {
		reason = cmp.Or(f.Reason, reason)
	}
	said := fmt.Sprintf(form, text.Clip(group[0].Message, 200))
	if reason != "" {
		said += fmt.Sprintf(" Their reason: %q", reason)
	}
	return said
}
