package cards

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/store"
)

const summaryColumns = `e.id, e.target, e.fingerprint, e.engine, e.rule_version, e.settings, e.provisional,
	e.status, e.evaluated_at, e.score, e.convergence, e.recommendation, e.rescores, e.risk, e.close_reads, e.label`

func scanSummary(row store.Row) (Summary, error) { return scanSummaryAnd(row) }

func scanSummaryAnd(row store.Row, more ...any) (Summary, error) {
	var s Summary
	var evaluatedAt int64
	var closeReads string
	err := row.Scan(append([]any{
		&s.ID, &s.Target, &s.Fingerprint, &s.Engine, &s.RuleVersion, &s.Settings, &s.Provisional,
		&s.Status, &evaluatedAt, &s.Score, &s.Convergence, &s.Recommendation, &s.Rescores, &s.Risk, &closeReads, &s.Label,
	}, more...)...)
	s.EvaluatedAt, s.CloseReads = time.Unix(evaluatedAt, 0), splitReasons(closeReads)
	return s, err
}

const currentQuery = "SELECT " + summaryColumns + " FROM current_cards c JOIN evaluations e ON e.id = c.evaluation_id WHERE " +
	"c.repository_id = ?"

const currentOfEngine = currentQuery + " AND c.target = ? AND c.engine = ?"

// Current returns the summary of a target's current card by one engine. Its ID is 0 if there is none.
func (s Store) Current(ctx context.Context, repositoryID, target, engine string) (Summary, error) {
	summary, err := scanSummary(s.DB.Reader.QueryRowContext(ctx, currentOfEngine, repositoryID, target, engine))
	if errors.Is(err, sql.ErrNoRows) {
		return Summary{}, nil
	}
	return summary, err
}

// Shown returns the one of a target's current cards that outranks the others.
func (s Store) Shown(ctx context.Context, repositoryID, target string) (Summary, error) {
	shown, err := s.ShownOf(ctx, repositoryID, []string{target})
	return shown[target], err
}

// ShownOf is Shown for several targets. One with no card is left out.
func (s Store) ShownOf(ctx context.Context, repositoryID string, targets []string) (map[string]Summary, error) {
	summaries, err := store.All(
		ctx,
		s.DB.Reader,
		scanSummary,
		currentQuery+" AND c.target IN (SELECT value FROM json_each(?))",
		repositoryID,
		store.JSONList(targets),
	)
	shown := make(map[string]Summary, len(targets))
	for _, summary := range summaries {
		if summary.Outranks(shown[summary.Target]) {
			shown[summary.Target] = summary
		}
	}
	return shown, err
}

// TargetStarting finds the stored commit whose hash starts with some digits. It is "" unless there is just one.
func (s Store) TargetStarting(ctx context.Context, repositoryID, digits string) (string, error) {
	const shortest = 4
	targets, err := store.All(ctx, s.DB.Reader, store.ScanString, `SELECT DISTINCT target FROM evaluations
		WHERE repository_id = ?1 AND origin = 'commit' AND target >= ?2 AND target < ?2 || '~' LIMIT 2`, repositoryID, digits)
	if len(targets) != 1 || len(digits) < shortest {
		return "", err
	}
	return targets[0], err
}

// CurrentCommits lists, oldest first, the current cards of commits and changes that were stored after the given ID.
func (s Store) CurrentCommits(ctx context.Context, repositoryID string, afterID int64) ([]Summary, error) {
	// The plus keeps SQLite on the primary key, so that asking for the last few is cheap.
	return store.All(
		ctx,
		s.DB.Reader,
		scanSummary,
		"SELECT "+summaryColumns+` FROM current_cards c JOIN evaluations e ON e.id = c.evaluation_id
		WHERE c.evaluation_id > ? AND +c.repository_id = ? AND e.origin IN ('commit', 'change') ORDER BY c.evaluation_id`,
		afterID,
		repositoryID,
	)
}

// CurrentCommitsByDate lists the commits' current cards, the most recently authored first.
func (s Store) CurrentCommitsByDate(ctx context.Context, repositoryID string) ([]Summary, error) {
	return store.All(
		ctx,
		s.DB.Reader,
		scanSummary,
		currentQuery+" AND e.origin = 'commit' ORDER BY e.authored_at DESC, e.target",
		repositoryID,
	)
}

// AllOf lists every evaluation of a target, newest first, each as it was last rescored.
func (s Store) AllOf(ctx context.Context, repositoryID, target string) ([]Summary, error) {
	all, err := store.All(
		ctx,
		s.DB.Reader,
		scanSummary,
		"SELECT "+summaryColumns+" FROM evaluations e WHERE e.repository_id = ? AND e.target = ? ORDER BY e.evaluated_at DESC, e.id DESC",
		repositoryID,
		target,
	)
	listed := map[int64]bool{}
	return slices.DeleteFunc(all, func(summary Summary) bool {
		earlier := listed[summary.Original()]
		listed[summary.Original()] = true
		return earlier
	}), err
}

// SameChange lists the other commits that made the same edits, as a rebase or a cherry-pick does.
func (s Store) SameChange(ctx context.Context, repositoryID string, of Summary) ([]string, error) {
	return store.All(ctx, s.DB.Reader, store.ScanString, `
		SELECT DISTINCT target FROM evaluations
		WHERE fingerprint = ? AND fingerprint != '' AND +repository_id = ? AND target != ? AND origin = 'commit' AND status = 'evaluated' LIMIT 5`,
		of.Fingerprint, repositoryID, of.Target)
}

// Get returns one of a repository's evaluations with its card.
func (s Store) Get(ctx context.Context, repositoryID string, id int64) (*Evaluation, error) {
	var packed []byte
	summary, err := scanSummaryAnd(s.DB.Reader.QueryRowContext(ctx,
		"SELECT "+summaryColumns+", e.card FROM evaluations e WHERE e.id = ? AND e.repository_id = ?", id, repositoryID), &packed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.New(fault.NotFound, "this repository has no evaluation %d", id)
	}
	if err != nil {
		return nil, err
	}
	evaluation := &Evaluation{Summary: summary}
	if err := store.Unpack(packed, &evaluation.Card); err != nil {
		damaged := fault.New(fault.Invalid, "the stored card %d is damaged (%w)", id, err)
		return nil, fault.WithRemedy(damaged, fault.EvaluateAgain, "evaluate it again with --force")
	}
	if evaluation.Card.CloseRead == nil {
		evaluation.Card.CloseRead = []card.CloseRead{} // a card of rule version 5 or less has no such key
	}
	return evaluation, nil
}

// RepositoryOf returns the ID of the repository that an evaluation belongs to.
func (s Store) RepositoryOf(ctx context.Context, id int64) (string, error) {
	repositoryID, err := store.ScanString(s.DB.Reader.QueryRowContext(ctx, "SELECT repository_id FROM evaluations WHERE id = ?", id))
	if errors.Is(err, sql.ErrNoRows) {
		return "", fault.New(fault.NotFound, "there is no evaluation %d", id)
	}
	return repositoryID, err
}

// Diff returns the diff stored with an evaluation, or nil if git holds its change.
func (s Store) Diff(ctx context.Context, id int64) (Diff, error) {
	var packed []byte
	if err := s.DB.Reader.QueryRowContext(ctx, "SELECT diff FROM evaluations WHERE id = ?", id).Scan(&packed); err != nil || len(packed) == 0 {
		return nil, err
	}
	var diff Diff
	err := store.Unpack(packed, &diff)
	return diff, err
}

// Engines lists, by name, those that have made a current card for one of the repository's commits.
func (s Store) Engines(ctx context.Context, repositoryID string) ([]string, error) {
	return store.All(
		ctx,
		s.DB.Reader,
		store.ScanString,
		"SELECT DISTINCT engine FROM current_cards WHERE repository_id = ? ORDER BY engine",
		repositoryID,
	)
}

func joinReasons(reasons []card.CloseReadReason) string {
	return strings.Join(lo.Map(reasons, func(reason card.CloseReadReason, _ int) string { return string(reason) }), ",")
}

func splitReasons(joined string) []card.CloseReadReason {
	if joined == "" {
		return nil
	}
	return lo.Map(strings.Split(joined, ","), func(reason string, _ int) card.CloseReadReason { return card.CloseReadReason(reason) })
}

// TargetsSQL selects the targets that the repository ?1 has cards of.
const TargetsSQL = "SELECT target FROM evaluations WHERE repository_id = ?1"

// NewestCurrent lists the IDs of some current cards: of the newest commits, and of the other work that was reviewed last.
func (s Store) NewestCurrent(ctx context.Context, repositoryID string, limit int) ([]int64, error) {
	return store.All(ctx, s.DB.Reader, store.ScanValue[int64], `
		SELECT e.id FROM current_cards c JOIN evaluations e ON e.id = c.evaluation_id WHERE c.repository_id = ?
		ORDER BY iif(e.origin IN ('commit', 'change'), e.authored_at, e.evaluated_at) DESC LIMIT ?`, repositoryID, limit)
}

// LastEvaluationID rises whenever a card is stored, in any repository.
func (s Store) LastEvaluationID(ctx context.Context) (id int64, err error) {
	err = s.DB.Reader.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM evaluations").Scan(&id)
	return id, err
}
