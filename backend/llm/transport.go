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
	"strings"
	"time"

	"github.com/samber/lo"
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
	effort  Effort
	body    []byte
	failure *Error
}

type exchangeKey struct{}

// transport sits under langchaingo. It words failures, and sends a request again without a parameter that the model rejects.
type transport struct {
	endpoint Endpoint
	memory   Memory
}

// contested are the parameters that some models reject, each with the one to try in its place, and what a complaint calls it.
var contested = []struct {
	name, instead string
	calledBy      *regexp.Regexp
}{
	{"temperature", "", regexp.MustCompile(`temperature`)},
	{"max_completion_tokens", "max_tokens", regexp.MustCompile(`max_completion_tokens`)},
	{"max_tokens", "", regexp.MustCompile(`max_tokens`)},
	{"num_predict", "", regexp.MustCompile(`num_predict`)},
	{"reasoning_effort", "", regexp.MustCompile(`(?i)reasoning.?effort|thinking`)},
	{"output_config", "", regexp.MustCompile(`output_config|effort`)},
	{"think", "", regexp.MustCompile(`\bthink`)},
}

func namesParameter(complaint string) bool {
	for _, parameter := range contested {
		if parameter.calledBy.MatchString(complaint) {
			return true
		}
	}
	return false
}

// addEffort writes what langchaingo has no option for.
func (t *transport) addEffort(fields map[string]any, effort Effort) {
	switch {
	case effort == "" || t.endpoint.TakesNoEffort:
	case t.endpoint.Wire == AnthropicWire:
		fields["output_config"] = map[string]Effort{"effort": effort}
	case t.endpoint.Wire == OpenAIWire:
		fields["reasoning_effort"] = effort
	case strings.Contains(t.endpoint.Model, "gpt-oss"):
		fields["think"] = effort // it cannot stop thinking, and takes a level
	default:
		fields["think"] = effort == High
	}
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
	t.addEffort(fields, seen.effort)
	if len(t.endpoint.KeyVariables) == 0 && !t.endpoint.isAzure() {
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
	// A limit that is only too high is of another kind, since leaving it out would lift the bound on cost.
	if failure.Kind != Rejected || limitTooHigh(failure.Message) {
		return ""
	}
	for _, parameter := range contested {
		if parameter.calledBy.MatchString(failure.Message) && replace(fields, parameter.name, parameter.instead) {
			return parameter.name
		}
	}
	return ""
}

// replace reports whether the request had the parameter. Ollama keeps its own under "options".
func replace(fields map[string]any, name, instead string) bool {
	if options, nested := fields["options"].(map[string]any); nested && !lo.HasKey(fields, name) {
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
	} else if key != "" && e.isAzure() {
		request.Header.Set("Api-Key", key)
	} else if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	request.URL.RawQuery = strings.Join(lo.Compact([]string{request.URL.RawQuery, e.query()}), "&")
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
		return nil, nil, e.describe(response.StatusCode, response.Header, body)
	}
	if failure := errorWithin(body); failure != nil {
		return nil, nil, e.describe(response.StatusCode, response.Header, failure)
	}
	return response, body, nil
}
