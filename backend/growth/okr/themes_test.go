package okr

import (
	"fmt"
	"slices"
	"testing"

	"quorum/backend/card"
	"quorum/backend/evaluation/rules"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
)

func TestEveryRecurringFindingRaisesAnObjective(t *testing.T) {
	onlyNotes := []string{"unexplained-change", "new-dependency", "missing-companion", "fix-prone-file"}
	// The patterns on tests speak for these.
	aboutMissingTests := []string{"untested-change", "fix-without-test"}
	for _, rule := range rules.All {
		if slices.Contains(onlyNotes, rule.ID) || slices.Contains(aboutMissingTests, rule.ID) {
			continue
		}
		var commits []*digest.Commit
		for i := range 10 {
			commits = append(commits, &digest.Commit{
				Hash: fmt.Sprint(i), Status: card.Evaluated, Findings: []digest.Finding{{Rule: rule.ID, Severity: card.Minor}},
			})
		}
		patterns := measures.Subject{Now: commits, Team: measures.NewCohort([][]*digest.Commit{commits})}.Patterns()
		counted := func(result KeyResult) bool { return result.Metric == measures.Rate(rule.ID).ID }
		raised := slices.ContainsFunc(Draft(commits, patterns, nil), func(objective Objective) bool {
			return objective.Kind == Improve && slices.ContainsFunc(objective.KeyResults, counted)
		})
		if !raised {
			t.Errorf("ten findings of %s raise no objective that counts them", rule.ID)
		}
	}
}
