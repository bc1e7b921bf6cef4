package retrieval

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"quorum/backend/base/stats"
	"quorum/backend/card"
)

// Stats sums a set of queries. Shares run from 0 to 1.
type Stats struct {
	QueriesExecuted       int     `json:"queriesExecuted"`
	QueriesWithDocResults int     `json:"queriesWithDocResults"`
	TotalDocResults       int     `json:"totalDocResults"`
	DocumentationCoverage float64 `json:"documentationCoverage"`
	SuccessRate           float64 `json:"successRate"`
	// AverageRelevance is over the queries that found something.
	AverageRelevance float64 `json:"averageRelevance"`
	// RelevantDocFiles are most cited first.
	RelevantDocFiles []string `json:"relevantDocFiles"`
}

// AgentStats is one reviewer's part of a summary.
type AgentStats struct {
	AgentName string `json:"agentName"`
	Stats
}

// DayStats is one day's part of a summary.
type DayStats struct {
	Day string `json:"day"`
	Stats
}

// Summary is the report on a set of queries.
type Summary struct {
	Timestamp         int64        `json:"timestamp"`
	TotalQueries      int          `json:"totalQueries"`
	Overall           Stats        `json:"overall"`
	Agents            []AgentStats `json:"agents"`
	AgentsCheckedDocs []string     `json:"agentsCheckedDocs"`
	Days              []DayStats   `json:"days"`
	// Gaps are the queries that the docs could not answer.
	Gaps       []string      `json:"gaps"`
	GatePassed bool          `json:"gatePassed"`
	AllQueries []card.Search `json:"allQueries"`
}

// Summarize reports on queries. The gate needs all five reviewers to have looked in the docs, and coverage above 75%.
func Summarize(queries []card.Search, now time.Time) Summary {
	const panelSize, minCoverage = 5, 0.75
	s := Summary{
		Timestamp: now.UnixMilli(), TotalQueries: len(queries), Overall: statsOf(queries), AllQueries: append([]card.Search{}, queries...),
		Agents: []AgentStats{}, AgentsCheckedDocs: []string{}, Days: []DayStats{}, Gaps: []string{},
	}
	byAgent, byDay := map[string][]card.Search{}, map[string][]card.Search{}
	for _, q := range queries {
		day := time.UnixMilli(q.Timestamp).In(now.Location()).Format(time.DateOnly)
		byAgent[q.AgentName], byDay[day] = append(byAgent[q.AgentName], q), append(byDay[day], q)
		if q.StoreQueried != card.InDiff && q.DocResultCount == 0 && !slices.Contains(s.Gaps, q.Query) {
			s.Gaps = append(s.Gaps, q.Query)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byAgent)) {
		s.Agents = append(s.Agents, AgentStats{name, statsOf(byAgent[name])})
		if slices.ContainsFunc(byAgent[name], func(q card.Search) bool { return q.StoreQueried != card.InDiff }) {
			s.AgentsCheckedDocs = append(s.AgentsCheckedDocs, name)
		}
	}
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		s.Days = append(s.Days, DayStats{day, statsOf(byDay[day])})
	}
	s.GatePassed = len(s.AgentsCheckedDocs) >= panelSize && s.Overall.DocumentationCoverage > minCoverage
	return s
}

func statsOf(queries []card.Search) Stats {
	s := Stats{QueriesExecuted: len(queries)}
	found, relevance, citations := 0, 0.0, map[string]int{}
	for _, q := range queries {
		if q.FoundResults {
			found, relevance = found+1, relevance+q.AverageRelevanceScore
		}
		s.TotalDocResults += q.DocResultCount
		if q.DocResultCount > 0 {
			s.QueriesWithDocResults++
			for _, file := range q.RelevantFiles {
				citations[file]++
			}
		}
	}
	share := func(part float64, whole int) float64 { return stats.Round(part/float64(max(1, whole)), 4) }
	s.DocumentationCoverage = share(float64(s.QueriesWithDocResults), len(queries))
	s.SuccessRate = share(float64(found), len(queries))
	s.AverageRelevance = share(relevance, found)
	s.RelevantDocFiles = slices.AppendSeq([]string{}, maps.Keys(citations))
	slices.SortFunc(s.RelevantDocFiles, func(a, b string) int { return cmp.Or(citations[b]-citations[a], cmp.Compare(a, b)) })
	return s
}
