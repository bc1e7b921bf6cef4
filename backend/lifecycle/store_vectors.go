package lifecycle

import (
	"context"

	"quorum/backend/llm/embedding"
	"quorum/backend/llm/vectors"
	"quorum/backend/store"
)

const (
	snippetsWaiting   = "SELECT seq, snippet FROM agent_transcripts WHERE embedding IS NULL AND snippet_type"
	saveSnippetVector = "UPDATE agent_transcripts SET embedding = ?1 WHERE seq = ?2 AND snippet = ?3"
	clearSnippets     = "UPDATE agent_transcripts SET embedding = NULL WHERE embedding IS NOT NULL"
)

// VectorTables lists what gets vectors, in the order of its worth. Calls are many and say least.
var VectorTables = []vectors.Table{
	{
		Waiting: "SELECT rowid, root_cause FROM agent_failure_patterns WHERE embedding IS NULL",
		Save:    "UPDATE agent_failure_patterns SET embedding = ?1 WHERE rowid = ?2 AND root_cause = ?3",
		Clear:   "UPDATE agent_failure_patterns SET embedding = NULL",
	},
	{Waiting: snippetsWaiting + " != 'tool_use'", Save: saveSnippetVector, Clear: clearSnippets},
	{Waiting: snippetsWaiting + " = 'tool_use'", Save: saveSnippetVector, Clear: clearSnippets},
}

// NearSnippets lists those nearest in meaning to a vector.
func (s Store) NearSnippets(ctx context.Context, to embedding.Vector, filter Filter, most int) ([]Snippet, error) {
	near, err := vectors.Nearest(
		ctx,
		s.DB,
		to,
		most,
		"SELECT seq, embedding FROM agent_transcripts t WHERE embedding IS NOT NULL AND"+filter.onSnippets()+"ORDER BY seq DESC",
		filter.args()...,
	)
	if err != nil {
		return nil, err
	}
	return store.All(
		ctx,
		s.DB.Reader,
		scanSnippet,
		"SELECT "+snippetColumns+" FROM json_each(?) j JOIN agent_transcripts t ON t.seq = j.value ORDER BY j.key",
		vectors.InOrder(near),
	)
}

// NearPatterns lists the failure patterns nearest in meaning to a vector.
func (s Store) NearPatterns(ctx context.Context, to embedding.Vector, agentType string, most int) ([]FailurePattern, error) {
	near, err := vectors.Nearest(
		ctx,
		s.DB,
		to,
		most,
		"SELECT rowid, embedding FROM agent_failure_patterns WHERE embedding IS NOT NULL AND ? IN ('', agent_type)",
		agentType,
	)
	if err != nil {
		return nil, err
	}
	return store.All(ctx, s.DB.Reader, scanPattern, "SELECT "+patternColumns+
		" FROM (SELECT key AS place, value AS row FROM json_each(?)) JOIN agent_failure_patterns p ON p.rowid = "+
		"row ORDER BY place", vectors.InOrder(near))
}
