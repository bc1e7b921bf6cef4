package app_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/llm"
	"quorum/backend/llm/budget"
	"quorum/backend/llm/llmtest"
	"quorum/backend/llm/prices"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/gate"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"
)

func (b *modelBench) set(pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		check(b.t, b.Paths.Settings.Set(pair[0], pair[1]))
	}
}

func answerWith(call llmtest.Call, status int, body string) string {
	call.Writer.WriteHeader(status)
	_, _ = io.WriteString(call.Writer, body)
	return llmtest.Handled
}

// batchOf adds some commits, and has the model review them one at a time.
func (b *modelBench) batchOf(count int) (review.BatchResult, error) {
	for i := range count {
		b.repo.Commit(
			fmt.Sprint("Add part ", i),
			gittest.Files{fmt.Sprint("part", i, ".py"): fmt.Sprintf("def part%d():\n    return %d\n", i, i)},
		)
	}
	commits := must(b.History.Commits(b.t.Context(), history.Filter{Branch: "HEAD", Count: count}))
	batch := must(b.Reviewer.NewBatch(b.t.Context(), commits, review.Options{UseModel: true}))
	err := batch.Run(b.t.Context(), 1, ignore)
	return batch.Result, err
}

func TestOnlyAModelKnownToRunHereIsCalledLocalAndFree(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"models":[{"name":"tiny:latest"},{"name":"alias:latest","remote_host":"https://ollama.com:443"}]}`)
	}))
	defer server.Close()
	for _, c := range []struct{ provider, model, where, price string }{
		{"ollama", "tiny", "on this machine", "$0 in"},
		{"ollama", "gpt-oss:120b-cloud", "Ollama's cloud, by way of", "unknown"},
		{"ollama", "alias", "ollama.com", "unknown"},
		{"openai-compatible", "tiny", "may pass them on", "unknown"},
		{"openai", "gpt-4o-2024-05-13", "may pass them on", "$5 in and $15 out for a million tokens (list prices of 20"},
	} {
		s := newApp(t)
		check(t, s.Paths.Settings.SetAll(map[string]string{"llm.provider": c.provider, "llm.model": c.model, "llm.baseUrl": server.URL}))
		if choice := must(
			s.Models.Choice(t.Context()),
		); !strings.Contains(choice.Disclosure, c.where) ||
			!strings.Contains(choice.Price, c.price) {
			t.Errorf("%s: %s %s", c.model, choice.Disclosure, choice.Price)
		}
	}
}

func TestAModelThatThinksIsGivenRoomAndTheSettingIsHonoured(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *modelBench) {
		limitOf := func(call llmtest.Call) int64 {
			return gjson.Get(call.Body, "[max_completion_tokens,max_tokens,options.num_predict]|0").Int()
		}
		b.Answer(func(call llmtest.Call) string {
			if limitOf(call) < 9000 {
				return call.CutOff("", "length")
			}
			return llmtest.Agree(call)
		})
		if made, calls := b.review(review.Options{}).Card, b.Calls(); made.Status != card.Evaluated || len(calls) != 7 {
			t.Errorf("%s after %d calls: %s", made.Status, len(calls), made.Reason)
		}
		b.set("llm.maxTokens", "50000")
		b.review(review.Options{Depth: review.Fast, Force: true})
		call := b.Calls()[0]
		if effort := gjson.Get(
			call.Body,
			"[reasoning_effort,output_config.effort,think]|0",
		).Raw; limitOf(call) != 50000 ||
			effort != `"low"` && effort != "false" {
			t.Errorf("a limit of %d, and an effort of %s", limitOf(call), effort)
		}
		b.Answer(func(llmtest.Call) string { return " " })
		if said, err := b.Models.TestConnection(t.Context()); err == nil || !strings.Contains(err.Error(), "empty") {
			t.Errorf("%s, %v", said, err)
		}
	})
}

func TestABatchThatKeepsFailingAlikeEnds(t *testing.T) {
	b := newModelBench(t, "openai")
	b.Answer(func(llmtest.Call) string { return "I would rather write prose." })
	if result, err := b.batchOf(8); result.Failed != 3 || err == nil || !strings.Contains(err.Error(), "failed alike") {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestAnErrorOfTheAccountEndsABatchAtOnce(t *testing.T) {
	for _, c := range []struct {
		status       int
		body, remedy string
	}{
		{400, `{"error":{"message":"You have reached your specified API usage limits."}}`, "raise the account's limit"},
		{429, `{"error":"Your team has either used all available credits or reached its monthly spending limit."}`, "add credit"},
		{403, `{"error":"Your team has reached its monthly spending limit."}`, "add credit"},
		{403, `{"error":{"code":"unsupported_country_region_territory"}}`, "your region"},
		{400, `[{"error":{"message":"User location is not supported for the API use."}}]`, "your region"},
		{400, `{"error":{"message":"The model tiny has been decommissioned."}}`, "llm.model"},
		{429, `[{"error":{"details":[{"violations":[{"quotaId":"RequestsPerDayPerProject"}]},{"retryDelay":"9s"}]}}]`, "tomorrow"},
		{200, `{"error":{"code":402,"message":"Top up"}}`, "answered with an error: Top up"},
	} {
		t.Run(c.remedy, func(t *testing.T) {
			b := newModelBench(t, "openai")
			b.Answer(func(call llmtest.Call) string { return answerWith(call, c.status, c.body) })
			if _, err := b.batchOf(3); len(b.Calls()) != 1 || err == nil || !strings.Contains(err.Error(), c.remedy) {
				t.Errorf("%s: %v", c.body, err)
			}
		})
	}
}

func longSource(functions int) string {
	var source strings.Builder
	for i := range functions {
		fmt.Fprintf(&source, "def price_of_item_%d(quantity):\n    return quantity * %d + discount_for(quantity)\n\n", i, i)
	}
	return source.String()
}

func TestAPromptThatIsTooLargeIsPackedSmaller(t *testing.T) {
	for status, message := range map[int]string{429: "Request too large for tiny on tokens per min (TPM)", 413: "Limit 6000, please reduce"} {
		t.Run(message, func(t *testing.T) {
			b := newModelBench(t, "openai")
			b.repo.Commit("Add prices", gittest.Files{"prices.py": longSource(1200)})
			b.Answer(func(call llmtest.Call) string {
				if len(call.Prompt) > 20_000 {
					return call.Fail(status, message)
				}
				return llmtest.Agree(call)
			})
			if made := b.review(
				review.Options{},
			).Card; made.Status != card.Evaluated || made.LinesRead.Read == 0 ||
				made.LinesRead.Read == made.LinesRead.Total {
				t.Errorf("%s, with %+v: %s", made.Status, made.LinesRead, made.Reason)
			}
		})
	}
}

func TestARefusalIsNamedAndNotAskedAgain(t *testing.T) {
	b := newModelBench(t, "openai")
	b.Answer(func(call llmtest.Call) string {
		return answerWith(call, 200, `{"choices":[{"message":{"content":null,"refusal":"I cannot help"},"finish_reason":"stop"}]}`)
	})
	if made := b.review(review.Options{}).Card; !strings.Contains(made.Reason, "the model refused: I cannot help") || len(b.Calls()) != 6 {
		t.Error(made.Reason)
	}
}

func TestAWaitInTheBodyIsKeptAndShown(t *testing.T) {
	b := newModelBench(t, "openai")
	var refused atomic.Bool
	b.Answer(func(call llmtest.Call) string {
		if refused.Swap(true) {
			return llmtest.Agree(call)
		}
		return answerWith(call, 429, `[{"error":{"message":"Check your plan and billing details.","details":[{"retryDelay": "1.2s"}]}}]`)
	})
	var shown time.Duration
	must(b.Models.TestConnection(llm.WithWaitNotice(t.Context(), func(wait time.Duration) { shown = wait })))
	if shown != 1200*time.Millisecond {
		t.Error(shown)
	}
}

// The server keeps Anthropic's rule: a prefix of 1,024 tokens or more can be read once a reply to it has begun.
func TestCachingHalvesTheBilledInput(t *testing.T) {
	b := newModelBench(t, "anthropic")
	b.repo.Commit("Add prices", gittest.Files{"prices.py": longSource(80)})
	var cached sync.Map
	var billed, plain atomic.Int64
	b.Answer(func(call llmtest.Call) string {
		prefix := gjson.Get(call.Body, "system").Str + gjson.Get(call.Body, "messages.0.content.#(cache_control).text").Str
		all, start := int64(budget.Tokens(call.Prompt)), int64(budget.Tokens(prefix))
		_, isHit := cached.Load(prefix)
		plain.Add(100 * all)
		billed.Add(100*(all-start) + start*lo.Ternary[int64](isHit && start >= 1024, 10, 125))
		time.Sleep(20 * time.Millisecond)
		cached.Store(prefix, true)
		return llmtest.Agree(call)
	})
	b.review(review.Options{})
	t.Logf("billed: %d%%", 100*billed.Load()/plain.Load())
	if 2*billed.Load() > plain.Load() {
		t.Errorf("%d of %d", billed.Load(), plain.Load())
	}
}

func TestPricesAreRenewedAndApplyToCachedAndLongInput(t *testing.T) {
	s := newApp(t)
	list := writeIn(t, t.TempDir(), "list.json", `{"gemini/next":{"litellm_provider":"gemini","mode":"chat","input_cost_per_token":1e-6,
		"output_cost_per_token":1e-5,"cache_read_input_token_cost":1e-7,"input_cost_per_token_above_200k_tokens":2e-6}}`)
	must(s.Models.RenewPrices(t.Context(), list))
	if _, err := s.Models.RenewPrices(t.Context(), writeIn(t, t.TempDir(), "page.html", "<html>")); err == nil {
		t.Error("a page was taken for prices")
	}
	table := must(prices.Load(s.Paths.Prices))
	next, _ := table.Find("google", "next-2027-01-01")
	_, keepsOthers := table.Find("openai", "gpt-4o")
	if cached, long := *next.Cost(prices.Usage{Input: 100_000, CacheRead: 100_000}), *next.Cost(prices.Usage{Input: 1e6}); cached != 0.01 ||
		long != 2 ||
		!keepsOthers {
		t.Errorf("$%v and $%v by %+v", cached, long, next)
	}
}

func TestAzuresAddressesAreTakenAsThePortalShowsThem(t *testing.T) {
	var asked string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = r.URL.String() + " " + r.Header.Get("Api-Key")
		_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"ok"}}]}`)
	}))
	defer server.Close()
	const deployment = "/openai/deployments/mini/chat/completions?api-version=2025-01-01-preview"
	for _, c := range [][3]string{
		{"azure", "/", "/openai/v1/chat/completions"},
		{"azure", "/openai/responses?api-version=2025-04-01-preview", "/openai/v1/chat/completions"},
		{"openai-compatible", deployment, deployment},
	} {
		s := newApp(t)
		useModel(t, s, c[0], server.URL+c[1], "mini")
		check(t, s.Models.SetKey("k"))
		must(s.Models.TestConnection(t.Context()))
		if asked != c[2]+" k" {
			t.Errorf("%s asked %s", c[1], asked)
		}
	}
	compatible, _ := llm.ProviderByID("openai-compatible")
	if got := (llm.Endpoint{Provider: compatible, Address: "https://shop.openai.azure.com/"}).URL(); got != "https://shop.openai.azure.com/openai/v1" {
		t.Error(got)
	}
}

func TestThePanelCanBeSmallerAndTalkLonger(t *testing.T) {
	b := newModelBench(t, "openai")
	b.set("agents.enabled", "SDET,developer-reviewer", "agents.minRounds", "2", "llm.temperature", "0.2")
	made, calls := b.review(review.Options{}).Card, b.Calls()
	if len(calls) != 5 || len(made.Rounds) != 2 || !strings.Contains(calls[0].Body, `"temperature":0.2`) ||
		!strings.Contains(fmt.Sprint(made.Limits), "Senior Architect") {
		t.Errorf("%d calls in %d rounds: %v", len(calls), len(made.Rounds), made.Limits)
	}
	for _, enabled := range []string{"sdet", "developer-reviewer"} {
		b.set("agents.enabled", enabled, "agents.minRounds", "3")
		builtIn := must(b.Reviewer.Evaluate(t.Context(), repository.RevisionTarget("HEAD"), review.Options{})).Card
		gated := must(b.Gate.Check(t.Context(), gate.Request{Target: repository.RevisionTarget("HEAD")}))
		swallowed := func(f card.Finding) bool { return f.Rule == "swallowed-error" }
		if len(builtIn.Rounds) != 3 || lo.CountBy(builtIn.Findings, swallowed) != lo.Ternary(enabled == "sdet", 0, 1) ||
			lo.CountBy(gated.Findings, swallowed) != 1 {
			t.Errorf("%s: %d rounds, %+v", enabled, len(builtIn.Rounds), builtIn.Findings)
		}
	}
}
