package trends

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
)

func TestEveryCommitIsInOneBucketAndEveryPointLeadsToItsCommits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 9))
	for range 60 {
		zone, err := time.LoadLocation([]string{"UTC", "America/Sao_Paulo", "Asia/Kathmandu"}[random.IntN(3)])
		if err != nil {
			t.Fatal(err)
		}
		var commits []*digest.Commit
		hours := []int{5, 600, 4000, 18000, 50000, 480000}[random.IntN(6)]
		for range 1 + random.IntN(80) {
			c := &digest.Commit{Date: time.Date(2018, 11, 20, 0, 0, 0, 0, time.UTC).Add(-time.Duration(random.IntN(hours)) * time.Hour)}
			if random.IntN(3) > 0 {
				c.Metrics = card.Totals{CommitScore: new(stats.Round(1+9*random.Float64(), 1)), NetDebtHours: new(float64(random.IntN(5) - 1))}
			}
			commits = append(commits, c)
		}
		slices.SortFunc(commits, func(a, b *digest.Commit) int { return b.Date.Compare(a.Date) })
		s, counted := Summarize(commits, zone), 0
		for _, bucket := range s.Buckets {
			behind := InSlice(commits, render.CommitSubset{From: bucket.Start.Unix(), Before: bucket.End.Unix(), Scored: true})
			counted += bucket.Commits
			if len(behind) != bucket.Scored || (bucket.Scored == 0) != (bucket.Metrics.CommitScore == nil) {
				t.Fatalf("%+v has %d scored commits behind it", bucket, len(behind))
			}
		}
		for band, count := range s.Spread {
			if behind := InSlice(commits, render.CommitSubset{Band: band + 1}); len(behind) != count {
				t.Fatalf("band %d counts %d and lists %d", band, count, len(behind))
			}
		}
		if last := s.Buckets[len(s.Buckets)-1]; counted != len(commits) || len(s.Buckets) > 27 ||
			s.NetDebtTotal != nil && last.DebtSoFar != *s.NetDebtTotal {
			t.Fatalf("%d of %d commits in %d buckets; debt %v", counted, len(commits), len(s.Buckets), last.DebtSoFar)
		}
	}
}

func TestASweepSaysLittleAboutEachFileThatItTouches(t *testing.T) {
	commit := func(score float64, paths ...string) *digest.Commit {
		c := &digest.Commit{Metrics: card.Totals{CommitScore: &score}}
		for _, path := range paths {
			c.Files = append(c.Files, digest.File{Path: path, Kind: "source", Lines: 10})
		}
		return c
	}
	sweep := commit(2, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j")
	low := Summarize(
		[]*digest.Commit{sweep, commit(9, "a"), commit(9, "a"), commit(9, "a"), commit(5, "b"), commit(5, "b")},
		time.UTC,
	).Files.ByScore
	if len(low) != 1 || low[0].Path != "b" {
		t.Errorf("low scores gather in %+v", low)
	}
}
