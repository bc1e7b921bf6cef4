package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"quorum/backend/base/fault"

	"github.com/samber/lo"
)

// ListModels asks the server which models it has. It sends nothing but the key, and costs nothing.
func ListModels(ctx context.Context, endpoint Endpoint) ([]string, error) {
	listed, err := listModels(ctx, endpoint)
	names := lo.Map(listed, func(model listedModel, _ int) string {
		if endpoint.ID == "google" {
			return strings.TrimPrefix(model.ID, "models/")
		}
		return cmp.Or(model.ID, model.Name)
	})
	slices.Sort(names)
	return slices.Compact(names), err
}

// listedModel has an ID, or in Ollama's list a Name.
type listedModel struct {
	ID, Name   string
	RemoteHost string `json:"remote_host"`
}

func listModels(ctx context.Context, endpoint Endpoint) ([]listedModel, error) {
	if err := endpoint.Check(); err != nil {
		return nil, err
	}
	if name := endpoint.Deployment(); name != "" {
		return []listedModel{{ID: name}}, nil
	}
	path := map[Wire]string{OpenAIWire: "/models", AnthropicWire: "/models?limit=1000", OllamaWire: "/api/tags"}[endpoint.Wire]
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint.URL()+path, nil)
	if err != nil {
		return nil, err
	}
	_, body, failure := endpoint.send(request) //nolint:bodyclose // send has read and closed it
	if failure != nil {
		return nil, failure
	}
	var list struct{ Data, Models []listedModel }
	if err := json.Unmarshal(body, &list); err != nil {
		return nil, fault.New(fault.Invalid, "the server's answer is not a list of models; check llm.provider and llm.baseUrl")
	}
	return append(list.Data, list.Models...), nil
}
