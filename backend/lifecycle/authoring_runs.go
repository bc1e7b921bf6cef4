package lifecycle

import (
	"context"
	"path/filepath"

	"quorum/backend/card"
	"quorum/backend/change"

	"github.com/samber/lo"
)

// AuthoringRun is a run that wrote a commit.
type AuthoringRun struct {
	Run   Run  `json:"run"`
	Guess bool `json:"guess"`
	// Facts words its calls, errors and tokens.
	Facts string `json:"facts"`
}

// AuthoringRunsOf lists the runs that wrote a commit of the repository at root. It guesses only where no run was given the hash.
func (s Store) AuthoringRunsOf(ctx context.Context, root string, card *card.Card) ([]AuthoringRun, error) {
	writers := []AuthoringRun{}
	if card.Commit == nil {
		return writers, nil
	}
	for _, hash := range card.Hashes() {
		runs, err := s.RunsThatCommitted(ctx, hash)
		if err != nil {
			return nil, err
		}
		for _, run := range runs {
			writers = append(writers, AuthoringRun{run, false, RunFacts(run)})
		}
	}
	if len(writers) > 0 {
		return lo.UniqBy(writers, func(writer AuthoringRun) string { return writer.Run.ID }), nil
	}
	paths := pathsOf(root, card)
	edits, err := s.EditsOf(ctx, paths)
	for _, id := range Guess(paths, card.Date, edits) {
		run, err := s.Run(ctx, id)
		if err != nil {
			return nil, err
		}
		writers = append(writers, AuthoringRun{run, true, RunFacts(run)})
	}
	return writers, err
}

func pathsOf(root string, card *card.Card) (paths []string) {
	for _, file := range card.Files {
		if file.Counted && file.Status != change.Deleted {
			paths = append(paths, filepath.ToSlash(root)+"/"+file.Path)
		}
	}
	return paths
}
