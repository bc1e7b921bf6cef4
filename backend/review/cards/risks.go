package cards

import (
	"context"

	"quorum/backend/card"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/store"
)

// isWholeChange leaves out the commits that the card of a merged branch covers.
const isWholeChange = " c.target NOT IN (SELECT target FROM landed_commits WHERE repository_id = ?1) "

// isByTodaysRules leaves out the built-in cards that an upgrade has yet to make again, whose risks are on another scale.
const isByTodaysRules = " c.evaluation_id NOT IN (SELECT id FROM evaluations WHERE engine = 'builtin' AND rule_version < ?2) "

// CountEvaluatedChanges leaves out those that have only an imported card, which has no risk.
func (s Store) CountEvaluatedChanges(ctx context.Context, repositoryID string) (count int, err error) {
	// The key of work that has not landed has dots, or starts with a word and a colon. Going by that, the count needs only an index.
	const query = `SELECT count(DISTINCT target) FROM current_cards c
		WHERE repository_id = ?1 AND engine != ?3 AND instr(target, ':') NOT BETWEEN 1 AND 39 AND instr(target, '.') = 0
		AND` + isWholeChange + "AND" + isByTodaysRules
	err = s.DB.Reader.QueryRowContext(ctx, query, repositoryID, builtin.RuleVersion, card.Imported).Scan(&count)
	return count, err
}

// HighestRisks lists the published risks of up to so many changes, the highest first. One with several cards is there once.
func (s Store) HighestRisks(ctx context.Context, repositoryID string, most int) ([]float64, error) {
	const query = `SELECT DISTINCT e.risk, e.target FROM evaluations e CROSS JOIN current_cards c ON c.evaluation_id = e.id
		WHERE e.repository_id = ?1 AND e.origin IN ('commit', 'change') AND e.risk IS NOT NULL
		AND` + isWholeChange + "AND" + isByTodaysRules + "ORDER BY e.risk DESC, e.target DESC LIMIT ?3"
	scanRisk := func(row store.Row) (risk float64, err error) {
		err = row.Scan(&risk, new(string))
		return risk, err
	}
	return store.All(ctx, s.DB.Reader, scanRisk, query, repositoryID, builtin.RuleVersion, most)
}

// Risks gives the published risk of each commit and change that has one, by its latest current card.
func (s Store) Risks(ctx context.Context, repositoryID string) (map[string]float64, error) {
	const query = `SELECT e.target, e.risk FROM current_cards c JOIN evaluations e ON e.id = c.evaluation_id
		WHERE +c.repository_id = ?1 AND e.origin IN ('commit', 'change') AND e.risk IS NOT NULL
		AND` + isByTodaysRules + "ORDER BY c.evaluation_id"
	risks := map[string]float64{}
	return risks, store.Each(ctx, s.DB.Reader, func(row store.Row) error {
		target, risk := "", 0.0
		err := row.Scan(&target, &risk)
		risks[target] = risk
		return err
	}, query, repositoryID, builtin.RuleVersion)
}
