package cards

import (
	"context"

	"quorum/backend/card"
	"quorum/backend/store"
)

// LastEvaluationID rises whenever a card is stored, in any repository.
func (s Store) LastEvaluationID(ctx context.Context) (id int64, err error) {
	err = s.DB.Reader.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM evaluations").Scan(&id)
	return id, err
}

// CountEvaluatedCommits leaves out those that have only an imported card, which has no risk.
func (s Store) CountEvaluatedCommits(ctx context.Context, repositoryID string) (count int, err error) {
	// The key of any work that is no commit has a colon or dots. Going by that, the count needs nothing but an index.
	const query = `SELECT count(DISTINCT target) FROM current_cards
		WHERE repository_id = ? AND engine != ? AND instr(target, ':') = 0 AND instr(target, '.') = 0`
	err = s.DB.Reader.QueryRowContext(ctx, query, repositoryID, card.Imported).Scan(&count)
	return count, err
}

// HighestRisks lists the published risks of up to so many commits, the highest first. A commit with several cards is there once.
func (s Store) HighestRisks(ctx context.Context, repositoryID string, most int) ([]float64, error) {
	const query = `SELECT DISTINCT e.risk, e.target FROM evaluations e CROSS JOIN current_cards c ON c.evaluation_id = e.id
		WHERE e.repository_id = ? AND e.origin = 'commit' AND e.risk IS NOT NULL ORDER BY e.risk DESC, e.target DESC LIMIT ?`
	scanRisk := func(row store.Row) (risk float64, err error) {
		err = row.Scan(&risk, new(string))
		return risk, err
	}
	return store.All(ctx, s.DB.Reader, scanRisk, query, repositoryID, most)
}
