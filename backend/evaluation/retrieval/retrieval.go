// Package retrieval searches a change's diff and a repository's docs, and reports on the queries made.
package retrieval

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/llm/embedding"
)

// Passage is a piece of a document or of a diff.
type Passage struct {
	// Blob identifies the text that it is from. Line counts from 1.
	Blob string `json:"-"`
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Relevance is the share of the query's words that it holds, or else its similarity in meaning.
	Relevance float64 `json:"relevance"`
	InDocs    bool    `json:"-"`
}

// Index ranks passages by BM25.
type Index interface {
	// Missing returns the blobs that have not been added.
	Missing(ctx context.Context, blobs []string) ([]string, error)
	Add(ctx context.Context, blob string, passages []Passage) error
	// Search returns the best passages of the given blobs that hold any of the words.
	Search(ctx context.Context, words, blobs []string, limit int) ([]Passage, error)
}

// Corpus is a set of texts in an index. Its zero value is empty.
type Corpus struct {
	index Index
	blobs []string
	// Near, unless nil, finds passages by their meaning, with their similarity as their relevance.
	Near func(ctx context.Context, query string, blobs []string, most int) ([]Passage, error)
	// files maps each blob to its path.
	files map[string]string
}

// NewCorpus indexes those of the files, a map from blob to path, that the index has not seen.
func NewCorpus(ctx context.Context, index Index, files map[string]string, read func(blob string) (string, bool)) (Corpus, error) {
	corpus := Corpus{index: index, files: files}
	for blob := range files {
		corpus.blobs = append(corpus.blobs, blob)
	}
	missing, err := index.Missing(ctx, corpus.blobs)
	for _, blob := range missing {
		if content, readable := read(blob); readable && err == nil {
			err = index.Add(ctx, blob, split(secrets.MaskLines(content)))
		}
	}
	return corpus, err
}

// split cuts a text at headings and, once a passage is long, at blank lines.
func split(content string) []Passage {
	const enough, most = 700, 1600
	var passages []Passage
	number := 0
	for line := range strings.Lines(content) {
		number++
		size := most
		if len(passages) > 0 {
			size = len(passages[len(passages)-1].Text)
		}
		if size >= most || size >= enough && strings.TrimSpace(line) == "" || size >= enough/4 && strings.HasPrefix(line, "#") {
			passages = append(passages, Passage{Line: number})
		}
		passages[len(passages)-1].Text += text.Clip(line, most)
	}
	return passages
}

// Library is what one review can search.
type Library struct {
	Docs, Diff Corpus
	Now        func() time.Time
}

// RelevanceFloor is the relevance under which a passage is not a result.
const RelevanceFloor = 0.34

// Search returns up to three passages from each store asked for, with the record of the search.
func (l Library) Search(ctx context.Context, agent, query string, store card.SearchScope) ([]Passage, card.Search, error) {
	const perStore = 3
	record := card.Search{AgentName: agent, Query: query, Timestamp: l.Now().UnixMilli(), StoreQueried: store, RelevantFiles: []string{}}
	words, results := Words(query), []Passage{}
	for i, corpus := range []Corpus{l.Docs, l.Diff} {
		inDocs := i == 0
		if len(corpus.blobs) == 0 || len(words) == 0 || store == card.InDocs && !inDocs || store == card.InDiff && inDocs {
			continue
		}
		ranked, err := corpus.search(ctx, query, words, 4*perStore)
		if err != nil {
			return nil, record, err
		}
		for _, passage := range ranked[:min(perStore, len(ranked))] {
			passage.File, passage.InDocs = corpus.files[passage.Blob], inDocs
			results = append(results, passage)
		}
	}
	for _, passage := range results {
		if passage.InDocs {
			record.DocResultCount++
		}
		if !slices.Contains(record.RelevantFiles, passage.File) {
			record.RelevantFiles = append(record.RelevantFiles, passage.File)
		}
		record.AverageRelevanceScore += passage.Relevance / float64(len(results))
	}
	record.ResultCount, record.FoundResults = len(results), len(results) > 0
	return results, record, nil
}

// search merges the passages that have the words with those that have the meaning.
func (c Corpus) search(ctx context.Context, query string, words []string, most int) ([]Passage, error) {
	worded, err := c.index.Search(ctx, words, c.blobs, most)
	for i, passage := range worded {
		worded[i].Relevance = relevance(passage.Text, words)
	}
	var near []Passage
	if c.Near != nil && err == nil {
		near, err = c.Near(ctx, query, c.blobs, most)
	}
	faint := func(p Passage) bool { return p.Relevance < RelevanceFloor }
	return embedding.Fuse(
		func(p Passage) string { return fmt.Sprint(p.Blob, ":", p.Line) },
		slices.DeleteFunc(worded, faint),
		slices.DeleteFunc(near, faint),
	), err
}

// relevance is needed beside BM25, whose scores cannot be compared from one query to the next.
func relevance(passage string, words []string) float64 {
	const stemLength = 5
	lower, held := strings.ToLower(passage), 0
	for _, word := range words {
		if runes := []rune(word); strings.Contains(lower, string(runes[:min(len(runes), stemLength)])) {
			held++
		}
	}
	return float64(held) / float64(len(words))
}

var stopWords = strings.Fields(
	"the and for are what how does this that with from there any which use used not was were has have its into when add adds " +
		"fix update remove",
)

// Words reduces a text to its distinct words in lower case. Quotes and operators are not syntax here.
func Words(query string) []string {
	const most = 12
	var words []string
	for _, word := range text.Words(strings.ToLower(query)) {
		if len(word) > 2 && len(words) < most && strings.ContainsFunc(word, unicode.IsLetter) && !slices.Contains(stopWords, word) &&
			!slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}
