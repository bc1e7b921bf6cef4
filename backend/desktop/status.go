package desktop

import (
	"quorum/backend/store"
	"time"
)

// Status is the state of a workspace.
type Status struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Path string `json:"path"`
	Bare bool   `json:"bare"`
	// Branch is the one listed, or "" for HEAD. CheckedOut is "" when HEAD is detached.
	Branch        string   `json:"branch"`
	CheckedOut    string   `json:"checkedOut"`
	DefaultBranch string   `json:"defaultBranch"`
	Branches      []string `json:"branches"`
	Loading       bool     `json:"loading"`
	Commits       int      `json:"commits"`
	// NewCommits came since LastVisit, or while the window was open if that is absent.
	NewCommits int         `json:"newCommits"`
	LastVisit  time.Time   `json:"lastVisit,omitzero" ts_type:"string"`
	HasRemote  bool        `json:"hasRemote"`
	LastFetch  time.Time   `json:"lastFetch,omitzero" ts_type:"string"`
	Ahead      RemoteAhead `json:"ahead"`
	MovedFrom  string      `json:"movedFrom"`
	Progress   Progress    `json:"progress"`
	// Warning is about where the database is kept.
	Warning string `json:"warning"`
	// Problem says why the background work stopped, if it did.
	Problem string   `json:"problem"`
	Model   ModelRun `json:"model"`
}

// RemoteAhead counts the commits that a remote branch has and the listed one lacks.
type RemoteAhead struct {
	Branch  string `json:"branch"`
	Commits int    `json:"commits"`
}

// Progress counts the branch's commits that have an up-to-date card, merges aside.
type Progress struct {
	Done    int  `json:"done"`
	Total   int  `json:"total"`
	Running bool `json:"running"`
	// IsUpgrade is set while cards of an earlier release are made again.
	IsUpgrade bool `json:"isUpgrade,omitempty"`
}

// Status returns the workspace's state.
func (w *Workspace) Status() Status {
	w.mu.Lock()
	l, run := w.shown, w.run
	w.mu.Unlock()
	evaluating, asking := w.evaluator.Status(), w.asker.Status()
	run.Running = asking.Running
	return Status{
		ID:            w.Repo.ID,
		Name:          w.Repo.Name(),
		Path:          w.Repo.Git.Root(),
		Bare:          w.Repo.Git.WorkTree == "",
		Branch:        l.branch,
		CheckedOut:    l.refs.CurrentBranch(),
		DefaultBranch: l.refs.DefaultBranch(),
		Branches:      append([]string{}, l.refs.Branches()...),
		Loading:       l.loading,
		Commits:       len(l.commits),
		NewCommits:    len(l.fresh),
		LastVisit:     l.lastVisit,
		HasRemote:     w.Repo.Git.RemoteURL() != "",
		LastFetch:     w.Repo.Git.LastFetch(),
		Ahead:         l.ahead,
		MovedFrom:     l.movedFrom,
		Progress: Progress{
			evaluating.Done,
			evaluating.Total,
			evaluating.Stage != "",
			l.hasEarlierRules && evaluating.Done < evaluating.Total,
		},
		Warning: store.NetworkWarning(w.Paths.Database),
		Problem: evaluating.Problem,
		Model:   run,
	}
}
