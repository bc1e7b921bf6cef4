package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"quorum/backend/evaluation/retrieval"
	"quorum/backend/lifecycle"
	"quorum/backend/llm/embedding"
)

// Unembedded is a text that has no vector yet.
type Unembedded struct {
	Text  string
	table int
	row   int64
}

// embedded lists what gets vectors, in the order of its worth. Calls are many and say least.
var embedded = []struct{ pending, save string }{
	{"SELECT rowid, root_cause FROM agent_failure_patterns WHERE embedding IS NULL", "UPDATE agent_failure_patterns SET embedding = ?1 WHERE rowid = ?2 AND root_cause = ?3"},
	{"SELECT seq, snippet FROM agent_transcripts WHERE embedding IS NULL AND snippet_type != 'tool_use'", saveSnippetVector},
	{"SELECT seq, snippet FROM agent_transcripts WHERE embedding IS NULL AND snippet_type = 'tool_use'", saveSnippetVector},
	{"SELECT rowid, text FROM passages WHERE rowid NOT IN (SELECT passage FROM passage_vectors)", "INSERT OR REPLACE INTO passage_vectors SELECT ?2, ?1 WHERE ?3 IS NOT NULL"},
}

const saveSnippetVector = "UPDATE agent_transcripts SET embedding = ?1 WHERE seq = ?2 AND snippet = ?3"

// UseEmbedder drops every vector if another model made them, since those cannot be compared.
func (s *Store) UseEmbedder(ctx context.Context, name string) error {
	const key = "embedder"
	if current, err := s.Value(ctx, key); err != nil || current == name {
		return err
	}
	return s.write(ctx, func(w *writing) {
		w.exec("UPDATE agent_transcripts SET embedding = NULL WHERE embedding IS NOT NULL")
		w.exec("UPDATE agent_failure_patterns SET embedding = NULL")
		w.exec("DELETE FROM passage_vectors")
		w.exec("INSERT OR REPLACE INTO marks VALUES (?, ?)", key, name)
	})
}

// CountUnembedded counts the texts that have no vector.
func (s *Store) CountUnembedded(ctx context.Context) (total int, err error) {
	for _, table := range embedded {
		count := 0
		if err := s.reader.QueryRowContext(ctx, "SELECT count(*) FROM ("+table.pending+")").Scan(&count); err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}

// Unembedded lists up to a number of those, the most useful and the latest first.
func (s *Store) Unembedded(ctx context.Context, most int) ([]Unembedded, error) {
	for i, table := range embedded {
		some, err := queryAll(ctx, s.reader, func(row scanner) (u Unembedded, err error) {
			u.table = i
			err = row.Scan(&u.row, &u.Text)
			return u, err
		}, table.pending+" ORDER BY 1 DESC LIMIT ?", most)
		if err != nil || len(some) > 0 {
			return some, err
		}
	}
	return nil, nil
}

// SaveVectors stores one for each text, unless that has changed meanwhile.
func (s *Store) SaveVectors(ctx context.Context, texts []Unembedded, vectors []embedding.Vector) error {
	return s.write(ctx, func(w *writing) {
		for i, u := range texts {
			w.exec(embedded[u.table].save, []byte(vectors[i]), u.row, u.Text)
		}
	})
}

type neighbour struct {
	row        int64
	similarity float64
}

// nearest reads rows of an id and a vector, and keeps those most like the given one.
func (s *Store) nearest(ctx context.Context, to embedding.Vector, most int, query string, args ...any) ([]neighbour, error) {
	all, err := queryAll(ctx, s.reader, func(row scanner) (n neighbour, err error) {
		var vector sql.RawBytes
		err = row.Scan(&n.row, &vector)
		n.similarity = to.Similarity(embedding.Vector(vector))
		return n, err
	}, query, args...)
	all = slices.DeleteFunc(all, func(n neighbour) bool { return n.similarity < embedding.Floor })
	slices.SortStableFunc(all, func(a, b neighbour) int { return cmp.Compare(b.similarity, a.similarity) })
	return all[:min(most, len(all))], err
}

// inOrder lists the rows as JSON, for a join with json_each that keeps their order.
func inOrder(neighbours []neighbour) string {
	rows := make([]int64, len(neighbours))
	for i, n := range neighbours {
		rows[i] = n.row
	}
	return asJSON(rows)
}

// NearSnippets lists those nearest in meaning to a vector.
func (s *Store) NearSnippets(ctx context.Context, to embedding.Vector, agentType string, most int) ([]lifecycle.Snippet, error) {
	near, err := s.nearest(ctx, to, most, "SELECT seq, embedding FROM agent_transcripts WHERE embedding IS NOT NULL AND ? IN ('', agent_type) ORDER BY seq DESC", agentType)
	if err != nil {
		return nil, err
	}
	return queryAll(ctx, s.reader, scanSnippet, "SELECT "+snippetColumns+" FROM json_each(?) j JOIN agent_transcripts t ON t.seq = j.value ORDER BY j.key", inOrder(near))
}

// NearPatterns lists the failure patterns nearest in meaning to a vector.
func (s *Store) NearPatterns(ctx context.Context, to embedding.Vector, agentType string, most int) ([]lifecycle.FailurePattern, error) {
	near, err := s.nearest(ctx, to, most, "SELECT rowid, embedding FROM agent_failure_patterns WHERE embedding IS NOT NULL AND ? IN ('', agent_type)", agentType)
	if err != nil {
		return nil, err
	}
	return queryAll(ctx, s.reader, scanPattern, "SELECT "+patternColumns+
		" FROM (SELECT key AS place, value AS row FROM json_each(?)) JOIN agent_failure_patterns p ON p.rowid = row ORDER BY place", inOrder(near))
}

// NearPassages lists the passages of some blobs that are nearest in meaning to a vector. Their relevance is the similarity.
func (s *Store) NearPassages(ctx context.Context, to embedding.Vector, blobs []string, most int) ([]retrieval.Passage, error) {
	near, err := s.nearest(ctx, to, most, "SELECT passage, embedding FROM passage_vectors JOIN passages p ON p.rowid = passage WHERE p.blob IN (SELECT value FROM json_each(?))", jsonList(blobs))
	if err != nil {
		return nil, err
	}
	return queryAll(ctx, s.reader, func(row scanner) (p retrieval.Passage, err error) {
		place := 0
		err = row.Scan(&place, &p.Blob, &p.Line, &p.Text)
		p.Relevance = near[place].similarity
		return p, err
	}, "SELECT j.key, p.blob, p.line, p.text FROM json_each(?) j JOIN passages p ON p.rowid = j.value ORDER BY j.key", inOrder(near))
}
