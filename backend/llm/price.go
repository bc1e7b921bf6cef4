package llm

import (
	"regexp"
	"strconv"
)

// Price is US dollars for a million tokens.
type Price struct{ Input, Output float64 }

// listPrices go out of date, so llm.prices wins over them.
var listPrices = map[string]Price{
	"anthropic/claude-opus-4-5": {5, 25}, "anthropic/claude-sonnet-4-5": {3, 15}, "anthropic/claude-haiku-4-5": {1, 5},
	"openai/gpt-5": {1.25, 10}, "openai/gpt-5-mini": {0.25, 2}, "openai/gpt-4.1": {2, 8}, "openai/gpt-4.1-mini": {0.4, 1.6},
	"openai/gpt-4o": {2.5, 10}, "openai/gpt-4o-mini": {0.15, 0.6},
	"google/gemini-2.5-pro": {1.25, 10}, "google/gemini-2.5-flash": {0.3, 2.5},
	"xai/grok-4": {3, 15}, "groq/llama-3.3-70b-versatile": {0.59, 0.79},
}

var (
	priceEntry = regexp.MustCompile(`^(.+?)\s*=\s*(\d+(?:\.\d+)?)\s*/\s*(\d+(?:\.\d+)?)$`)
	dateSuffix = regexp.MustCompile(`-\d{4}-?\d{2}-?\d{2}$`)
)

// IsPriceEntry reports whether an entry has the form MODEL=INPUT/OUTPUT.
func IsPriceEntry(entry string) bool { return priceEntry.MatchString(entry) }

// Price looks in the user's entries first. It is nil for a model whose price is unknown.
func (e Endpoint) Price(entries []string) *Price {
	for _, entry := range entries {
		if match := priceEntry.FindStringSubmatch(entry); match != nil && match[1] == e.Model {
			// The pattern admits only numbers.
			input, _ := strconv.ParseFloat(match[2], 64)
			output, _ := strconv.ParseFloat(match[3], 64)
			return &Price{input, output}
		}
	}
	if price, listed := listPrices[dateSuffix.ReplaceAllString(e.Engine(), "")]; listed || e.Free {
		return &price
	}
	return nil
}

// Cost prices a call. The rates for cached input are Anthropic's; other providers' discounts are not taken off.
func (p *Price) Cost(u Usage) *float64 {
	if p == nil {
		return nil
	}
	const cacheReadDiscount, cacheWriteSurcharge = 0.9, 0.25
	input := float64(u.Input) - cacheReadDiscount*float64(u.CacheRead) + cacheWriteSurcharge*float64(u.CacheWrite)
	return new((input*p.Input + float64(u.Output)*p.Output) / 1e6)
}
