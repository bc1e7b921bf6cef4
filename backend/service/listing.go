package service

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"quorum/backend/change"
	"quorum/backend/growth/people"
	"quorum/backend/panel"
	"quorum/backend/report"
	"quorum/backend/report/doc"
	"quorum/backend/secrets"
	"quorum/backend/store"
	"quorum/backend/text"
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
	NewCommits int       `json:"newCommits"`
	LastVisit  time.Time `json:"lastVisit,omitzero" ts_type:"string"`
	HasRemote  bool      `json:"hasRemote"`
	LastFetch  time.Time `json:"lastFetch,omitzero" ts_type:"string"`
	Ahead      Ahead     `json:"ahead"`
	MovedFrom  string    `json:"movedFrom"`
	Progress   Progress  `json:"progress"`
	// Problem says why the background work stopped, if it did.
	Problem string   `json:"problem"`
	Model   ModelRun `json:"model"`
}

// Ahead counts the commits that a remote branch has and the listed one lacks.
type Ahead struct {
	Branch  string `json:"branch"`
	Commits int    `json:"commits"`
}

// Progress counts the branch's commits that have an up-to-date card, merges aside.
type Progress struct {
	Done    int  `json:"done"`
	Total   int  `json:"total"`
	Running bool `json:"running"`
}

// Status returns the workspace's state.
func (w *Workspace) Status() Status {
	w.mu.Lock()
	l, run := w.shown, w.run
	w.mu.Unlock()
	return Status{
		ID: w.id, Name: repositoryName(w.repo.Root()), Path: w.repo.Root(), Bare: w.repo.WorkTree == "",
		Branch: l.branch, CheckedOut: l.refs.CurrentBranch(), DefaultBranch: l.refs.DefaultBranch(), Branches: append([]string{}, l.refs.Branches()...),
		Loading: l.loading, Commits: len(l.commits), NewCommits: len(l.fresh), LastVisit: l.lastVisit,
		HasRemote: w.repo.RemoteURL() != "", LastFetch: w.repo.LastFetch(), Ahead: l.ahead, MovedFrom: l.movedFrom,
		Progress: l.progress, Problem: l.problem, Model: run,
	}
}

// Filter narrows the commit list. Its zero value lets everything through.
type Filter struct {
	// Search is words that must all occur in the message, the author or the start of the hash.
	Search string `json:"search"`
	// Author is a whole name, as Authors gives it.
	Author string `json:"author"`
	Team   string `json:"team"`
	Since  string `json:"since"`
	Until  string `json:"until"`
	// A bound of 0 is no bound. With either, a commit without a score is left out.
	MinScore       float64 `json:"minScore"`
	MaxScore       float64 `json:"maxScore"`
	LowConvergence bool    `json:"lowConvergence"`
	OnlyNew        bool    `json:"onlyNew"`
	// ByRisk puts the riskiest first, in the place of the newest.
	ByRisk bool `json:"byRisk"`
}

// Page is part of the filtered list.
type Page struct {
	Total int   `json:"total"`
	Rows  []Row `json:"rows"`
}

// Row is a commit in the list. Its Status is empty until it has a card.
type Row struct {
	Hash string `json:"hash"`
	// EvaluationID is the card that the score is from, or 0.
	EvaluationID int64        `json:"evaluationId"`
	Subject      string       `json:"subject"`
	Author       string       `json:"author"`
	Date         time.Time    `json:"date" ts_type:"string"`
	Merge        bool         `json:"merge"`
	New          bool         `json:"new"`
	Status       panel.Status `json:"status"`
	Score        string       `json:"score"`
	// Risk is set in a list that is sorted by it.
	Risk           string               `json:"risk"`
	Tone           doc.Tone             `json:"tone"`
	Recommendation panel.Recommendation `json:"recommendation"`
	LowConvergence bool                 `json:"lowConvergence"`
	ByModel        bool                 `json:"byModel"`
	Imported       bool                 `json:"imported"`
	// These are set in a profile's lists. Repository names another than the open one.
	Repository string        `json:"repository"`
	Credit     people.Credit `json:"credit"`
}

// cardIndex holds the summary of each commit's current card, and catches up with the database on demand.
type cardIndex struct {
	byHash map[string]store.Summary
	lastID int64
}

func (c *cardIndex) catchUp(ctx context.Context, p *Project) error {
	summaries, err := p.store.CurrentCommits(ctx, p.id, c.lastID)
	if c.byHash == nil {
		c.byHash = make(map[string]store.Summary, len(summaries))
	}
	for _, summary := range summaries {
		if c.lastID = summary.ID; summary.Outranks(c.byHash[summary.Target]) {
			c.byHash[summary.Target] = summary
		}
	}
	return err
}

// Commits returns up to limit rows of the filtered list, from offset on.
func (w *Workspace) Commits(ctx context.Context, filter Filter, offset, limit int) (Page, error) {
	period, err := ParsePeriod(filter.Since, filter.Until, w.Now())
	if err != nil {
		return Page{}, err
	}
	inTeam, err := w.teamFilter(ctx, filter.Team)
	if err != nil {
		return Page{}, err
	}
	layers, err := w.store.Layers(ctx, w.id, "")
	if err != nil {
		return Page{}, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.cards.catchUp(ctx, w.Project); err != nil {
		return Page{}, err
	}
	type listed struct {
		commit *change.Commit
		risk   float64
	}
	var matching []listed
	words, mailmap := strings.Fields(strings.ToLower(filter.Search)), w.mailmap.Load()
	for _, commit := range w.shown.commits {
		card, author := w.cards.byHash[commit.Hash], mailmap.Apply(commit.Author)
		if period.holds(commit.Date) && (filter.Author == "" || author.Name == filter.Author) && (!filter.OnlyNew || w.shown.fresh[commit.Hash]) &&
			filter.admits(card) && mentionsAll(commit, author, words) && inTeam(commit.Hash, author) {
			matching = append(matching, listed{commit, riskOf(card)})
		}
	}
	if filter.ByRisk {
		slices.SortStableFunc(matching, func(a, b listed) int { return cmp.Compare(b.risk, a.risk) })
	}
	page := Page{Total: len(matching), Rows: []Row{}}
	for i := max(0, offset); i < len(matching) && len(page.Rows) < limit; i++ {
		commit := matching[i].commit
		card := w.cards.byHash[commit.Hash]
		row := Row{
			Hash: commit.Hash, EvaluationID: card.ID, Subject: text.Clip(secrets.Mask(commit.Subject()), 200), Author: mailmap.Apply(commit.Author).Name,
			Date: commit.Date, Merge: commit.IsMerge(), New: w.shown.fresh[commit.Hash],
			Status: card.Status, Score: report.Score(card.Score), Tone: report.RecommendationTone(card.Recommendation),
			Recommendation: card.Recommendation, LowConvergence: isLow(card.Convergence), ByModel: panel.IsModel(card.Engine), Imported: card.Engine == panel.Imported,
		}
		if filter.ByRisk && card.Risk != nil {
			row.Risk = report.Risk(new(layers.Recalibration.Apply(*card.Risk)))
		}
		page.Rows = append(page.Rows, row)
	}
	return page, nil
}

// riskOf puts a card without one last.
func riskOf(card store.Summary) float64 {
	if card.Risk == nil {
		return -1
	}
	return *card.Risk
}

func isLow(convergence *float64) bool {
	return convergence != nil && *convergence < panel.LowConvergence
}

func (f Filter) admits(card store.Summary) bool {
	if f.MinScore > 0 || f.MaxScore > 0 {
		if card.Score == nil || *card.Score < f.MinScore || f.MaxScore > 0 && *card.Score > f.MaxScore {
			return false
		}
	}
	return !f.LowConvergence || isLow(card.Convergence)
}

func mentionsAll(commit *change.Commit, author change.Person, words []string) bool {
	const shortestHash = 4
	if len(words) == 0 {
		return true
	}
	searched := strings.ToLower(commit.Message + "\n" + author.Name + "\n" + author.Email)
	return !slices.ContainsFunc(words, func(word string) bool {
		return !strings.Contains(searched, word) && (len(word) < shortestHash || !strings.HasPrefix(commit.Hash, word))
	})
}

// Authors lists the names of the branch's authors in alphabetical order.
func (w *Workspace) Authors() []string {
	w.mu.Lock()
	commits := w.shown.commits
	w.mu.Unlock()
	names, mailmap := map[string]bool{}, w.mailmap.Load()
	for _, commit := range commits {
		names[mailmap.Apply(commit.Author).Name] = true
	}
	return text.Alphabetical(names)
}
