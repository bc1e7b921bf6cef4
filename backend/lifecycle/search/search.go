// Package search finds what agents did, where they failed and what fixed it, by words and by meaning.
package search

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/lifecycle"
	"quorum/backend/llm/embedding"
	"quorum/backend/llm/vectors"
	"quorum/backend/render"

	"github.com/samber/lo"
)

// Searcher answers queries.
type Searcher struct {
	Lifecycle lifecycle.Store
	Vectors   *vectors.Index
	Now       func() time.Time
}

// Query is a search of what agents did.
type Query struct {
	Text string
	// SearchType is one of SearchTypes, or "" for the first.
	SearchType string
	lifecycle.Filter
	Limit int
	// OnlyAdvised leaves out the tool patterns that nobody could act on.
	OnlyAdvised bool
}

// SearchTypes say what to look in. The first is transcripts and failures together.
var SearchTypes = []string{"all", "transcripts", "failures", "tools", "calibration", "stats"}

// Results has every list, empty unless it was searched.
type Results struct {
	Transcripts []lifecycle.Snippet        `json:"transcripts"`
	Failures    []lifecycle.FailurePattern `json:"failures"`
	Tools       []lifecycle.ToolPattern    `json:"tools"`
	Calibration []lifecycle.Calibration    `json:"calibration"`
	Stats       *lifecycle.Stats           `json:"stats"`
	// Semantic is set if meaning was searched as well as words. Warning says why it was not, though it is switched on.
	Semantic bool   `json:"semantic"`
	Warning  string `json:"warning"`
}

// Search answers a query. With no text, failures and tools are listed by how often they occur.
func (s Searcher) Search(ctx context.Context, q Query) (found Results, err error) {
	const mostResults, recentDays, mostSequences = 1000, 7, 20_000
	found = Results{
		Transcripts: []lifecycle.Snippet{},
		Failures:    []lifecycle.FailurePattern{},
		Tools:       []lifecycle.ToolPattern{},
		Calibration: []lifecycle.Calibration{},
	}
	words := wordsOf(q.Text)
	if q.Limit < 1 || q.Limit > mostResults {
		return found, fault.New(fault.Usage, "the limit must be from 1 to %d, not %d", mostResults, q.Limit)
	}
	q.SearchType = cmp.Or(q.SearchType, "all")
	switch q.SearchType {
	case "stats":
		stats, err := s.Lifecycle.Stats(ctx, q.Filter, s.Now().AddDate(0, 0, -recentDays))
		found.Stats = &stats
		return found, err
	case "calibration":
		if !q.IsByTypeAlone() {
			return found, fault.New(fault.Usage, "calibration is kept by type of agent alone, so it takes no repository or dates")
		}
		found.Calibration, err = s.Lifecycle.Calibration(ctx, q.AgentType)
		return found, err
	case "tools":
		found.Tools, err = s.Lifecycle.ToolPatterns(ctx, q.Filter, mostSequences)
		err = cmp.Or(err, s.Lifecycle.Advise(ctx, q.Filter, found.Tools))
		if q.OnlyAdvised {
			found.Tools = lifecycle.Advised(found.Tools)
		}
		if len(words) > 0 {
			found.Tools = holding(found.Tools, func(p lifecycle.ToolPattern) string { return p.Sequence }, words)
		}
		found.Tools = found.Tools[:min(q.Limit, len(found.Tools))]
		return found, err
	case "all", "transcripts", "failures":
		if strings.TrimSpace(q.Text) == "" && q.SearchType != "failures" {
			return found, fault.New(fault.Usage, "say what to search for")
		}
		err = s.searchText(ctx, q, words, &found)
		return found, err
	}
	return found, fault.New(fault.Usage, "the search type must be one of %s, not %q", strings.Join(SearchTypes, ", "), q.SearchType)
}

func (s Searcher) searchText(ctx context.Context, q Query, words []string, found *Results) error {
	var meaning embedding.Vector
	if len(words) > 0 {
		var err error
		meaning, err = s.Vectors.VectorOf(ctx, q.Text)
		if err != nil {
			found.Warning = "Only words were searched: " + err.Error()
		}
		found.Semantic = meaning != nil
	}
	if q.SearchType != "transcripts" {
		if err := s.searchFailures(ctx, q, words, meaning, found); err != nil {
			return err
		}
	}
	if q.SearchType == "failures" || len(words) == 0 {
		return nil
	}
	return s.searchSnippets(ctx, q, words, meaning, found)
}

func (s Searcher) searchFailures(ctx context.Context, q Query, words []string, meaning embedding.Vector, found *Results) error {
	patterns, err := s.Lifecycle.FailurePatterns(ctx, q.Filter)
	if err != nil {
		return err
	}
	byID := lo.KeyBy(patterns, func(p lifecycle.FailurePattern) string { return p.ID })
	// Every pattern is a failure, so such words narrow nothing.
	telling := lo.Reject(words, func(word string, _ int) bool { return saysFailure(word) })
	var others []string
	if len(telling) > 0 || len(words) == 0 && strings.TrimSpace(q.Text) != "" {
		patterns = rank(patterns, lifecycle.FailurePattern.Searched, telling)
		others, err = s.otherPatterns(ctx, q, telling, meaning)
	}
	patterns = embedding.Fuse(func(p lifecycle.FailurePattern) string { return p.ID }, patterns,
		lo.FilterMap(others, func(id string, _ int) (lifecycle.FailurePattern, bool) { return byID[id], lo.HasKey(byID, id) }))
	found.Failures = patterns[:min(q.Limit, len(patterns))]
	return err
}

// otherPatterns names those that a pattern's own line does not find: by the other lines of its errors, and by meaning.
func (s Searcher) otherPatterns(ctx context.Context, q Query, words []string, meaning embedding.Vector) (ids []string, err error) {
	errors, err := s.Lifecycle.Occurrences(ctx, q.Filter, "", searchedErrors)
	if err != nil {
		return nil, err
	}
	for _, o := range rankHolding(errors, func(o lifecycle.Occurrence) string { return o.Words }, words, max(1, len(words))) {
		ids = append(ids, o.PatternID)
	}
	if meaning == nil {
		return lo.Uniq(ids), nil
	}
	near, err := s.Lifecycle.NearPatterns(ctx, meaning, q.AgentType, q.Limit)
	for _, pattern := range near {
		ids = append(ids, pattern.ID)
	}
	return lo.Uniq(ids), err
}

// searchSnippets ranks the latest matches: those with every word, and if they are too few, those with each.
func (s Searcher) searchSnippets(ctx context.Context, q Query, words []string, meaning embedding.Vector, found *Results) error {
	const candidates = 600
	// The same text from the same run is one result.
	key := func(snippet lifecycle.Snippet) string { return snippet.RunID + snippet.Text }
	matches, err := s.Lifecycle.Matches(ctx, words, q.Filter, candidates+q.Limit)
	matches = embedding.Fuse(key, matches)
	if len(matches) < q.Limit && len(words) > 1 {
		for _, word := range words {
			more, wordErr := s.Lifecycle.Matches(ctx, []string{word}, q.Filter, (candidates+q.Limit)/len(words))
			matches, err = append(matches, more...), cmp.Or(err, wordErr)
		}
	}
	var near []lifecycle.Snippet
	if meaning != nil && err == nil {
		near, err = s.Lifecycle.NearSnippets(ctx, meaning, q.Filter, 3*q.Limit)
	}
	if err != nil {
		return err
	}
	// The index stems more cleverly than the ranking, so a match that is not ranked still counts, after the others.
	ranked := slices.Concat(
		rank(matches, func(snippet lifecycle.Snippet) string { return snippet.Text + " " + string(snippet.Type) }, words),
		matches,
	)
	ranked = embedding.Fuse(key, ranked, near)
	found.Transcripts = ranked[:min(q.Limit, len(ranked))]
	var ids []string
	for _, snippet := range found.Transcripts {
		ids = append(ids, snippet.ID)
	}
	return s.Lifecycle.NoteUse(ctx, ids)
}

// LastDays is the period of the last so many days, or all time if that is 0.
func (s Searcher) LastDays(days int) (dates.Period, error) {
	const mostDays = 100_000
	if days < 0 || days > mostDays {
		return dates.Period{}, fault.New(fault.Usage, "the days must be from 0 to %d", mostDays)
	}
	if days == 0 {
		return dates.Period{}, nil
	}
	return dates.Period{Since: s.Now().AddDate(0, 0, -days)}, nil
}

// Insights words the tools, calibration or stats.
func (s Searcher) Insights(ctx context.Context, searchType string, filter lifecycle.Filter) (render.Report, error) {
	found, err := s.Search(ctx, Query{SearchType: searchType, Filter: filter, Limit: 100, OnlyAdvised: true})
	insights := render.Report{Plots: []render.Plot{}, Sheets: []render.Sheet{lifecycle.ToolSheet(found.Tools)}}
	switch {
	case err != nil:
	case found.Stats != nil:
		insights.Sheets = lifecycle.StatsSheets(*found.Stats)
	case searchType == "calibration":
		insights.Sheets = []render.Sheet{lifecycle.CalibrationSheet(found.Calibration)}
		insights.Plots, err = lifecycle.Reliability(found.Calibration)
	}
	return insights, err
}
