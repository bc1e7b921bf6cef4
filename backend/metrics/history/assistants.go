package history

import (
	"context"
	"encoding/json"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/lifecycle"
	"strings"

	"github.com/samber/lo"
)

const gitAINotes = "refs/notes/ai"

// AssistantsOf gives, by hash, the coding agents that some commits name, that git-ai noted, or whose runs git gave the hash.
// A run that only probably wrote a commit does not count.
func (h *History) AssistantsOf(ctx context.Context, commits []*change.Commit) (map[string][]string, error) {
	notes, err := h.assistantNotes()
	if err != nil {
		return nil, err
	}
	linked, err := lifecycle.Store{DB: h.DB}.CommittingAgents(ctx, lo.Map(commits, func(c *change.Commit, _ int) string { return c.Hash }))
	if err != nil {
		return nil, err
	}
	assistants := map[string][]string{}
	for _, commit := range commits {
		tools := linked[commit.Hash]
		if blob := notes[commit.Hash]; blob != "" {
			note, _ := h.Repo.Git.Text(blob) // one that is no text names no tool
			tools = append(tools, toolsInNote(note)...)
		}
		names := append(commit.AssistedBy(), lo.Map(tools, func(tool string, _ int) string { return change.AssistantCalled(tool) })...)
		if len(names) > 0 {
			assistants[commit.Hash] = change.SortedNames(names)
		}
	}
	return assistants, nil
}

func (h *History) assistantNotes() (map[string]string, error) {
	tip, missing := h.Repo.Git.Resolve(gitAINotes)
	if missing != nil {
		return nil, nil //nolint:nilerr // most repositories have none
	}
	return h.cache.notes.Get(version{tip: tip.Hash}, func() (map[string]string, error) { return h.Repo.Git.Notes(tip) })
}

// toolsInNote reads the JSON after the "---" of git-ai's note. It writes one for a person's own commit too, with no agent in it.
func toolsInNote(note string) (tools []string) {
	_, metadata, _ := strings.Cut("\n"+note, "\n---\n")
	var parsed struct {
		Prompts, Sessions map[string]struct {
			Agent struct{ Tool string } `json:"agent_id"`
		}
	}
	if json.Unmarshal([]byte(metadata), &parsed) != nil {
		return nil
	}
	for _, record := range append(lo.Values(parsed.Prompts), lo.Values(parsed.Sessions)...) {
		tools = append(tools, record.Agent.Tool)
	}
	return lo.Compact(tools)
}

// addAssistants lays over a card what may be learnt after it was made. Commits that are gone leave what the card says.
func (h *History) addAssistants(ctx context.Context, reportCard *card.Card) error {
	commits := lo.FilterMap(reportCard.Hashes(), func(hash string, _ int) (*change.Commit, bool) {
		commit, err := h.Repo.Git.Commit(hash)
		return commit, err == nil
	})
	assistants, err := h.AssistantsOf(ctx, commits)
	reportCard.AssistedBy = change.SortedNames(append(lo.Flatten(lo.Values(assistants)), reportCard.AssistedBy...))
	return err
}
