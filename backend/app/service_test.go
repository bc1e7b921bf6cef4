package app_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/desktop"
	"quorum/backend/gittest"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
)

const swallows = "def load():\n    try:\n        read()\n    except Exception:\n        pass\n"

func historyOf(t *testing.T, commits int) *gittest.Repo {
	repo := gittest.New(t)
	for i := range commits {
		repo.Commit(fmt.Sprint("Add step ", i), gittest.Files{fmt.Sprintf("step%d.py", i): swallows})
	}
	return repo
}

func cardOf(t *testing.T, p *app.Project, revision string) *cards.Evaluation {
	return must(p.Reviewer.Evaluate(t.Context(), repository.RevisionTarget(revision), review.Options{}))
}

func TestACardIsMadeAgainOnlyWhenItsRecipeChanges(t *testing.T) {
	s := newApp(t)
	p := openProject(t, s, historyOf(t, 1).Dir)
	first := cardOf(t, p, "HEAD")
	if again := cardOf(t, p, "HEAD"); again.ID != first.ID || len(first.Card.Findings) != 1 {
		t.Fatalf("evaluations %d and %d, findings %v", first.ID, again.ID, first.Card.Findings)
	}
	check(t, p.Repo.Set(t.Context(), "repository.disabledRules", "swallowed-error"))
	muted := cardOf(t, p, "HEAD")
	check(t, s.Paths.Settings.Set("agents.maxRounds", "1"))
	if brief := cardOf(t, p, "HEAD"); len(muted.Card.Findings) != 0 || *muted.Score <= *first.Score || brief.ID == muted.ID {
		t.Errorf("findings %v, score %v after %v", muted.Card.Findings, *muted.Score, *first.Score)
	}
}

func TestACardIsTheSameInABatchAndAlone(t *testing.T) {
	repo := historyOf(t, 3)
	repo.Every(time.Hour).Commit("Fix the first step", gittest.Files{"step0.py": swallows + "    if late():\n        retry()\n"})
	alone, together := openProject(t, newApp(t), repo.Dir), openProject(t, newApp(t), repo.Dir)
	evaluateAll(t, together, func(e *cards.Evaluation) {
		if card := cardOf(t, alone, e.Target).Card; *card.Metrics.ActualTimeHours != *e.Card.Metrics.ActualTimeHours ||
			*card.Metrics.CommitScore != *e.Score {
			t.Errorf("%s differs", e.Card.Subject)
		}
	})
}

func TestACancelledBatchResumesWhereItStopped(t *testing.T) {
	repo := historyOf(t, 12)
	repo.Git("checkout", "-b", "side", "HEAD~1")
	repo.Commit("Lock", gittest.Files{"go.sum": "x\n"})
	repo.Git("merge", "main")
	p := openProject(t, newApp(t), repo.Dir)
	ctx, cancel := context.WithCancel(t.Context())
	batch := must(p.Reviewer.NewBatch(ctx, must(p.History.Commits(ctx, history.Filter{})), review.Options{}))
	if err := batch.Run(ctx, 1, func(*cards.Evaluation) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("error = %v", err)
	}
	reported := batch.Result.Evaluated + batch.Result.Skipped
	if got := evaluateAll(
		t,
		p,
		ignore,
	); reported == 0 || reported == 13 || got.Stored != reported || got.Evaluated+got.Skipped != 13-reported ||
		got.Merges != 1 {
		t.Errorf("result = %+v", got)
	}
	if merge := cardOf(t, p, "HEAD").Card; !merge.Merge || len(merge.Files) != 1 {
		t.Errorf("a merge asked for by name has %d files", len(merge.Files))
	}
}

func TestMissingObjectsAreMarkedAndTriedAgainLater(t *testing.T) {
	for filter, remedy := range map[string][]string{
		"--depth=1": {"fetch", "--unshallow"}, "--filter=blob:none": {"checkout", "main"}, "--filter=tree:0": {"log", "-p"},
	} {
		clone := historyOf(t, 2).Clone(filter, "--no-checkout")
		p := openProject(t, newApp(t), clone.Dir)
		before := cardOf(t, p, "HEAD")
		if result := evaluateAll(t, p, ignore); before.Status != card.Skipped || result.Failed > 0 || cardOf(t, p, "HEAD").ID != before.ID {
			t.Errorf("%s: status %s, %+v", filter, before.Status, result)
		}
		clone.Git(remedy...)
		if after := cardOf(t, p, "HEAD"); after.Status != card.Evaluated {
			t.Errorf("%s: still %s: %s", filter, after.Status, after.Card.Reason)
		}
	}
}

func TestAnUnreadableCommitFailsAlone(t *testing.T) {
	repo := historyOf(t, 2)
	tree := repo.GitWithInput("junk", "hash-object", "-t", "tree", "-w", "--literally", "--stdin")
	repo.Git("update-ref", "HEAD", repo.Git("commit-tree", tree, "-p", "HEAD", "-m", "Broken"))
	p := openProject(t, newApp(t), repo.Dir)
	if got := evaluateAll(t, p, ignore); got.Failed != 1 || got.Evaluated != 2 ||
		!strings.Contains(cardOf(t, p, "HEAD").Card.Reason, "malformed") {
		t.Errorf("result = %+v", got)
	}
}

func TestWhatIsTooLargeIsNamedOnTheCard(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit(
		"Add data",
		gittest.Files{"huge.py": strings.Repeat("x = 1\n", 1_500_000), "line.js": strings.Repeat("a", 5<<20), "ok.py": swallows},
	)
	card := cardOf(t, openProject(t, newApp(t), repo.Dir), "HEAD").Card
	if len(card.Limits) != 1 || !strings.Contains(card.Limits[0], "huge.py") || card.Files[1].Counted || card.LinesRead.Total != 5 {
		t.Errorf("limits %q, files %+v", card.Limits, card.Files)
	}
}

func TestWorktreesShareCardsAndAMovedRepositoryIsRelinked(t *testing.T) {
	repo, s := historyOf(t, 2), newApp(t)
	linked, moved := filepath.Join(t.TempDir(), "linked"), filepath.Join(t.TempDir(), "moved")
	repo.Git("worktree", "add", linked)
	evaluateAll(t, openProject(t, s, repo.Dir), ignore)
	if got := evaluateAll(t, openProject(t, s, linked), ignore); got.Stored != 2 {
		t.Errorf("the worktree has %+v", got)
	}
	if from := must(openProject(t, s, repo.Clone().Dir).Repo.MovedFrom(t.Context())); from != "" {
		t.Errorf("a clone was taken for a move from %s", from)
	}
	check(t, os.Rename(repo.Dir, moved))
	p := openProject(t, s, moved)
	if from := must(p.Relink(t.Context())); from != repo.Dir || evaluateAll(t, p, ignore).Stored != 2 {
		t.Errorf("relinked from %q", from)
	}
}

func TestPeriods(t *testing.T) {
	now := time.Date(2025, 3, 31, 12, 0, 0, 0, time.UTC)
	period := must(dates.ParsePeriod("30d", "2025-03-15", now))
	if !period.Holds(now.AddDate(0, 0, -16)) || period.Holds(now.AddDate(0, 0, -15)) || period.Holds(now.AddDate(0, 0, -31)) {
		t.Errorf("period = %v", period)
	}
	for _, ends := range [][2]string{{"01/02/2025", ""}, {"2025-02-30", ""}, {"2025-03-02", "2025-03-01"}} {
		if _, err := dates.ParsePeriod(ends[0], ends[1], now); err == nil {
			t.Errorf("%v was accepted", ends)
		}
	}
}

func watch(t *testing.T, s *app.App, dir string) (w *desktop.Workspace, until func(func(desktop.Status) bool) desktop.Status) {
	news := make(chan struct{}, 1)
	w = must(desktop.OpenWorkspace(t.Context(), s, dir, func() {
		select {
		case news <- struct{}{}:
		default:
		}
	}))
	t.Cleanup(w.Close)
	return w, func(done func(desktop.Status) bool) desktop.Status {
		t.Helper()
		for giveUp := time.After(time.Minute); !done(w.Status()); {
			select {
			case <-news:
			case <-giveUp:
				t.Fatalf("status stayed %+v", w.Status())
			}
		}
		return w.Status()
	}
}

func finished(total int) func(desktop.Status) bool {
	return func(s desktop.Status) bool { return s.Progress == desktop.Progress{Done: total, Total: total} }
}

func TestAWorkspaceFollowsItsRepository(t *testing.T) {
	t.Parallel()
	origin, s := historyOf(t, 2), newApp(t)
	clone := origin.Clone()
	w, until := watch(t, s, clone.Dir)
	if status := until(finished(2)); status.NewCommits != 0 || !status.LastFetch.IsZero() {
		t.Errorf("status = %+v", status)
	}

	w.SetPaused(true)
	clone.Commit("Add more", gittest.Files{"more.py": swallows})
	until(func(s desktop.Status) bool {
		return s.NewCommits == 1 && s.Progress == desktop.Progress{Done: 2, Total: 3}
	})
	first := must(w.Pages.Open(t.Context(), repository.RevisionTarget("HEAD"), review.Options{}))
	w.SetPaused(false)

	clone.Git("commit", "--amend", "-m", "Add more, reworded")
	clone.Git("gc", "--prune=now")
	origin.Commit("Upstream", gittest.Files{"up.py": swallows})
	check(t, w.Fetch(t.Context()))
	until(func(s desktop.Status) bool {
		return finished(4)(s) && s.Ahead == desktop.RemoteAhead{Branch: "origin/main", Commits: 1} && !s.LastFetch.IsZero()
	})
	if amended := must(w.Pages.Open(t.Context(), repository.RevisionTarget("HEAD"), review.Options{})); len(amended.SameChange) != 1 ||
		amended.SameChange[0] != *first.View.Card.Commit {
		t.Errorf("same change = %v", amended.SameChange)
	}

	w.Close()
	clone.Commit("While away", gittest.Files{"away.py": swallows})
	w, until = watch(t, s, clone.Dir)
	status := until(finished(5)) // with the one that only origin/main has, for the trends
	if page := must(
		w.Commits(t.Context(), history.Filter{OnlyNew: true}, 0, 9),
	); page.Total != 1 || page.Rows[0].Subject != "While away" ||
		status.LastVisit.IsZero() {
		t.Errorf("page = %+v", page)
	}
}

func TestFilters(t *testing.T) {
	t.Parallel()
	repo := historyOf(t, 3)
	repo.As("old name", "other@example.com").
		Commit("Write 100% (docs)", gittest.Files{"a.md": "a\n", ".mailmap": "Test Other <other@example.com>\n"})
	w, until := watch(t, newApp(t), repo.Dir)
	until(finished(4))
	for filter, want := range map[*history.Filter]int{
		{}: 4, {Search: "STEP add"}: 3, {Search: "% (docs"}: 1, {Search: repo.Git("rev-parse", "--short", "HEAD~1")}: 1, {Author: "Test Other"}: 1,
		{Since: "2024-03-04T00:00:00Z"}: 2, {MinScore: 1}: 3, {MaxScore: 2}: 0, {LowConvergence: true, Author: "Test Other"}: 0,
	} {
		if page := must(w.Commits(t.Context(), *filter, 0, 2)); page.Total != want || len(page.Rows) != min(want, 2) {
			t.Errorf("%+v: %d commits, want %d", filter, page.Total, want)
		}
	}
}

func TestTheDiffOfUncommittedWorkIsKeptMasked(t *testing.T) {
	t.Parallel()
	repo := historyOf(t, 1).Write(gittest.Files{"keys.py": `KEY = "AKIA` + `Q7W2E9R4T6Y1U3P8"` + "\n"})
	w, _ := watch(t, newApp(t), repo.Dir)
	review := must(w.Pages.Open(t.Context(), repository.Target{Origin: change.FromWorktree}, review.Options{}))
	repo.Git("clean", "-f")
	if diff := fmt.Sprint(
		must(w.Pages.FileDiff(t.Context(), review.ID, "keys.py")),
	); !strings.Contains(diff, "••••") || strings.Contains(diff, "Q7W2") ||
		review.View.Card.Commit != nil {
		t.Errorf("diff = %s", diff)
	}
}

func TestConvergenceThatStaysLowIsFlagged(t *testing.T) {
	t.Parallel()
	w, until := watch(t, newApp(t), historyOf(t, 1).Dir)
	until(finished(1))
	evaluation := cardOf(t, w.Project, "HEAD")
	evaluation.Card.ConvergenceScore = new(0.4)
	for _, want := range []bool{false, true} {
		check(t, w.Cards.Append(t.Context(), w.Repo.ID, evaluation, nil, true))
		if review := must(w.Pages.Stored(t.Context(), evaluation.ID)); review.StaysLow != want {
			t.Errorf("after %d evaluations, stays low = %v", len(review.History), review.StaysLow)
		}
	}
}
