package service

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"
	"quorum/backend/secrets"
	"quorum/backend/text"
)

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
	CloseRead      bool    `json:"closeRead"`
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
	// Verdict is the recommendation as people read it, and CloseReads the reasons for a close read. Label says what a change with no score is.
	Verdict        string `json:"verdict"`
	CloseReads     string `json:"closeReads"`
	Label          string `json:"label"`
	LowConvergence bool   `json:"lowConvergence"`
	ByModel        bool   `json:"byModel"`
	Imported       bool   `json:"imported"`
	// These are set in a profile's lists. Repository names another than the open one.
	Repository string        `json:"repository"`
	Credit     people.Credit `json:"credit"`
}

func (r *Row) setVerdict(verdict digest.Verdict) {
	r.Recommendation, r.Tone = verdict.Recommendation, cardview.RecommendationTone(verdict.Recommendation)
	r.Verdict, r.CloseReads, r.Label = cardview.VerdictName(r.Status, verdict), cardview.Reasons(verdict.CloseReads), verdict.Label
}

// Commits returns up to limit rows of the filtered list, from offset on.
func (w *Workspace) Commits(ctx context.Context, filter Filter, offset, limit int) (Page, error) {
	w.mu.Lock()
	l := w.shown
	w.mu.Unlock()
	matching, err := w.matching(ctx, l, filter)
	if err != nil {
		return Page{}, err
	}
	page, hashes := Page{Total: len(matching), Rows: []Row{}}, []string{}
	matching = matching[max(0, min(offset, len(matching))):]
	matching = matching[:max(0, min(limit, len(matching)))]
	for _, commit := range matching {
		hashes = append(hashes, commit.Hash)
	}
	cards, err := w.store.ShownOf(ctx, w.id, hashes)
	layers, layersErr := w.store.Layers(ctx, w.id, "")
	threshold, thresholdErr := w.riskThreshold(ctx)
	for _, commit := range matching {
		card := cards[commit.Hash]
		row := Row{
			Hash: commit.Hash, EvaluationID: card.ID, Subject: text.Clip(secrets.Mask(commit.Subject()), 200), Author: w.mailmap.Load().Apply(commit.Author).Name,
			Date: commit.Date, Merge: commit.IsMerge(), New: l.fresh[commit.Hash],
			Status: card.Status, Score: cardview.Score(card.Score),
			LowConvergence: isLow(card.Convergence), ByModel: panel.IsModel(card.Engine), Imported: card.Engine == panel.Imported,
		}
		row.setVerdict(shownVerdict(card, threshold))
		if filter.ByRisk && card.Risk != nil {
			row.Risk = cardview.Risk(new(layers.Recalibration.Apply(*card.Risk)))
		}
		page.Rows = append(page.Rows, row)
	}
	return page, cmp.Or(err, layersErr, thresholdErr)
}

// matching reads every card's summary only for a filter that needs them, since on a long history that takes a second.
func (w *Workspace) matching(ctx context.Context, l listing, filter Filter) ([]*change.Commit, error) {
	if filter == (Filter{}) {
		return l.commits, nil
	}
	period, err := ParsePeriod(filter.Since, filter.Until, w.Now())
	if err != nil {
		return nil, err
	}
	inTeam, err := w.teamFilter(ctx, filter.Team)
	if err != nil {
		return nil, err
	}
	var matching []*change.Commit
	words, mailmap := strings.Fields(strings.ToLower(filter.Search)), w.mailmap.Load()
	for _, commit := range l.commits {
		author := mailmap.Apply(commit.Author)
		if period.holds(commit.Date) && (filter.Author == "" || author.Name == filter.Author) && (!filter.OnlyNew || l.fresh[commit.Hash]) &&
			mentionsAll(commit, author, words) && inTeam(commit.Hash, author) {
			matching = append(matching, commit)
		}
	}
	if filter.MinScore == 0 && filter.MaxScore == 0 && !filter.LowConvergence && !filter.CloseRead && !filter.ByRisk {
		return matching, nil
	}
	return w.cards.choose(ctx, w.Project, matching, filter)
}

func isLow(convergence *float64) bool {
	return convergence != nil && *convergence < panel.LowConvergence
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
