package app_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/lifecycle/search"
)

// Real sessions are repeated, so that their mix of steps holds at any size: one of short steps and many errors, and one of long results.
func BenchmarkIngest(b *testing.B) {
	const dense, wordy = "v1-many-errors.jsonl", "29ccd257-68b1-427f-ae5f-6524b7cb6f20/subagents/agent-a2271d1.jsonl"
	for _, c := range []struct {
		name, file string
		megabytes  int
	}{{"dense", dense, 50}, {"wordy", wordy, 50}, {"dense", dense, 400}} {
		sample := must(os.ReadFile(filepath.Join(sharedData(b, "transcripts"), "claude", c.file)))
		copies := c.megabytes * 1e6 / len(sample)
		b.Run(fmt.Sprint(c.name, c.megabytes, "MB"), func(b *testing.B) {
			file := must(os.Create(filepath.Join(b.TempDir(), "long.jsonl")))
			for range copies {
				must(file.Write(sample))
			}
			check(b, file.Close())
			b.SetBytes(int64(copies * len(sample)))
			for b.Loop() {
				must(newApp(b).Ingester.Ingest(b.Context(), file.Name(), unlabelled, nil))
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-the-system")
		})
	}
}

func BenchmarkSearchOfAMillionSnippets(b *testing.B) {
	s, random := newApp(b), rand.New(rand.NewPCG(1, 2))
	// As in language, a few words are in most snippets and most words in few.
	zipf := rand.NewZipf(random, 1.1, 1, 50_000)
	for run := range 100 {
		var lines strings.Builder
		for range 10_000 {
			lines.WriteString(`{"type":"decision","text":"`)
			for range 15 {
				fmt.Fprint(&lines, "word", zipf.Uint64(), " ")
			}
			lines.WriteString("\"}\n")
		}
		ingested(b, s, lines.String(), lifecycle.Labels{AgentID: fmt.Sprint("run", run), AgentType: fmt.Sprint("type", run/10)})
	}
	for _, q := range []search.Query{{Text: "word0"}, {Text: "word40000"}, {Text: "word0 word1 word2"}, {Text: "word0 word300 word900 word5"}, {Text: "word0 word1", Filter: lifecycle.Filter{AgentType: "type0"}}} {
		b.Run(q.Text+" "+q.AgentType, func(b *testing.B) {
			for q.Limit = 10; b.Loop(); {
				must(s.Searcher.Search(b.Context(), q))
			}
		})
	}
}

func BenchmarkHook(b *testing.B) {
	s, transcript := newApp(b), newSession("one", "/shop", time.Now())
	s.Paths.Log = filepath.Join(b.TempDir(), "quorum.log")
	path := written(b, "")
	for b.Loop() {
		for range 5 {
			transcript.mends("a.py")
		}
		check(b, os.WriteFile(path, []byte(transcript.String()), 0o600))
		check(b, (ingest.Hook{Environment: s.Environment}).Handle(b.Context(), strings.NewReader(fmt.Sprintf(`{"transcript_path":%q}`, path))))
	}
}
