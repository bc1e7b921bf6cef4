// Package codewave reads and writes the tree of files that CodeWave keeps, `.evaluated-commits`.
package codewave

import (
	"fmt"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/card"
)

const (
	treeName    = ".evaluated-commits"
	indexFile   = "index.json"
	resultsFile = "results.json"
	historyFile = "history.json"
	// maxFileBytes is hundreds of times the largest file that CodeWave writes.
	maxFileBytes = 64 << 20
)

// results is the latest evaluation of a commit. The keys from Engine on are Quorum's additions.
type results struct {
	Timestamp         string   `json:"timestamp"`
	Metadata          metadata `json:"metadata"`
	DeveloperOverview string   `json:"developerOverview"`
	Agents            []agent  `json:"agents"`

	Engine           string              `json:"engine,omitempty"`
	Recommendation   card.Recommendation `json:"recommendation,omitempty"`
	Metrics          metrics             `json:"metrics,omitempty"`
	ConvergenceScore *float64            `json:"convergenceScore"`
	Findings         []card.Finding      `json:"findings"`
	CloseRead        []card.CloseRead    `json:"closeRead"`
	Label            string              `json:"label,omitempty"`
	Examinations     []card.Examination  `json:"examinations,omitempty"`
}

type metadata struct {
	CommitHash    string `json:"commitHash"`
	CommitAuthor  string `json:"commitAuthor"`
	CommitDate    string `json:"commitDate"`
	CommitMessage string `json:"commitMessage"`
	Source        string `json:"source"`
}

// agent is one reviewer's answer in one round. Rounds count from 0.
type agent struct {
	Summary            string   `json:"summary"`
	Details            string   `json:"details"`
	Metrics            metrics  `json:"metrics"`
	Concerns           []string `json:"concerns"`
	TokenUsage         tokens   `json:"tokenUsage"`
	InternalIterations int      `json:"internalIterations"`
	ClarityScore       *float64 `json:"clarityScore"`
	AgentName          string   `json:"agentName"`
	AgentRole          string   `json:"agentRole"`
	Round              int      `json:"round"`
}

type tokens struct {
	InputTokens  int `json:"inputTokens"`
	OutputTokens int `json:"outputTokens"`
	TotalTokens  int `json:"totalTokens"`
}

type spending struct {
	tokens
	TotalCost *float64 `json:"totalCost"`
}

// run is an entry of history.json. Engine is Quorum's addition.
type run struct {
	Timestamp        string   `json:"timestamp"`
	Source           string   `json:"source"`
	EvaluationNumber int      `json:"evaluationNumber"`
	Metrics          metrics  `json:"metrics"`
	Tokens           spending `json:"tokens"`
	ConvergenceScore *float64 `json:"convergenceScore"`
	Engine           string   `json:"engine,omitempty"`
}

type indexEntry struct {
	Directory string `json:"directory"`
	metadata
	LastEvaluated   string  `json:"lastEvaluated"`
	EvaluationCount int     `json:"evaluationCount"`
	Metrics         metrics `json:"metrics"`
}

// metrics holds whatever a model answered, which is not always a number.
type metrics map[string]any

const scoreKey = "commitScore"

const timestampLayout = "2006-01-02T15:04:05.000Z"

func timestamp(moment time.Time) string { return moment.UTC().Format(timestampLayout) }

// readJSON leaves into alone if there is no such file.
func readJSON(path string, into any) error {
	data, err := files.ReadUpTo(path, maxFileBytes)
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := text.UnmarshalJSON(data, into); err != nil {
		return fmt.Errorf("%s, %w", path, err)
	}
	return nil
}
