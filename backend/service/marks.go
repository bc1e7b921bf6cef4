package service

import (
	"context"
	"slices"

	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/panel"
	"quorum/backend/store"
)

// followMarks returns a target's marks as they bear on one of its cards. Some were made on cards by other rules.
func (p *Project) followMarks(ctx context.Context, marks []learning.Feedback, evaluation *store.Evaluation) ([]learning.Feedback, error) {
	isAdrift := func(mark learning.Feedback) bool { return mark.Rule != "" && !mark.IsOnCard(evaluation.Card) }
	marks = slices.Clone(marks)
	if !slices.ContainsFunc(marks, isAdrift) {
		return marks, nil
	}
	history, err := p.store.History(ctx, p.id, evaluation.Target)
	if err != nil {
		return nil, err
	}
	for _, past := range history {
		// The same rules find a thing at the same line, so there a finding on another line is another finding.
		if past.Engine != panel.Builtin || past.Engine == evaluation.Engine && past.RuleVersion == evaluation.RuleVersion {
			continue
		}
		earlier, err := p.store.Evaluation(ctx, p.id, past.ID)
		if err != nil {
			continue // a damaged card must not stop the new one that takes its place
		}
		for i, mark := range marks {
			if isAdrift(mark) {
				marks[i] = mark.Follow(earlier.Card, evaluation.Card)
			}
		}
	}
	return marks, nil
}

// applyMarks rescores a new card by what the user has said of the same work.
func (p *Project) applyMarks(ctx context.Context, evaluation *store.Evaluation, taught lessons) error {
	marks, err := p.followMarks(ctx, taught.marks[evaluation.Target], evaluation)
	if err != nil {
		return err
	}
	learning.Rescore(evaluation.Card, marks, taught.constraints)
	return nil
}
