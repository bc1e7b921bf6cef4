package llm_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"quorum/backend/llm/llmtest"
)

func bounded(call llmtest.Call) bool {
	return strings.Contains(call.Body, `_tokens":100`) || strings.Contains(call.Body, `"num_predict":100`)
}

func TestAComplaintAboutTheLimitsValueNeverLiftsTheLimit(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		for complaint, setting := range map[string]string{ //nolint:gosec // a model's tokens are no credentials
			"max_tokens: 100 > 64, which is the maximum allowed":       "llm.maxTokens",
			"`max_completion_tokens` must be less than or equal to 64": "llm.maxTokens",
			"num_predict is too large":                                 "llm.maxTokens",
			"input length and `max_tokens` exceed context limit":       "llm.contextTokens",
		} {
			b.Answer(status(400, complaint))
			_, err := b.open().Ask(t.Context(), question("a"))
			if calls := b.Calls(); err == nil || !strings.Contains(err.Error(), setting) || len(calls) != 1 || !bounded(calls[0]) {
				t.Errorf("%s: %d calls, %v", complaint, len(calls), err)
			}
		}
	})
}

func TestLeavingOutAParameterIsRememberedOnlyIfItHelped(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		b.Answer(status(400, "something is wrong with max_completion_tokens, max_tokens or num_predict"))
		if _, err := b.open().Ask(t.Context(), question("a")); err == nil || len(b.Calls()) < 2 {
			t.Fatalf("error = %v", err)
		}
		b.failFirst()
		if _, err := b.open().Ask(t.Context(), question("a")); err != nil || !bounded(b.Calls()[0]) {
			t.Errorf("the limit was left out (%v)", err)
		}
	})
}

func TestStallsAreTriedOnlyTwiceOnceTheyAddUpToAnOutage(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		b.options.Retry.Timeout, b.options.Retry.Outage = 100*time.Millisecond, 100*time.Millisecond
		b.Answer(func(call llmtest.Call) string {
			<-call.Done
			return llmtest.Handled
		})
		session := b.open()
		if _, err := session.Ask(t.Context(), question("a")); session.Halted() == nil ||
			!strings.Contains(err.Error(), "llm.timeoutSeconds (100ms), on each of 2 tries") {
			t.Errorf("error = %v", err)
		}
	})
}

func TestARateLimitIsNoOutageWhileOtherCallsGetThrough(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		b.options.Retry.Outage, b.options.Fresh = time.Nanosecond, true
		session, other := b.open(), question("other")
		other.Own = "other"
		var refusals atomic.Int32
		b.Answer(func(call llmtest.Call) string {
			if strings.HasSuffix(call.Prompt, "other") || refusals.Add(1) > 3 {
				return "fine"
			}
			if _, err := session.Ask(t.Context(), other); err != nil {
				t.Error(err)
			}
			return call.Fail(http.StatusTooManyRequests, "slow down")
		})
		if _, err := session.Ask(t.Context(), question("a")); err != nil {
			t.Error(err)
		}
	})
}
