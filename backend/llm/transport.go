package llm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"quorum/backend/secrets"
	"quorum/backend/text"
)

const maxReplyBytes = 16 << 20

// exchange is what the transport saw of one call.
type exchange struct {
	body    []byte
	failure *Error
}

type exchangeKey struct{}

// transport sits under langchaingo. It words failures, and sends a request again without a parameter that the model rejects.
type transport struct {
	endpoint Endpoint
	memory   Memory
}

// The parameters that some models reject, each with the one to try in its place.
var contested = []struct{ name, instead string }{{"temperature", ""}, {"max_completion_tokens", "max_tokens"}, {"max_tokens", ""}, {"num_predict", ""}}

func (t *transport) quirkKey(parameter string) string {
	return "rejects " + parameter + " " + t.endpoint.URL() + " " + t.endpoint.Model
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	seen, _ := request.Context().Value(exchangeKey{}).(*exchange)
	var fields map[string]any
	if err := errors.Join(json.NewDecoder(request.Body).Decode(&fields), request.Body.Close()); err != nil || seen == nil {
		return nil, fmt.Errorf("unexpected request: %w", err)
	}
	if t.endpoint.Wire == OllamaWire {
		fields["stream"] = false // langchaingo leaves a false out, and Ollama's default is to stream
	}
	if len(t.endpoint.KeyVariables) == 0 {
		// A self-hosted server may ignore the newer name in silence, and then write without end.
		replace(fields, "max_completion_tokens", "max_tokens")
	}
	for _, parameter := range contested {
		if _, rejected := t.memory.Recall(request.Context(), t.quirkKey(parameter.name)); rejected {
			replace(fields, parameter.name, parameter.instead)
		}
	}
	for {
		payload, err := json.Marshal(fields)
		if err != nil {
			return nil, err
		}
		attempt := request.Clone(request.Context())
		attempt.Body, attempt.ContentLength, attempt.GetBody = io.NopCloser(bytes.NewReader(payload)), int64(len(payload)), nil
		response, body, failure := t.send(attempt)
		if failure == nil {
			seen.body, response.Body = body, io.NopCloser(bytes.NewReader(body))
			return response, nil
		}
		if failure.Kind != Rejected || !t.dropRejected(request, fields, failure.Message) {
			seen.failure = failure
			return nil, failure
		}
	}
}

func (t *transport) dropRejected(request *http.Request, fields map[string]any, complaint string) bool {
	// "max_tokens is too large" is about its value, and dropping it would lift the bound on cost.
	aboutValue := strings.Contains(complaint, "too large") || strings.Contains(complaint, "context length")
	for _, parameter := range contested {
		if strings.Contains(complaint, parameter.name) && !aboutValue && replace(fields, parameter.name, parameter.instead) {
			// Forgetting costs only one more refusal.
			_ = t.memory.Remember(request.Context(), t.quirkKey(parameter.name), "")
			return true
		}
	}
	return false
}

// replace reports whether the request had the parameter. Ollama keeps its own under "options".
func replace(fields map[string]any, name, instead string) bool {
	if options, nested := fields["options"].(map[string]any); nested {
		fields = options
	}
	value, had := fields[name]
	if had && instead != "" {
		fields[instead] = value
	}
	delete(fields, name)
	return had
}

// send follows no redirect, so that a key goes only to the address that the user set.
func (t *transport) send(request *http.Request) (*http.Response, []byte, *Error) {
	request.Header.Del("Authorization")
	if key := t.endpoint.Key; t.endpoint.Wire == AnthropicWire {
		request.Header.Set("X-Api-Key", key)
		request.Header.Set("Anthropic-Version", "2023-06-01")
	} else if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	host, _ := t.endpoint.Host()
	response, err := http.DefaultTransport.RoundTrip(request)
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" && !dial.Timeout() {
		return nil, nil, &Error{Kind: Halting, Message: fmt.Sprintf("nothing answers at %s (%v); start the server, or check llm.baseUrl", host, dial.Err)}
	} else if err != nil {
		return nil, nil, &Error{Kind: Transient, Message: fmt.Sprintf("the connection to %s failed (%v)", host, err)}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return nil, nil, &Error{Kind: Transient, Message: fmt.Sprintf("the connection to %s dropped (%v)", host, err)}
	} else if response.StatusCode != http.StatusOK {
		return nil, nil, t.describe(response, body)
	}
	return response, body, nil
}

// outOfMoney often comes with status 429, but waiting will not mend it.
var outOfMoney = regexp.MustCompile(`insufficient_quota|credit.balance|spend.limit`)

func (t *transport) describe(response *http.Response, body []byte) *Error {
	host, _ := t.endpoint.Host()
	said, status := t.complaintIn(body), response.StatusCode
	lower := strings.ToLower(said)
	answered := strings.TrimSuffix(fmt.Sprintf("%s answered %d: %s", host, status, said), ": ")
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusBadRequest && strings.Contains(lower, "api key"):
		return &Error{Kind: Halting, Message: answered + "; " + t.endpoint.keyAdvice()}
	case status == http.StatusNotFound || status < http.StatusBadRequest ||
		status == http.StatusBadRequest && strings.Contains(lower, "model") && (strings.Contains(lower, "not found") || strings.Contains(lower, "not exist") || strings.Contains(lower, "invalid model")):
		return &Error{Kind: Halting, Message: answered + "; check llm.model and llm.baseUrl"}
	case status == http.StatusPaymentRequired || outOfMoney.Match(body):
		return &Error{Kind: Halting, Message: answered}
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		return &Error{Kind: Transient, Message: answered, RetryAfter: retryAfter(response.Header.Get("Retry-After"))}
	case strings.Contains(lower, "context") || strings.Contains(lower, "too long"):
		return &Error{Kind: Rejected, Message: answered + "; lower llm.contextTokens"}
	}
	return &Error{Kind: Rejected, Message: answered}
}

// complaintIn finds the sentence in an error's body, which providers nest in different ways and may quote the key in.
func (t *transport) complaintIn(body []byte) string {
	said := string(body)
	var value any
	for _ = json.Unmarshal(body, &value); value != nil; {
		switch v := value.(type) {
		case []any:
			value = append(v, nil)[0]
		case map[string]any:
			if value = v["error"]; value == nil {
				value = v["message"]
			}
		default:
			said, value = fmt.Sprint(v), nil
		}
	}
	if t.endpoint.Key != "" {
		said = strings.ReplaceAll(said, t.endpoint.Key, "••••")
	}
	return strings.TrimRight(text.Clip(secrets.Mask(strings.Join(strings.Fields(said), " ")), 300), ".")
}

func (e Endpoint) keyAdvice() string {
	if len(e.KeyVariables) == 0 {
		return "set the API key in Settings or with `quorum config --set-key`"
	}
	return "set the API key in Settings, with `quorum config --set-key` or in " + e.KeyVariables[0]
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	} else if at, err := http.ParseTime(header); err == nil {
		return time.Until(at)
	}
	return 0
}
