package growth

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
)

// TeamPaths is a team's paths as they are meant, with a sentence on how many of this repository's files they match.
type TeamPaths struct {
	Paths    []string `json:"paths"`
	Sentence string   `json:"sentence"`
	// Unmatched are the paths that match no file. They may still be right for another repository, or for this one's past.
	Unmatched []string `json:"unmatched"`
}

// CheckPaths takes an absolute path, or one in the wrong letter case, for the one that it can only mean.
func (r Rosters) CheckPaths(ctx context.Context, typed []string) (TeamPaths, error) {
	checked := TeamPaths{Paths: []string{}, Unmatched: []string{}}
	paths, err := digest.ParsePaths(lo.Map(typed, func(path string, _ int) string { return r.Repo.Relative(path) })...)
	if err != nil || len(paths) == 0 {
		return checked, err
	}
	files, err := r.files(ctx)
	if err != nil {
		return checked, err
	}
	for _, path := range paths {
		if !slices.ContainsFunc(files, digest.Paths{path}.Hold) {
			path = inTrueCase(path, files)
		}
		if !slices.ContainsFunc(files, digest.Paths{path}.Hold) {
			checked.Unmatched = append(checked.Unmatched, text.Code(path))
		}
		checked.Paths = append(checked.Paths, path)
	}
	matched := lo.CountBy(files, digest.Paths(checked.Paths).Hold)
	checked.Sentence = "The paths match " + text.Count(matched, "file") + " in " + r.Repo.Name() + "."
	if len(checked.Unmatched) > 0 {
		checked.Sentence += " No file matches " + text.List(checked.Unmatched, len(paths)) + "."
	}
	return checked, nil
}

// SaveTeam saves a team with its paths as CheckPaths reads them.
func (r Rosters) SaveTeam(ctx context.Context, oldName string, team people.Team) (TeamPaths, error) {
	checked, err := r.CheckPaths(ctx, team.Paths)
	if err != nil {
		return checked, err
	}
	team.Paths = checked.Paths
	return checked, r.People.SaveTeam(ctx, oldName, team)
}

// files lists those of the integration branch. A repository with no commit has none.
func (r Rosters) files(ctx context.Context) ([]string, error) {
	_, tip, err := r.Repo.IntegrationBranch(ctx)
	if tip == nil || fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	blobs, err := r.Repo.Git.FilesAt(tip.Hash)
	return slices.Collect(maps.Keys(blobs)), err
}

// inTrueCase respells the folders and the name that start a path, if the files spell them in only one way.
func inTrueCase(path string, files []string) string {
	plain := path
	if glob := strings.IndexAny(path, "*?[{"); glob >= 0 {
		plain = path[:max(0, strings.LastIndexByte(path[:glob], '/'))]
	}
	spellings := map[string]bool{}
	for _, file := range files {
		start := file[:min(len(file), len(plain))]
		if strings.EqualFold(start, plain) && (start == file || file[len(start)] == '/') {
			spellings[start] = true
		}
	}
	if len(spellings) != 1 {
		return path
	}
	return lo.Keys(spellings)[0] + path[len(plain):]
}
