package llm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

const maxReplyBytes = 16 << 20

// network gives up on a connection sooner than Go's default, so that four tries at a dead host end within a minute.
var network = func() *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DialContext = (&net.Dialer{Timeout: 10 * time.Second}).DialContext
	return transport
}()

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
var contested = []struct{ name, instead string }{
	{"temperature", ""},
	{"max_completion_tokens", "max_tokens"},
	{"max_tokens", ""},
	{"num_predict", ""},
}

func (t *transport) rejectedParamsKey(parameter string) string {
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
		if _, rejected := t.memory.Recall(request.Context(), t.rejectedParamsKey(parameter.name)); rejected {
			replace(fields, parameter.name, parameter.instead)
		}
	}
	for dropped := []string{}; ; {
		payload, err := json.Marshal(fields)
		if err != nil {
			return nil, err
		}
		attempt := request.Clone(request.Context())
		attempt.Body = io.NopCloser(bytes.NewReader(payload))
		attempt.ContentLength = int64(len(payload))
		attempt.GetBody = nil
		response, body, failure := t.endpoint.send(attempt)
		if failure == nil {
			// Only an answer shows that leaving them out was the remedy. Forgetting costs one more refusal.
			for _, name := range dropped {
				_ = t.memory.Remember(request.Context(), t.rejectedParamsKey(name), "")
			}
			seen.body, response.Body = body, io.NopCloser(bytes.NewReader(body))
			return response, nil
		}
		name := dropRejected(fields, failure)
		if name == "" {
			seen.failure = failure
			return nil, failure
		}
		dropped = append(dropped, name)
	}
}

// dropRejected takes out the parameter that a complaint names, and returns its name or "".
func dropRejected(fields map[string]any, failure *Error) string {
	// Leaving out a limit that is only too high would lift the bound on cost.
	if failure.Kind != Rejected || limitTooHigh(failure.Message) {
		return ""
	}
	for _, parameter := range contested {
		if strings.Contains(failure.Message, parameter.name) && replace(fields, parameter.name, parameter.instead) {
			return parameter.name
		}
	}
	return ""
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
func (e Endpoint) send(request *http.Request) (*http.Response, []byte, *Error) {
	request.Header.Del("Authorization")
	if key := e.Key; e.Wire == AnthropicWire {
		request.Header.Set("X-Api-Key", key)
		request.Header.Set("Anthropic-Version", "2023-06-01")
	} else if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	host, _ := e.Host()
	response, err := network.RoundTrip(request)
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" && !dial.Timeout() {
		return nil, nil, &Error{
			Kind:    Halting,
			Message: fmt.Sprintf("nothing answers at %s (%v); start the server, or check llm.baseUrl", host, dial.Err),
		}
	}
	if err != nil {
		return nil, nil, &Error{Kind: Transient, Message: fmt.Sprintf("the connection to %s failed (%v)", host, err)}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return nil, nil, &Error{Kind: Transient, Message: fmt.Sprintf("the connection to %s dropped (%v)", host, err)}
	}
	if response.StatusCode != http.StatusOK {
		return nil, nil, e.describe(response, body)
	}
	return response, body, nil
}
