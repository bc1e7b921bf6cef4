package cards

import (
	"quorum/backend/card"
	"quorum/backend/store"
)

// WithReports ends the Settings of a card that took in other tools' reports. No batch could make it again, so it is never dropped.
const WithReports = "+reports"

// dropSuperseded deletes the built-in cards that other rules or settings made of e's target, which e now stands for.
// They all stay where the user has marked a finding, since a mark finds its way to new rules through the card that it was made on.
func (e encoded) dropSuperseded(tx *store.Tx, repositoryID string) {
	if e.Engine != card.Builtin || !e.Complete() || e.Provisional {
		return
	}
	tx.Exec(`DELETE FROM evaluations
		WHERE repository_id = ?1 AND target = ?2 AND engine = ?3 AND (rule_version != ?4 OR settings != ?5) AND instr(settings, ?6) = 0
		AND NOT EXISTS (SELECT 1 FROM finding_marks WHERE repository_id = ?1 AND target = ?2)`,
		repositoryID, e.Target, e.Engine, e.RuleVersion, e.Settings, WithReports)
}
