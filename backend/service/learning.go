package service

import (
	"context"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/render"
	"quorum/backend/review/marks"
	"quorum/backend/secrets"
	"quorum/backend/store"
	"quorum/backend/text"
)

const longestRemark = 1000

// MarkFinding says that a finding is useful or wrong, or with no judgement takes that back. It returns the card as it then stands.
func (p *Project) MarkFinding(ctx context.Context, evaluationID int64, findingID int, judgement panel.Judgement, reason string) (*store.Evaluation, error) {
	if !slices.Contains([]panel.Judgement{panel.Useful, panel.Wrong, ""}, judgement) {
		return nil, fault.New(fault.Usage, "a finding is useful or wrong, not %q", judgement)
	}
	evaluation, err := p.store.Evaluation(ctx, p.id, evaluationID)
	if err != nil {
		return nil, err
	}
	findings := evaluation.Card.AllFindings()
	at := slices.IndexFunc(findings, func(f panel.Finding) bool { return f.ID == findingID })
	if at < 0 {
		return nil, fault.New(fault.NotFound, "the card has no finding %d; it has %s", findingID, text.Count(len(findings), "finding"))
	}
	lessons, err := p.lessons(ctx)
	if err != nil {
		return nil, err
	}
	mark := panel.Mark{Judgement: judgement, Reason: text.Clip(secrets.Mask(strings.TrimSpace(reason)), longestRemark)}
	given := learning.NewFeedback(evaluation.Target, evaluation.Engine, findings[at], mark, p.timestamp())
	marks, err := p.followMarks(ctx, lessons.marks[evaluation.Target], evaluation)
	if err != nil {
		return nil, err
	}
	replaced, marks := lo.FilterReject(marks, func(f learning.Feedback, _ int) bool { return f.IsOn(findings[at]) })
	if judgement != "" {
		marks = append(marks, given)
	}
	learning.Rescore(evaluation.Card, marks, lessons.constraints)
	diff, err := p.store.Diff(ctx, evaluationID)
	if err == nil {
		keys := lo.Map(replaced, func(f learning.Feedback, _ int) string { return f.Key })
		err = p.store.SaveMark(ctx, p.id, keys, given, evaluation, diff)
	}
	if err != nil {
		return nil, err
	}
	return p.Evaluation(ctx, evaluation.ID)
}

// MarkFinding also takes a card of another repository, as a profile across all of them shows, and returns the new card's ID.
func (w *Workspace) MarkFinding(ctx context.Context, evaluationID int64, findingID int, judgement panel.Judgement, reason string) (int64, error) {
	owner, _, err := w.anyEvaluation(ctx, evaluationID)
	if err != nil {
		return 0, err
	}
	evaluation, err := owner.MarkFinding(ctx, evaluationID, findingID, judgement, reason)
	if err != nil {
		return 0, err
	}
	w.touch()
	return evaluation.ID, nil
}

// lessons are what the user has taught a repository's panel.
type lessons struct {
	// marks are by target. constraints are the approved ones.
	marks       map[string][]learning.Feedback
	constraints []learning.Constraint
}

func (p *Project) lessons(ctx context.Context) (l lessons, err error) {
	marks, err := p.store.FindingFeedback(ctx, p.id)
	if err != nil {
		return l, err
	}
	l.marks = map[string][]learning.Feedback{}
	for _, f := range marks {
		l.marks[f.Target] = append(l.marks[f.Target], f)
	}
	l.constraints, err = p.store.Constraints(ctx, p.id)
	l.constraints = slices.DeleteFunc(l.constraints, func(c learning.Constraint) bool { return c.State != learning.Approved })
	return l, err
}

// shaping lists what the constraints mean for the cards of a model, or of the rules.
func (l lessons) shaping(ofModel bool) (effects []any) {
	for _, c := range l.constraints {
		if instructs := c.Rule == ""; instructs == ofModel {
			effects = append(effects, c.Reviewer, c.Text)
		}
	}
	return effects
}

// Learning is what the marks on a repository's findings add up to.
type Learning struct {
	Rules     []learning.Precision `json:"rules"`
	Reviewers []learning.Precision `json:"reviewers"`
	// Constraints has the proposals first, and then those that were decided on.
	Constraints []learning.Constraint `json:"-"`
}

// Learning measures precision and finds the proposals.
func (p *Project) Learning(ctx context.Context) (l Learning, err error) {
	marks, err := p.store.FindingFeedback(ctx, p.id)
	if err != nil {
		return l, err
	}
	decided, err := p.store.Constraints(ctx, p.id)
	l.Rules, l.Reviewers = learning.Precisions(marks)
	l.Constraints = append([]learning.Constraint{}, append(learning.Propose(marks, decided), decided...)...)
	return l, err
}

// Precision words the measured precision for the window.
func (p *Project) Precision(ctx context.Context) (render.Insights, error) {
	l, err := p.Learning(ctx)
	return render.Insights{Plots: []render.Plot{}, Sheets: marks.PrecisionSheets(l.Rules, l.Reviewers)}, err
}

// Decision is what a user does with a constraint. Wording, unless nil, replaces an instruction or the folder of a mute.
type Decision struct {
	ID      string         `json:"id"`
	State   learning.State `json:"state"`
	Wording *string        `json:"wording"`
}

// DecideConstraint approves, declines or withdraws one. The cards that it bears on are made again when next they are needed.
func (p *Project) DecideConstraint(ctx context.Context, d Decision) (learning.Constraint, error) {
	l, err := p.Learning(ctx)
	at := slices.IndexFunc(l.Constraints, func(c learning.Constraint) bool { return c.ID == d.ID })
	if err != nil {
		return learning.Constraint{}, err
	} else if at < 0 {
		return learning.Constraint{}, fault.New(fault.NotFound, "there is no proposal %q; `quorum feedback proposals` lists them", d.ID)
	}
	c := l.Constraints[at]
	allowed := d.State == learning.Approved || d.State == learning.Declined && c.State == learning.Proposed || d.State == learning.Withdrawn && c.State == learning.Approved
	switch {
	case !allowed:
		return c, fault.New(fault.Invalid, "%s is %s, so it cannot be %s", c.ID, c.State, d.State)
	case d.Wording == nil:
	case c.Rule != "":
		if c.Scope(*d.Wording); !c.CoversEvidence() {
			return c, fault.New(fault.Invalid, "none of the marked findings is in a folder called %q", *d.Wording)
		}
	case strings.TrimSpace(*d.Wording) == "":
		return c, fault.New(fault.Invalid, "the instruction is empty")
	default:
		c.Text = text.Clip(secrets.Mask(strings.TrimSpace(*d.Wording)), longestRemark)
	}
	c.State = d.State
	return c, p.store.SaveConstraint(ctx, p.id, c)
}
