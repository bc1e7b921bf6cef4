package exchange

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/exchange/aiwg"
	"quorum/backend/exchange/codewave"
	"quorum/backend/growth"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
)

// Importer reads CodeWave's tree into one repository.
type Importer struct {
	Repo    *repository.Repository
	Cards   cards.Store
	History *history.History
	Reader  *facts.Reader
	Plans   growth.Plans
}

// ImportResult says what an import did.
type ImportResult struct {
	Commits int `json:"commits"`
	// Evaluations counts those that were added, and Duplicates those that were here already.
	Evaluations int `json:"evaluations"`
	Duplicates  int `json:"duplicates"`
	// Plans counts the OKR files that were added.
	Plans int `json:"plans"`
	// Records counts AIWG's records that were added.
	Records int `json:"records"`
	// Missing are stored like the rest, and join their commits when a later import finds those.
	Missing []MissingCommit `json:"missing"`
	// Problems name the files that could not be read.
	Problems []string `json:"problems"`
	// Summary says it all in a sentence or two.
	Summary string `json:"summary"`
	// Settings is nil unless CodeWave's are there, and differ from the user's.
	Settings *SettingsOffer `json:"settings"`
}

// MissingCommit is an imported commit that the repository lacks. Its hash may be short or empty.
type MissingCommit struct {
	Commit       string `json:"commit"`
	Directory    string `json:"directory"`
	Subject      string `json:"subject"`
	EvaluationID int64  `json:"evaluationId"`
}

// Import reads another tool's folder. Reading it again adds nothing.
// It asks for an importer only for CodeWave's folder, since AIWG's records belong to no repository.
func Import(ctx context.Context, path string, records aiwg.Exchange, importer func() (Importer, error)) (result ImportResult, err error) {
	settingsFile := settingsFileNear(path)
	_, hasTree := codewave.Locate(path)
	hasResults := filepath.Base(path) != codewave.SettingsFile && (hasTree || aiwg.Locate(path) != "")
	if settingsFile == "" || hasResults {
		result, err = importFolder(ctx, path, records, importer)
	} else {
		result = ImportResult{Missing: []MissingCommit{}, Problems: []string{}, Summary: "There are no results to import, only settings."}
	}
	if err != nil || settingsFile == "" {
		return result, err
	}
	result.Settings, err = offerSettings(settingsFile, records.Paths.Settings)
	if err != nil {
		result.Summary += " CodeWave's settings cannot be taken over: " + err.Error() + "."
	}
	return result, nil
}

func importFolder(ctx context.Context, path string, records aiwg.Exchange, importer func() (Importer, error)) (ImportResult, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return ImportResult{}, fault.New(
			fault.NotFound,
			"%s is not a folder; name a .evaluated-commits or .aiwg folder, or the one that holds it",
			path,
		)
	}
	root, found := codewave.Locate(path)
	aiwgFolder := aiwg.Locate(path)
	if aiwgFolder == path || aiwgFolder != "" && !found {
		read, err := records.Import(ctx, aiwgFolder)
		return ImportResult{Records: read.Records, Missing: []MissingCommit{}, Problems: read.Problems, Summary: read.Summary}, err
	}
	if !found {
		return ImportResult{}, fault.New(
			fault.Invalid,
			"%s holds nothing to import: no folder in it has a results.json or a history.json, and it has none of AIWG's records",
			path,
		)
	}
	m, err := importer()
	if err != nil {
		return ImportResult{}, err
	}
	result, err := m.importCodeWave(ctx, root)
	if aiwgFolder != "" {
		result.Summary += " To import AIWG's records too, name " + text.Code(aiwgFolder) + "."
	}
	return result, err
}

func (m Importer) importCodeWave(ctx context.Context, root string) (ImportResult, error) {
	result := ImportResult{Missing: []MissingCommit{}, Problems: []string{}}
	tree, err := codewave.Read(root)
	result.Problems = append(result.Problems, tree.Problems...)
	for _, entry := range tree.Entries {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = m.importEntry(ctx, entry, &result)
		}
	}
	result.Summary = "Imported " + text.Count(result.Evaluations, "evaluation") + " of " + text.Count(result.Commits, "commit") + "."
	if err == nil {
		result.Plans, err = m.importPlans(ctx, tree.Plans)
	}
	if result.Plans > 0 {
		result.Summary += " Imported " + text.Count(result.Plans, "OKR plan") + "."
	}
	if tree.OwnDrafts > 0 {
		result.Summary += " Passed over " + text.Count(tree.OwnDrafts, "OKR draft") + " that Quorum wrote, and can make again."
	}
	if result.Duplicates > 0 {
		result.Summary += " Already here: " + text.Count(result.Duplicates, "evaluation") + "."
	}
	return result, err
}

func (m Importer) importEntry(ctx context.Context, entry codewave.Entry, result *ImportResult) error {
	summary := cards.Summary{EngineVersion: cards.EngineVersion{Engine: card.Imported}}
	described, err := m.describeImported(ctx, entry, &summary)
	if err != nil {
		return err
	}
	history, err := m.Cards.AllOf(ctx, m.Repo.ID, summary.Target)
	if err != nil {
		return err
	}
	latest := int64(0)
	for _, imported := range entry.Evaluations(described) {
		// Quorum's own export comes back as what it was made from.
		if slices.ContainsFunc(history, func(s cards.Summary) bool {
			return s.Engine == imported.MadeBy && s.EvaluatedAt.Unix() == imported.Card.EvaluatedAt.Unix()
		}) {
			result.Duplicates++
			continue
		}
		summary.Settings = imported.Key
		evaluation := &cards.Evaluation{Summary: summary, Card: imported.Card}
		added, err := m.Cards.Import(ctx, m.Repo.ID, evaluation)
		if err != nil {
			return err
		}
		latest = evaluation.ID
		if added {
			result.Evaluations++
		} else {
			result.Duplicates++
		}
	}
	result.Commits++
	if summary.Provisional {
		result.Missing = append(result.Missing, MissingCommit{entry.Commit.Hash, entry.Directory, described.Subject, latest})
	}
	return nil
}

// describeImported starts a card from git if it has the commit, and else from what the files say.
func (m Importer) describeImported(ctx context.Context, entry codewave.Entry, summary *cards.Summary) (*card.Card, error) {
	commit, err := m.findImported(ctx, entry)
	if err != nil {
		return nil, err
	}
	if commit == nil {
		card := card.New(&change.Change{Origin: change.FromCommit, Commit: entry.Commit})
		summary.Target, summary.Provisional = entry.Commit.Hash, true
		if summary.Target == "" {
			card.Commit, summary.Target = nil, "imported:"+files.Name(entry.Directory)
		}
		return card, nil
	}
	summary.Target = commit.Hash
	settings, err := m.Repo.Settings(ctx)
	c, unreadable := m.Repo.Git.CommitChange(commit)
	if unreadable != nil {
		return card.New(&change.Change{Origin: change.FromCommit, Commit: *commit}), err
	}
	card := card.New(c)
	panel.Describe(card, m.Reader.Read(c, settings.Globs))
	summary.Fingerprint = c.Fingerprint()
	return card, err
}

func (m Importer) findImported(ctx context.Context, entry codewave.Entry) (*change.Commit, error) {
	if hash := entry.Commit.Hash; hash != "" {
		if commit, err := m.Repo.Git.Resolve(hash); err == nil && strings.HasPrefix(commit.Hash, hash) {
			return commit, nil
		}
	}
	_, commits, err := m.History.Integrated(ctx)
	if at := slices.IndexFunc(commits, entry.Is); at >= 0 {
		return commits[at], nil
	}
	return nil, err
}

// importPlans counts those that were not here yet.
func (m Importer) importPlans(ctx context.Context, plans []codewave.Plan) (added int, err error) {
	return m.Plans.Import(ctx, lo.Map(plans, func(plan codewave.Plan, _ int) growth.StoredPlan {
		return growth.StoredPlan{Name: plan.Author, ImportedAs: plan.Key, Content: plan.Content}
	}))
}
