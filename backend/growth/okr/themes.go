package okr

import "quorum/backend/growth"

// theme is an objective that can be drafted. Its first measure says whether it is a strength.
type theme struct {
	improve, keep string
	measures      []*growth.Measure
	// rules are those whose recurring findings raise the theme.
	rules []string
	// raisedBy are the other measures whose patterns do.
	raisedBy []*growth.Measure
}

func measures(all ...*growth.Measure) []*growth.Measure { return all }

var themes = []theme{
	{
		"Make tests part of each change", "Keep tests part of each change",
		measures(growth.TestedCommits, growth.Tests, growth.TestedFixes, growth.TestedFeatures, growth.Rate("untested-change")),
		nil, measures(growth.TestedCommits, growth.TestedFixes, growth.Tests),
	},
	{
		"Finish features without leaving debt", "Keep debt low",
		measures(growth.NetDebt, growth.ComplexFeatureDebt, growth.CleanCommits, growth.Rate("debt-marker"), growth.DebtRemoved),
		[]string{"debt-marker", "admitted-shortcut"}, measures(growth.ComplexFeatureDebt, growth.NetDebt),
	},
	{
		"Make functions small enough to reason about", "Keep changes simple",
		measures(growth.Complexity, growth.Rate("complex-function"), growth.Rate("long-function"), growth.Rate("deep-nesting")),
		[]string{"complex-function", "deep-nesting", "long-function", "long-parameter-list", "copied-block", "large-file-growth", "high-coupling"}, nil,
	},
	{
		"Let no failure pass unseen", "Keep the code sound",
		measures(growth.Quality, growth.CleanCommits, growth.Rate("swallowed-error"), growth.Score),
		[]string{
			"swallowed-error", "dangerous-call", "secret", "silenced-linter", "untested-error-path", "self-contradiction", "shared-default",
		},
		measures(growth.CleanCommits),
	},
	{
		"Write tests that can be trusted", "",
		measures(growth.Tests, growth.FindingFree, growth.Quality),
		[]string{"test-without-assertion", "skipped-test", "focused-test", "sleep-in-test", "deleted-test"}, nil,
	},
	{
		"Send only finished code to review", "",
		measures(growth.FindingFree, growth.Quality, growth.CleanCommits),
		[]string{"debug-leftover", "commented-out-code", "unreachable-code", "conflict-marker"}, nil,
	},
	{
		"Make commits easy to review", "Keep commits easy to review",
		measures(growth.SmallCommits, growth.CommitLines, growth.FocusedCommits, growth.Rate("tangled-scope")),
		[]string{"tangled-scope"}, measures(growth.SmallCommits),
	},
	{
		"Leave a history that explains itself", "Keep the history easy to read",
		measures(growth.ClearSubjects, growth.Explained, growth.Rate("vague-message"), growth.Rate("breaking-change"), growth.FindingFree),
		[]string{"vague-message", "breaking-change"}, measures(growth.Explained),
	},
	{
		"Make large work predictable", "",
		measures(growth.OnEstimate, growth.Overrun, growth.CommitLines, growth.SmallCommits),
		nil, measures(growth.OnEstimate),
	},
	{
		"Ship the docs with the feature", "Keep the docs alive",
		measures(growth.DocsCommits, growth.DocumentedFeatures, growth.Explained, growth.FindingFree),
		[]string{"incomplete-document"}, measures(growth.DocumentedFeatures, growth.DocsCommits),
	},
	{
		"Get back to last period's level", "Hold the gains of this period",
		measures(growth.Score, growth.Quality, growth.Tests, growth.CleanCommits),
		nil, measures(growth.Score),
	},
	{
		"", "Keep work flowing in small, clean steps",
		measures(growth.FindingFree, growth.ActualTime, growth.IdealTime, growth.Rate("secret")),
		nil, nil,
	},
}

// fillers make up an objective's three key results when its own measures do not apply to the person's work.
var fillers = measures(growth.Score, growth.CleanCommits, growth.FindingFree, growth.FocusedCommits, growth.ClearSubjects, growth.SmallCommits, growth.CommitLines, growth.ActualTime)

// onlyHeld follow from the work that a person is given, so a draft never asks for more of them.
var onlyHeld = measures(growth.Impact, growth.DocsCommits, growth.DebtRemoved)

// placeless are not about the code, so no file is the place to start.
var placeless = measures(growth.Explained, growth.ClearSubjects, growth.DocumentedFeatures, growth.OnEstimate, growth.Overrun, growth.CommitLines, growth.SmallCommits, growth.FocusedCommits)
