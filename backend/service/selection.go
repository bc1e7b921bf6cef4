package service

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"quorum/backend/change"
)

// Selection chooses commits. Its zero value chooses all that HEAD reaches.
type Selection struct {
	// Branch is a revision, or a range such as "main...topic".
	Branch string
	// Count limits the commits chosen, merges aside. 0 is no limit.
	Count int
	Period
	// Authors are matched against names and addresses, in any letter case, as parts of them.
	Authors []string
	// CloseRead keeps only the cards that ask for one. It is for choosing among stored cards.
	CloseRead bool
}

func (s Selection) holds(date time.Time, identities ...change.Person) bool {
	return s.Period.holds(date) && (len(s.Authors) == 0 || slices.ContainsFunc(s.Authors, func(author string) bool {
		return slices.ContainsFunc(identities, func(person change.Person) bool {
			return strings.Contains(strings.ToLower(person.Name+" <"+person.Email+">"), strings.ToLower(strings.TrimSpace(author)))
		})
	}))
}

// Select lists the commits chosen, newest first, with the merges among them.
func (p *Project) Select(ctx context.Context, selection Selection) ([]*change.Commit, error) {
	reached, err := p.reached(cmp.Or(selection.Branch, "HEAD"))
	if err != nil {
		return nil, err
	}
	var commits []*change.Commit
	var root *change.Commit
	counted, mailmap := 0, p.mailmap.Load()
	for commit, err := range reached {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if root = commit; !selection.holds(commit.Date, commit.Author, mailmap.Apply(commit.Author)) {
			continue
		}
		if commits = append(commits, commit); !commit.IsMerge() {
			if counted++; counted == selection.Count {
				break
			}
		}
	}
	return commits, p.rememberRoot(ctx, root)
}

func (p *Project) reached(revision string) (iter.Seq2[*change.Commit, error], error) {
	if RevisionTarget(revision).Origin != change.FromRange {
		tip, err := p.repo.Resolve(revision)
		return p.repo.History(tip), err
	}
	base, tip, err := p.ends(revision)
	if err != nil {
		return nil, err
	}
	commits, err := p.repo.Between(base, tip)
	return func(yield func(*change.Commit, error) bool) {
		for _, commit := range commits {
			if !yield(commit, nil) {
				return
			}
		}
	}, err
}
