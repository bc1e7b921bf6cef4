// Package model holds the reviewers that ask a language model: their prompts, the reading of their
// replies, and the checking of their quotes against the change.
package model

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/overview"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/llm"
	"quorum/backend/llm/budget"
)

// PromptVersion rises whenever the prompts change, so that stored cards and replies are not reused.
const PromptVersion = 3

// Setup is all that a review needs beside the change.
type Setup struct {
	Engine string
	Model  llm.Model
	Panel  panel.Settings
	Budget budget.Config
	// CoreTokens is the most of the diff that every reviewer is given. MayQuery lets them ask for more context.
	CoreTokens int
	MayQuery   bool
	// Pinned maps paths to the texts that the user wants read. Note is the user's own guidance.
	Pinned map[string]string
	Note   string
	// Instructions are the approved constraints on each reviewer.
	Instructions map[card.Role]string
	Library      retrieval.Library
}

// review is one run of the panel.
type review struct {
	Setup
	measured *facts.Change
	material *dividedDiff
	beyond   *codeFinder
	// shared opens every prompt, and key stands for it in the cache.
	shared []part
	key    string
	// summary follows them, and is not among them, so that the overview's own call leaves the provider's cache warm.
	summary []part
	// largest is the most tokens that a prompt may have, once the provider has refused one as too large.
	largest atomic.Int64

	mu     sync.Mutex
	record card.ModelRecord
	read   map[*piece]bool
	// unanswered holds the ids of the findings on which an examiner gave no ruling.
	unanswered map[int]bool
}

// Evaluate makes a change's card. It fails only when ctx ends; a model's failures are on the card.
func Evaluate(ctx context.Context, measured *facts.Change, setup Setup) (*card.Card, error) {
	reportCard, reviewable := builtin.StartCard(measured)
	reportCard.Engine = setup.Engine
	reportCard.RuleVersion = PromptVersion
	reportCard.ConvergenceTarget = setup.Panel.ConvergenceTarget
	if !reviewable {
		return reportCard, nil
	}
	r := newReview(measured, setup)
	reportCard.SetOverview(r.overview(ctx))
	r.summary = []part{{Item: budget.Item{
		Name: "the overview", Source: budget.Auto, Similarity: 1, Text: asData("Overview", reportCard.DeveloperOverview),
	}}}

	reviewers := make([]panel.Reviewer, len(card.Roles))
	for i, role := range card.Roles {
		reviewers[i] = &reviewer{review: r, role: role}
	}
	setup.Panel.Parallel = true
	discussion, err := panel.Discuss(ctx, reviewers, setup.Panel)
	if err != nil {
		return nil, err
	}
	reportCard.Conclude(discussion)
	r.account(reportCard)
	reportCard.Limits = append(reportCard.Limits, r.unexamined(reportCard)...)
	return reportCard, nil
}

// Estimate is what a review would send if the panel agreed in round 1 and had no finding to examine, before any docs are added.
func Estimate(measured *facts.Change, setup Setup) (calls, inputTokens int) {
	if !panel.Describe(card.New(measured.Change), measured) {
		return 0, 0
	}
	r := newReview(measured, setup)
	for _, role := range append([]card.Role{""}, setup.Panel.Seated()...) {
		packed, _ := r.pack(r.Budget, r.shareOf(role), reviewForm) // a prompt that cannot fit is never sent
		calls, inputTokens = calls+1, inputTokens+packed.tokens
	}
	return calls, inputTokens
}

// DiffTexts returns a change's diff as searchable texts, by path.
func DiffTexts(measured *facts.Change) map[string]string {
	texts := map[string]string{}
	for _, p := range cut(measured, maxPieceTokens) {
		texts[p.file.Path] += strings.TrimSuffix(strings.TrimPrefix(p.text, "\n<<<DATA\n"), "DATA>>>\n")
	}
	return texts
}

// Topic is a few words for what a change is about, to look for in the docs.
func Topic(measured *facts.Change) string {
	const most = 4
	about := secrets.Mask(measured.Change.Commit.Subject())
	for _, file := range measured.Worked[:min(len(measured.Worked), most)] {
		name, _, _ := strings.Cut(path.Base(file.Path), ".")
		about += " " + name
	}
	words := retrieval.Words(about)
	return strings.Join(words[:min(len(words), most)], " ")
}

// overview keeps the built-in list of breaking changes, and falls back on the whole built-in overview.
func (r *review) overview(ctx context.Context) card.Overview {
	overview := overview.Of(r.measured)
	parsed, _, err := ask(ctx, r, question{asker: "Overview", task: overviewTask}, parseOverview)
	if err != nil {
		overview.Failure = "Overview generation failed: " + err.Error() + "."
		return overview
	}
	overview.Summary = text.Clip(parsed.Summary, 300)
	overview.Details = text.Clip(parsed.Details, 2000)
	overview.KeyChanges = []string{}
	for _, item := range parsed.KeyChanges[:min(len(parsed.KeyChanges), 12)] {
		overview.KeyChanges = append(overview.KeyChanges, text.Clip(item, 300))
	}
	return overview
}

// account puts on the card what was spent, read and left out.
func (r *review) account(reportCard *card.Card) {
	record := &r.record
	slices.SortStableFunc(record.Calls, func(a, b card.Call) int { return cmp.Or(a.Round-b.Round, cmp.Compare(a.AgentName, b.AgentName)) })
	slices.SortStableFunc(record.Queries, func(a, b card.Search) int { return cmp.Compare(a.AgentName, b.AgentName) })
	slices.Sort(record.Budget.Dropped)
	record.Budget.Dropped = slices.Compact(record.Budget.Dropped)
	reportCard.Model = record
	for _, call := range record.Calls {
		reportCard.Tokens.Add(call.Tokens)
	}
	var unread []string
	for _, p := range r.material.pieces {
		if name := text.Code(p.file.Path); r.read[p] {
			reportCard.LinesRead.Read += p.changed
		} else if !slices.Contains(unread, name) {
			unread = append(unread, name)
		}
	}
	if record.Divided {
		reportCard.Limits = append(
			reportCard.Limits,
			"The diff was too large to give to everyone. Each reviewer read the same core and its own share of the rest.",
		)
	}
	if len(unread) > 0 && reportCard.Status != card.Failed {
		reportCard.Limits = append(reportCard.Limits, fmt.Sprintf("The panel read %s of %s. Nothing is known of the rest, in %s.",
			text.Number(reportCard.LinesRead.Read), text.Count(reportCard.LinesRead.Total, "changed line"), text.List(unread, 5)))
	}
	if record.DroppedFindings > 0 {
		reportCard.Limits = append(
			reportCard.Limits,
			fmt.Sprintf("Left out: %s whose quote is not in the change.", text.Count(record.DroppedFindings, "finding")),
		)
	}
}
