package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/risk"
	"quorum/backend/scanner"
)

// history is a repository with the cards of its newest commits.
type history struct {
	repo   *scanner.Repository
	reader *facts.Reader
	cards  []*card.Card
	// sourceLines has the lines of source code that each card's commit wrote.
	sourceLines map[*card.Card]int
}

func readHistory(folder string, o options) (*history, error) {
	repo, err := scanner.Open(folder)
	if err != nil {
		return nil, err
	}
	tip, err := repo.Resolve(o.commit)
	if err != nil {
		return nil, err
	}
	h := &history{repo: repo, reader: facts.NewReader(), sourceLines: map[*card.Card]int{}}
	for commit, err := range repo.History(tip) {
		if err != nil || len(h.cards) == o.last {
			return h, err
		}
		if commit.IsMerge() {
			continue
		}
		c, err := h.change(commit.Hash)
		if err != nil {
			return nil, err
		}
		card, measured, err := h.evaluate(c)
		if err != nil {
			return nil, err
		}
		h.cards = append(h.cards, card)
		for _, file := range measured.Select((*facts.File).IsSourceCode) {
			h.sourceLines[card] += file.After.ChangedCode()
		}
	}
	return h, nil
}

func (h *history) change(hash string) (*change.Change, error) {
	commit, err := h.repo.Commit(hash)
	if err != nil {
		return nil, err
	}
	c, err := h.repo.CommitChange(commit)
	if err == nil {
		h.repo.AddSurroundings(c)
	}
	return c, err
}

func (h *history) evaluate(c *change.Change) (*card.Card, *facts.Change, error) {
	measured := h.reader.Read(c, nil)
	card, err := builtin.Evaluate(context.Background(), measured, panel.Settings{MaxRounds: 3, ConvergenceTarget: 0.75}, nil)
	if err == nil && len(card.Rounds) > 0 {
		risk.AssessRisk(card, measured)
	}
	return card, measured, err
}

// sample draws the same items for the same seed.
func sample[T any](items []T, o options) []T {
	items = slices.Clone(items)
	random := rand.New(rand.NewPCG(o.seed, 0)) //nolint:gosec // a sample must be repeatable
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(len(items), o.count)]
}
