package app_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/llm/llmtest"
	"quorum/backend/metrics/history"
	"quorum/backend/review"
)

func TestAReplyCutOffByTheTokenLimitIsAskedForOnceMoreAndNeverKept(t *testing.T) {
	const draft = `{"metrics": {"codeQuality": 2}}`
	for provider, reasons := range map[string][]string{
		"openai": {"length", "model_length"}, "anthropic": {"max_tokens", "model_context_window_exceeded"}, "ollama": {"length"},
	} {
		t.Run(provider, func(t *testing.T) {
			b := newModelBench(t, provider)
			cutOff := func(text, reason string) (*card.Card, []llmtest.Call) {
				b.Answer(func(call llmtest.Call) string {
					if call.IsFrom("Developer Reviewer") {
						return call.CutOff(text, reason)
					}
					return llmtest.Agree(call)
				})
				return b.review(
						review.Options{},
					).Card, slices.DeleteFunc(
						b.Calls(),
						func(c llmtest.Call) bool { return !c.IsFrom("Developer Reviewer") },
					)
			}
			for _, reason := range reasons {
				for _, text := range []string{"", `{"summary": "a", "metr`, "<think>Perhaps " + draft + ", but", "First " + draft + `, or rather {"metrics": {`} {
					reportCard, calls := cutOff(text, reason)
					if reportCard.Status != card.Partial || !strings.Contains(reportCard.Reason, "cut off at llm.maxTokens") || len(calls) != 2 ||
						!strings.Contains(calls[1].Prompt, "was cut off") {
						t.Fatalf("%q ended by %s: %s after %d calls: %s", text, reason, reportCard.Status, len(calls), reportCard.Reason)
					}
				}
			}
			// Small models in JSON mode go on with white space until the limit.
			if reportCard, calls := cutOff(`{"metrics": {"codeQuality": 7}}`+"\n\n\n", reasons[0]); reportCard.Status != card.Evaluated ||
				len(calls) != 1 {
				t.Errorf("a whole reply: %s after %d calls", reportCard.Status, len(calls))
			}
		})
	}
}

// The clock in the bubble moves only while everything waits on it, so the time that passes is the sum of the waits.
func TestAnOutageEndsABatchWithinAMinuteOfWaitsAndKeepsItsWork(t *testing.T) {
	refuse := func(status int, retryAfter string) func(llmtest.Call) string {
		return func(call llmtest.Call) string {
			call.Writer.Header().Set("Retry-After", retryAfter)
			return call.Fail(status, "not now")
		}
	}
	repo := gittest.New(t)
	repo.Import(30, func(n int) (string, string, gittest.Files) {
		return "Test Author <author@example.com>", "Add a value", gittest.Files{fmt.Sprint(n, ".py"): fmt.Sprint("x = ", n, "\n")}
	})
	for name, c := range map[string]struct {
		fail  func(llmtest.Call) string
		least time.Duration
	}{
		"500":                      {refuse(500, ""), 7 * time.Second},
		"dropped connections":      {func(llmtest.Call) string { panic(http.ErrAbortHandler) }, 7 * time.Second},
		"503 that asks for 25 s":   {refuse(503, "25"), 50 * time.Second},
		"429 that asks for 60 s":   {refuse(429, "60"), time.Minute},
		"429 that asks for a week": {refuse(429, "604800"), 0},
	} {
		t.Run(name, func(t *testing.T) {
			const callsForACard, triesOfEachReviewer = 6, 4 * 5
			var calls atomic.Int32
			server := llmtest.New(t, func(call llmtest.Call) string {
				// A connection that is kept open would hold the clock still.
				call.Writer.Header().Set("Connection", "close")
				if calls.Add(1) > callsForACard+1 {
					return c.fail(call)
				}
				return llmtest.Agree(call)
			})
			synctest.Test(t, func(t *testing.T) {
				s := newApp(t)
				useModel(t, s, "openai", server.URL, "tiny")
				p := openProject(t, s, repo.Dir)
				plan := func() *review.Batch {
					return must(p.Reviewer.NewBatch(t.Context(), must(p.History.Commits(t.Context(), history.Filter{})), review.Options{UseModel: true}))
				}
				start := time.Now()
				err := plan().Run(t.Context(), 1, ignore)
				waited, failed := time.Since(start), calls.Load()-callsForACard-1
				if err == nil || !strings.Contains(err.Error(), "the batch stopped") || waited < c.least || waited > time.Minute ||
					failed > triesOfEachReviewer {
					t.Errorf("after waits of %v and %d failed calls: %v", waited, failed, err)
				}
				if again := plan(); again.Result.Stored != 1 || len(again.Pending) != 29 {
					t.Errorf("%d kept, %d pending", again.Result.Stored, len(again.Pending))
				}
			})
		})
	}
}

func TestASavedReplyDoesNotStandForCodeThatItNeverSaw(t *testing.T) {
	b := newModelBench(t, "openai")
	b.repo.Commit("Add two", gittest.Files{"a.py": "a = 1\n", "late.py": "late = 2\n"})
	check(t, b.Repo.Set(t.Context(), "repository.files.generated", "late.py"))
	b.review(review.Options{})
	b.Calls()
	check(t, b.Repo.Set(t.Context(), "repository.files.generated", ""))
	card := b.review(review.Options{}).Card
	if sent := fmt.Sprint(b.Calls()); card.LinesRead.Read != 2 || !strings.Contains(sent, "late = 2") {
		t.Errorf("%d lines count as read, but this was sent: %.200s", card.LinesRead.Read, sent)
	}
}
