package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/text"
)

// Scope narrows the integration branch for trends and reports. Its zero value is all of it, by the built-in reviewers.
type Scope struct {
	Since string `json:"since"`
	Until string `json:"until"`
	// Author is a name or an address.
	Author string `json:"author"`
	Team   string `json:"team"`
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
	directory       *people.Directory
	team            people.Team
	// named is nil for everyone.
	named []*people.Person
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
	if s.team, err = p.Team(ctx, scope.Team); err != nil {
		return s, err
	}
	if s.directory, err = p.directory(ctx, h.sightings, nil); err != nil {
		return s, err
	}
	if scope.Author != "" {
		if s.named, err = s.directory.FindAll(scope.Author); err != nil {
			return s, err
		}
	}
	credits, err := p.store.Credits(ctx, p.id)
	chosen := func(hash string, identity change.Person) bool {
		if s.named == nil && len(s.team.Members) == 0 {
			return true
		}
		person := cmp.Or(s.directory.ByKey(credits[hash].To), s.directory.Of(identity))
		return s.team.Has(person) && (s.named == nil || slices.Contains(s.named, person))
	}
	s.branch, s.always = h.branch, digest.Where(h.commits, func(c *digest.Commit) bool { return chosen(c.Hash, c.Author) })
	s.always = s.paths.Narrow(digest.Paths(s.team.Paths).Narrow(s.always))
	s.commits = s.period.of(s.always)
	mailmap := p.mailmap.Load()
	for _, commit := range h.unreviewed {
		if s.period.holds(commit.Date) && chosen(commit.Hash, mailmap.Apply(commit.Author)) {
			s.unreviewed++
		}
	}
	return s, err
}

// authors names those of some commits, in alphabetical order.
func (s scoped) authors(commits []*digest.Commit) []string {
	labels, seen := map[string]bool{}, map[change.Person]bool{}
	for _, c := range commits {
		if !seen[c.Author] {
			seen[c.Author], labels[cmp.Or(s.directory.Of(c.Author), &people.Person{Name: c.Author.Name}).Name] = true, true
		}
	}
	return text.Alphabetical(labels)
}

// CheckEngine refuses an engine that has made no card here, and names those that have.
func (p *Project) CheckEngine(ctx context.Context, engine string) error {
	engines, err := p.store.Engines(ctx, p.id)
	if err != nil || engine == "" || engine == panel.Builtin || slices.Contains(engines, engine) {
		return err
	}
	return fault.New(fault.NotFound, "no card here was made by %q; the engines with cards are: %s", engine, cmp.Or(strings.Join(engines, ", "), "none"))
}

// teamFilter tells whether a commit on any branch is a team's. With no name, all are.
func (p *Project) teamFilter(ctx context.Context, name string) (func(hash string, author change.Person) bool, error) {
	if name == "" {
		return func(string, change.Person) bool { return true }, nil
	}
	s, err := p.narrow(ctx, Scope{Team: name})
	members := map[change.Person]bool{}
	return func(hash string, author change.Person) bool {
		member, known := members[author]
		if !known {
			member = s.team.Has(cmp.Or(s.directory.Of(author), &people.Person{Keys: []string{people.Key(author)}}))
			members[author] = member
		}
		return member && p.ledger.touches(hash, s.team.Paths)
	}, err
}
