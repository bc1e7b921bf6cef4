package quality

import (
	"fmt"
	"strings"
	"testing"
)

func TestAHollowDocumentScoresUnder40(t *testing.T) {
	headings := map[string]string{
		"adr":       "Context|Decision|Consequences|Options|Rationale|Links",
		"use-case":  "Actors|Preconditions|Main flow|Postconditions|Alternative flows|Priority|Non-functional requirements|Acceptance criteria",
		"test-plan": "Scope|Strategy|Test cases|Exit criteria|Environment|Coverage|Risks|Schedule|Test data",
		"sad":       "Overview|Constraints|Components|Decisions|Quality attributes|Views|Interfaces|Security|Deployment",
	}
	const facts = "# 7. Queues\n\nStatus: accepted\n\nDate: 2025-03-01\n\nDeciders: Ana\n\nSee https://example.com\n\n"
	for id, names := range headings {
		for _, filler := range []string{
			"", "Stuff", "TBD", "Some things go here, because reasons.", "Lorem ipsum dolor sit amet.", "- item\n- item",
			"{Say what matters, in two or three sentences}", "[Name every relevant party]", "<!-- Record the outcome of the meeting -->",
			"Describe the forces at play, including technical and political ones.", "What becomes easier or more difficult to do?",
			"Quality software delights customers everywhere.",
		} {
			for _, form := range []string{"## %s\n\n%s\n\n", "**%s:** %s\n\n"} {
				content := facts
				for _, name := range list(names) {
					content += fmt.Sprintf(form, name, filler)
				}
				if a := assessed(t, content, *Named(id, nil)); *a.Score >= 40 {
					t.Errorf("%s of %q as %q scores %v", id, filler, form, *a.Score)
				}
			}
		}
	}
}

func TestATerseRecordKeepsItsSectionsAndItsReasonInProse(t *testing.T) {
	terse := strings.Replace(nygard, "We keep them in SQLite.", "Use SQLite, so we run no server.", 1)
	a := assessed(t, terse, *Named("adr", nil))
	if *a.Score != 76 {
		t.Errorf("%v, without %+v", *a.Score, a.Missing)
	}
}
