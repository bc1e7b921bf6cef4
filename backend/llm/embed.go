package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"quorum/backend/base/fault"
)

// Embed asks the server for a vector for each text, in Ollama's format or in OpenAI's.
func (e Endpoint) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	payload, _ := json.Marshal(map[string]any{"model": e.Model, "input": texts}) // strings always encode
	request, err := http.NewRequestWithContext(
		ctx,
		http.MethodPost,
		e.URL()+map[Wire]string{OpenAIWire: "/embeddings", OllamaWire: "/api/embed"}[e.Wire],
		bytes.NewReader(payload),
	)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	_, body, failure := e.send(request) //nolint:bodyclose // send has read and closed it
	if failure != nil {
		return nil, fault.New(fault.Unavailable, "%s", strings.ReplaceAll(failure.Message, "llm.", "embeddings."))
	}
	var reply struct {
		Embeddings [][]float32
		Data       []struct{ Embedding []float32 }
	}
	err = json.Unmarshal(body, &reply)
	for _, item := range reply.Data {
		reply.Embeddings = append(reply.Embeddings, item.Embedding)
	}
	if err != nil || len(reply.Embeddings) != len(texts) ||
		slices.ContainsFunc(reply.Embeddings, func(vector []float32) bool { return len(vector) == 0 }) {
		return nil, fault.New(fault.Invalid, "the server's answer is not a vector for each text; check embeddings.baseUrl and embeddings.model")
	}
	return reply.Embeddings, nil
}
