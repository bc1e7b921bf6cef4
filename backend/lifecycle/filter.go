package lifecycle

import (
	"fmt"
	"math"
	"path/filepath"
	"quorum/backend/base/dates"
	"quorum/backend/repository"
	"quorum/backend/scanner"
	"quorum/backend/store"
	"strings"

	"github.com/samber/lo"
)

// Filter narrows runs, and what they did. Its zero value lets all through.
type Filter struct {
	AgentType string
	// Folders are a repository's checkouts. A run in another known repository inside one is left out.
	Folders []string
	Period  dates.Period
}

// FoldersOf lists the checkout that is open, and the main one if that is another.
func FoldersOf(repo *scanner.Repository) []string {
	folders := []string{repo.Root()}
	if main, isCheckout := strings.CutSuffix(filepath.ToSlash(repo.CommonDir), "/.git"); isCheckout {
		folders = append(folders, filepath.FromSlash(main))
	}
	return lo.Uniq(folders)
}

// IsByTypeAlone reports whether the tables that are kept by type of agent can answer.
func (f Filter) IsByTypeAlone() bool { return len(f.Folders) == 0 && f.Period == dates.Period{} }

// where is the condition on rows with some columns: the run's id, its type, and the first and last second that they cover.
// It takes the parameters ?1 to ?4 of args, so a query numbers its own from ?5.
func (f Filter) where(run, agentType, first, last string) string {
	condition := fmt.Sprintf(" ?2 IN ('', %s) ", agentType)
	if f.Period != (dates.Period{}) {
		condition += fmt.Sprintf("AND %s >= ?3 AND %s <= ?4 ", last, first)
	}
	if len(f.Folders) == 0 {
		return condition
	}
	holds := func(folder string) string { return repository.UnderSQL("held.run ->> 'folder'", folder) }
	return condition + `AND ` + run + ` IN (SELECT held.id FROM agents held, json_each(?1) folder WHERE ` + holds("folder.value") + `
		AND NOT EXISTS (SELECT 1 FROM repositories r WHERE length(r.path) > length(folder.value) AND ` + holds("r.path") + `
			AND replace(r.common_dir, '\', '/') != replace(folder.value, '\', '/') || '/.git')) `
}

func (f Filter) onRuns() string {
	return f.where("a.id", "a.type", "unixepoch(a.started_at)", "unixepoch(a.ended_at)")
}

func (f Filter) onSnippets() string {
	return f.where("t.agent_id", "t.agent_type", "unixepoch(t.created_at)", "unixepoch(t.created_at)")
}

func (f Filter) onErrors() string { return f.where("agent_id", "agent_errors.agent_type", "at", "at") }

func (f Filter) args(more ...any) []any {
	until := int64(math.MaxInt64)
	if !f.Period.Until.IsZero() {
		until = f.Period.Until.Unix()
	}
	return append([]any{store.JSONList(f.Folders), f.AgentType, f.Period.Since.Unix(), until}, more...)
}
