package lifecycle

import (
	"context"
	"fmt"
	"quorum/backend/render"
	"quorum/backend/store"
	"strings"

	"github.com/samber/lo"
)

// pair is how a tool fares after another that succeeded. An edit after a failed test is no fault of that order.
type pair struct {
	agentType, before, tool string
	tries                   int
	rate                    float64
}

// Advise says of each sequence what someone could do about it, if anything. Most merely show what is usual.
func (s Store) Advise(ctx context.Context, filter Filter, patterns []ToolPattern) error {
	const fewestTries, mostSuccess, clearGap = 5, 0.6, 0.3
	pairs, err := store.All(ctx, s.DB.Reader, func(row store.Row) (p pair, err error) {
		var tools string
		err = row.Scan(&p.agentType, &tools, &p.tries, &p.rate)
		p.before, p.tool, _ = strings.Cut(tools, ",")
		return p, err
	}, `SELECT a.type, tools, sum(reached), 1.0 * sum(successes) / sum(reached) FROM run_sequences JOIN agents a ON a.id = agent_id
		WHERE reached > 0 AND tools NOT LIKE '%,%,%' AND`+filter.onRuns()+`GROUP BY 1, 2 HAVING sum(reached) >= ?5 ORDER BY 4 DESC, 3 DESC, 2`,
		filter.args(fewestTries)...)
	advice := map[[2]string]string{}
	for _, p := range pairs {
		if p.rate > mostSuccess {
			continue
		}
		sentence := fmt.Sprintf("%s fails %s of the time after %s", p.tool, render.Percent(1-p.rate), p.before)
		best, _ := lo.Find(pairs, func(other pair) bool { return other.agentType == p.agentType && other.tool == p.tool })
		if best.rate-p.rate >= clearGap {
			sentence += fmt.Sprintf(", and %s after %s", render.Percent(1-best.rate), best.before)
		}
		advice[[2]string{p.agentType, p.before + "," + p.tool}] = sentence + "."
	}
	for i, p := range patterns {
		patterns[i].Advice = advice[[2]string{p.AgentType, p.Sequence}]
	}
	return err
}

// Advised keeps the sequences that someone could act on.
func Advised(patterns []ToolPattern) []ToolPattern {
	return lo.Filter(patterns, func(p ToolPattern, _ int) bool { return p.Advice != "" })
}
