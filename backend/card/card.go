// Package card is the report card: plain types that every layer shares, and the arithmetic of consensus and score.
package card

import (
	"slices"
	"time"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/documents/quality"

	"github.com/samber/lo"
)

// Status says how an evaluation ended.
type Status string

// The statuses.
const (
	Evaluated Status = "evaluated"
	// Partial means that a reviewer dropped out.
	Partial Status = "partial"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// The engines that are not a language model, whose name is "provider/model".
const (
	Builtin = "builtin"
	// Imported cards were made by another tool, whose score and convergence follow other formulas.
	Imported = "imported"
)

// IsModel reports whether an engine is a language model that Quorum asked.
func IsModel(engine string) bool { return engine != "" && engine != Builtin && engine != Imported }

// Card is an evaluation as it is stored and as `--json` prints it. Keys may be added, and never renamed.
type Card struct {
	// Commit is nil for work that has not landed. For several commits that landed together it is their merge, or else the last of them.
	Commit  *string       `json:"commit"`
	Origin  change.Origin `json:"origin"`
	Author  change.Person `json:"author"`
	Date    time.Time     `json:"date" ts_type:"string"`
	Subject string        `json:"subject"`
	Body    string        `json:"body"`
	// Base is the commit that the change was compared with. Head is the tip of a range or a landing, and Commits are a landing's, newest first.
	Base        string          `json:"base,omitempty"`
	Head        string          `json:"head,omitempty"`
	CommitCount int             `json:"commitCount,omitempty"`
	Commits     []Part          `json:"commits,omitempty"`
	Merge       bool            `json:"merge,omitempty"`
	PullRequest int             `json:"pullRequest,omitempty"`
	CoAuthors   []change.Person `json:"coAuthors,omitempty"`
	// AssistedBy names coding agents. A change that names none may be assisted too.
	AssistedBy []string `json:"assistedBy"`
	// Intent is the kind of work. Explained is set when the message gives a reason or refers to an issue.
	Intent    change.Intent `json:"intent"`
	Explained bool          `json:"explained"`

	Status      Status    `json:"status"`
	Reason      string    `json:"reason"`
	Engine      string    `json:"engine"`
	RuleVersion int       `json:"ruleVersion"`
	EvaluatedAt time.Time `json:"evaluatedAt" ts_type:"string"`

	// DeveloperOverview is Overview as Markdown.
	DeveloperOverview string           `json:"developerOverview"`
	Overview          Overview         `json:"overview"`
	Files             []FileEntry      `json:"files"`
	Documents         []DocumentChange `json:"documents,omitempty"`
	// Limits says what the review could not see.
	Limits []string `json:"limits"`
	// Warnings are those of the Limits that are about the reports that were given. Coverage is nil unless one matched.
	Warnings []string  `json:"warnings,omitempty"`
	Coverage *Coverage `json:"coverage,omitempty"`

	Metrics    Totals      `json:"metrics"`
	ScoreParts []ScorePart `json:"scoreParts"`
	// SourceLines are the meaningful ones outside tests, docs and settings. NewBranches is the net number that they add.
	SourceLines           int            `json:"sourceLines"`
	NewBranches           int            `json:"newBranches"`
	MeaningfulLines       int            `json:"meaningfulLines"`
	ConvergenceScore      *float64       `json:"convergenceScore"`
	FirstRoundConvergence *float64       `json:"firstRoundConvergence"`
	StopReason            StopReason     `json:"stopReason"`
	ConvergenceTarget     float64        `json:"convergenceTarget"`
	Recommendation        Recommendation `json:"recommendation"`
	// Label says what a change with no score is, such as "docs only".
	Label string `json:"label,omitempty"`
	// NothingToJudge is set for a chore, and for code with no logic in it. Such a change has a score only if a major fault is found in it.
	NothingToJudge bool        `json:"nothingToJudge,omitempty"`
	CloseRead      []CloseRead `json:"closeRead"`
	// Risk is the probability that the change will need a fix. It is nil for a skipped, failed or imported card.
	Risk        *float64     `json:"risk"`
	RiskReasons []RiskReason `json:"riskReasons,omitempty"`
	// PublishedRisk, Outcome and Hours are laid over a stored card. The first is set where Risk was recalibrated from it.
	PublishedRisk *float64  `json:"publishedRisk,omitempty"`
	Outcome       *Outcome  `json:"outcome,omitempty"`
	Hours         *Hours    `json:"hours,omitempty"`
	Findings      []Finding `json:"findings"`
	// Muted are what comments in the code mute, each with the comment's reason as its Mark.
	Muted []Finding `json:"muted,omitempty"`
	// Rescoring is set when findings were dismissed. They are then not among Findings.
	Rescoring *Rescoring    `json:"rescoring,omitempty"`
	Rounds    []RoundRecord `json:"rounds,omitzero"`
	LinesRead LinesRead     `json:"linesRead"`
	Tokens    Tokens        `json:"tokens"`
	// Model is set on a card that a language model made.
	Model *ModelRecord `json:"model,omitempty"`
}

// Part is one of several commits that landed together.
type Part struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
}

// Hashes lists the commits that the card is of, if its work has landed.
func (c *Card) Hashes() []string {
	if c.Origin == change.FromCommit && c.Commit != nil {
		return []string{*c.Commit}
	}
	return lo.Map(c.Commits, func(part Part, _ int) string { return part.Commit })
}

// Totals is the consensus, with the two figures derived from it.
type Totals struct {
	Metrics
	NetDebtHours *float64 `json:"netDebtHours"`
	CommitScore  *float64 `json:"commitScore"`
}

// NewTotals derives net debt from a consensus, and leaves the score to the caller.
func NewTotals(consensus Metrics) Totals {
	metrics := Totals{Metrics: consensus}
	if debt, assessed := consensus.NetDebt(); assessed {
		metrics.NetDebtHours = &debt
	}
	return metrics
}

// Overview is what a change does, without opinion. Names from the repository stand between backticks.
type Overview struct {
	Summary    string   `json:"summary"`
	Details    string   `json:"details"`
	KeyChanges []string `json:"keyChanges"`
	Breaking   []string `json:"breakingChanges"`
	// Failure says why this is the built-in overview and not the model's.
	Failure string `json:"failure,omitempty"`
}

// FileEntry is a changed file. Note says what it is where the kind alone would mislead.
type FileEntry struct {
	Path    string        `json:"path"`
	OldPath string        `json:"oldPath"`
	Kind    string        `json:"kind"`
	Status  change.Status `json:"status"`
	Added   int           `json:"added"`
	Deleted int           `json:"deleted"`
	Counted bool          `json:"counted"`
	Note    string        `json:"note,omitempty"`
	// Uncovered lists the added lines that a coverage report says did not run.
	Uncovered []int `json:"uncovered,omitempty"`
}

// OnlyFormatting is the Note on a file in which nothing but layout changed.
const OnlyFormatting = "formatting only"

// Coverage counts the added lines that can run, and those of them that did.
type Coverage struct {
	Covered int `json:"covered"`
	Total   int `json:"total"`
}

// DocumentChange is what a change did to the score of one document of a known type. Before is nil for a new one.
type DocumentChange struct {
	Before *float64           `json:"before"`
	After  quality.Assessment `json:"after"`
}

// LinesRead compares the changed lines that the reviewers saw with all those that count.
type LinesRead struct {
	Read  int `json:"read"`
	Total int `json:"total"`
}

// Conclude fills in the card from a discussion of its change.
func (c *Card) Conclude(discussion Discussion) {
	first, last := discussion.Rounds[0], discussion.Rounds[len(discussion.Rounds)-1]
	c.Status = Evaluated
	c.Rounds = discussion.Rounds
	c.Findings = discussion.Findings
	c.StopReason = discussion.StopReason
	c.FirstRoundConvergence = first.Convergence
	c.Judge(last.Consensus, last.Convergence)
	if c.Metrics.CommitScore != nil && !c.NothingToJudge {
		c.Label = ""
	}
	if len(discussion.Absent) > 0 {
		names := lo.Map(discussion.Absent, func(role Role, _ int) string { return role.Name() })
		c.Limits = append(
			c.Limits,
			"Left off the panel by `agents.enabled`: "+text.List(names, len(names))+". Nothing is known of what they look for.",
		)
	}
	if discussion.Failure != nil {
		c.Status, c.Reason = Partial, discussion.Failure.Error()
		if len(first.Assessments) == 0 {
			c.Status, c.Rounds, c.StopReason = Failed, []RoundRecord{}, ""
		}
	}
}

// Judge gives the card its score and verdict, from where the panel stands and the findings that count.
func (c *Card) Judge(consensus Metrics, convergence *float64) {
	c.Metrics, c.ConvergenceScore = NewTotals(consensus), convergence
	c.Metrics.CommitScore, c.ScoreParts = CommitScore(consensus, c.MeaningfulLines)
	isFaulty := slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Severity.Rank() >= Major.Rank() })
	// Being simple and leaving no debt earn nothing alone.
	hasSubstance := consensus.CodeQuality != nil || consensus.TestCoverage != nil
	if (c.NothingToJudge || !hasSubstance) && !isFaulty {
		c.Metrics.CommitScore, c.ScoreParts = nil, []ScorePart{}
	}
	c.Recommendation = c.Recommend()
}

// LatestAssessments returns each reviewer's last answer, as rescored, in the order of Roles.
func (c *Card) LatestAssessments() []Assessment {
	if c.Rescoring != nil {
		return c.Rescoring.Assessments
	}
	latest := map[Role]Assessment{}
	for _, round := range c.Rounds {
		for _, assessment := range round.Assessments {
			latest[assessment.AgentRole] = assessment
		}
	}
	var ordered []Assessment
	for _, role := range Roles {
		if assessment, answered := latest[role]; answered {
			ordered = append(ordered, assessment)
		}
	}
	return ordered
}
