// Package lifecycle turns transcripts into what can be searched and counted: runs, snippets, failures with
// their recoveries, and sequences of tools.
package lifecycle

import (
	"time"

	"quorum/backend/lifecycle/errortext"
)

// Labels are what a caller says about a transcript's main run. What is unset is worked out from the transcript.
type Labels struct {
	AgentID    string   `json:"agentId,omitempty"`
	AgentType  string   `json:"agentType,omitempty"`
	TaskID     string   `json:"taskId,omitempty"`
	Success    *bool    `json:"success,omitempty"`
	Confidence *float64 `json:"confidence,omitempty"`
}

// leastConfidence is the given confidence under which a run has failed.
const leastConfidence = 0.70

// Run is one agent's session, or a subagent's part of one.
type Run struct {
	ID        string `json:"id"`
	AgentType string `json:"agentType"`
	TaskID    string `json:"taskId"`
	// ParentID is the session of a subagent.
	ParentID string `json:"parentId"`
	// ForkedFrom is the run whose steps this one's transcript starts by repeating. They count only there.
	ForkedFrom string `json:"forkedFrom"`
	// Title is the one that the session was given, or else the start of the first thing that the user asked.
	Title     string    `json:"title"`
	Folder    string    `json:"folder"`
	Branch    string    `json:"branch"`
	Model     string    `json:"model"`
	StartedAt time.Time `json:"startedAt" ts_type:"string"`
	EndedAt   time.Time `json:"endedAt" ts_type:"string"`
	Counts
	Success bool `json:"success"`
	// Confidence is nil unless someone reported one. Held is Success, but for the rule on low confidence.
	Confidence *float64 `json:"confidence"`
	Held       bool     `json:"-"`
}

// Counts are what a run, or a reading, holds.
type Counts struct {
	ToolCalls   int `json:"toolCalls"`
	ToolResults int `json:"toolResults"`
	// Errors are tools'. OtherErrors are those of the agent or its model.
	Errors       int `json:"errors"`
	OtherErrors  int `json:"otherErrors"`
	Recoveries   int `json:"recoveries"`
	InputTokens  int `json:"inputTokens"`
	OutputTokens int `json:"outputTokens"`
}

// Add sums two counts.
func (c *Counts) Add(other Counts) {
	c.ToolCalls += other.ToolCalls
	c.ToolResults += other.ToolResults
	c.Errors += other.Errors
	c.OtherErrors += other.OtherErrors
	c.Recoveries += other.Recoveries
	c.InputTokens += other.InputTokens
	c.OutputTokens += other.OutputTokens
}

// SnippetType is what a snippet tells.
type SnippetType string

// The types.
const (
	Prompt   SnippetType = "prompt"
	Title    SnippetType = "title"
	Decision SnippetType = "decision"
	ToolUse  SnippetType = "tool_use"
	Error    SnippetType = "error"
	Recovery SnippetType = "recovery"
)

// Outcome is how a step ended.
type Outcome string

// The outcomes. Unanswered is a call with no result so far, and a decision has none.
const (
	Succeeded  Outcome = "success"
	Failed     Outcome = "error"
	Unanswered Outcome = "unanswered"
)

// Snippet is one readable step of a run.
type Snippet struct {
	ID        string      `json:"id"`
	RunID     string      `json:"agentId"`
	AgentType string      `json:"agentType"`
	TaskID    string      `json:"taskId"`
	Type      SnippetType `json:"snippetType"`
	Text      string      `json:"snippet"`
	Tool      string      `json:"tool"`
	Outcome   Outcome     `json:"outcome"`
	At        time.Time   `json:"timestamp" ts_type:"string"`
	Line      int         `json:"lineNumber"`
}

// Failure is one occurrence of an error. Its ID is its snippet's.
type Failure struct {
	ID, RunID, AgentType, PatternID, Tool string
	Mode                                  errortext.Mode
	// Cause is the line that says what went wrong.
	Cause string
	At    time.Time
}

// RecoveryRecord is the recovery from a failure.
type RecoveryRecord struct {
	FailureID, PatternID string
	// Strategy words the steps in general, and Example as they were.
	Strategy, Example string
}

// Sequence is some tools in a row, with commas between, within one run.
type Sequence struct{ RunID, AgentType, Tools string }

// SequenceUses adds up a sequence. One succeeded if none of its calls failed.
type SequenceUses struct {
	Uses, Successes int
	// Reached counts the uses in which every call but the last succeeded.
	Reached int
	// Timed counts the uses that Milliseconds is the sum of.
	Timed        int
	Milliseconds int64
}

// Edit is a file that a run changed.
type Edit struct {
	RunID, Path string
	At          time.Time
}

// Commit is a hash, perhaps short, that `git commit` gave a run.
type Commit struct{ RunID, Hash string }

// Batch is all that a stretch of a transcript adds. It is stored whole or not at all.
type Batch struct {
	// Runs are those that changed, each with the state that reading on needs.
	Runs     []SavedRun
	Snippets []*Snippet
	// Outcomes are for calls in earlier batches, by snippet ID.
	Outcomes  map[string]Outcome
	Failures  []Failure
	Mendings  []RecoveryRecord
	Sequences map[Sequence]SequenceUses
	Edits     []Edit
	Commits   []Commit
	// Openings are the keys by which a fork finds this transcript.
	Openings []int64
	// Archive is the stretch itself, masked.
	Archive []byte

	Counts
	// SkippedLines counts those that are not JSON, and FirstSkipped is the number of the first.
	SkippedLines, FirstSkipped int
}

// SavedRun is a run with its reader's state. Key tells it from the transcript's other runs.
type SavedRun struct {
	Run
	Key   string
	State []byte
}
