package quality

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"quorum/backend/base/text"
	"quorum/backend/llm/budget"
)

// Benchmark is the tokens a line that AIWG takes from the MetaGPT paper, where they were spent on a line of code.
const Benchmark, redAbove = 124, 150

// Tokens is an estimate, at four characters each.
type Tokens struct {
	Total      int     `json:"totalTokens"`
	Lines      int     `json:"nonBlankLines"`
	PerLine    float64 `json:"tokensPerLine"`
	Characters int     `json:"characters"`
}

// CountTokens measures a text.
func CountTokens(content string) Tokens {
	t := Tokens{Characters: utf8.RuneCountInString(content)}
	for line := range strings.Lines(content) {
		if strings.TrimSpace(line) != "" {
			t.Lines++
		}
	}
	t.Total = budget.Tokens(content)
	t.PerLine = perLine(t.Total, t.Lines)
	return t
}

// CountReply measures a model's reply. JSON is laid out with a line for each value, and for each line of a text.
// reported is the provider's count of tokens, or 0.
func CountReply(reply string, reported int) Tokens {
	t := CountTokens(reply)
	var laidOut bytes.Buffer
	if start, end := strings.IndexByte(reply, '{'), strings.LastIndexByte(reply, '}'); start >= 0 && end > start &&
		json.Indent(&laidOut, []byte(reply[start:end+1]), "", "") == nil {
		t.Lines = CountTokens(strings.ReplaceAll(laidOut.String(), `\n`, "\n")).Lines
	}
	t.Total = cmp.Or(reported, t.Total)
	t.PerLine = perLine(t.Total, t.Lines)
	return t
}

// Complete works out the tokens a line of an imported record, if it has none. It is false if a count is missing.
func (t *Tokens) Complete() bool {
	if t.PerLine <= 0 {
		t.PerLine = perLine(t.Total, t.Lines)
	}
	// A blank text has characters but no line, and then no tokens a line.
	return t.Total > 0 && (t.Lines > 0 || t.Lines == 0 && t.PerLine == 0 && t.Characters > 0) || *t == Tokens{}
}

func perLine(tokens, lines int) float64 {
	if lines == 0 {
		return 0
	}
	return round(float64(tokens) / float64(lines))
}

// Status is "green", "yellow" or "red".
func (t Tokens) Status() string {
	switch {
	case t.PerLine <= Benchmark:
		return "green"
	case t.PerLine <= redAbove:
		return "yellow"
	}
	return "red"
}

func recommendations(d *Document, tokens Tokens) []string {
	const most = 3
	advice := []string{}
	if tokens.Status() != "red" {
		return advice
	}
	lines := strings.Split(d.Text, "\n")
	order := make([]int, len(lines))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(lines[b]) - len(lines[a]) })
	for _, i := range order[:min(most, len(order))] {
		what := "Split it into a list, and cut what it repeats."
		if strings.Contains(lines[i], ";base64,") {
			what = "Move the embedded data to a file of its own."
		}
		if size := CountTokens(lines[i]).Total; size > redAbove {
			advice = append(advice, fmt.Sprintf("Line %d has %s. %s", i+1, text.Count(size, "token"), what))
		}
	}
	return append(advice, tokens.excess())
}

// TokenRecord is one version of an artifact, in AIWG's shape.
type TokenRecord struct {
	Path   string    `json:"artifactPath"`
	Type   string    `json:"artifactType"`
	Agent  string    `json:"agent"`
	At     time.Time `json:"timestamp" ts_type:"string"`
	Tokens Tokens    `json:"tokens"`
	Status string    `json:"thresholdStatus"`
}

// The types of a model's replies.
const (
	Overview = "overview"
	Review   = "review"
	Plan     = "okr-plan"
)

// Recommendation says how to bring one artifact's red status down.
type Recommendation struct {
	Path   string `json:"artifactPath"`
	Agent  string `json:"agent"`
	Advice string `json:"advice"`
}

// Recommend has one for each artifact whose latest record is red, the latest first. It takes records in order of time.
func Recommend(records []TokenRecord) []Recommendation {
	all, seen := []Recommendation{}, map[[2]string]bool{}
	for _, r := range slices.Backward(records) {
		key, advice := [2]string{r.Path}, "Assess it to see which lines to split."
		if slices.Contains([]string{Overview, Review, Plan}, r.Type) {
			key[1] = r.Agent
			advice = "It wrote long paragraphs; try a model that answers more briefly."
			// Twice the estimate from its characters.
			if r.Tokens.Total > r.Tokens.Characters/2 {
				advice = "Far more tokens were counted than its text suggests, as with hidden reasoning; try a model that reasons less."
			}
		}
		if !seen[key] && r.Status == "red" {
			all = append(all, Recommendation{r.Path, r.Agent, advice + " " + r.Tokens.excess()})
		}
		seen[key] = true
	}
	return all
}

func (t Tokens) excess() string {
	return fmt.Sprintf("Cutting %s would bring it to %d a line.", text.Count(t.Total-Benchmark*t.Lines, "token"), Benchmark)
}

// Efficiency sums up one agent's records.
type Efficiency struct {
	Agent   string  `json:"agent"`
	Records int     `json:"records"`
	Tokens  int     `json:"totalTokens"`
	Average float64 `json:"averageTokensPerLine"`
	Least   float64 `json:"minTokensPerLine"`
	Most    float64 `json:"maxTokensPerLine"`
	// Against is the percentage by which the average is above the benchmark.
	Against float64 `json:"vsBenchmarkPercent"`
	// Trend is "improving", "stable" or "degrading", and nil under four records.
	Trend *string `json:"trend"`
}

func byAgent[T any](records []T, agentOf func(T) string) (agents []string, groups map[string][]T) {
	groups = map[string][]T{}
	for _, record := range records {
		groups[agentOf(record)] = append(groups[agentOf(record)], record)
	}
	return slices.SortedFunc(maps.Keys(groups), text.CompareNames), groups
}

// Efficiencies takes records in order of time.
func Efficiencies(records []TokenRecord) []Efficiency {
	const fewest, band = 4, 5
	all := []Efficiency{}
	agents, groups := byAgent(records, func(r TokenRecord) string { return r.Agent })
	for _, agent := range agents {
		own := groups[agent]
		e := Efficiency{Agent: agent, Records: len(own), Average: average(own), Least: own[0].Tokens.PerLine}
		for _, r := range own {
			e.Tokens += r.Tokens.Total
			e.Least = min(e.Least, r.Tokens.PerLine)
			e.Most = max(e.Most, r.Tokens.PerLine)
		}
		// Records of one moment are different documents, and their order says nothing of time.
		e.Against = round(100 * (e.Average - Benchmark) / Benchmark)
		if len(own) >= fewest && !own[0].At.Equal(own[len(own)-1].At) {
			e.Trend = new("stable")
			if before, after := average(own[:len(own)/2]), average(own[len(own)/2:]); 100*after < (100-band)*before {
				e.Trend = new("improving")
			} else if 100*after > (100+band)*before {
				e.Trend = new("degrading")
			}
		}
		all = append(all, e)
	}
	return all
}

func average(records []TokenRecord) float64 {
	tokens, lines := 0, 0
	for _, r := range records {
		tokens, lines = tokens+r.Tokens.Total, lines+r.Tokens.Lines
	}
	return perLine(tokens, lines)
}
