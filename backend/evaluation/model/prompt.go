package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/llm"
	"quorum/backend/llm/budget"
)

const maxPieceTokens = 1200

// part is an item of a prompt. It may show a piece of the diff, a passage from beyond it, or a finding to examine.
type part struct {
	budget.Item
	piece   *piece
	passage *passage
	finding *card.Finding
}

func partsOf(pieces []*piece, similarity float64) []part {
	parts := make([]part, len(pieces))
	for i, p := range pieces {
		parts[i] = part{Item: budget.Item{Name: p.name, Text: p.text, Source: budget.Auto, Similarity: similarity}, piece: p}
	}
	return parts
}

func newReview(measured *facts.Change, setup Setup) *review {
	r := &review{Setup: setup, measured: measured, read: map[*piece]bool{}, beyond: newCodeFinder(measured), unanswered: map[int]bool{}}
	limit := setup.Budget.Comfortable()
	add := func(name string, source budget.Source, content string) {
		r.shared = append(r.shared, part{Item: budget.Item{Name: name, Source: source, Text: content}})
		r.key += content
	}
	message, _, _ := strings.Cut(measured.Change.Commit.Message, "\n(cherry picked from commit ")
	message = secrets.MaskLines(strings.TrimSpace(message)) // before it is clipped, since half a key is not known for one
	add("the message", budget.System, asData("Commit message", text.Clip(cmp.Or(message, "(none)"), min(6000, limit/2))))
	for _, path := range slices.Sorted(maps.Keys(setup.Pinned)) {
		add(path, budget.AtMention, asData("Pinned by the team lead: "+path, setup.Pinned[path]))
	}
	if setup.Note != "" {
		add("the note", budget.User, "\nGuidance from the team lead: "+setup.Note+"\n")
	}
	if covered, total := measured.Coverage.Count(); total > 0 {
		const measuredCoverage = "\nMeasured: the tests ran %d of the %d changed lines that can run. Base testCoverage on this.\n"
		add("the coverage", budget.System, fmt.Sprintf(measuredCoverage, covered, total))
	}
	// The key leaves out line numbers and parents, so that a rebased change is not paid for again.
	r.key += fmt.Sprint(PromptVersion, measured.Change.Fingerprint(), setup.Budget, setup.CoreTokens, setup.MayQuery)
	if len(setup.Panel.Absent) > 0 {
		r.key += fmt.Sprint(setup.Panel.Absent)
	}
	// The settings decide which files are shown, and to whom.
	kinds := make([]facts.Kind, len(measured.Files))
	for i, file := range measured.Files {
		kinds[i] = file.Kind
	}
	r.key += fmt.Sprint(kinds)
	r.shared = append(
		r.shared,
		part{
			Item: budget.Item{
				Name:   "the measurements",
				Source: budget.System,
				Text:   asData("Measurements", measurements(measured, min(60, limit/200))),
			},
		},
	)

	// An eighth of the budget is left for the overview, the docs and later rounds' concerns.
	room := limit - limit/8 - budget.Tokens(ground+reviewForm+mayQuery+seats[card.Architect].brief)
	for _, p := range r.shared {
		room -= budget.Tokens(p.Text)
	}
	pieces, total := cut(measured, max(100, min(maxPieceTokens, room/6))), 0
	for _, p := range pieces {
		total += budget.Tokens(p.text)
	}
	core := min(setup.CoreTokens, room)
	if total > core {
		core = min(core, room/3)
	}
	r.material = distribute(pieces, setup.Panel.Seated(), core, room)
	r.shared = append(r.shared, partsOf(r.material.core, 1)...)
	r.record = card.ModelRecord{
		Calls: []card.Call{}, Queries: []card.Search{}, Divided: len(r.material.core) < len(pieces),
		Budget: card.BudgetUse{ContextTokens: setup.Budget.Context(), Level: string(budget.OK), Dropped: []string{}},
	}
	return r
}

func (r *review) shareOf(role card.Role) []part { return partsOf(r.material.shares[role], 0.5) }

// packed is a prompt that fits the budget.
type packed struct {
	shared, own string
	// fixed are the tokens that can never be dropped.
	tokens, fixed int
	shown         []part
	dropped       []string
}

func (r *review) pack(room budget.Config, own []part, task string) (packed, error) {
	parts := slices.Concat(r.shared, r.summary, own, []part{{Item: budget.Item{Source: budget.System, Text: task}}})
	items := []budget.Item{{Source: budget.System, Text: ground}}
	for _, p := range parts {
		items = append(items, p.Item)
	}
	kept, tokens, err := room.Pack(items)
	if err != nil {
		return packed{}, err
	}
	result := packed{tokens: tokens}
	for _, item := range items {
		if item.Source > budget.User {
			result.fixed += budget.Tokens(item.Text)
		}
	}
	for i, p := range parts {
		switch {
		case !kept[i+1]:
			result.dropped = append(result.dropped, p.Name)
			continue
		case i < len(r.shared):
			result.shared += p.Text
		default:
			result.own += p.Text
		}
		result.shown = append(result.shown, p)
	}
	return result, nil
}

// question is one thing to ask. Its key tells it, in the cache, from the asker's other questions.
type question struct {
	asker, task, key string
	round            int
	parts            []part
}

// unusableError says that the model answered, and why its answer was of no use.
type unusableError struct{ reason error }

func (e unusableError) Error() string { return e.reason.Error() + ", twice" }

// ask asks once more, with the reason, if a reply cannot be used. It returns the parts that the model was shown.
func ask[T any](ctx context.Context, r *review, q question, parse func(string) (T, error)) (parsed T, shown []part, err error) {
	for _, lastTry := range []bool{false, true} {
		task := q.task
		if lastTry {
			task += "\nYour last reply could not be used: " + err.Error() + ". Answer again, briefly, with one JSON object in the form above."
		}
		prompt, reply, askErr := r.send(ctx, q, task, func(reply string) error {
			_, err := parse(reply)
			return err
		})
		if askErr != nil {
			return parsed, nil, askErr
		}
		r.note(q, prompt, reply)
		parsed, err = parse(reply.Text)
		if err == nil {
			return parsed, prompt.shown, nil
		}
		err = cmp.Or(reply.Flaw(), err)
		if reply.Refusal != "" {
			return parsed, nil, err // asking again would only be paid for again
		}
	}
	return parsed, nil, unusableError{err}
}

// send packs a prompt, and packs it smaller for as long as the provider finds it too large.
func (r *review) send(ctx context.Context, q question, task string, check func(string) error) (prompt packed, reply llm.Reply, err error) {
	const mostTries, smaller = 5, 0.6
	for range mostTries {
		room, key := r.Budget, fmt.Sprint(r.key, q.asker, q.round, q.key)
		if largest := r.largest.Load(); largest > 0 {
			room.TotalTokens = int(float64(largest) / room.ContextFraction / room.WarningThreshold)
			key += fmt.Sprint(" within ", largest)
		}
		next, packErr := r.pack(room, q.parts, task)
		if packErr != nil {
			return prompt, reply, cmp.Or(err, packErr)
		}
		prompt = next
		reply, err = r.Model.Ask(ctx, llm.Prompt{
			System: ground, Shared: prompt.shared, Own: prompt.own,
			Key: key, Asker: q.asker, Subject: r.measured.Change.Commit.Hash, Check: check,
		})
		if failure, isOurs := errors.AsType[*llm.Error](err); !isOurs || failure.Kind != llm.TooLarge {
			break
		}
		// Only what can be dropped shrinks, so that the instructions always fit.
		r.largest.Store(int64(prompt.fixed) + int64(smaller*float64(prompt.tokens-prompt.fixed)) + 1)
	}
	return prompt, reply, err
}

func (r *review) note(q question, prompt packed, reply llm.Reply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.record.Calls = append(r.record.Calls, card.Call{
		AgentName: q.asker, Round: q.round, Cached: reply.Cached,
		Tokens: card.Tokens{InputTokens: reply.Input, OutputTokens: reply.Output, TotalCost: reply.Cost},
	})
	use := &r.record.Budget
	use.LargestPrompt = max(use.LargestPrompt, prompt.tokens)
	use.Dropped = append(use.Dropped, prompt.dropped...)
	use.Level = string(r.Budget.Level(use.LargestPrompt))
}
