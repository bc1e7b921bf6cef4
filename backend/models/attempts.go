package models

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"quorum/backend/base/files"
	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/lifecycle"
	"quorum/backend/llm"
)

// Task is what a model is asked to do. Its Folder and Commit may be "".
type Task struct {
	Engine, Title, Folder, Commit string
	// Kind is the type of artifact that a reply is recorded as, unless it is a reviewer's.
	Kind string
}

// attempts gathers each asker's calls to a model as a transcript in the flat format, so that the panel is recorded as any agent is.
type attempts struct {
	mu      sync.Mutex
	byAsker map[string][]byte
	// replies has a record of tokens for each that could be used.
	replies []documents.Artifact
}

func (a *attempts) write(asker string, at time.Time, events ...map[string]any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, event := range events {
		event["timestamp"] = at
		line, _ := text.MarshalJSON(event, false) // strings, numbers and times always encode
		a.byAsker[asker] = append(a.byAsker[asker], line...)
	}
}

func (a *attempts) measure(attempt llm.Attempt, task Task, at time.Time) {
	asker := attempt.Prompt.Asker
	kind := task.Kind
	tokens := quality.CountReply(attempt.Reply.Text, attempt.Reply.Output)
	if slices.ContainsFunc(card.Roles[:], func(role card.Role) bool { return role.Name() == asker }) {
		kind = quality.Review
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.replies = append(
		a.replies,
		documents.Artifact{
			Record: quality.TokenRecord{
				Path:   text.Clip(secrets.Mask(task.Title), 80),
				Type:   kind,
				Agent:  asker,
				At:     at.UTC(),
				Tokens: tokens,
				Status: tokens.Status(),
			},
		},
	)
}

// Watch returns a context whose calls are gathered, and a function that records them. The card may be nil.
func (s Service) Watch(ctx context.Context, task Task) (context.Context, func(*card.Card)) {
	type object = map[string]any
	a, started := &attempts{byAsker: map[string][]byte{}}, s.Now()
	watched := llm.WithObserver(ctx, func(attempt llm.Attempt) {
		outcome := object{"type": "tool_result", "usage": object{"input_tokens": attempt.Reply.Input, "output_tokens": attempt.Reply.Output}}
		if attempt.Err != nil {
			outcome["error"] = attempt.Err.Error()
		} else {
			a.measure(attempt, task, s.Now())
		}
		a.write(attempt.Prompt.Asker, s.Now(), object{"type": "tool_use", "name": "Ask", "input": object{"model": task.Engine}}, outcome)
	})
	return watched, func(reportCard *card.Card) {
		if _, err := s.Records.Save(context.WithoutCancel(ctx), a.replies, nil); err != nil {
			s.Log.Error("the model's tokens were not recorded", "error", err)
		}
		for asker := range a.byAsker {
			labels := lifecycle.Labels{AgentType: "panel-" + files.Name(asker), TaskID: task.Commit}
			for _, role := range card.Roles {
				if role.Name() == asker && reportCard != nil {
					labels.AgentType = "panel-" + string(role)
					labels.Confidence = a.answers(reportCard, role, s.Now())
				}
			}
			labels.AgentID = labels.AgentType + "-" + strings.ToLower(rand.Text()[:8])
			opening, _ := text.MarshalJSON(
				object{"type": "user", "text": task.Title, "model": task.Engine, "cwd": task.Folder, "timestamp": started},
				false,
			) // as above
			lines := slices.Concat(opening, a.byAsker[asker])
			// The card has been paid for, so it is not given up for its record.
			if err := s.Ingester.IngestLines(context.WithoutCancel(ctx), lines, labels, started); err != nil {
				s.Log.Error("the model's run was not recorded", "error", err)
			}
		}
	}
}

// answers adds what a reviewer said in each round, and returns its last confidence.
func (a *attempts) answers(card *card.Card, role card.Role, at time.Time) (confidence *float64) {
	for _, round := range card.Rounds {
		for _, answer := range round.Assessments {
			if answer.AgentRole == role {
				confidence = answer.Confidence
				a.write(role.Name(), at, map[string]any{"type": "decision", "text": fmt.Sprintf("Round %d: %s", round.Number, answer.Summary)})
			}
		}
	}
	return confidence
}
