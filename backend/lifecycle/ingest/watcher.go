package ingest

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/jobs"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/agents"
	"quorum/backend/lifecycle/transcript"
	"quorum/backend/llm/vectors"
)

// FolderWatcher is the window's background work on the lifecycle database. It reads the folders that the user follows,
// makes vectors if semantic search is on, and applies retention if that is.
type FolderWatcher struct {
	config.Environment
	Ingester  Ingester
	Retention lifecycle.Retention
	Vectors   *vectors.Index
	Runner    jobs.Runner

	paused atomic.Bool
	// seen has each followed file as it was last read. Only the job uses it.
	seen map[string]fileStamp
}

// WatcherState is how that work stands.
type WatcherState struct {
	// Stage is "" when there is nothing to do.
	Stage   string `json:"stage"`
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	Problem string `json:"problem"`
	Paused  bool   `json:"paused"`
}

// Restart drops the round under way, so that new settings count at once. Paused, nothing is done until it is called again.
func (w *FolderWatcher) Restart(ctx context.Context, paused bool) {
	const pause = 10 * time.Second
	w.paused.Store(paused)
	w.Runner.Repeat(ctx, pause, w.scanFolders)
}

func (w *FolderWatcher) scanFolders(ctx context.Context) error {
	// Embedding can take hours, and new transcripts must not wait for that.
	const longest = 2 * time.Minute
	if w.paused.Load() {
		return nil
	}
	settings, err := w.Paths.Settings.Load()
	if err != nil {
		return err
	}
	err = w.Ingester.Lifecycle.RereadOutdated(ctx, func(done, total int) { w.Runner.Report("Reading earlier runs again", done, total) })
	err = errors.Join(err, w.follow(ctx, settings.Folders), w.Retention.PruneIfDue(ctx))
	if settings.Embeddings.Provider == config.Off {
		return err
	}
	if _, loadErr := w.Vectors.Embedder(ctx, w.Runner.Report); loadErr != nil {
		return errors.Join(err, loadErr)
	}
	limited, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	if _, embedErr := w.Vectors.Embed(limited, w.Runner.Report); limited.Err() == nil {
		return errors.Join(err, embedErr)
	}
	return err
}

func (w *FolderWatcher) follow(ctx context.Context, folders []string) (problems error) {
	if w.seen == nil {
		w.seen = map[string]fileStamp{}
	}
	for _, folder := range folders {
		paths, _, err := transcriptsAt(files.ExpandHome(folder))
		problems = errors.Join(problems, err)
		for i, path := range paths {
			stamp, seen := stampOf(path), w.seen[path]
			if ctx.Err() != nil || stamp == seen {
				continue
			}
			w.Runner.Report("Reading transcripts", i, len(paths))
			// A session's own time is noted a little before its last write.
			changed := transcript.OpenCodeSessions{UpdatedSince: seen.modified.Add(-time.Hour)}
			err := w.Ingester.ingestFile(ctx, path, request{sessions: changed}, &Result{})
			if err == nil || fault.Is(err, fault.Invalid) {
				w.seen[path] = stamp
			} else {
				problems = errors.Join(problems, err)
			}
		}
	}
	return problems
}

// Status is what the Agents screen shows around its lists.
type Status struct {
	Watcher  WatcherState `json:"watcher"`
	Hook     HookStatus   `json:"hook"`
	Folders  []string     `json:"folders"`
	Semantic bool         `json:"semantic"`
	// Stamp changes whenever a transcript has been read, by whichever process.
	Stamp string   `json:"stamp"`
	Types []string `json:"types"`
	// Installed are the agents whose folders are on this machine.
	Agents    []agents.Agent `json:"agents"`
	Installed []agents.Agent `json:"installed"`
}

// Status says how things stand.
func (w *FolderWatcher) Status(ctx context.Context) (status Status, err error) {
	job := w.Runner.Status()
	status = Status{Hook: ReadHookStatus(w.Environment), Agents: agents.All()}
	status.Installed = agents.Installed(status.Agents)
	status.Watcher = WatcherState{job.Stage, job.Done, job.Total, text.Clip(job.Problem, 600), w.paused.Load()}
	settings, err := w.Paths.Settings.Load()
	if err != nil {
		return status, err
	}
	status.Folders = append([]string{}, settings.Folders...)
	status.Semantic = settings.Embeddings.Provider != config.Off
	status.Stamp, status.Types, err = w.Ingester.Lifecycle.AgentTypes(ctx)
	return status, err
}

// Follow adds a folder to those that are read, or takes it away. What was read from it stays.
func (w *FolderWatcher) Follow(ctx context.Context, folder string, follow bool) error {
	settings, err := w.Paths.Settings.Load()
	if err != nil {
		return err
	}
	folders := slices.DeleteFunc(settings.Folders, func(other string) bool { return other == folder })
	if info, err := os.Stat(files.ExpandHome(folder)); follow && (err != nil || !info.IsDir()) {
		return fault.New(fault.NotFound, "%s is not a folder", folder)
	}
	if follow {
		folders = append(folders, folder)
	}
	defer w.Restart(ctx, false)
	return w.Paths.Settings.Set("transcripts.folders", strings.Join(folders, "\n"))
}
