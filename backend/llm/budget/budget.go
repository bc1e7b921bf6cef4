// Package budget estimates tokens, and decides what fits in a model's context.
package budget

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

// Tokens estimates a text at four characters a token.
func Tokens(s string) int { return (utf8.RuneCountInString(s) + 3) / 4 }

// Config splits a model's window between the prompt and the reply.
type Config struct {
	TotalTokens     int     `json:"totalTokens"`
	ContextFraction float64 `json:"contextFraction"`
	// The thresholds are shares of the context.
	WarningThreshold   float64 `json:"warningThreshold"`
	HardLimitThreshold float64 `json:"hardLimitThreshold"`
}

// Default is the budget for a window of the given size.
func Default(totalTokens int) Config { return Config{totalTokens, 0.7, 0.85, 0.95} }

// Validate says what is wrong with a budget, if anything.
func (c Config) Validate() error {
	switch {
	case c.TotalTokens < 1:
		return fault.New(fault.Usage, "totalTokens must be above 0")
	case c.ContextFraction <= 0 || c.ContextFraction >= 1:
		return fault.New(fault.Usage, "contextFraction must lie between 0 and 1")
	case c.WarningThreshold <= 0 || c.WarningThreshold >= c.HardLimitThreshold || c.HardLimitThreshold > 1:
		return fault.New(fault.Usage, "warningThreshold must be above 0 and below hardLimitThreshold, which is at most 1")
	}
	return nil
}

// ParseAIWG reads AIWG's context-budget.json. What it leaves out keeps AIWG's default.
func ParseAIWG(data []byte) (Config, error) {
	file := struct {
		Config
		GenerationFraction float64 `json:"generationFraction"`
	}{Default(200_000), 0.3}
	var given map[string]any
	if err := cmp.Or(text.UnmarshalJSON(data, &given), text.UnmarshalJSON(data, &file)); err != nil {
		return Config{}, fault.New(fault.Invalid, "it is not a budget in JSON: %w", err)
	}
	// Either would put defaults in the place of the user's settings, unasked.
	keys := []string{"totalTokens", "contextFraction", "generationFraction", "warningThreshold", "hardLimitThreshold"}
	if at := slices.IndexFunc(keys, func(key string) bool { value, has := given[key]; return has && value == nil }); at >= 0 {
		return Config{}, fault.New(fault.Invalid, "%s is null; give a number, or leave it out", keys[at])
	}
	if !slices.ContainsFunc(keys, func(key string) bool { return given[key] != nil }) {
		return Config{}, fault.New(fault.Invalid, "it has none of %s", strings.Join(keys, ", "))
	}
	if math.Abs(file.ContextFraction+file.GenerationFraction-1) > 0.001 {
		return Config{}, fault.New(fault.Invalid, "contextFraction and generationFraction must add up to 1")
	}
	return file.Config, file.Validate()
}

// Context is the tokens that a prompt may take.
func (c Config) Context() int { return int(math.Round(float64(c.TotalTokens) * c.ContextFraction)) }

// Comfortable is the most that a prompt may take and stay under the warning level.
func (c Config) Comfortable() int {
	return int(math.Ceil(float64(c.Context())*c.WarningThreshold-1e-9)) - 1
}

// Level says how full the context is.
type Level string

// The levels.
const (
	OK       Level = "ok"
	Warning  Level = "warning"
	Critical Level = "critical"
	Exceeded Level = "exceeded"
)

// Level rates a prompt of the given size.
func (c Config) Level(tokens int) Level {
	switch share := float64(tokens) / float64(c.Context()); {
	case share > 1:
		return Exceeded
	case share >= c.HardLimitThreshold:
		return Critical
	case share >= c.WarningThreshold:
		return Warning
	}
	return OK
}

// Source says who asked for an item. Its value is the item's base priority.
type Source float64

// The sources. The first two are never dropped.
const (
	System    Source = 1
	AtMention Source = 0.9
	User      Source = 0.7
	Auto      Source = 0.5
)

// Item is a piece of a prompt.
type Item struct {
	Name, Text string
	Source     Source
	// Similarity to the task, from 0 to 1, adds up to 0.1 to its priority.
	Similarity float64
}

func (i Item) priority() float64 { return float64(i.Source) + 0.1*max(0, min(1, i.Similarity)) }

// Pack drops items, lowest priority and then last first, until the prompt is under the warning level.
// It reports which items stay, and their tokens.
func (c Config) Pack(items []Item) (kept []bool, tokens int, err error) {
	kept = slices.Repeat([]bool{true}, len(items))
	var droppable []int
	for i, item := range slices.Backward(items) {
		tokens += Tokens(item.Text)
		if item.Source <= User {
			droppable = append(droppable, i)
		}
	}
	slices.SortStableFunc(droppable, func(a, b int) int { return cmp.Compare(items[a].priority(), items[b].priority()) })
	for _, i := range droppable {
		if c.Level(tokens) == OK {
			break
		}
		kept[i], tokens = false, tokens-Tokens(items[i].Text)
	}
	if c.Level(tokens) == Exceeded {
		return nil, tokens, fault.New(
			fault.Invalid,
			"the instructions and pinned files alone take %s tokens, and the budget is %s; raise llm.contextTokens or pin less",
			text.Number(tokens),
			text.Number(c.Context()),
		)
	}
	return kept, tokens, nil
}
