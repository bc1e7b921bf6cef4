package history

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/change"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/risk"
	"quorum/backend/review/cards"

	"github.com/samber/lo"
)

// Filter chooses commits for every list, report and export. Its zero value lets all through.
type Filter struct {
	// Since and Until are dates, or ages such as 30d. Months counts back from Until where a start is needed and not given.
	Since  string `json:"since,omitempty"`
	Until  string `json:"until,omitempty"`
	Months int    `json:"months,omitempty"`
	// Author is one person: a whole name in a list of commits, and a name or an address in a Selection.
	Author string `json:"author,omitempty"`
	Team   string `json:"team,omitempty"`
	// Engine is whose cards count. With "", a list has those that are shown, and a Selection the built-in ones.
	Engine string `json:"engine,omitempty"`

	// These narrow what is added up.

	// Path is a file, a folder or a glob.
	Path string `json:"path,omitempty"`
	// Everywhere takes into a profile every repository that has cards and is still in its place.
	Everywhere bool `json:"everywhere,omitempty"`

	// These narrow and order a list.

	// Branch is a revision, or a range such as "main...topic". Count limits the commits, merges aside; 0 is no limit.
	Branch string `json:"-"`
	Count  int    `json:"-"`
	// AuthorParts are parts of names or addresses, in any letter case. One of them must match.
	AuthorParts []string `json:"-"`
	// Search is words that must all occur in the message, the author or the start of the hash.
	Search string `json:"search,omitempty"`
	// A bound of 0 is no bound. With either, a commit without a score is left out.
	MinScore       float64 `json:"minScore,omitempty"`
	MaxScore       float64 `json:"maxScore,omitempty"`
	LowConvergence bool    `json:"lowConvergence,omitempty"`
	CloseRead      bool    `json:"closeRead,omitempty"`
	OnlyNew        bool    `json:"onlyNew,omitempty"`
	// Plain lists commits, and not changes. Opened has the keys of the changes whose commits are listed under them.
	Plain  bool     `json:"plain,omitempty"`
	Opened []string `json:"opened,omitempty"`
	// ByRisk puts the riskiest first, in the place of the newest.
	ByRisk bool `json:"byRisk,omitempty"`
}

// Period is the filter's dates. An end that is not given is open.
func (f Filter) Period(now time.Time) (dates.Period, error) {
	return dates.ParsePeriod(f.Since, f.Until, now)
}

// RecentPeriod is Period with both ends set. Unless the filter says otherwise, it is the last 3 months.
func (f Filter) RecentPeriod(now time.Time) (dates.Period, error) {
	const usualMonths, mostMonths = 3, 1200
	period, err := f.Period(now)
	if f.Months < 0 || f.Months > mostMonths {
		return period, fault.New(fault.Usage, "the months must be from 1 to %d, not %d", mostMonths, f.Months)
	}
	period.Until = cmp.Or(period.Until, now)
	if period.Since.IsZero() {
		year, month, day := period.Until.Date()
		dayAfter := time.Date(year, month, day+1, 0, 0, 0, 0, period.Until.Location())
		period.Since = dates.AddMonths(dayAfter, -cmp.Or(f.Months, usualMonths))
	}
	return period, err
}

// needsCards is false if the commits alone decide.
func (f Filter) needsCards() bool {
	return f.MinScore != 0 || f.MaxScore != 0 || f.LowConvergence || f.CloseRead || f.ByRisk
}

func (f Filter) holdsCard(card cards.Summary, threshold risk.Threshold) bool {
	if f.CloseRead && len(ShownVerdict(card, threshold).CloseReads) == 0 {
		return false
	}
	if f.MinScore > 0 || f.MaxScore > 0 {
		if card.Score == nil || *card.Score < f.MinScore || f.MaxScore > 0 && *card.Score > f.MaxScore {
			return false
		}
	}
	return !f.LowConvergence || IsLowConvergence(card.Convergence)
}

func (f Filter) holdsAuthor(identities ...change.Person) bool {
	return len(f.AuthorParts) == 0 || slices.ContainsFunc(f.AuthorParts, func(part string) bool {
		return slices.ContainsFunc(identities, func(person change.Person) bool {
			return strings.Contains(strings.ToLower(person.Name+" <"+person.Email+">"), strings.ToLower(strings.TrimSpace(part)))
		})
	})
}

// commitTest applies the parts of a filter that go by the commit itself.
func (h *History) commitTest(ctx context.Context, f Filter) (func(*change.Commit) bool, error) {
	period, err := f.Period(h.Now())
	if err != nil {
		return nil, err
	}
	isInTeam, err := h.teamTest(ctx, f.Team)
	words, mailmap := strings.Fields(strings.ToLower(f.Search)), h.Repo.Mailmap.Load()
	return func(commit *change.Commit) bool {
		author := mailmap.Apply(commit.Author)
		isByAuthor := (f.Author == "" || author.Name == f.Author) && f.holdsAuthor(commit.Author, author)
		return period.Holds(commit.Date) && isByAuthor && mentionsAll(commit, author, words) && isInTeam(commit.Key(), author)
	}, err
}

// teamTest tells whether a commit on any branch is a team's. With no name, all are.
func (h *History) teamTest(ctx context.Context, name string) (func(hash string, author change.Person) bool, error) {
	if name == "" {
		return func(string, change.Person) bool { return true }, nil
	}
	s, err := h.Select(ctx, Filter{Team: name})
	members := map[change.Person]bool{}
	return func(hash string, author change.Person) bool {
		member, known := members[author]
		if !known {
			member = s.Team.Has(cmp.Or(s.Directory.Of(author), &people.Person{Keys: []string{people.Key(author)}}))
			members[author] = member
		}
		return member && h.cache.touches(hash, s.Team.Paths)
	}, err
}

func mentionsAll(commit *change.Commit, author change.Person, words []string) bool {
	const shortestHash = 4
	if len(words) == 0 {
		return true
	}
	searched := strings.ToLower(commit.Message + "\n" + author.Name + "\n" + author.Email)
	return lo.EveryBy(words, func(word string) bool {
		hasHash := func(c *change.Commit) bool { return len(word) >= shortestHash && strings.HasPrefix(c.Hash, word) }
		return strings.Contains(searched, word) || hasHash(commit) || slices.ContainsFunc(commit.Parts(), hasHash)
	})
}
