// Package prices knows what models cost, and the few other facts about them that a request depends on.
package prices

import (
	"cmp"
	"regexp"
	"strconv"
)

// Rates are US dollars for a million tokens. A rate for the cache that is 0 is taken to be that of other input.
type Rates struct {
	Input      float64 `json:"input"`
	Output     float64 `json:"output"`
	CacheRead  float64 `json:"cacheRead,omitempty"`
	CacheWrite float64 `json:"cacheWrite,omitempty"`
}

// Price is a model's rates.
type Price struct {
	Rates
	// Long applies to the whole of a call whose input is over LongAbove tokens.
	Long      *Rates `json:"long,omitempty"`
	LongAbove int    `json:"longAbove,omitempty"`
}

// Usage is the tokens of one call. Input includes the two cache counts.
type Usage struct {
	Input, Output         int
	CacheRead, CacheWrite int
}

// Cost prices one call. It is nil if the price is.
func (p *Price) Cost(u Usage) *float64 {
	if p == nil {
		return nil
	}
	r := p.Rates
	if p.Long != nil && u.Input > p.LongAbove {
		r = *p.Long
	}
	fresh := float64(u.Input-u.CacheRead-u.CacheWrite) * r.Input
	cached := float64(u.CacheRead)*cmp.Or(r.CacheRead, r.Input) + float64(u.CacheWrite)*cmp.Or(r.CacheWrite, r.Input)
	return new((fresh + cached + float64(u.Output)*r.Output) / 1e6)
}

var entryForm = regexp.MustCompile(`^(.+?)\s*=\s*(\d+(?:\.\d+)?)\s*/\s*(\d+(?:\.\d+)?)$`)

// IsEntry reports whether a user's entry has the form MODEL=INPUT/OUTPUT.
func IsEntry(entry string) bool { return entryForm.MatchString(entry) }

// Entered is the user's own price for a model, or nil. Cached input costs the same share of it as of the usual rates.
func Entered(entries []string, model string, usual Rates) *Price {
	for _, entry := range entries {
		match := entryForm.FindStringSubmatch(entry)
		if match == nil || match[1] != model {
			continue
		}
		// The pattern admits only numbers.
		input, _ := strconv.ParseFloat(match[2], 64)
		output, _ := strconv.ParseFloat(match[3], 64)
		scale := input / cmp.Or(usual.Input, 1)
		return &Price{Rates: Rates{input, output, scale * usual.CacheRead, scale * usual.CacheWrite}}
	}
	return nil
}
