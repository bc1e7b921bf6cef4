package marks

import (
	"context"
	"slices"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/learning"
	"quorum/backend/render"
)

// Learning is what the marks on a repository's findings add up to.
type Learning struct {
	Rules     []learning.Precision `json:"rules"`
	Reviewers []learning.Precision `json:"reviewers"`
	// Constraints has the proposals first, and then those that were decided on.
	Constraints []learning.Constraint `json:"-"`
}

// Learning measures precision and finds the proposals.
func (m Service) Learning(ctx context.Context) (l Learning, err error) {
	marks, err := m.List(ctx, m.Repo.ID)
	if err != nil {
		return l, err
	}
	decided, err := m.Decided(ctx, m.Repo.ID)
	l.Rules, l.Reviewers = learning.Precisions(marks)
	l.Constraints = append([]learning.Constraint{}, append(learning.Propose(marks, decided), decided...)...)
	return l, err
}

// Precision words the measured precision for the window.
func (m Service) Precision(ctx context.Context) (render.Report, error) {
	l, err := m.Learning(ctx)
	return render.Report{Plots: []render.Plot{}, Sheets: PrecisionSheets(l.Rules, l.Reviewers)}, err
}

// Decision is what a user does with a constraint. Wording, unless nil, replaces an instruction or the folder of a mute.
type Decision struct {
	ID      string         `json:"id"`
	State   learning.State `json:"state"`
	Wording *string        `json:"wording"`
}

// Decide approves, declines or withdraws one. The cards that it bears on are made again when next they are needed.
func (m Service) Decide(ctx context.Context, d Decision) (learning.Constraint, error) {
	l, err := m.Learning(ctx)
	at := slices.IndexFunc(l.Constraints, func(c learning.Constraint) bool { return c.ID == d.ID })
	if err != nil {
		return learning.Constraint{}, err
	}
	if at < 0 {
		err := fault.New(fault.NotFound, "there is no proposal %q", d.ID)
		return learning.Constraint{}, fault.WithRemedy(err, "", "`quorum feedback proposals` lists them")
	}
	c := l.Constraints[at]
	allowed := d.State == learning.Approved || d.State == learning.Declined && c.State == learning.Proposed ||
		d.State == learning.Withdrawn && c.State == learning.Approved
	switch {
	case !allowed:
		return c, fault.New(fault.Invalid, "%s is %s, so it cannot be %s", c.ID, c.State, d.State)
	case d.Wording == nil:
	case c.Rule != "":
		c.Scope(*d.Wording)
		if !c.CoversEvidence() {
			return c, fault.New(fault.Invalid, "none of the marked findings is in a folder called %q", *d.Wording)
		}
	case strings.TrimSpace(*d.Wording) == "":
		return c, fault.New(fault.Invalid, "the instruction is empty")
	default:
		c.Text = text.Clip(secrets.Mask(strings.TrimSpace(*d.Wording)), longestRemark)
	}
	c.State = d.State
	return c, m.saveConstraint(ctx, m.Repo.ID, c)
}
