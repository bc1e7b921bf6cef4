// Package marks keeps what users say of findings, rescores cards by it, and proposes constraints from marks that recur.
package marks

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/rules"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

// Service serves one repository.
type Service struct {
	Repo    *repository.Repository
	DB      *store.DB
	Cards   cards.Store
	History *history.History
	Now     func() time.Time
}

const longestRemark = 1000

// Mark says that a finding is useful or wrong, or with no judgement takes that back. It returns the card as it then stands.
func (m Service) Mark(
	ctx context.Context,
	evaluationID int64,
	findingID int,
	judgement card.Judgement,
	reason string,
) (*cards.Evaluation, error) {
	if !slices.Contains([]card.Judgement{card.Useful, card.Wrong, ""}, judgement) {
		return nil, fault.New(fault.Usage, "a finding is useful or wrong, not %q", judgement)
	}
	evaluation, err := m.Cards.Get(ctx, m.Repo.ID, evaluationID)
	if err != nil {
		return nil, err
	}
	findings := evaluation.Card.AllFindings()
	at := slices.IndexFunc(findings, func(f card.Finding) bool { return f.ID == findingID })
	if at < 0 {
		return nil, fault.New(fault.NotFound, "the card has no finding %d; it has %s", findingID, text.Count(len(findings), "finding"))
	}
	lessons, err := m.Lessons(ctx)
	if err != nil {
		return nil, err
	}
	mark := card.Mark{Judgement: judgement, Reason: text.Clip(secrets.Mask(strings.TrimSpace(reason)), longestRemark)}
	given := learning.NewFeedback(evaluation.Target, evaluation.Engine, findings[at], mark, m.Now().UTC().Truncate(time.Second))
	marks, err := m.marksOn(ctx, evaluation, lessons)
	if err != nil {
		return nil, err
	}
	replaced, marks := lo.FilterReject(marks, func(f learning.Feedback, _ int) bool { return f.IsOn(findings[at]) })
	wasAnchored := slices.ContainsFunc(replaced, func(f learning.Feedback) bool { return f.Anchor != "" })
	if wasAnchored || evaluation.Card.Origin != change.FromCommit {
		given.Anchor = learning.AnchorOf(findings[at])
	}
	if judgement != "" {
		marks = append(marks, given)
	}
	learning.Rescore(evaluation.Card, marks, lessons.Constraints)
	err = m.Cards.Rescore(ctx, m.Repo.ID, evaluation, func(tx *store.Tx) { replaceMarks(tx, m.Repo.ID, replaced, given) })
	if err == nil {
		err = m.rescoreOthers(ctx, evaluation, learning.AnchorOf(findings[at]), given.Anchor != "")
	}
	if err != nil {
		return nil, err
	}
	return m.History.Card(ctx, evaluation.ID)
}

// Apply rescores a new card by what the user has said of the same work.
func (m Service) Apply(ctx context.Context, evaluation *cards.Evaluation, taught Lessons) error {
	marks, err := m.marksOn(ctx, evaluation, taught)
	if err != nil {
		return err
	}
	learning.Rescore(evaluation.Card, marks, taught.Constraints)
	return nil
}

// Lessons are what the user has taught a repository's panel.
type Lessons struct {
	// marks are by target. constraints are the approved ones.
	marks map[string][]learning.Feedback
	// anchored are the marks that were made on work that had not landed.
	anchored    []learning.Feedback
	Constraints []learning.Constraint
}

// Lessons reads the marks, the approved constraints and the team's mutes.
func (m Service) Lessons(ctx context.Context) (Lessons, error) {
	team, err := m.Repo.Team()
	if err != nil {
		return Lessons{}, err
	}
	return m.LessonsUnder(ctx, team)
}

// LessonsUnder is Lessons with another version of the team's file.
func (m Service) LessonsUnder(ctx context.Context, team config.Team) (l Lessons, err error) {
	marks, err := m.List(ctx, m.Repo.ID)
	if err != nil {
		return l, err
	}
	l.marks = map[string][]learning.Feedback{}
	for _, f := range marks {
		l.marks[f.Target] = append(l.marks[f.Target], f)
		if f.Anchor != "" {
			l.anchored = append(l.anchored, f)
		}
	}
	l.Constraints, err = m.Decided(ctx, m.Repo.ID)
	l.Constraints = slices.DeleteFunc(l.Constraints, func(c learning.Constraint) bool { return c.State != learning.Approved })
	for _, mute := range team.Mutes {
		constraint := learning.Constraint{ID: config.TeamFile, State: learning.Approved, Rule: mute.Rule}
		constraint.Scope(mute.Folder)
		l.Constraints = append(l.Constraints, constraint)
	}
	return l, err
}

// Mutes lists those of Quorum's own rules.
func (l Lessons) Mutes() []config.Mute {
	return lo.FilterMap(l.Constraints, func(c learning.Constraint, _ int) (config.Mute, bool) {
		return config.Mute{Folder: c.Folder, Rule: c.Rule}, rules.Exists(c.Rule)
	})
}

// Effects lists what the constraints mean for the cards of a model, or of the rules.
func (l Lessons) Effects(ofModel bool) (effects []any) {
	for _, c := range l.Constraints {
		if instructs := c.Rule == ""; instructs == ofModel {
			effects = append(effects, c.Reviewer, c.Text)
		}
	}
	return effects
}
