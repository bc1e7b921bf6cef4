package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/anthropic"
	"github.com/tmc/langchaingo/llms/ollama"
	"github.com/tmc/langchaingo/llms/openai"

	"quorum/backend/base/text"
	"quorum/backend/llm/budget"
	"quorum/backend/llm/prices"
)

// noKey satisfies langchaingo, which would otherwise read another provider's variable. The transport never sends it.
const noKey = "none"

// client is the innermost layer: one call through langchaingo.
type client struct {
	wire        Wire
	temperature float64
	model       llms.Model
}

func newClient(endpoint Endpoint, transport *transport) (*client, error) {
	c, key, web := &client{
		wire:        endpoint.Wire,
		temperature: endpoint.Temperature,
	}, cmp.Or(
		endpoint.Key,
		noKey,
	), &http.Client{
		Transport: transport,
	}
	var err error
	switch endpoint.Wire {
	case AnthropicWire:
		c.model, err = anthropic.New(
			anthropic.WithToken(key),
			anthropic.WithModel(endpoint.Model),
			anthropic.WithBaseURL(endpoint.URL()),
			anthropic.WithHTTPClient(web),
		)
	case OllamaWire:
		// Without the size of the window, Ollama cuts the prompt and says nothing.
		c.model, err = ollama.New(ollama.WithModel(endpoint.Model), ollama.WithServerURL(endpoint.URL()), ollama.WithHTTPClient(web),
			ollama.WithRunnerNumCtx(endpoint.ContextTokens), ollama.WithFormat("json"))
	default:
		c.model, err = openai.New(
			openai.WithToken(key),
			openai.WithModel(endpoint.Model),
			openai.WithBaseURL(endpoint.URL()),
			openai.WithOrganization(""),
			openai.WithHTTPClient(web),
		)
	}
	return c, err
}

func (c *client) Ask(ctx context.Context, prompt Prompt) (Reply, error) {
	question := llms.TextParts(llms.ChatMessageTypeHuman, prompt.Shared+prompt.Own)
	if c.wire == AnthropicWire && prompt.Shared != "" {
		question.Parts = []llms.ContentPart{
			llms.WithCacheControl(llms.TextPart(prompt.Shared), &llms.CacheControl{Type: "ephemeral"}),
			llms.TextPart(prompt.Own),
		}
	}
	// langchaingo flattens errors and differs on usage, so the transport reports both directly.
	seen := exchange{effort: prompt.Effort}
	_, err := c.model.GenerateContent(context.WithValue(ctx, exchangeKey{}, &seen),
		[]llms.MessageContent{llms.TextParts(llms.ChatMessageTypeSystem, prompt.System), question},
		llms.WithMaxTokens(prompt.MaxTokens), llms.WithTemperature(c.temperature))
	switch {
	case seen.body != nil:
		return readReply(seen.body, prompt)
	case ctx.Err() != nil:
		return Reply{}, ctx.Err()
	case seen.failure != nil:
		return Reply{}, seen.failure
	}
	return Reply{}, &Error{Kind: Rejected, Message: "the request could not be made: " + err.Error()}
}

// answer is the union of the three formats' replies.
type answer struct {
	Choices []struct {
		Message      struct{ Content, Refusal string }
		FinishReason string `json:"finish_reason"`
	}
	Content    []struct{ Text string }
	StopReason string `json:"stop_reason"`
	Usage      struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
		Total      int `json:"total_tokens"`
		Input      int `json:"input_tokens"`
		Output     int `json:"output_tokens"`
		CacheRead  int `json:"cache_read_input_tokens"`
		CacheWrite int `json:"cache_creation_input_tokens"`
		Details    struct {
			Cached  int `json:"cached_tokens"`
			Written int `json:"cache_write_tokens"`
		} `json:"prompt_tokens_details"`
	}
	Message     struct{ Content string }
	DoneReason  string `json:"done_reason"`
	PromptCount int    `json:"prompt_eval_count"`
	EvalCount   int    `json:"eval_count"`
	RemoteHost  string `json:"remote_host"`
}

// outOfTokens are the finish reasons of a reply that met its limit, or the end of the window.
var outOfTokens = []string{"length", "max_tokens", "model_length", "model_context_window_exceeded"}

// refusals words the finish reasons of a reply that was withheld.
var refusals = map[string]string{"refusal": "it declined this prompt", "content_filter": "the provider's content filter stopped it"}

// readReply also reads the replies that langchaingo refuses though they were paid for: an empty one, or one with a block that it does not know.
func readReply(body []byte, prompt Prompt) (Reply, error) {
	var a answer
	if err := json.Unmarshal(body, &a); err != nil {
		return Reply{}, &Error{Kind: Transient, Message: "the server's answer is not a chat reply; check llm.provider and llm.baseUrl"}
	}
	texts, stop := []string{a.Message.Content}, cmp.Or(a.StopReason, a.DoneReason)
	for _, block := range a.Content {
		texts = append(texts, block.Text)
	}
	if len(a.Choices) > 0 {
		texts, stop = append(texts, a.Choices[0].Message.Content), a.Choices[0].FinishReason
	}
	u := a.Usage
	reply := Reply{Text: strings.Join(texts, ""), isRemote: a.RemoteHost != ""}
	reply.Usage = prices.Usage{
		Input: cmp.Or(u.Prompt, u.Input+u.CacheRead+u.CacheWrite, a.PromptCount, prompt.tokens()),
		// Some providers bill reasoning, yet count it only in the total.
		Output:    cmp.Or(max(u.Completion, u.Total-u.Prompt), u.Output, a.EvalCount, budget.Tokens(reply.Text)),
		CacheRead: cmp.Or(u.CacheRead, u.Details.Cached), CacheWrite: cmp.Or(u.CacheWrite, u.Details.Written),
	}
	reply.Refusal = cmp.Or(text.Clip(lo.FirstOrEmpty(a.Choices).Message.Refusal, 200), refusals[stop])
	if reply.Refusal != "" {
		reply.Text = ""
	}
	// What was cut off may hold a draft that reads as an answer. A whole object that only ran on in white space is one.
	if slices.Contains(outOfTokens, stop) && !json.Valid([]byte(reply.Text)) {
		reply.Text, reply.CutOff = "", true
	}
	return reply, nil
}
