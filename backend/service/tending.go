package service

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"quorum/backend/config"
	"quorum/backend/fault"
	"quorum/backend/lifecycle"
	"quorum/backend/text"
)

// Tender is the window's background work on the lifecycle database: it follows the folders that the user has added,
// makes vectors if semantic search is on, and applies retention if that is.
type Tender struct {
	*Service
	wake chan struct{}
	stop context.CancelFunc
	done chan struct{}
	// seen has each followed file as it was last read. Only the background job uses it.
	seen map[string]fileStamp

	mu       sync.Mutex
	state    Tending
	endRound context.CancelFunc
}

type fileStamp struct {
	size     int64
	modified time.Time
}

// Tending is how that work stands.
type Tending struct {
	// Stage is "" when there is nothing to do.
	Stage   string `json:"stage"`
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	Problem string `json:"problem"`
	Paused  bool   `json:"paused"`
}

// Tend starts the work.
func (s *Service) Tend(ctx context.Context) *Tender {
	const every = 10 * time.Second
	t := &Tender{Service: s, wake: make(chan struct{}, 1), done: make(chan struct{}), seen: map[string]fileStamp{}, endRound: func() {}}
	ctx, t.stop = context.WithCancel(ctx)
	go func() {
		defer close(t.done)
		for ctx.Err() == nil {
			t.round(ctx)
			select {
			case <-ctx.Done():
			case <-t.wake:
			case <-time.After(every):
			}
		}
	}()
	return t
}

// Stop ends the work and waits for it.
func (t *Tender) Stop() {
	t.stop()
	<-t.done
}

// Restart drops the round under way, so that new settings count at once. Paused, nothing is done until it is called again.
func (t *Tender) Restart(paused bool) {
	t.mu.Lock()
	t.state = Tending{Paused: paused}
	t.endRound()
	t.mu.Unlock()
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

func (t *Tender) report(stage string, done, total int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.state.Stage, t.state.Done, t.state.Total = stage, done, total
}

func (t *Tender) round(ctx context.Context) {
	// Embedding can take hours, and new transcripts must not wait for that.
	const longest = 2 * time.Minute
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	t.mu.Lock()
	t.endRound = cancel
	paused := t.state.Paused
	t.mu.Unlock()
	if paused {
		return
	}
	err := t.guarded(func() error {
		settings, err := t.Paths.Settings.Load()
		if err != nil {
			return err
		}
		err = errors.Join(t.follow(ctx, settings.Folders), t.PruneIfDue(ctx))
		if settings.Embeddings.Provider == config.Off {
			return err
		}
		if _, loadErr := t.embedder(ctx, t.report); loadErr != nil {
			return errors.Join(err, loadErr)
		}
		spell, end := context.WithTimeout(ctx, longest)
		defer end()
		if _, embedErr := t.Embed(spell, t.report); spell.Err() == nil {
			return errors.Join(err, embedErr)
		}
		return err
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.state.Stage, t.state.Problem = "", ""; err != nil && ctx.Err() == nil {
		t.state.Problem = text.Clip(err.Error(), 600)
	}
}

func (t *Tender) follow(ctx context.Context, folders []string) (problems error) {
	for _, folder := range folders {
		paths, _, err := transcriptsAt(expandHome(folder))
		problems = errors.Join(problems, err)
		for i, path := range paths {
			info, err := os.Stat(path)
			if ctx.Err() != nil || err != nil || t.seen[path] == (fileStamp{info.Size(), info.ModTime()}) {
				continue
			}
			t.report("Reading transcripts", i, len(paths))
			if err := t.ingestFile(ctx, path, lifecycle.Labels{}, &Ingested{}); err == nil || fault.Is(err, fault.Invalid) {
				t.seen[path] = fileStamp{info.Size(), info.ModTime()}
			} else {
				problems = errors.Join(problems, err)
			}
		}
	}
	return problems
}

// AgentsStatus is what the Agents screen shows around its lists.
type AgentsStatus struct {
	Tending  Tending    `json:"tending"`
	Hook     HookStatus `json:"hook"`
	Folders  []string   `json:"folders"`
	Semantic bool       `json:"semantic"`
	// Stamp changes whenever a transcript has been read, by whichever process.
	Stamp        string   `json:"stamp"`
	Types        []string `json:"types"`
	HookSettings string   `json:"hookSettings"`
}

// Status says how things stand.
func (t *Tender) Status(ctx context.Context) (status AgentsStatus, err error) {
	t.mu.Lock()
	status = AgentsStatus{Tending: t.state, Hook: t.HookStatus(), HookSettings: HookSettings()}
	t.mu.Unlock()
	settings, err := t.Paths.Settings.Load()
	if err != nil {
		return status, err
	}
	status.Folders, status.Semantic = append([]string{}, settings.Folders...), settings.Embeddings.Provider != config.Off
	status.Stamp, status.Types, err = t.store.AgentTypes(ctx)
	return status, err
}

// Follow adds a folder to those that are read, or takes it away. What was read from it stays.
func (t *Tender) Follow(folder string, follow bool) error {
	settings, err := t.Paths.Settings.Load()
	if err != nil {
		return err
	}
	folders := slices.DeleteFunc(settings.Folders, func(other string) bool { return other == folder })
	if info, err := os.Stat(expandHome(folder)); follow && (err != nil || !info.IsDir()) {
		return fault.New(fault.NotFound, "%s is not a folder", folder)
	} else if follow {
		folders = append(folders, folder)
	}
	defer t.Restart(false)
	return t.Paths.Settings.Set("transcripts.folders", strings.Join(folders, "\n"))
}
