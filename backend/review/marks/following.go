package marks

import (
	"context"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/change/steps"
	"quorum/backend/evaluation/learning"
	"quorum/backend/review/cards"
	"quorum/backend/store"
	"slices"

	"github.com/samber/lo"
)

// rescoreOthers brings a changed mark to the stored cards that have the same finding, such as those of a branch's own commits.
func (m Service) rescoreOthers(ctx context.Context, marked *cards.Evaluation, anchor string, reachesAll bool) error {
	const recent = 500
	lessons, err := m.Lessons(ctx)
	if err != nil {
		return err
	}
	ids, err := m.cardsOfSameChange(ctx, marked)
	if err != nil {
		return err
	}
	if reachesAll {
		newest, err := m.Cards.NewestCurrent(ctx, m.Repo.ID, recent)
		if err != nil {
			return err
		}
		ids = lo.Union(ids, newest)
	}
	hasAnchor := func(finding card.Finding) bool { return learning.AnchorOf(finding) == anchor }
	for _, id := range ids {
		evaluation, err := m.Cards.Get(ctx, m.Repo.ID, id)
		if err != nil || !slices.ContainsFunc(evaluation.Card.AllFindings(), hasAnchor) {
			continue // a damaged card gets the mark when it is made again
		}
		before := store.JSON(evaluation.Card.AllFindings())
		if err := m.Apply(ctx, evaluation, lessons); err != nil {
			return err
		}
		if store.JSON(evaluation.Card.AllFindings()) == before {
			continue
		}
		if err := m.Cards.Rescore(ctx, m.Repo.ID, evaluation, func(*store.Tx) {}); err != nil {
			return err
		}
	}
	return nil
}

// cardsOfSameChange lists the built-in cards of the change that a commit is in, or of the commits that are in a change.
func (m Service) cardsOfSameChange(ctx context.Context, marked *cards.Evaluation) (ids []int64, err error) {
	keys := marked.Card.Hashes()
	if marked.Card.Origin == change.FromCommit {
		all, _ := m.History.Steps(ctx) // with no integration branch there is no change to bring it to
		keys = lo.FilterMap(all, func(step steps.Step, _ int) (string, bool) {
			return step.Key(), slices.ContainsFunc(step.Parts(), func(part *change.Commit) bool { return part.Hash == marked.Target })
		})
	}
	for _, key := range keys {
		current, err := m.Cards.Current(ctx, m.Repo.ID, key, card.Builtin)
		if err != nil {
			return nil, err
		}
		ids = append(ids, current.ID)
	}
	return ids, nil
}

// marksOn lists the marks that were made on a card's own target, and then those that reach it from work that had not landed.
func (m Service) marksOn(ctx context.Context, evaluation *cards.Evaluation, lessons Lessons) ([]learning.Feedback, error) {
	own, err := m.follow(ctx, lessons.marks[evaluation.Target], evaluation)
	if err != nil {
		return nil, err
	}
	onParts, err := m.marksOnParts(ctx, evaluation.Card, lessons)
	return slices.Concat(own, learning.Reaching(lessons.anchored, evaluation.Card), onParts), err
}

// marksOnParts brings the marks on a branch's own commits to the card of the whole branch.
func (m Service) marksOnParts(ctx context.Context, whole *card.Card, lessons Lessons) (reaching []learning.Feedback, err error) {
	for _, part := range whole.Commits {
		for _, mark := range lessons.marks[part.Commit] {
			current, err := m.Cards.Current(ctx, m.Repo.ID, part.Commit, mark.Engine)
			if err != nil {
				return nil, err
			}
			marked, err := m.Cards.Get(ctx, m.Repo.ID, current.ID)
			if err != nil || mark.Anchor != "" {
				continue // one with an anchor reaches the card by that
			}
			if finding, found := lo.Find(marked.Card.AllFindings(), mark.IsOn); found && finding.File != "" {
				mark.Anchor = learning.AnchorOf(finding)
				reaching = append(reaching, learning.Reaching([]learning.Feedback{mark}, whole)...)
			}
		}
	}
	return reaching, nil
}

// follow returns a target's marks as they bear on one of its cards. Some were made on cards by other rules.
func (m Service) follow(ctx context.Context, marks []learning.Feedback, evaluation *cards.Evaluation) ([]learning.Feedback, error) {
	isAdrift := func(mark learning.Feedback) bool { return mark.Rule != "" && !mark.IsOnCard(evaluation.Card) }
	marks = slices.Clone(marks)
	if !slices.ContainsFunc(marks, isAdrift) {
		return marks, nil
	}
	history, err := m.Cards.AllOf(ctx, m.Repo.ID, evaluation.Target)
	if err != nil {
		return nil, err
	}
	for _, past := range history {
		// The same rules find a thing at the same line, so there a finding on another line is another finding.
		if past.Engine != card.Builtin || past.Engine == evaluation.Engine && past.RuleVersion == evaluation.RuleVersion {
			continue
		}
		earlier, err := m.Cards.Get(ctx, m.Repo.ID, past.ID)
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
