package service

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"quorum/backend/change"
	"quorum/backend/digest"
	"quorum/backend/fault"
	"quorum/backend/panel"
	"quorum/backend/text"
)

// Scope narrows the integration branch for trends and reports. Its zero value is all of it, by the built-in reviewers.
type Scope struct {
	Since string `json:"since"`
	Until string `json:"until"`
	// Author is a whole name or address.
	Author string `json:"author"`
	// Path is a file, a folder or a glob.
	Path   string `json:"path"`
	Engine string `json:"engine"`
}

// scoped is what a Scope holds.
type scoped struct {
	branch, engine string
	period         Period
	paths          digest.Paths
	// always is narrowed by all but the period, and commits by that too.
	always, commits []*digest.Commit
	unreviewed      int
	authors         []string
}

func (p *Project) narrow(ctx context.Context, scope Scope) (s scoped, err error) {
	if s.period, err = ParsePeriod(scope.Since, scope.Until, p.Now()); err != nil {
		return s, err
	}
	if s.paths, err = digest.ParsePaths(scope.Path); err != nil {
		return s, err
	}
	s.engine = cmp.Or(scope.Engine, panel.Builtin)
	h, err := p.history(ctx, s.engine)
	if err != nil {
		return s, err
	}
	chosen := func(author change.Person) bool {
		return scope.Author == "" || strings.EqualFold(author.Name, scope.Author) || strings.EqualFold(author.Email, scope.Author)
	}
	s.branch, s.authors = h.branch, authorsOf(h.commits)
	s.always = s.paths.Narrow(digest.Where(h.commits, func(c *digest.Commit) bool { return chosen(c.Author) }))
	s.commits = s.period.of(s.always)
	mailmap := p.mailmap.Load()
	for _, commit := range h.unreviewed {
		if s.period.holds(commit.Date) && chosen(mailmap.Apply(commit.Author)) {
			s.unreviewed++
		}
	}
	return s, nil
}

func authorsOf(commits []*digest.Commit) []string {
	names := map[string]bool{}
	for _, c := range commits {
		names[c.Author.Name] = true
	}
	return text.Alphabetical(names)
}

func (p Period) of(commits []*digest.Commit) []*digest.Commit {
	return digest.Where(commits, func(c *digest.Commit) bool { return p.holds(c.Date) })
}

// Before is the period of the same length that ends where this one starts. An open start has none before it.
func (p Period) Before(now time.Time) Period {
	end := p.Since.Add(-time.Nanosecond)
	return Period{end.Add(-cmp.Or(p.Until, now).Sub(p.Since)), end}
}

// CheckEngine refuses an engine that has made no card here, and names those that have.
func (p *Project) CheckEngine(ctx context.Context, engine string) error {
	engines, err := p.store.Engines(ctx, p.id)
	if err != nil || engine == "" || engine == panel.Builtin || slices.Contains(engines, engine) {
		return err
	}
	return fault.New(fault.NotFound, "no card here was made by %q; the engines with cards are: %s", engine, cmp.Or(strings.Join(engines, ", "), "none"))
}
