package llm

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"quorum/backend/base/fault"
)

// ListModels asks the server which models it has. It sends nothing but the key, and costs nothing.
func ListModels(ctx context.Context, endpoint Endpoint) ([]string, error) {
	if err := endpoint.Check(); err != nil {
		return nil, err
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
	var list struct {
		Data   []struct{ ID string }
		Models []struct{ Name string }
	}
	if err := json.Unmarshal(body, &list); err != nil {
		return nil, fault.New(fault.Invalid, "the server's answer is not a list of models; check llm.baseUrl")
	}
	names := []string{}
	for _, model := range list.Data {
		if endpoint.ID == "google" {
			model.ID = strings.TrimPrefix(model.ID, "models/")
		}
		names = append(names, model.ID)
	}
	for _, model := range list.Models {
		names = append(names, model.Name)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
