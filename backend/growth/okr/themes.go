package okr

import (
	"slices"

	"github.com/samber/lo"

	"quorum/backend/growth/measures"
)

// theme is an objective that can be drafted. One with no title to keep is never a strength.
type theme struct {
	improve, keep string
	// raisedBy are the measures whose patterns raise it, and rules those whose recurring findings do.
	raisedBy []*measures.Measure
	rules    []string
	// measures join the key results where they lag too, and practices make up the rest.
	measures  []*measures.Measure
	practices []string
}

func measuresNamed(all ...*measures.Measure) []*measures.Measure { return all }

// themeOf is nil for a pattern that raises none.
func themeOf(p measures.Pattern) *theme {
	found, _ := lo.Find(themes, func(t *theme) bool {
		return slices.Contains(t.raisedBy, p.Measure) || slices.Contains(t.rules, p.Measure.Rule())
	})
	return found
}

var testsTheme = &theme{
	improve:  "Make tests part of each change",
	keep:     "Keep tests part of each change",
	raisedBy: measuresNamed(measures.TestedCommits, measures.TestedFixes),
	measures: measuresNamed(measures.TestedCommits, measures.TestedFixes, measures.TestedFeatures, measures.Tests),
	practices: []string{
		"Go back and add tests to the three changes in the evidence that matter most",
		"Name what makes tests hard to write here, and remove one such obstacle",
	},
}

var themes = []*theme{
	testsTheme,
	{
		improve:   "Finish features without leaving debt",
		raisedBy:  measuresNamed(measures.ComplexFeatureDebt),
		rules:     []string{"debt-marker", "admitted-shortcut"},
		measures:  measuresNamed(measures.NetDebt, measures.ComplexFeatureDebt, measures.CleanCommits),
		practices: []string{"Finish, or file as an issue, each shortcut in the evidence", "Plan time for tidying into the next large feature"},
	},
	{
		improve: "Make functions small enough to reason about",
		rules: []string{
			"complex-function", "deep-nesting", "long-function", "long-parameter-list", "copied-block", "large-file-growth", "high-coupling",
		},
		measures: measuresNamed(
			measures.Rate("complex-function"),
			measures.Rate("long-function"),
			measures.Rate("deep-nesting"),
			measures.Quality,
		),
		practices: []string{
			"Break up the two hardest functions in the evidence",
			"Have a colleague read one new function cold, and mend what they stumble over",
		},
	},
	{
		improve:  "Let no failure pass unseen",
		keep:     "Keep the code sound",
		raisedBy: measuresNamed(measures.CleanCommits),
		rules: []string{
			"swallowed-error", "dangerous-call", "secret", "silenced-linter", "untested-error-path", "self-contradiction", "shared-default",
		},
		measures:  measuresNamed(measures.CleanCommits, measures.Quality),
		practices: []string{"Mend each finding in the evidence, or mark it as wrong", "Run `quorum check` before each commit, as a hook"},
	},
	{
		improve:   "Write tests that can be trusted",
		rules:     []string{"test-without-assertion", "skipped-test", "focused-test", "sleep-in-test", "deleted-test"},
		measures:  measuresNamed(measures.Tests),
		practices: []string{"Mend or delete each of the tests in the evidence", "See each new test fail once, before it passes"},
	},
	{
		improve:   "Send only finished code to review",
		rules:     []string{"debug-leftover", "commented-out-code", "unreachable-code", "conflict-marker"},
		measures:  measuresNamed(measures.FindingFree, measures.CleanCommits),
		practices: []string{"Remove the leftovers in the evidence", "Read your own diff once before asking for review"},
	},
	{
		improve:   "Make changes easy to review",
		raisedBy:  measuresNamed(measures.SmallCommits),
		rules:     []string{"tangled-scope"},
		measures:  measuresNamed(measures.SmallCommits, measures.CommitLines, measures.FocusedCommits),
		practices: []string{"Plan the next large feature as steps that can each be merged", "Ask two reviewers what size of change suits them"},
	},
	{
		improve:  "Leave a history that explains itself",
		keep:     "Keep the history easy to read",
		raisedBy: measuresNamed(measures.Explained),
		rules:    []string{"vague-message", "breaking-change"},
		measures: measuresNamed(measures.Explained, measures.ClearSubjects),
		practices: []string{
			"Set up a commit template that asks why",
			"Ask a colleague whether five of your messages make sense without the diff",
		},
	},
	{
		improve:  "Make large work predictable",
		raisedBy: measuresNamed(measures.OnEstimate),
		measures: measuresNamed(measures.Overrun, measures.CommitLines, measures.SmallCommits),
		practices: []string{
			"Note what the estimates in the evidence had left out",
			"Cut each task of more than a day into parts before estimating it",
		},
	},
	{
		improve:   "Ship the docs with the feature",
		keep:      "Keep the docs alive",
		raisedBy:  measuresNamed(measures.DocumentedFeatures),
		rules:     []string{"incomplete-document"},
		measures:  measuresNamed(measures.DocumentedFeatures),
		practices: []string{"Write the missing docs for the changes in the evidence", "Have someone use one feature from its docs alone"},
	},
	{
		improve:  "Get back to last period's level",
		raisedBy: measuresNamed(measures.Score),
		measures: measuresNamed(measures.Quality, measures.Tests, measures.CleanCommits),
		practices: []string{
			"Go through the changes in the evidence together, and name what was different",
			"Agree on one thing to change, and look again in a month",
		},
	},
}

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
