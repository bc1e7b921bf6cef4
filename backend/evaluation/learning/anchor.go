package learning

import (
	"cmp"
	"quorum/backend/base/text"

	"github.com/samber/lo"

	"quorum/backend/card"
)

// AnchorOf knows a finding by what it is about, and not by its line's number: the rule, the file, the function and the line's text.
// So it holds while work is staged, edited elsewhere, committed, rebased and squashed. It is "" for a finding on no file.
func AnchorOf(finding card.Finding) string {
	if finding.File == "" {
		return ""
	}
	rule := cmp.Or(finding.Rule, string(finding.AgentRole))
	if isMissingTest(rule) {
		rule = "missing test" // work has no message until it is committed, and only then is it known for a fix
	}
	line, isOnLine := lo.Find(finding.Excerpt, func(line card.ExcerptLine) bool { return line.Line == finding.Line })
	if !isOnLine {
		return shortHash(rule, finding.File, finding.Message)
	}
	subject := ""
	if finding.Rule != "" {
		subject = lo.FirstOrEmpty(namesIn(finding)) // a model words each review anew
	}
	return shortHash(rule, finding.File, finding.Side, subject, text.OneLine(line.Text))
}

// Reaching moves the marks on work that has not landed to the findings of a card that they are about, and leaves out the rest.
func Reaching(anchored []Feedback, reportCard *card.Card) (reaching []Feedback) {
	if len(anchored) == 0 {
		return nil
	}
	for _, finding := range reportCard.AllFindings() {
		anchor := AnchorOf(finding)
		for _, mark := range anchored {
			if mark.Anchor == anchor {
				mark.followedTo = keyOf(finding)
				reaching = append(reaching, mark)
			}
		}
	}
	return reaching
}
