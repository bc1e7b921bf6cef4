package change_test

import (
	"testing"

	"quorum/backend/change"
)

func TestEachHostsMergeMessageIsRead(t *testing.T) {
	titled := change.Request{Number: 12, Title: "Add tax", Branch: "tax/eu"}
	unbranched := change.Request{Number: 12, Title: "Add tax", Description: "For the EU."}
	for message, want := range map[string]change.Request{
		"Merge pull request #12 from ana/tax/eu\n\nAdd tax":                                          titled,
		"Merge pull request 'Add tax' (#12) from tax/eu into main":                                   titled,
		"Merge branch 'tax/eu' into 'main'\n\nAdd tax\n\nSee merge request shop/till!12":             titled,
		"Merged in tax/eu (pull request #12)\n\nAdd tax\n\nApproved-by: Test Bo":                     titled,
		"Auto merge of #12 - ana:tax/eu, r=bo\n\nAdd tax":                                            titled,
		"Merge pull request #12 in SHOP/till from tax/eu to main\n\n* commit 'abc123':\n  wip":       {Number: 12, Branch: "tax/eu"},
		"Pull request #12: Add tax\n\nFor the EU.\n\nMerge in SHOP/till from tax/eu to main":         unbranched,
		"Merged PR 12: Add tax\n\nFor the EU.":                                                       unbranched,
		"Add tax (#12)\n\nFor the EU.":                                                               {Number: 12, Title: "Add tax (#12)", Description: "For the EU."},
		"Merge branch 'tax/eu' into develop\n\n# Conflicts:\n#\ttax.py":                              {Branch: "tax/eu"},
		"Merge remote-tracking branch 'origin/main'":                                                 {Branch: "origin/main"},
		"Merge branch 'tax/eu' into 'main'\r\n\r\nAdd tax\r\n\r\nSee merge request shop/till!12\r\n": titled,
	} {
		merge := change.Commit{Message: message, Parents: []string{"a", "b"}}
		if got := merge.Request(); got != want {
			t.Errorf("%q is read as %+v", message, got)
		}
	}
}
