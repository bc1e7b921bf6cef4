package okr

import "quorum/backend/growth/measures"

// theme is an objective that can be drafted. Its first measure says whether it is a strength.
type theme struct {
	improve, keep string
	measures      []*measures.Measure
	// rules are those whose recurring findings raise the theme.
	rules []string
	// raisedBy are the other measures whose patterns do.
	raisedBy []*measures.Measure
}

func measuresNamed(all ...*measures.Measure) []*measures.Measure { return all }

var themes = []theme{
	{
		"Make tests part of each change", "Keep tests part of each change",
		measuresNamed(measures.TestedCommits, measures.Tests, measures.TestedFixes, measures.TestedFeatures, measures.Rate("untested-change")),
		nil, measuresNamed(measures.TestedCommits, measures.TestedFixes, measures.Tests),
	},
	{
		"Finish features without leaving debt", "Keep debt low",
		measuresNamed(measures.NetDebt, measures.ComplexFeatureDebt, measures.CleanCommits, measures.Rate("debt-marker"), measures.DebtRemoved),
		[]string{"debt-marker", "admitted-shortcut"}, measuresNamed(measures.ComplexFeatureDebt, measures.NetDebt),
	},
	{
		"Make functions small enough to reason about",
		"Keep changes simple",
		measuresNamed(measures.Complexity, measures.Rate("complex-function"), measures.Rate("long-function"), measures.Rate("deep-nesting")),
		[]string{
			"complex-function",
			"deep-nesting",
			"long-function",
			"long-parameter-list",
			"copied-block",
			"large-file-growth",
			"high-coupling",
		},
		nil,
	},
	{
		"Let no failure pass unseen", "Keep the code sound",
		measuresNamed(measures.Quality, measures.CleanCommits, measures.Rate("swallowed-error"), measures.Score),
		[]string{
			"swallowed-error", "dangerous-call", "secret", "silenced-linter", "untested-error-path", "self-contradiction", "shared-default",
		},
		measuresNamed(measures.CleanCommits),
	},
	{
		"Write tests that can be trusted", "",
		measuresNamed(measures.Tests, measures.FindingFree, measures.Quality),
		[]string{"test-without-assertion", "skipped-test", "focused-test", "sleep-in-test", "deleted-test"}, nil,
	},
	{
		"Send only finished code to review", "",
		measuresNamed(measures.FindingFree, measures.Quality, measures.CleanCommits),
		[]string{"debug-leftover", "commented-out-code", "unreachable-code", "conflict-marker"}, nil,
	},
	{
		"Make changes easy to review", "Keep changes easy to review",
		measuresNamed(measures.SmallCommits, measures.CommitLines, measures.FocusedCommits, measures.Rate("tangled-scope")),
		[]string{"tangled-scope"}, measuresNamed(measures.SmallCommits),
	},
	{
		"Leave a history that explains itself",
		"Keep the history easy to read",
		measuresNamed(
			measures.ClearSubjects,
			measures.Explained,
			measures.Rate("vague-message"),
			measures.Rate("breaking-change"),
			measures.FindingFree,
		),
		[]string{"vague-message", "breaking-change"},
		measuresNamed(measures.Explained),
	},
	{
		"Make large work predictable", "",
		measuresNamed(measures.OnEstimate, measures.Overrun, measures.CommitLines, measures.SmallCommits),
		nil, measuresNamed(measures.OnEstimate),
	},
	{
		"Ship the docs with the feature", "Keep the docs alive",
		measuresNamed(measures.DocsCommits, measures.DocumentedFeatures, measures.Explained, measures.FindingFree),
		[]string{"incomplete-document"}, measuresNamed(measures.DocumentedFeatures, measures.DocsCommits),
	},
	{
		"Get back to last period's level", "Hold the gains of this period",
		measuresNamed(measures.Score, measures.Quality, measures.Tests, measures.CleanCommits),
		nil, measuresNamed(measures.Score),
	},
	{
		"", "Keep work flowing in small, clean steps",
		measuresNamed(measures.FindingFree, measures.ActualTime, measures.IdealTime, measures.Rate("secret")),
		nil, nil,
	},
}

// fillers make up an objective's three key results when its own measures do not apply to the person's work.
var fillers = measuresNamed(
	measures.Score,
	measures.CleanCommits,
	measures.FindingFree,
	measures.FocusedCommits,
	measures.ClearSubjects,
	measures.SmallCommits,
	measures.CommitLines,
	measures.ActualTime,
)

// onlyHeld follow from the work that a person is given, so a draft never asks for more of them.
var onlyHeld = measuresNamed(measures.Impact, measures.DocsCommits, measures.DebtRemoved)

// placeless are not about the code, so no file is the place to start.
var placeless = measuresNamed(
	measures.Explained,
	measures.ClearSubjects,
	measures.DocumentedFeatures,
	measures.OnEstimate,
	measures.Overrun,
	measures.CommitLines,
	measures.SmallCommits,
	measures.FocusedCommits,
)
