package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/card"
	"quorum/backend/llm"
)

type overviewReply struct {
	Summary, Details string
	KeyChanges       []string
}

type reviewReply struct {
	Summary, Details string
	Confidence       *float64
	Metrics          *card.Metrics
	// Findings are read one by one, so that a malformed one is dropped and the scores stand.
	Findings []json.RawMessage
	Concerns []string
	Queries  []struct {
		Q     string
		Store card.SearchScope
	}
}

// claim is a finding whose quote has not been checked.
type claim struct {
	File, Quote, Message string
	Line                 json.RawMessage
	Severity             card.Severity
	Pillar               card.Metric
}

// verdict is a ruling whose quote has not been checked.
type verdict struct {
	Finding             json.Number
	Ruling              card.Ruling
	Reason, File, Quote string
}

// rulings has the forms in which models write each ruling.
var rulings = map[string]card.Ruling{
	"upheld": card.Upheld, "uphold": card.Upheld, "lowered": card.Lowered, "lower": card.Lowered,
	"withdrawn": card.Withdrawn, "withdraw": card.Withdrawn,
}

// parseRulings returns the first ruling on each of the findings, by id. A malformed one is left out, and the others count.
func parseRulings(reply string, findings []card.Finding) (map[int]verdict, error) {
	var parsed struct{ Rulings []json.RawMessage }
	err := llm.DecodeJSON(reply, "rulings", &parsed)
	if err != nil {
		return nil, err
	}
	verdicts := map[int]verdict{}
	for _, encoded := range slices.Backward(parsed.Rulings) {
		var v verdict
		malformed := json.Unmarshal(encoded, &v) != nil
		v.Ruling = rulings[strings.ToLower(strings.TrimSpace(string(v.Ruling)))]
		at := slices.IndexFunc(findings, func(f card.Finding) bool { return strconv.Itoa(f.ID) == v.Finding.String() })
		if !malformed && at >= 0 && v.Ruling != "" && strings.TrimSpace(v.Reason) != "" {
			verdicts[findings[at].ID] = v
		}
	}
	if len(verdicts) == 0 {
		return nil, errors.New(`no entry of "rulings" had a finding's number, a reason and one of the three rulings`)
	}
	return verdicts, nil
}

func parseOverview(reply string) (parsed overviewReply, err error) {
	err = llm.DecodeJSON(reply, "summary", &parsed)
	if err == nil && strings.TrimSpace(parsed.Summary) == "" {
		err = errors.New("the summary was empty")
	}
	return parsed, err
}

func parseReview(reply string) (parsed reviewReply, err error) {
	const mostHours = 10_000
	err = llm.DecodeJSON(reply, "metrics", &parsed)
	if err != nil {
		return parsed, err
	}
	if parsed.Metrics == nil {
		return parsed, errors.New(`the reply's "metrics" must be an object`)
	}
	for _, metric := range card.AllMetrics {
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
