package lifecycle

import (
	"strings"
	"time"

	"quorum/backend/base/stats"
	"quorum/backend/lifecycle/errortext"
)

// FailurePattern is a cluster of like errors of one type of agent.
type FailurePattern struct {
	ID        string         `json:"id"`
	AgentType string         `json:"agentType"`
	Mode      errortext.Mode `json:"failureMode"`
	// RootCause is the latest occurrence's own words.
	RootCause string `json:"rootCause"`
	// RecoveryStrategy is the one that worked most often, or "" if none has. StrategyUses counts those times.
	RecoveryStrategy string `json:"recoveryStrategy"`
	RecoveryExample  string `json:"recoveryExample"`
	StrategyUses     int    `json:"strategyUses"`
	Occurrences      int    `json:"occurrenceCount"`
	// ResolutionRate is the share of occurrences that had a recovery.
	ResolutionRate float64   `json:"resolutionRate"`
	LastSeen       time.Time `json:"lastSeen" ts_type:"string"`
	Tool           string    `json:"tool"`
	// LastRunID has the latest occurrence.
	LastRunID string `json:"lastAgentId"`
}

// Searched is the text by which a pattern is found.
func (p FailurePattern) Searched() string {
	return p.RootCause + ". " + p.Mode.Meaning() + " (" + strings.ReplaceAll(string(p.Mode), "_", " ") + ", " + p.Tool +
		"). " + p.RecoveryStrategy
}

// ToolPattern is a sequence of tools that one type of agent uses.
type ToolPattern struct {
	AgentType   string   `json:"agentType"`
	Sequence    string   `json:"toolSequence"`
	SuccessRate float64  `json:"successRate"`
	Uses        int      `json:"usageCount"`
	Duration    *float64 `json:"avgDurationMs"`
	// Advice is "" unless someone could act on it.
	Advice string `json:"advice"`
}

// Calibration sets the runs that reported a confidence within one tenth against how many of them held.
type Calibration struct {
	AgentType string  `json:"agentType"`
	Reported  float64 `json:"confidenceReported"`
	Actual    float64 `json:"confidenceActual"`
	Runs      int     `json:"runs"`
	// ContextSize is their mean input tokens.
	ContextSize int `json:"contextSize"`
	// Outcome is "overconfident", "underconfident", "calibrated" or "too few runs".
	Outcome string `json:"outcome"`
}

// Tenth is 0 for a confidence under 0.1, and 9 for one from 0.9.
func (c Calibration) Tenth() int { return min(9, int(10*c.Reported+1e-9)) }

// Judge fills in the outcome: whether the reported figure is outside the 95% interval of the actual one.
func (c *Calibration) Judge() {
	const fewest = 5
	switch low, high := stats.WilsonInterval(c.Actual, c.Runs); {
	case c.Runs < fewest:
		c.Outcome = "too few runs"
	case c.Reported > high:
		c.Outcome = "overconfident"
	case c.Reported < low:
		c.Outcome = "underconfident"
	default:
		c.Outcome = "calibrated"
	}
}

// Stats sums up the database.
type Stats struct {
	Runs int `json:"runs"`
	// RecentFailures counts the runs that failed in the last 7 days.
	RecentFailures int         `json:"recentFailures"`
	ByType         []TypeStats `json:"agentTypes"`
	Modes          []ModeStats `json:"failureModes"`
}

// TypeStats sums up one type of agent.
type TypeStats struct {
	AgentType    string `json:"agentType"`
	Runs         int    `json:"runs"`
	Failed       int    `json:"failed"`
	ToolCalls    int    `json:"toolCalls"`
	Errors       int    `json:"errors"`
	Recoveries   int    `json:"recoveries"`
	InputTokens  int    `json:"inputTokens"`
	OutputTokens int    `json:"outputTokens"`
}

// ModeStats counts the errors of one mode.
type ModeStats struct {
	Mode        errortext.Mode `json:"failureMode"`
	Occurrences int            `json:"occurrenceCount"`
	Recovered   int            `json:"recovered"`
}
