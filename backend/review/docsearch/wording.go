package docsearch

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/retrieval"
)

// RetrievalMarkdown writes the report on a set of queries.
func RetrievalMarkdown(s retrieval.Summary) string {
	const listed, seldom = 15, 0.5
	var out strings.Builder
	gate := lo.Ternary(s.GatePassed, "passes", "does not pass")
	fmt.Fprintf(
		&out,
		"# Retrieval report\n\n%s. %d of 5 reviewers looked in the docs. The gate %s.\n",
		text.Count(s.TotalQueries, "query"),
		len(s.AgentsCheckedDocs),
		gate,
	)
	if s.TotalQueries == 0 {
		return out.String() + "\nOnly a model's reviews make queries.\n"
	}
	table := func(title, first string) {
		fmt.Fprintf(
			&out,
			"\n## %s\n\n| %s | Queries | Found docs | Found anything | Mean relevance | Files |\n|---|---|---|---|---|---|\n",
			title,
			first,
		)
	}
	row := func(name string, r retrieval.Stats) {
		fmt.Fprintf(
			&out,
			"| %s | %d | %.0f%% | %.0f%% | %.2f | %d |\n",
			name,
			r.QueriesExecuted,
			100*r.DocumentationCoverage,
			100*r.SuccessRate,
			r.AverageRelevance,
			len(r.RelevantDocFiles),
		)
	}
	list := func(title string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&out, "\n## %s\n\n", title)
		}
		for _, item := range items[:min(len(items), listed)] {
			fmt.Fprintf(&out, "- %s\n", text.MarkdownSentence(text.Code(item)))
		}
	}
	var rarely []string
	table("By reviewer", "Reviewer")
	for _, agent := range s.Agents {
		row(agent.AgentName, agent.Stats)
		if agent.DocumentationCoverage < seldom {
			rarely = append(rarely, agent.AgentName)
		}
	}
	row("All", s.Overall)
	if len(rarely) > 0 {
		fmt.Fprintf(&out, "\nThese find docs for under half of their queries: %s.\n", text.List(rarely, len(rarely)))
	}
	if len(s.Days) > 1 {
		table("Over time", "Day")
		for _, day := range s.Days {
			row(day.Day, day.Stats)
		}
	}
	list("Most cited files", s.Overall.RelevantDocFiles)
	list("Gaps in the docs", s.Gaps)
	return out.String()
}
