package llm_test

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"quorum/backend/llm"
	"quorum/backend/llm/llmtest"
	"quorum/backend/llm/prices"
	"quorum/backend/models"
	"quorum/backend/store"
)

const testKey = "test-key-0123"

type bench struct {
	*llmtest.Server
	t        *testing.T
	endpoint llm.Endpoint
	options  llm.Options
}

func onEachWire(t *testing.T, test func(*testing.T, *bench)) {
	for _, id := range []string{"openai", "anthropic", "ollama"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "quorum.db"))
			if err != nil {
				t.Fatal(err)
			}
			defer db.Close()
			provider, _ := llm.ProviderByID(id)
			server := llmtest.New(t, func(llmtest.Call) string { return "fine" })
			test(
				t,
				&bench{
					Server:   server,
					t:        t,
					endpoint: llm.Endpoint{Provider: provider, Address: server.URL, Model: "tiny", Key: testKey, ContextTokens: 9000},
					options: llm.Options{
						Memory: models.Memory{
							DB: db,
						},
						Concurrency: 5,
						Price:       &prices.Price{Rates: prices.Rates{Input: 1, Output: 10}},
						Room:        llm.ReplyRoom{Setting: 100},
						Retry:       llm.RetryPolicy{Backoff: time.Millisecond, Silence: time.Minute, Timeout: time.Minute},
						Record:      func(context.Context, llm.Prompt, llm.Reply) error { return nil },
					},
				},
			)
		})
	}
}

func (b *bench) open() *llm.Session {
	session, err := llm.Open(b.endpoint, b.options)
	if err != nil {
		b.t.Fatal(err)
	}
	return session
}

func question(key string) llm.Prompt {
	return llm.Prompt{System: "S", Shared: "shared ", Own: "own", Key: key, Check: func(reply string) error {
		if reply != "fine" {
			return errors.New("not fine")
		}
		return nil
	}}
}

// failFirst fails in each of the given ways in turn, and then answers.
func (b *bench) failFirst(ways ...func(llmtest.Call) string) {
	var calls atomic.Int32
	b.Answer(func(call llmtest.Call) string {
		if n := int(calls.Add(1)); n <= len(ways) {
			return ways[n-1](call)
		}
		return "fine"
	})
}

func status(code int, message string) func(llmtest.Call) string {
	return func(call llmtest.Call) string { return call.Fail(code, message) }
}

func TestACallAndItsCost(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		reply, err := b.open().Ask(t.Context(), question("a"))
		if err != nil || reply.Text != "fine" || reply.Input != 1000 || reply.Output != 100 || *reply.Cost != 0.002 {
			t.Fatalf("%+v, %v", reply, err)
		}
		call := b.Calls()[0]
		want := map[llm.Wire]string{llm.OpenAIWire: `"max_completion_tokens":100`, llm.AnthropicWire: `"cache_control"`, llm.OllamaWire: `"num_ctx":9000`}[b.endpoint.Wire]
		if call.Prompt != "Sshared own" || !strings.Contains(call.Body, want) ||
			!strings.Contains(call.Header.Get("Authorization")+call.Header.Get("X-Api-Key"), testKey) {
			t.Errorf("sent %s", call.Body)
		}
		if models, err := llm.ListModels(t.Context(), b.endpoint); err != nil || strings.Join(models, ",") != "tiny" {
			t.Errorf("models %v, %v", models, err)
		}
	})
}

func TestOnlyValidRepliesAreCached(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		b.failFirst(func(llmtest.Call) string { return "" })
		for _, wantCached := range []bool{false, false, true} {
			if reply, err := b.open().Ask(t.Context(), question("a")); err != nil || reply.Cached != wantCached {
				t.Fatalf("%+v, %v", reply, err)
			}
		}
		b.options.Fresh = true
		if reply, _ := b.open().Ask(t.Context(), question("a")); reply.Cached || len(b.Calls()) != 3 {
			t.Errorf("a fresh call was answered with %+v", reply)
		}
	})
}

func TestPassingFailuresAreTriedAgain(t *testing.T) {
	dropped := func(llmtest.Call) string { panic(http.ErrAbortHandler) }
	stalled := func(call llmtest.Call) string {
		<-call.Done
		return llmtest.Handled
	}
	emptyGateway := func(call llmtest.Call) string {
		call.Writer.WriteHeader(http.StatusBadGateway)
		return llmtest.Handled
	}
	onEachWire(t, func(t *testing.T, b *bench) {
		b.options.Retry.Timeout = time.Second
		b.failFirst(dropped, stalled, emptyGateway)
		if reply, err := b.open().Ask(t.Context(), question("a")); err != nil || reply.Text != "fine" {
			t.Errorf("%+v, %v", reply, err)
		}
	})
}

func TestRetryAfterIsHonoured(t *testing.T) {
	limited := func(seconds string) func(llmtest.Call) string {
		return func(call llmtest.Call) string {
			call.Writer.Header().Set("Retry-After", seconds)
			return call.Fail(http.StatusTooManyRequests, "slow down")
		}
	}
	onEachWire(t, func(t *testing.T, b *bench) {
		b.failFirst(limited("0.3"))
		session, started := b.open(), time.Now()
		if _, err := session.Ask(t.Context(), question("a")); err != nil || time.Since(started) < 300*time.Millisecond {
			t.Errorf("%v after %v", err, time.Since(started))
		}
		b.failFirst(limited("3600"))
		if _, err := session.Ask(t.Context(), question("b")); err == nil || !strings.Contains(err.Error(), "1h0m0s") {
			t.Errorf("error = %v", err)
		}
	})
}

func TestAnOutageOrABadSettingHaltsTheSession(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		for _, c := range []struct {
			answer func(llmtest.Call) string
			calls  int
			words  string
		}{
			{status(500, "broken"), 4, "on each of 4 tries"},
			{status(401, "Incorrect key "+testKey), 1, "--set-key"},
			{status(429, "insufficient_quota"), 1, "insufficient_quota"},
			{status(404, "model not found"), 1, "llm.model"},
		} {
			b.Answer(c.answer)
			session := b.open()
			for _, key := range []string{"a", "b"} {
				if _, err := session.Ask(t.Context(), question(key)); err == nil || !strings.Contains(err.Error(), c.words) ||
					strings.Contains(err.Error(), testKey) {
					t.Errorf("error = %v", err)
				}
			}
			if calls := len(b.Calls()); calls != c.calls {
				t.Errorf("%s: %d calls", c.words, calls)
			}
		}
		b.Close()
		if _, err := b.open().
			Ask(t.Context(), question("a")); err == nil ||
			!strings.Contains(err.Error(), "start the server, or check llm.baseUrl") {
			t.Errorf("error = %v", err)
		}
	})
}

func TestASilentServerIsGivenUpOnWhileASlowModelIsWaitedFor(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		b.options.Retry.Silence = 400 * time.Millisecond
		b.Answer(func(llmtest.Call) string {
			<-time.After(time.Second)
			return "fine"
		})
		if _, err := b.open().Ask(t.Context(), question("a")); err != nil {
			t.Errorf("a slow model: %v", err)
		}
		b.endpoint.Address = llmtest.Silent(t)
		if _, err := b.open().Ask(t.Context(), question("b")); err == nil || !strings.Contains(err.Error(), "stopped answering") {
			t.Errorf("a silent server: %v", err)
		}
	})
}

func TestARejectedParameterIsLeftOutAndRemembered(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		b.Answer(func(call llmtest.Call) string {
			for _, name := range []string{"temperature", "max_completion_tokens", "max_tokens", "num_predict"} {
				if strings.Contains(call.Body, `"`+name+`"`) {
					return call.Fail(400, "Unsupported parameter: '"+name+"' is not supported with this model.")
				}
			}
			return "fine"
		})
		if _, err := b.open().Ask(t.Context(), question("a")); err != nil || len(b.Calls()) < 3 {
			t.Fatal(err)
		}
		if _, err := b.open().Ask(t.Context(), question("b")); err != nil || len(b.Calls()) != 1 {
			t.Errorf("not remembered: %v", err)
		}
	})
}

func TestCallsInFlightCannotPassTheCapTogether(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		b.options.MaxCost = new(0.007)
		session := b.open()
		var group sync.WaitGroup
		for _, key := range strings.Fields("a b c d e f g h") {
			prompt := question(key)
			prompt.Own = strings.Repeat("four", 1000)
			group.Go(func() { _, _ = session.Ask(t.Context(), prompt) })
		}
		group.Wait()
		if calls := len(b.Calls()); calls != 2 || session.Halted() == nil {
			t.Errorf("%d calls at $0.002, halted by %v", calls, session.Halted())
		}
		b.options.Price = nil
		if _, err := llm.Open(b.endpoint, b.options); err == nil {
			t.Error("a cap was accepted with no price")
		}
	})
}

func TestASelfHostedServerGetsTheOlderLimitAndNoKey(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		b.endpoint.Provider, _ = llm.ProviderByID("lm-studio")
		b.endpoint.Key = ""
		if _, err := b.open().Ask(t.Context(), question("a")); err != nil {
			t.Fatal(err)
		}
		if call := b.Calls()[0]; !strings.Contains(call.Body, `"max_tokens":100`) || call.Header.Get("Authorization") != "" {
			t.Errorf("sent %s with %v", call.Body, call.Header)
		}
	})
}
