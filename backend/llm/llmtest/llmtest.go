// Package llmtest is a model server on loopback that speaks the three wire formats.
package llmtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// Call is a request for a reply.
type Call struct {
	Header http.Header
	// Body is the raw JSON, and Prompt all the text in it, in order.
	Body, Prompt string
	// Writer lets an answer be an HTTP failure. Done is closed when the caller hangs up.
	Writer http.ResponseWriter
	Done   <-chan struct{}
	path   string
}

// IsOverview reports whether the call asks for the overview.
func (c Call) IsOverview() bool { return strings.Contains(c.Prompt, `"keyChanges"`) }

// IsExamination reports whether the call asks for rulings on findings.
func (c Call) IsExamination() bool { return strings.Contains(c.Prompt, `{"rulings"`) }

var findingTitle = regexp.MustCompile(`(?m)^Finding (\d+), by `)

// Rule answers an examination with the same ruling on each of its findings.
func (c Call) Rule(ruling, reason, quote string) string {
	var rulings []object
	for _, title := range findingTitle.FindAllStringSubmatch(c.Prompt, -1) {
		rulings = append(rulings, object{"finding": json.Number(title[1]), "ruling": ruling, "reason": reason, "quote": quote})
	}
	encoded, _ := json.Marshal(object{"rulings": rulings}) // strings and numbers always encode
	return string(encoded)
}

// IsFrom reports whether the call is a reviewer's, by the start of its display name.
func (c Call) IsFrom(reviewer string) bool {
	return strings.Contains(c.Prompt, "You are the panel's "+reviewer)
}

// Fail answers with a status and an error in OpenAI's shape.
func (c Call) Fail(status int, message string) string {
	c.Writer.WriteHeader(status)
	_ = json.NewEncoder(c.Writer).Encode(map[string]any{"error": map[string]string{"message": message}}) // the caller may have gone
	return Handled
}

// CutOff answers with the start of a reply, and the finish reason for its end in the caller's format.
func (c Call) CutOff(text, reason string) string {
	_ = json.NewEncoder(c.Writer).Encode(replyOn(c.path, text, reason)) // the caller may have gone
	return Handled
}

// Handled is the answer of a function that has written the response itself.
const Handled = "\x00"

// Agree is the answer of a panel that agrees in round 1, and upholds every finding.
func Agree(call Call) string {
	if call.IsOverview() {
		return `{"summary": "Adds loading", "details": "It reads the file.", "keyChanges": ["A loader"]}`
	}
	if call.IsExamination() {
		return call.Rule("upheld", "I found nothing that clears it.", "")
	}
	return `{"summary": "Sound.", "confidence": 0.8, "metrics": {"codeQuality": 7, "testCoverage": 6, "codeComplexity": 3}}`
}

// Server records the calls that it answers. Each reply reports 1,000 tokens in and 100 out.
type Server struct {
	*httptest.Server
	mu     sync.Mutex
	calls  []Call
	answer func(Call) string
}

// New starts a server that lasts as long as the test.
func New(t testing.TB, answer func(Call) string) *Server {
	s := &Server{answer: answer}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

// Answer replaces the function that answers.
func (s *Server) Answer(answer func(Call) string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answer = answer
}

// Calls returns the calls so far, and forgets them.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls := s.calls
	s.calls = nil
	return calls
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply := object{"data": []object{{"id": "tiny"}}}
	if r.Method == http.MethodPost {
		body, _ := io.ReadAll(r.Body) // a cut-off body shows as an empty prompt
		call := Call{r.Header, string(body), promptIn(body), w, r.Context().Done(), r.URL.Path}
		s.mu.Lock()
		s.calls = append(s.calls, call)
		answer := s.answer
		s.mu.Unlock()
		text := answer(call)
		if text == Handled {
			return
		}
		if r.URL.Path == "/api/chat" && !strings.Contains(call.Body, `"stream":false`) {
			_ = json.NewEncoder(w).Encode(object{"done": false}) // Ollama streams unless it is told not to
		}
		reply = replyOn(r.URL.Path, text, "stop")
	} else if r.URL.Path == "/api/tags" {
		reply = object{"models": []object{{"name": "tiny"}}}
	}
	_ = json.NewEncoder(w).Encode(reply) // the caller may have gone
}

type object = map[string]any

func replyOn(path, text, finish string) object {
	return map[string]object{
		"/v1/chat/completions": {"choices": []object{{"message": object{"content": text}, "finish_reason": finish}}, "usage": object{"prompt_tokens": 1000, "completion_tokens": 100}},
		"/v1/messages": {
			"content": []object{{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}}, "stop_reason": finish,
			"usage": object{"input_tokens": 1000, "output_tokens": 100},
		},
		"/api/chat": {"message": object{"content": text}, "done": true, "done_reason": finish, "prompt_eval_count": 1000, "eval_count": 100},
	}[path]
}

func promptIn(body []byte) string {
	var request struct {
		System   string
		Messages []struct{ Content json.RawMessage }
	}
	if json.Unmarshal(body, &request) != nil {
		return ""
	}
	prompt := request.System
	for _, message := range request.Messages {
		var text string
		var blocks []struct{ Text string }
		if json.Unmarshal(message.Content, &text) != nil && json.Unmarshal(message.Content, &blocks) == nil {
			for _, block := range blocks {
				text += block.Text
			}
		}
		prompt += text
	}
	return prompt
}

// Silent returns the address of a server that takes connections and never answers.
func Silent(t testing.TB) string {
	server := httptest.NewUnstartedServer(nil)
	t.Cleanup(server.Close)
	return "http://" + server.Listener.Addr().String()
}
