package card

import (
	"quorum/backend/base/stats"
)

// Tokens is what a language model was paid for. TotalCost is in US dollars, and nil when the price is unknown.
type Tokens struct {
	InputTokens  int      `json:"inputTokens"`
	OutputTokens int      `json:"outputTokens"`
	TotalCost    *float64 `json:"totalCost"`
}

// NoTokens is the start of a sum.
func NoTokens() Tokens { return Tokens{TotalCost: new(0.0)} }

// Add sums two amounts. If either cost is unknown, so is the sum's.
func (t *Tokens) Add(other Tokens) {
	t.InputTokens += other.InputTokens
	t.OutputTokens += other.OutputTokens
	if t.TotalCost == nil || other.TotalCost == nil {
		t.TotalCost = nil
	} else {
		t.TotalCost = new(stats.Round(*t.TotalCost+*other.TotalCost, 8))
	}
}

// ModelRecord is how a model's card was made.
type ModelRecord struct {
	Calls  []Call    `json:"calls"`
	Budget BudgetUse `json:"budget"`
	// Divided is set when the reviewers were given different parts of the diff.
	Divided bool `json:"divided"`
	// DroppedFindings counts those whose quote was not in the change.
	DroppedFindings int      `json:"droppedFindings"`
	Queries         []Search `json:"queries"`
}

// Call is one question to the model. Round is 0 for the overview.
type Call struct {
	AgentName string `json:"agentName"`
	Round     int    `json:"round"`
	// Cached is set for an answer that was paid for earlier.
	Cached bool `json:"cached"`
	Tokens
}

// BudgetUse is how full the fullest prompt was, and what did not fit in some prompt.
type BudgetUse struct {
	ContextTokens int      `json:"contextTokens"`
	LargestPrompt int      `json:"largestPrompt"`
	Level         string   `json:"level"`
	Dropped       []string `json:"dropped"`
}
