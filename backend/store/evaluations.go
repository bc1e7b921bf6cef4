package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/outcomes"
)

// Recipe is all that decides a card, apart from the change itself.
type Recipe struct {
	Engine      string
	RuleVersion int
	// Settings is a digest of the settings that bear on the result.
	Settings string
}

// Summary is an evaluation without its card.
type Summary struct {
	ID int64
	// Target is a commit's hash, or a key for other work.
	Target, Fingerprint string
	Recipe
	// Provisional is set when objects were missing, so that a later try may see more.
	Provisional        bool
	Status             panel.Status
	EvaluatedAt        time.Time
	Score, Convergence *float64
	// Risk is the published model's.
	Risk *float64
	// Verdict is the stored card's, which knows nothing of a high risk.
	digest.Verdict
	// Rescores is the ID of the evaluation that the panel made, if this is that one with other marks on it.
	Rescores int64
}

// Original is the ID of the evaluation that the panel made.
func (s Summary) Original() int64 { return cmp.Or(s.Rescores, s.ID) }

// Complete is false for an evaluation in which something failed.
func (s Summary) Complete() bool { return s.Status == panel.Evaluated || s.Status == panel.Skipped }

// Settles reports whether evaluating again by the given recipe would be wasted.
func (s Summary) Settles(recipe Recipe) bool {
	return s.Recipe == recipe && s.Complete() && !s.Provisional
}

// Outranks reports whether s is shown before other: a complete card before an incomplete one,
// then a model's, the built-in one and an imported one in that order, and then the newer. Any card outranks the zero Summary.
func (s Summary) Outranks(other Summary) bool {
	rank := func(s Summary) int {
		points := 0
		if s.Complete() {
			points += 3
		}
		if panel.IsModel(s.Engine) {
			points += 2
		} else if s.Engine == panel.Builtin {
			points++
		}
		return points
	}
	if s.Engine != other.Engine && rank(s) != rank(other) {
		return rank(s) > rank(other)
	}
	return cmp.Or(s.Original()-other.Original(), s.ID-other.ID) > 0
}

// Evaluation is a stored card.
type Evaluation struct {
	Summary
	Card *panel.Card
	// Trace is stored with a commit's new card, and not loaded with it.
	Trace *outcomes.Trace
}

// Diff maps each path of a change to its hunks.
type Diff map[string][]change.Hunk

const summaryColumns = `e.id, e.target, e.fingerprint, e.engine, e.rule_version, e.settings, e.provisional,
	e.status, e.evaluated_at, e.score, e.convergence, e.recommendation, e.rescores, e.risk, e.close_reads, e.label`

func scanSummary(row scanner) (Summary, error) { return scanSummaryAnd(row) }

func scanSummaryAnd(row scanner, more ...any) (Summary, error) {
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

const currentQuery = "SELECT " + summaryColumns + " FROM current_cards c JOIN evaluations e ON e.id = c.evaluation_id WHERE c.repository_id = ?"

const currentOfEngine = currentQuery + " AND c.target = ? AND c.engine = ?"

// Current returns the summary of a target's current card by one engine. Its ID is 0 if there is none.
func (s *Store) Current(ctx context.Context, repositoryID, target, engine string) (Summary, error) {
	summary, err := scanSummary(s.reader.QueryRowContext(ctx, currentOfEngine, repositoryID, target, engine))
	if errors.Is(err, sql.ErrNoRows) {
		return Summary{}, nil
	}
	return summary, err
}

// Shown returns the one of a target's current cards that outranks the others.
func (s *Store) Shown(ctx context.Context, repositoryID, target string) (Summary, error) {
	shown, err := s.ShownOf(ctx, repositoryID, []string{target})
	return shown[target], err
}

// ShownOf is Shown for several targets. One with no card is left out.
func (s *Store) ShownOf(ctx context.Context, repositoryID string, targets []string) (map[string]Summary, error) {
	summaries, err := queryAll(ctx, s.reader, scanSummary, currentQuery+" AND c.target IN (SELECT value FROM json_each(?))", repositoryID, jsonList(targets))
	shown := make(map[string]Summary, len(targets))
	for _, summary := range summaries {
		if summary.Outranks(shown[summary.Target]) {
			shown[summary.Target] = summary
		}
	}
	return shown, err
}

// TargetStarting finds the stored commit whose hash starts with some digits. It is "" unless there is just one.
func (s *Store) TargetStarting(ctx context.Context, repositoryID, digits string) (string, error) {
	const shortest = 4
	targets, err := queryAll(ctx, s.reader, scanString, `SELECT DISTINCT target FROM evaluations
		WHERE repository_id = ?1 AND origin = 'commit' AND target >= ?2 AND target < ?2 || '~' LIMIT 2`, repositoryID, digits)
	if len(targets) != 1 || len(digits) < shortest {
		return "", err
	}
	return targets[0], err
}

// CurrentCommits lists, oldest first, the commits' current cards that were stored after the given ID.
func (s *Store) CurrentCommits(ctx context.Context, repositoryID string, afterID int64) ([]Summary, error) {
	// The plus keeps SQLite on the primary key, so that asking for the last few is cheap.
	return queryAll(ctx, s.reader, scanSummary, "SELECT "+summaryColumns+` FROM current_cards c JOIN evaluations e ON e.id = c.evaluation_id
		WHERE c.evaluation_id > ? AND +c.repository_id = ? AND e.origin = 'commit' ORDER BY c.evaluation_id`, afterID, repositoryID)
}

// CurrentCommitsByDate lists the commits' current cards, the most recently authored first.
func (s *Store) CurrentCommitsByDate(ctx context.Context, repositoryID string) ([]Summary, error) {
	return queryAll(ctx, s.reader, scanSummary, currentQuery+" AND e.origin = 'commit' ORDER BY e.authored_at DESC, e.target", repositoryID)
}

// History lists every evaluation of a target, newest first, each as it was last rescored.
func (s *Store) History(ctx context.Context, repositoryID, target string) ([]Summary, error) {
	all, err := queryAll(ctx, s.reader, scanSummary,
		"SELECT "+summaryColumns+" FROM evaluations e WHERE e.repository_id = ? AND e.target = ? ORDER BY e.evaluated_at DESC, e.id DESC", repositoryID, target)
	listed := map[int64]bool{}
	return slices.DeleteFunc(all, func(s Summary) bool {
		earlier := listed[s.Original()]
		listed[s.Original()] = true
		return earlier
	}), err
}

// SameChange lists the other commits that made the same edits, as a rebase or a cherry-pick does.
func (s *Store) SameChange(ctx context.Context, repositoryID string, of Summary) ([]string, error) {
	return queryAll(ctx, s.reader, scanString, `
		SELECT DISTINCT target FROM evaluations
		WHERE fingerprint = ? AND fingerprint != '' AND +repository_id = ? AND target != ? AND origin = 'commit' AND status = 'evaluated' LIMIT 5`,
		of.Fingerprint, repositoryID, of.Target)
}

// Evaluation returns one of a repository's evaluations with its card.
func (s *Store) Evaluation(ctx context.Context, repositoryID string, id int64) (*Evaluation, error) {
	var packed []byte
	summary, err := scanSummaryAnd(s.reader.QueryRowContext(ctx,
		"SELECT "+summaryColumns+", e.card FROM evaluations e WHERE e.id = ? AND e.repository_id = ?", id, repositoryID), &packed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.New(fault.NotFound, "this repository has no evaluation %d", id)
	} else if err != nil {
		return nil, err
	}
	evaluation := &Evaluation{Summary: summary}
	if err := unpack(packed, &evaluation.Card); err != nil {
		return nil, fault.New(fault.Invalid, "the stored card %d is damaged (%w); evaluate it again with --force", id, err)
	}
	if evaluation.Card.CloseRead == nil {
		evaluation.Card.CloseRead = []panel.CloseRead{} // a card of rule version 5 or less has no such key
	}
	return evaluation, nil
}

// RepositoryOf returns the ID of the repository that an evaluation belongs to.
func (s *Store) RepositoryOf(ctx context.Context, id int64) (string, error) {
	repositoryID, err := scanString(s.reader.QueryRowContext(ctx, "SELECT repository_id FROM evaluations WHERE id = ?", id))
	if errors.Is(err, sql.ErrNoRows) {
		return "", fault.New(fault.NotFound, "there is no evaluation %d", id)
	}
	return repositoryID, err
}

// Diff returns the diff stored with an evaluation, or nil if git holds its change.
func (s *Store) Diff(ctx context.Context, id int64) (Diff, error) {
	var packed []byte
	if err := s.reader.QueryRowContext(ctx, "SELECT diff FROM evaluations WHERE id = ?", id).Scan(&packed); err != nil || len(packed) == 0 {
		return nil, err
	}
	var diff Diff
	err := unpack(packed, &diff)
	return diff, err
}

// Engines lists, by name, those that have made a current card for one of the repository's commits.
func (s *Store) Engines(ctx context.Context, repositoryID string) ([]string, error) {
	return queryAll(ctx, s.reader, scanString, "SELECT DISTINCT engine FROM current_cards WHERE repository_id = ? ORDER BY engine", repositoryID)
}
