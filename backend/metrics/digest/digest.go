// Package digest boils a card down to what trends and profiles need, so that thousands can be held in memory.
package digest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"

	"github.com/samber/lo"
)

// Version rises with any change to Commit or Of. Stored digests of another version are made again from their cards.
const Version = 4

// Commit is the gist of one card: a commit's, or that of several that landed together.
type Commit struct {
	// ID is the evaluation's. It, Target, Hash and Fingerprint come from the evaluation's row.
	ID                        int64  `json:"-"`
	Target, Hash, Fingerprint string `json:"-"`
	// Parts are the hashes of the commits that landed together, or nil for a single commit.
	Parts []string `json:"-"`

	Author    change.Person   `json:"author"`
	CoAuthors []change.Person `json:"coAuthors,omitempty"`
	Date      time.Time       `json:"date"`
	Subject   string          `json:"subject"`
	Merge     bool            `json:"merge,omitempty"`
	Intent    change.Intent   `json:"intent,omitempty"`
	Explained bool            `json:"explained,omitempty"`
	// Lines counts meaningful lines, and Added all that were added outside tests.
	Lines int `json:"lines,omitempty"`
	Added int `json:"added,omitempty"`
	// SourceLines are the meaningful lines of the product, and NewBranches the net number that they add.
	SourceLines int `json:"source,omitempty"`
	NewBranches int `json:"branches,omitempty"`

	// Recommendation leaves close reads aside, since they enter no profile. WithCloseReads lays them over a copy: it
	// changes Recommendation, and makes CloseReads of the stored ones and the commit's risk.
	Recommendation   card.Recommendation    `json:"verdict"`
	StoredCloseReads []card.CloseReadReason `json:"closeReads,omitempty"`
	CloseReads       []card.CloseReadReason `json:"-"`
	Label            string                 `json:"label,omitempty"`

	Status           card.Status `json:"status"`
	Metrics          card.Totals `json:"metrics"`
	FirstConvergence *float64    `json:"first,omitempty"`
	Convergence      *float64    `json:"final,omitempty"`
	Files            []File      `json:"files,omitempty"`
	Findings         []Finding   `json:"findings,omitempty"`
	// Risk is the published model's. FirstScore is the commit score after round 1, where there was a later round.
	Risk       *float64 `json:"risk,omitempty"`
	FirstScore *float64 `json:"firstScore,omitempty"`
	// Calls are those of a model's reviewers who gave a confidence.
	Calls []Call `json:"calls,omitempty"`

	// History sets these where a neighbouring commit by the same author has the tests, or the docs.
	TestedApart, DocumentedApart bool `json:"-"`
	// Hours is laid over a copy of the digest, where someone entered the time or a model estimated it.
	Hours *Hours `json:"-"`
}

// Key is what the user's credits, hours and ticks are stored under.
func (c *Commit) Key() string { return cmp.Or(c.Target, c.Hash) }

// CommitHashes lists the commits that make up the change.
func (c *Commit) CommitHashes() []string { return lo.CoalesceSliceOrEmpty(c.Parts, []string{c.Hash}) }

// IsAmong reports whether a list names the change, or one of its commits.
func (c *Commit) IsAmong(hashes []string) bool {
	return slices.Contains(hashes, c.Hash) || lo.Some(hashes, c.Parts)
}

// IsHandled is true of a change once it, or any of its commits, has been taken off the queue.
func (c *Commit) IsHandled(handled map[string]bool) bool {
	return handled[c.Key()] || slices.ContainsFunc(c.Parts, func(hash string) bool { return handled[hash] })
}

// Count counts some changes, and the commits in them.
type Count struct {
	Commits int `json:"commits"`
	Changes int `json:"changes"`
}

// Add counts one more.
func (n *Count) Add(c *Commit) {
	n.Changes++
	n.Commits += max(1, len(c.Parts))
}

// CountOf counts them all.
func CountOf(changes []*Commit) (count Count) {
	for _, c := range changes {
		count.Add(c)
	}
	return count
}

// Call is whether a reviewer took the change for sound, with a quality of 5 or more and no major finding, and how sure it was.
type Call struct {
	Reviewer   card.Role `json:"reviewer"`
	Sound      bool      `json:"sound"`
	Confidence float64   `json:"confidence"`
}

func callsOf(reportCard *card.Card) (calls []Call) {
	for _, answer := range reportCard.LatestAssessments() {
		if answer.Confidence == nil {
			continue
		}
		quality, given := answer.Metrics.Get(card.Quality)
		objects := slices.ContainsFunc(reportCard.Findings, func(f card.Finding) bool {
			return f.AgentRole == answer.AgentRole && f.Severity.Rank() >= card.Major.Rank()
		})
		calls = append(calls, Call{answer.AgentRole, !objects && (!given || quality >= card.PassingScore), *answer.Confidence})
	}
	return calls
}

// Hours are a commit's times, where they say more than its size does. Impact is by whoever gave Ideal.
type Hours struct {
	Ideal, Actual, Impact float64
	Entered               bool
}

// WithHours copies the commit, giving it an estimate's times. Entered hours, unless 0, take the place of its actual time.
func (c Commit) WithHours(estimate *Commit, entered float64) *Commit {
	ideal, _ := estimate.Metrics.Get(card.IdealTime)
	actual, _ := estimate.Metrics.Get(card.ActualTime)
	impact, _ := estimate.Metrics.Get(card.Impact)
	c.Hours = &Hours{ideal, cmp.Or(entered, actual), impact, entered > 0}
	return &c
}

// File is a counted file of a commit.
type File struct {
	Path    string     `json:"p"`
	OldPath string     `json:"o,omitempty"`
	Deleted bool       `json:"x,omitempty"`
	Kind    facts.Kind `json:"k"`
	// Lines counts those added and deleted. Debt is the file's part of the commit's net debt, in hours.
	Lines int     `json:"n,omitempty"`
	Debt  float64 `json:"d,omitempty"`
	// IsLayout is set where the lines were only reformatted.
	IsLayout bool `json:"l,omitempty"`
	// Then is the name that the commit knew it by. History sets it, where Path is now another.
	Then string `json:"-"`
}

// NameThen is the file's path in the commit.
func (f File) NameThen() string { return cmp.Or(f.Then, f.Path) }

// IsWork is false for a file that was only renamed or reformatted.
func (f File) IsWork() bool { return f.Lines > 0 && !f.IsLayout }

// IsCode reports whether the file is source or test code.
func (f File) IsCode() bool { return f.Kind == facts.Source || f.Kind == facts.Test }

// Finding is a finding without its words and code. A model's has no Rule.
type Finding struct {
	Rule     string        `json:"rule,omitempty"`
	Severity card.Severity `json:"severity"`
	File     string        `json:"file,omitempty"`
}

// Of boils a card down.
func Of(reportCard *card.Card) *Commit {
	c := &Commit{
		Author: reportCard.Author, CoAuthors: reportCard.CoAuthors, Date: reportCard.Date, Subject: reportCard.Subject, Merge: reportCard.Merge,
		Intent: reportCard.Intent, Explained: reportCard.Explained, Lines: reportCard.MeaningfulLines,
		SourceLines: reportCard.SourceLines, NewBranches: reportCard.NewBranches,
		Recommendation: withoutCloseReads(reportCard), StoredCloseReads: VerdictOf(reportCard).CloseReads, Label: reportCard.Label,
		Status: reportCard.Status, Metrics: reportCard.Metrics,
		FirstConvergence: reportCard.FirstRoundConvergence, Convergence: reportCard.ConvergenceScore, Risk: reportCard.Risk,
	}
	if len(reportCard.Rounds) > 1 && reportCard.Rescoring == nil && reportCard.Engine != card.Imported {
		c.FirstScore, _ = card.CommitScore(reportCard.Rounds[0].Consensus, reportCard.MeaningfulLines)
	}
	if reportCard.Model != nil {
		c.Calls = callsOf(reportCard)
	}
	for _, entry := range reportCard.Files {
		if entry.Kind != string(facts.Test) {
			c.Added += entry.Added
		}
		if entry.Counted {
			c.Files = append(c.Files, File{
				Path: entry.Path, OldPath: entry.OldPath, Deleted: entry.Status == change.Deleted,
				Kind: facts.Kind(entry.Kind), Lines: entry.Added + entry.Deleted, IsLayout: entry.Note == card.OnlyFormatting,
			})
		}
		// Older cards, and imported ones, did not count them.
		if reportCard.SourceLines == 0 && entry.Kind == string(facts.Source) && entry.Note == "" {
			c.SourceLines += min(entry.Added+entry.Deleted, c.Lines)
		}
	}
	for _, finding := range reportCard.Findings {
		c.Findings = append(c.Findings, Finding{finding.Rule, finding.Severity, finding.File})
	}
	c.placeDebt(reportCard)
	return c
}

// placeDebt shares the commit's debt among its files, by the hours that findings and reasons tie to each.
func (c *Commit) placeDebt(reportCard *card.Card) {
	added, removed := map[string]float64{}, map[string]float64{}
	for _, finding := range reportCard.Findings {
		added[finding.File] += finding.DebtHours
	}
	for _, assessment := range reportCard.LatestAssessments() {
		for _, reason := range assessment.Reasons {
			if reason.Metric == card.DebtRemoved {
				removed[reason.File] += reason.Effect
			}
		}
	}
	hoursAdded, _ := reportCard.Metrics.Get(card.DebtAdded)
	hoursRemoved, _ := reportCard.Metrics.Get(card.DebtRemoved)
	c.share(hoursAdded, func(f File) float64 { return added[f.Path] })
	c.share(-hoursRemoved, func(f File) float64 { return removed[f.Path] })
}

// share falls back on lines of code, and then on any lines, where the evidence names no file.
func (c *Commit) share(hours float64, evidence func(File) float64) {
	anyLines := func(f File) float64 { return float64(f.Lines) }
	codeLines := func(f File) float64 {
		if f.IsCode() {
			return anyLines(f)
		}
		return 0
	}
	for _, weight := range []func(File) float64{evidence, codeLines, anyLines} {
		total := 0.0
		for _, file := range c.Files {
			total += weight(file)
		}
		if total > 0 {
			for i, file := range c.Files {
				c.Files[i].Debt = stats.Round(file.Debt+hours*weight(file)/total, 4)
			}
			return
		}
	}
}

// NeedsAttention reports whether the verdict asks someone to act.
func (c *Commit) NeedsAttention() bool {
	return c.Recommendation == card.NeedsWork || c.Recommendation == card.NeedsDiscussion
}

// Found reports whether a rule made a finding that is more than a note.
func (c *Commit) Found(rule string) bool {
	return slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Rule == rule && f.Severity != card.Info })
}

// WorstFirst orders commits by score, those without one last.
func WorstFirst(a, b *Commit) int {
	none := new(math.Inf(1))
	return cmp.Compare(*cmp.Or(Score(a), none), *cmp.Or(Score(b), none))
}

// Values gathers a figure from each commit that has it.
func Values(commits []*Commit, figure func(*Commit) *float64) []float64 {
	values := make([]float64, 0, len(commits))
	for _, c := range commits {
		if value := figure(c); value != nil {
			values = append(values, *value)
		}
	}
	return values
}

// Score is the commit score, as a figure for Values.
func Score(c *Commit) *float64 { return c.Metrics.CommitScore }

// Pillar makes a figure for Values. DebtAdded stands for net debt.
func Pillar(pillar card.Metric) func(*Commit) *float64 {
	return func(c *Commit) *float64 {
		if pillar == card.DebtAdded {
			return c.Metrics.NetDebtHours
		}
		return c.Metrics.Value(pillar)
	}
}

// Where keeps the commits that pass a test, in their order.
func Where(commits []*Commit, keep func(*Commit) bool) []*Commit {
	var kept []*Commit
	for _, c := range commits {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

// Hashes lists the commits' hashes.
func Hashes(commits []*Commit) []string {
	hashes := make([]string, len(commits))
	for i, c := range commits {
		hashes[i] = c.Hash
	}
	return hashes
}
