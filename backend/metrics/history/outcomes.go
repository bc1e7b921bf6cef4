package history

import (
	"context"
	"encoding/json"

	"github.com/samber/lo"

	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/store"
)

// OutcomesOf gives what became of some changes, by their keys. One with a commit whose outcome is not known is left out.
func (h *History) OutcomesOf(ctx context.Context, changes []*digest.Commit) (map[string]card.Outcome, error) {
	hashes := lo.FlatMap(changes, func(c *digest.Commit, _ int) []string { return c.CommitHashes() })
	byCommit, err := h.outcomesWhere(ctx, "target IN (SELECT value FROM json_each(?))", store.JSONList(hashes))
	outcomes := map[string]card.Outcome{}
	for _, c := range changes {
		each := lo.FilterMap(c.CommitHashes(), func(hash string, _ int) (card.Outcome, bool) {
			outcome, known := byCommit[hash]
			return outcome, known
		})
		if len(each) == len(c.CommitHashes()) {
			outcomes[c.Key()] = card.JoinOutcomes(each, c.CommitHashes())
		}
	}
	return outcomes, err
}

// Troubled gives the outcome of each commit that was fixed or reverted.
func (h *History) Troubled(ctx context.Context) (map[string]card.Outcome, error) {
	return h.outcomesWhere(ctx, `(instr(outcome, '"fixedBy"') OR instr(outcome, '"revertedBy"'))`)
}

func (h *History) outcomesWhere(ctx context.Context, condition string, args ...any) (map[string]card.Outcome, error) {
	outcomes := map[string]card.Outcome{}
	return outcomes, store.Each(ctx, h.DB.Reader, func(row store.Row) error {
		var target, encoded string
		var outcome card.Outcome
		if err := row.Scan(&target, &encoded); err != nil {
			return err
		}
		err := json.Unmarshal([]byte(encoded), &outcome)
		outcomes[target] = outcome
		return err
	}, "SELECT target, outcome FROM outcomes WHERE repository_id = ? AND "+condition, append([]any{h.Repo.ID}, args...)...)
}
