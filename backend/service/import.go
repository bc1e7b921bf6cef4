package service

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/exchange/codewave"
	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/growth/people"
	"quorum/backend/store"
	"quorum/backend/text"
)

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
}

// MissingCommit is an imported commit that the repository lacks. Its hash may be short or empty.
type MissingCommit struct {
	Commit       string `json:"commit"`
	Directory    string `json:"directory"`
	Subject      string `json:"subject"`
	EvaluationID int64  `json:"evaluationId"`
}

// Import reads another tool's folder. Reading it again adds nothing.
func (p *Project) Import(ctx context.Context, path string) (ImportResult, error) {
	return p.ImportFolder(ctx, path, func() (*Project, error) { return p, nil })
}

// ImportFolder tells CodeWave's folder from AIWG's. It asks for a project only for the first, since AIWG's records belong to no repository.
func (s *Service) ImportFolder(ctx context.Context, path string, project func() (*Project, error)) (ImportResult, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return ImportResult{}, fault.New(fault.NotFound, "%s is not a folder; name a .evaluated-commits or .aiwg folder, or the one that holds it", path)
	}
	root, found := codewave.Locate(path)
	aiwg := locateAIWG(path)
	if aiwg == path || aiwg != "" && !found {
		return s.importAIWG(ctx, aiwg)
	} else if !found {
		return ImportResult{}, fault.New(fault.Invalid, "%s holds nothing to import: no folder in it has a results.json or a history.json, and it has none of AIWG's records", path)
	}
	p, err := project()
	if err != nil {
		return ImportResult{}, err
	}
	result, err := p.importCodeWave(ctx, root)
	if aiwg != "" {
		result.Summary += " To import AIWG's records too, name " + text.Code(aiwg) + "."
	}
	return result, err
}

func (p *Project) importCodeWave(ctx context.Context, root string) (ImportResult, error) {
	result := ImportResult{Missing: []MissingCommit{}, Problems: []string{}}
	tree, err := codewave.Read(root)
	result.Problems = append(result.Problems, tree.Problems...)
	for _, entry := range tree.Entries {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = p.importEntry(ctx, entry, &result)
		}
	}
	result.Summary = "Imported " + text.Count(result.Evaluations, "evaluation") + " of " + text.Count(result.Commits, "commit") + "."
	if err == nil {
		result.Plans, err = p.importPlans(ctx, tree.Plans)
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

func (p *Project) importEntry(ctx context.Context, entry codewave.Entry, result *ImportResult) error {
	summary := store.Summary{Recipe: store.Recipe{Engine: panel.Imported}}
	described, err := p.describeImported(ctx, entry, &summary)
	if err != nil {
		return err
	}
	history, err := p.store.History(ctx, p.id, summary.Target)
	if err != nil {
		return err
	}
	latest := int64(0)
	for _, imported := range entry.Evaluations(described) {
		// Quorum's own export comes back as what it was made from.
		if slices.ContainsFunc(history, func(s store.Summary) bool {
			return s.Engine == imported.MadeBy && s.EvaluatedAt.Unix() == imported.Card.EvaluatedAt.Unix()
		}) {
			result.Duplicates++
			continue
		}
		summary.Settings = imported.Key
		evaluation := &store.Evaluation{Summary: summary, Card: imported.Card}
		added, err := p.store.Import(ctx, p.id, evaluation)
		if err != nil {
			return err
		} else if latest = evaluation.ID; added {
			result.Evaluations++
		} else {
			result.Duplicates++
		}
	}
	if result.Commits++; summary.Provisional {
		result.Missing = append(result.Missing, MissingCommit{entry.Commit.Hash, entry.Directory, described.Subject, latest})
	}
	return nil
}

// describeImported starts a card from git if it has the commit, and else from what the files say.
func (p *Project) describeImported(ctx context.Context, entry codewave.Entry, summary *store.Summary) (*panel.Card, error) {
	commit, err := p.findImported(ctx, entry)
	if err != nil {
		return nil, err
	} else if commit == nil {
		card := panel.NewCard(&change.Change{Origin: change.FromCommit, Commit: entry.Commit})
		if summary.Target, summary.Provisional = entry.Commit.Hash, true; summary.Target == "" {
			card.Commit, summary.Target = nil, "imported:"+files.Name(entry.Directory)
		}
		return card, nil
	}
	summary.Target = commit.Hash
	settings, err := p.Settings(ctx)
	c, unreadable := p.repo.CommitChange(commit)
	if unreadable != nil {
		return panel.NewCard(&change.Change{Origin: change.FromCommit, Commit: *commit}), err
	}
	card := panel.NewCard(c)
	card.Describe(p.reader.Read(c, settings.Globs))
	summary.Fingerprint = c.Fingerprint()
	return card, err
}

func (p *Project) findImported(ctx context.Context, entry codewave.Entry) (*change.Commit, error) {
	if hash := entry.Commit.Hash; hash != "" {
		if commit, err := p.repo.Resolve(hash); err == nil && strings.HasPrefix(commit.Hash, hash) {
			return commit, nil
		}
	}
	_, commits, err := p.integrated(ctx)
	if at := slices.IndexFunc(commits, entry.Is); at >= 0 {
		return commits[at], nil
	}
	return nil, err
}

// importPlans gives each plan to the one person with its author's name. Failing that, the author
// is listed by name alone, and can be merged with someone by hand.
func (p *Project) importPlans(ctx context.Context, plans []codewave.Plan) (added int, err error) {
	c, err := p.census(ctx, Lens{})
	if err != nil {
		return 0, err
	}
	for _, imported := range plans {
		if slices.ContainsFunc(c.plans, func(plan store.Plan) bool { return plan.ImportedAs == imported.Key }) {
			continue
		}
		plan := store.Plan{
			RepositoryID: p.id, Person: people.Key(change.Person{Name: imported.Author}), Name: imported.Author,
			State: store.Adopted, ImportedAs: imported.Key, SavedAt: p.Now(), Content: imported.Content,
		}
		if person, err := c.Find(imported.Author); err == nil && text.Fold(person.Name) == text.Fold(imported.Author) {
			plan.Person = person.ID
		}
		if err := p.store.SavePlan(ctx, &plan); err != nil {
			return added, err
		}
		added, c.plans = added+1, append(c.plans, plan)
	}
	return added, nil
}
