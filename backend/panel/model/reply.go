package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"quorum/backend/panel"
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

// decode finds the last object that has the given key, in a reply that may hold thinking, prose and fences.
func decode(reply, key string, into any) error {
	const maxTries = 200
	if before, after, thought := strings.Cut(reply, "</think>"); thought && !strings.Contains(before, `"`+key+`"`) || thought && strings.HasPrefix(strings.TrimSpace(reply), "<think>") {
		reply = after
	}
	if strings.TrimSpace(reply) == "" {
		return errors.New("the reply was empty")
	}
	var found json.RawMessage
	for tries := 0; strings.Contains(reply, "{") && tries < maxTries; tries++ {
		reply = reply[strings.IndexByte(reply, '{'):]
		var fields map[string]json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(reply))
		length := int64(1)
		if decoder.Decode(&fields) == nil && fields[key] != nil {
			length = decoder.InputOffset()
			found = json.RawMessage(reply[:length])
		}
		reply = reply[length:]
	}
	if found == nil {
		return fmt.Errorf("the reply held no complete JSON object with %q", key)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(found, into)); ok {
		return fmt.Errorf("the reply's %q cannot be a %s", wrong.Field, wrong.Value)
	}
	return nil
}

func parseOverview(reply string) (parsed overviewReply, err error) {
	if err = decode(reply, "summary", &parsed); err == nil && strings.TrimSpace(parsed.Summary) == "" {
		err = errors.New("the summary was empty")
	}
	return parsed, err
}

func parseReview(reply string) (parsed reviewReply, err error) {
	const mostHours = 10_000
	if err = decode(reply, "metrics", &parsed); err != nil {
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
