package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"quorum/backend/evaluation/panel"
	"quorum/backend/llm"
	"quorum/backend/retrieval"
)

type overviewReply struct {
	Summary, Details string
	KeyChanges       []string
}

type reviewReply struct {
	Summary, Details string
	Confidence       *float64
	Metrics          *panel.Metrics
	// Findings are read one by one, so that a malformed one is dropped and the scores stand.
	Findings []json.RawMessage
	Concerns []string
	Queries  []struct {
		Q     string
		Store retrieval.Store
	}
}

// claim is a finding whose quote has not been checked.
type claim struct {
	File, Quote, Message string
	Line                 json.RawMessage
	Severity             panel.Severity
	Pillar               panel.Metric
}

func parseOverview(reply string) (parsed overviewReply, err error) {
	if err = llm.DecodeJSON(reply, "summary", &parsed); err == nil && strings.TrimSpace(parsed.Summary) == "" {
		err = errors.New("the summary was empty")
	}
	return parsed, err
}

func parseReview(reply string) (parsed reviewReply, err error) {
	const mostHours = 10_000
	if err = llm.DecodeJSON(reply, "metrics", &parsed); err != nil {
		return parsed, err
	} else if parsed.Metrics == nil {
		return parsed, errors.New(`the reply's "metrics" must be an object`)
	}
	for _, metric := range panel.AllMetrics {
		least, most := 1.0, 10.0
		if metric.InHours() {
			least, most = 0, mostHours
		}
		if value, given := parsed.Metrics.Get(metric); given && (value < least || value > most) {
			return parsed, fmt.Errorf("%s was %v, and must be null or from %v to %v", metric, value, least, most)
		}
	}
	if c := parsed.Confidence; c != nil && (*c < 0 || *c > 1) {
		return parsed, fmt.Errorf("confidence was %v, and must be from 0 to 1", *c)
	}
	return parsed, nil
}
