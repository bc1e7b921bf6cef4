package app_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"quorum/backend/gittest"
	"quorum/backend/review/cards"
)

// These need a real history, so they run only when given one. docs/accuracy.md and docs/speed.md have the commands.
func realRepository(t testing.TB) string {
	dir := os.Getenv("QUORUM_REAL_REPO")
	if dir == "" {
		t.Skip("QUORUM_REAL_REPO does not name a repository")
	}
	return dir
}

func TestARealHistory(t *testing.T) {
	dir := realRepository(t)
	added, rounds := map[string]int{}, map[int]int{}
	var scores []float64
	result := evaluateAll(t, openProject(t, newApp(t), dir), func(e *cards.Evaluation) {
		if !e.Provisional {
			added[e.Target] = 0
			for _, file := range e.Card.Files {
				added[e.Target] += file.Added
			}
		}
		if e.Score != nil {
			scores = append(scores, *e.Score)
			rounds[len(e.Card.Rounds)]++
		}
	})
	agreed := 0
	for hash, ours := range added {
		theirs := 0
		for line := range strings.Lines(gittest.At(t, dir).Git("show", "--numstat", "-M", "--format=", hash)) {
			count, _ := strconv.Atoi(strings.Fields(line)[0])
			theirs += count
		}
		if max(ours-theirs, theirs-ours) <= max(2, theirs/20) {
			agreed++
		}
	}
	slices.Sort(scores)
	low, high := scores[len(scores)/10], scores[len(scores)*9/10]
	t.Logf(
		"%+v; added lines agree with git on %d of %d; %d scores, from %.1f to %.1f between the 10th and 90th percentile; commits by rounds: %v",
		result,
		agreed,
		len(added),
		len(scores),
		low,
		high,
		rounds,
	)
	if result.Failed > 0 || agreed*100 < len(added)*97 || high-low < 2 || len(rounds) < 2 {
		t.Error("a figure falls short")
	}
}

func BenchmarkARealHistory(b *testing.B) {
	dir := realRepository(b)
	for b.Loop() {
		p := openProject(b, newApp(b), dir)
		evaluateAll(b, p, ignore)
		check(b, p.Hindsight.FollowOutcomes(b.Context()))
	}
}
