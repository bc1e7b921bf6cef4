package measures

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/samber/lo"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/rules"
	"quorum/backend/metrics/digest"
)

const (
	// debtCap is the most hours of debt that one commit counts for in a profile.
	debtCap = 4
	// A commit of substantial lines deserves a reason, and one of large lines is hard to review.
	substantial, large = 30, 400
	// missedFactor is how far over its ideal time a commit must run to have missed it.
	missedFactor = 1.5
)

type test = func(*digest.Commit) bool

func figure(get func(*digest.Commit) *float64) func(*digest.Commit) (float64, bool) {
	return func(c *digest.Commit) (float64, bool) {
		if value := get(c); value != nil {
			return *value, true
		}
		return 0, false
	}
}

func metric(m card.Metric) func(*digest.Commit) (float64, bool) {
	return func(c *digest.Commit) (float64, bool) { return c.Metrics.Get(m) }
}

func capped(of func(*digest.Commit) (float64, bool), among test) func(*digest.Commit) (float64, bool) {
	return func(c *digest.Commit) (float64, bool) {
		value, applies := of(c)
		return max(-debtCap, min(debtCap, value)), applies && among(c)
	}
}

func share(among, did test) func(*digest.Commit) (float64, bool) {
	return func(c *digest.Commit) (float64, bool) {
		if !among(c) {
			return 0, false
		}
		if did(c) {
			return 1, true
		}
		return 0, true
	}
}

func every(*digest.Commit) bool { return true }

func scored(c *digest.Commit) bool { return c.Metrics.CommitScore != nil }

var addsLogic, tested = (*digest.Commit).AddsLogic, (*digest.Commit).IsTested

func complexFeature(c *digest.Commit) bool {
	complexity, assessed := c.Metrics.Get(card.Complexity)
	return assessed && complexity >= 4 && (c.Intent == change.Feature || c.Intent == change.Unstated)
}

func worstFinding(c *digest.Commit) (rank int) {
	for _, finding := range c.Findings {
		rank = max(rank, finding.Severity.Rank())
	}
	return rank
}

// overrun needs hours that someone entered or a model estimated: two size formulas say nothing about each other.
func overrun(c *digest.Commit) (float64, bool) {
	if c.Hours == nil || c.Hours.Ideal <= 0 {
		return 0, false
	}
	return c.Hours.Actual / c.Hours.Ideal, true
}

// The measures.
var (
	Score = &Measure{ID: "commitScore", Name: "the mean commit score", Unit: Points, Good: 7.5, Ideal: 9, Step: 0.3, of: figure(digest.Score),
		Steps: []string{"Run `quorum evaluate --staged` before each commit, and deal with its worst finding."}}
	Quality = &Measure{
		ID:    string(card.Quality),
		Name:  "the mean quality score",
		Unit:  Points,
		Good:  8.3,
		Ideal: 9.2,
		Step:  0.2,
		of:    metric(card.Quality),
		Steps: []string{"Read your own diff once before asking for review, looking only at error paths and leftovers."},
	}
	Tests = &Measure{
		ID:    string(card.Tests),
		Name:  "the mean tests score",
		Unit:  Points,
		Good:  6.5,
		Ideal: 8.5,
		Step:  0.5,
		of:    metric(card.Tests),
		Steps: []string{"Assert on the result and on one way to fail, not only that the code runs."},
	}
	Complexity = &Measure{
		ID:    string(card.Complexity),
		Name:  "the mean complexity score",
		Unit:  Points,
		Good:  3,
		Ideal: 1.5,
		Step:  0.3,
		of:    metric(card.Complexity),
		Steps: []string{"Before adding a branch to a long function, move the part that you are changing into a function of its own."},
	}
	Impact = &Measure{
		ID:    string(card.Impact),
		Name:  "the mean impact score",
		Unit:  Points,
		Good:  4,
		Ideal: 7,
		Step:  0.3,
		of:    metric(card.Impact),
		Steps: []string{"Link each change to the issue that it serves."},
	}
	IdealTime = &Measure{
		ID:     string(card.IdealTime),
		Name:   "the median ideal time of a change",
		Unit:   Hours,
		Median: true,
		Good:   2,
		Ideal:  0.5,
		Step:   0.1,
		of:     metric(card.IdealTime),
		Steps:  []string{"Cut work into pieces that fit one sitting."},
	}
	ActualTime = &Measure{
		ID:     string(card.ActualTime),
		Name:   "the median estimated time of a change",
		Unit:   Hours,
		Median: true,
		Good:   2,
		Ideal:  0.5,
		Step:   0.1,
		of:     metric(card.ActualTime),
		Steps:  []string{"Commit each step that works."},
	}
	DebtAdded = &Measure{
		ID:    string(card.DebtAdded),
		Name:  "the debt that a change adds",
		Unit:  Hours,
		Good:  0.1,
		Ideal: 0,
		Step:  0.05,
		of:    capped(metric(card.DebtAdded), every),
		Steps: []string{"When a shortcut is needed, open an issue for it and name that in the comment."},
	}
	DebtRemoved = &Measure{
		ID:    string(card.DebtRemoved),
		Name:  "the debt that a change removes",
		Unit:  Hours,
		Good:  0.05,
		Ideal: 0.25,
		Step:  0.05,
		of:    capped(metric(card.DebtRemoved), every),
		Steps: []string{"Once a week, delete dead code or simplify one function in a file that you are working in."},
	}
	NetDebt = &Measure{
		ID:    "netDebtHours",
		Name:  "the debt that a change leaves",
		Unit:  Hours,
		Good:  0.05,
		Ideal: -0.05,
		Step:  0.05,
		of:    capped(figure(digest.Pillar(card.DebtAdded)), every),
		Steps: []string{"Follow each feature with one commit that only tidies what it left."},
	}
	ComplexFeatureDebt = &Measure{
		ID:    "complexFeatureDebtHours",
		Name:  "the debt that a complex feature leaves",
		Unit:  Hours,
		Good:  0.25,
		Ideal: 0,
		Step:  0.1,
		of:    capped(figure(digest.Pillar(card.DebtAdded)), complexFeature),
		Steps: []string{
			"Sketch the design of a large feature with a colleague before writing it.",
			"Land the refactoring that makes room for a feature first, by itself.",
		},
	}

	TestedCommits = &Measure{
		ID:    "testedCommitShare",
		Among: "changes to logic",
		Did:   "came with tests",
		Unit:  Share,
		Good:  0.7,
		Ideal: 0.9,
		Step:  0.1,
		of:    share(addsLogic, tested),
		Steps: []string{"Write the test for each new branch in the same commit as the branch."},
	}
	TestedFixes = &Measure{ID: "testedFixShare", Among: "fixes", Did: "came with a test", Unit: Share, Good: 0.7, Ideal: 0.9, Step: 0.1,
		of:    share(func(c *digest.Commit) bool { return c.Intent == change.Fix && addsLogic(c) }, tested),
		Steps: []string{"Reproduce a bug in a failing test before fixing it."}}
	TestedFeatures = &Measure{
		ID:    "testedFeatureShare",
		Among: "features",
		Did:   "came with tests",
		Unit:  Share,
		Good:  0.75,
		Ideal: 0.95,
		Step:  0.1,
		of:    share(func(c *digest.Commit) bool { return c.Intent == change.Feature && addsLogic(c) }, tested),
		Steps: []string{"Start a feature with one test of how it will be used."},
	}
	CleanCommits = &Measure{
		ID:    "cleanCommitShare",
		Among: "scored changes",
		Did:   "had no major finding",
		Unit:  Share,
		Good:  0.95,
		Ideal: 1,
		Step:  0.05,
		of:    share(scored, func(c *digest.Commit) bool { return worstFinding(c) < card.Major.Rank() }),
		Steps: []string{"Review the branch with `quorum evaluate main...HEAD` before opening a pull request."},
	}
	FindingFree = &Measure{ID: "findingFreeShare", Among: "changes", Did: "had no finding", Unit: Share, Good: 0.85, Ideal: 0.95, Step: 0.05,
		of:    share(every, func(c *digest.Commit) bool { return worstFinding(c) < card.Minor.Rank() }),
		Steps: []string{"Treat a minor finding as a question: mend it, or say in the message why not."}}
	Explained = &Measure{
		ID:    "explainedCommitShare",
		Among: "changes of 30 lines or more",
		Did:   "gave a reason or an issue",
		Unit:  Share,
		Good:  0.7,
		Ideal: 0.9,
		Step:  0.1,
		of:    share(func(c *digest.Commit) bool { return c.SourceLines >= substantial }, func(c *digest.Commit) bool { return c.Explained }),
		Steps: []string{"Add two lines to the message: what was wrong before, and why this way."},
	}
	ClearSubjects = &Measure{
		ID:    "clearSubjectShare",
		Among: "changes",
		Did:   "had a subject of 12 to 72 characters",
		Unit:  Share,
		Good:  0.85,
		Ideal: 0.98,
		Step:  0.05,
		of: share(every, func(c *digest.Commit) bool {
			length := utf8.RuneCountInString(c.Subject)
			return length >= 12 && length <= 72
		}),
		Steps: []string{"Name the thing that changed in the subject, and leave the detail to the body."},
	}
	SmallCommits = &Measure{
		ID:    "smallCommitShare",
		Among: "changes",
		Did:   "changed at most 400 lines of source",
		Unit:  Share,
		Good:  0.92,
		Ideal: 0.98,
		Step:  0.05,
		of:    share(every, func(c *digest.Commit) bool { return c.SourceLines <= large }),
		Steps: []string{"Split a large change with `git add -p`: moves and renames first, then behaviour."},
	}
	FocusedCommits = &Measure{
		ID:    "focusedCommitShare",
		Among: "changes",
		Did:   "stayed within three areas of the code",
		Unit:  Share,
		Good:  0.9,
		Ideal: 0.97,
		Step:  0.05,
		of:    share(every, func(c *digest.Commit) bool { return len(digest.Areas(c)) <= 3 }),
		Steps: []string{"Put what you tidy on the way into a commit of its own."},
	}
	CommitLines = &Measure{
		ID:     "medianCommitLines",
		Name:   "the median size of a change",
		Unit:   Lines,
		Median: true,
		Good:   100,
		Ideal:  50,
		Step:   10,
		of:     func(c *digest.Commit) (float64, bool) { return float64(c.Lines), true },
		Steps:  []string{"Commit whenever the tests pass, and not only when the task is done."},
	}
	DocumentedFeatures = &Measure{
		ID:    "documentedFeatureShare",
		Among: "features of 30 lines or more",
		Did:   "came with docs",
		Unit:  Share,
		Good:  0.5,
		Ideal: 0.8,
		Step:  0.1,
		of: share(func(c *digest.Commit) bool { return c.Intent == change.Feature && c.SourceLines >= substantial },
			func(c *digest.Commit) bool { return c.Touches(facts.Docs) || c.DocumentedApart }),
		Steps: []string{"Write the paragraph of docs on the day that it becomes true."},
	}
	DocsCommits = &Measure{ID: "docsCommitShare", Among: "changes", Did: "touched the docs", Unit: Share, Good: 0.3, Ideal: 0.5, Step: 0.1,
		of:    share(every, func(c *digest.Commit) bool { return c.Intent == change.Writing || c.Touches(facts.Docs) }),
		Steps: []string{"When you answer a question twice, put the answer in the docs."}}
	OnEstimate = &Measure{
		ID:    "onEstimateShare",
		Among: "changes with entered or model-estimated hours",
		Did:   "took under 1.5 times their ideal time",
		Unit:  Share,
		Good:  0.7,
		Ideal: 0.85,
		Step:  0.1,
		of: share(
			func(c *digest.Commit) bool { return c.Hours != nil && c.Hours.Ideal > 0 },
			func(c *digest.Commit) bool { return c.Hours.Actual < missedFactor*c.Hours.Ideal },
		),
		Steps: []string{"Spend the first hour of a large task on its least known part, and estimate after that."},
	}
	Overrun = &Measure{
		ID:     "estimateRatio",
		Name:   "the median ratio of actual to ideal time",
		Unit:   Ratio,
		Median: true,
		Good:   1.3,
		Ideal:  1.1,
		Step:   0.1,
		of:     overrun,
		Steps:  []string{"Enter the real time of each large commit, and note what the estimate had left out."},
	}
)

// CardMeasures are named as the keys of a card's metrics are.
var CardMeasures = []*Measure{Score, Quality, Tests, Complexity, NetDebt, Impact, IdealTime, ActualTime, DebtAdded, DebtRemoved}

// Measures lists them all. The last are the rates of each rule's findings.
var Measures = func() []*Measure {
	all := append(slices.Clone(CardMeasures), ComplexFeatureDebt, TestedCommits, TestedFixes, TestedFeatures, CleanCommits, FindingFree,
		Explained, ClearSubjects, SmallCommits, FocusedCommits, CommitLines, DocumentedFeatures, DocsCommits, OnEstimate, Overrun)
	for _, rule := range rules.All {
		all = append(all, &Measure{
			ID: ratePrefix + rule.ID, Among: "changes", Did: "had the finding “" + rule.Title() + "”", Unit: Share, Good: 0.03, Ideal: 0, Step: 0.03,
			of: share(every, func(c *digest.Commit) bool { return c.Found(rule.ID) }), Steps: []string{rule.Advice},
		})
	}
	for _, m := range all {
		if m.Unit == Share {
			m.Name = "the share of " + m.Among + " that " + presentTense.Replace(m.Did)
		}
	}
	return all
}()

var presentTense = strings.NewReplacer(
	"came",
	"come",
	"had",
	"have",
	"gave",
	"give",
	"changed",
	"change",
	"touched",
	"touch",
	"stayed",
	"stay",
	"took",
	"take",
)

const ratePrefix = "findingRate:"

// MeasureByID is nil for an id that no measure has.
func MeasureByID(id string) *Measure {
	found, _ := lo.Find(slices.Concat(Measures, OfPlaces), func(m *Measure) bool { return m.ID == id })
	return found
}

// Rate is the measure of one rule's findings.
func Rate(rule string) *Measure { return MeasureByID(ratePrefix + rule) }

// Rule is the rule whose findings the measure counts, or "".
func (m *Measure) Rule() string {
	if rule, isRate := strings.CutPrefix(m.ID, ratePrefix); isRate {
		return rule
	}
	return ""
}
