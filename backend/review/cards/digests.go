package cards

import (
	"context"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/metrics/digest"
	"quorum/backend/store"
)

// Digests lists, oldest first, the digests of one engine's current cards of commits and changes that were stored after the given ID.
// It leaves out the built-in cards of an earlier release, whose scores are on another scale.
func (s Store) Digests(ctx context.Context, repositoryID, engine string, afterID int64) ([]*digest.Commit, error) {
	earliestRules := lo.Ternary(engine == card.Builtin, builtin.RuleVersion, 0)
	var stale []*digest.Commit
	commits, err := store.All(ctx, s.DB.Reader, func(row store.Row) (*digest.Commit, error) {
		c, encoded := &digest.Commit{}, []byte(nil)
		err := row.Scan(&c.ID, &c.Target, &c.Fingerprint, &encoded)
		c.Hash, _, _ = strings.Cut(c.Target, ":")
		if err == nil && store.Unpack(encoded, c) != nil {
			stale = append(stale, c)
		}
		return c, err
	}, `SELECT e.id, e.target, e.fingerprint, d.digest FROM current_cards c JOIN evaluations e ON e.id = c.evaluation_id
		LEFT JOIN digests d ON d.evaluation_id = e.id AND d.version = ?
		WHERE c.evaluation_id > ? AND +c.repository_id = ? AND +c.engine = ? AND e.origin IN ('commit', 'change')
		AND e.rule_version >= ? ORDER BY c.evaluation_id`,
		digest.Version, afterID, repositoryID, engine, earliestRules)
	if err != nil {
		return nil, err
	}
	const perTransaction = 200
	for some := range slices.Chunk(stale, perTransaction) {
		if err := s.DB.Write(ctx, func(tx *store.Tx) { tx.Fail(s.redigest(ctx, tx, repositoryID, some)) }); err != nil {
			return nil, err
		}
	}
	isGone := func(c *digest.Commit) bool { return c.Status == "" }
	return slices.DeleteFunc(commits, isGone), nil
}

func (s Store) redigest(ctx context.Context, tx *store.Tx, repositoryID string, stale []*digest.Commit) error {
	for _, c := range stale {
		evaluation, err := s.Get(ctx, repositoryID, c.ID)
		if fault.Is(err, fault.NotFound) {
			continue // a batch has just superseded it
		}
		if err != nil {
			return err
		}
		fresh := digest.Of(evaluation.Card)
		fresh.ID, fresh.Hash, fresh.Target, fresh.Fingerprint = c.ID, c.Hash, c.Target, c.Fingerprint
		*c = *fresh
		encoded, err := store.Pack(c)
		if err != nil {
			return err
		}
		saveDigest(tx, c.ID, encoded)
	}
	return nil
}

func saveDigest(tx *store.Tx, id int64, encoded []byte) {
	tx.Exec("INSERT OR REPLACE INTO digests VALUES (?, ?, ?)", id, digest.Version, encoded)
}
