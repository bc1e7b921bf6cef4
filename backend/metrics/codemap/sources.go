package codemap

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"quorum/backend/base/cache"
	"quorum/backend/base/jobs"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/grade"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/metrics/digest"
	"quorum/backend/store"
)

// source is a version of a source file, measured.
type source struct {
	lines  int
	health *grade.Health
}

// sourceCache keeps what was measured of each file, so that a new commit costs only the files that it changed.
type sourceCache struct {
	// byRules holds a map from a path and a blob to a *source, which is nil for another kind of file. Its version is all else that decides a kind.
	byRules cache.Memo[string, *sync.Map]
	// past is by path and commit.
	past sync.Map
}

// filesAt lists the source as it stood at a moment, or now if that is zero. The changes are those up to then, newest first.
func (s *Service) filesAt(ctx context.Context, moment time.Time, changes []*digest.Commit) (fileSet, error) {
	commit, err := s.History.TipAt(ctx, moment)
	if err != nil || commit == nil {
		return fileSet{}, err
	}
	sources, err := s.sourcesIn(ctx, commit.Hash)
	if err != nil {
		return nil, err
	}
	todays := map[string]string{}
	for _, c := range slices.Backward(changes) {
		for _, file := range c.Files {
			todays[file.NameThen()] = file.Path
		}
	}
	files := fileSet{}
	for name, measured := range sources {
		f := &File{Path: name, Lines: measured.lines, Worst: []grade.CostlyFunction{}, today: lo.CoalesceOrEmpty(todays[name], name)}
		if measured.health != nil {
			f.Health, f.Worst = &measured.health.Score, measured.health.Worst
		}
		files[f.today] = f
	}
	return files, nil
}

func (s *Service) sourcesIn(ctx context.Context, hash string) (map[string]*source, error) {
	blobs, err := s.Repo.Git.FilesAt(hash)
	if err != nil {
		return nil, err
	}
	settings, err := s.Repo.Settings(ctx)
	if err != nil {
		return nil, err
	}
	attributes := s.Repo.Git.WithOwnAttributes(map[string]string{})
	for name, blob := range blobs {
		if folder, base := path.Split(name); base == ".gitattributes" {
			attributes[strings.TrimSuffix(folder, "/")], _ = s.Repo.Git.Text(blob)
		}
	}
	survey := facts.NewSurvey(attributes, settings.Globs, func(name string) bool { return blobs[name] != "" })
	known, _ := s.sources.byRules.Get(store.JSON([]any{attributes, settings.Globs}), func() (*sync.Map, error) { return &sync.Map{}, nil })

	names := slices.Collect(maps.Keys(blobs))
	measured := make([]*source, len(names))
	var group errgroup.Group
	group.SetLimit(jobs.UsualWorkers())
	for i, name := range names {
		if cached, found := known.Load(name + blobs[name]); found {
			measured[i], _ = cached.(*source)
			continue
		}
		group.Go(func() error {
			if ctx.Err() == nil {
				measured[i] = s.measure(survey, name, blobs[name])
				known.Store(name+blobs[name], measured[i])
			}
			return ctx.Err()
		})
	}
	err = group.Wait()
	return lo.OmitByValues(
		lo.Associate(lo.Range(len(names)), func(i int) (string, *source) { return names[i], measured[i] }),
		[]*source{nil},
	), err
}

func (s *Service) measure(survey facts.Survey, name, blob string) *source {
	if !survey.MayBeSource(name) {
		return nil
	}
	text, isText := s.Repo.Git.Text(blob)
	if !isText || text == "" {
		return nil
	}
	file := survey.Source(name, change.NewContent(blob, text))
	if file == nil {
		return nil
	}
	return &source{len(file.Lines), grade.HealthOf(file)}
}

// HealthAt is that of a file, known by today's name, as it stood at a moment. It is nil if the file was not there.
// The changes are the integration branch's, newest first.
func (s *Service) HealthAt(ctx context.Context, changes []*digest.Commit, today string, moment time.Time) *grade.Health {
	commit, _ := s.History.TipAt(ctx, moment) // whatever gave the changes has met any error
	if commit == nil {
		return nil
	}
	name := nameAt(changes, today, moment)
	text, _ := s.Repo.Git.FileAt(commit.Hash, name) // what cannot be read has no health
	if text == "" {
		return nil
	}
	key := name + " " + commit.Hash
	cached, found := s.sources.past.Load(key)
	if !found {
		content := change.NewContent("", text)
		cached = grade.HealthOf(syntax.Analyze(content, syntax.ForFile(name, content)))
		s.sources.past.Store(key, cached)
	}
	health, _ := cached.(*grade.Health)
	return health
}

// nameAt undoes the renames that came after a moment.
func nameAt(changes []*digest.Commit, today string, moment time.Time) string {
	name := today
	for _, c := range changes {
		if !c.Date.After(moment) {
			break
		}
		for _, file := range c.Files {
			if file.Path == today {
				name = lo.CoalesceOrEmpty(file.OldPath, file.NameThen())
			}
		}
	}
	return name
}
