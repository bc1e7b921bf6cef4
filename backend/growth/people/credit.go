package people

import (
	"slices"

	"quorum/backend/change"
	"quorum/backend/metrics/digest"
)

// Credit is what a lead has said about one commit. Its zero value says nothing.
type Credit struct {
	// Excluded keeps the commit out of every profile. To is the key of the person who gets it in its author's place.
	Excluded bool   `json:"excluded"`
	To       string `json:"to"`
	Reason   string `json:"reason"`
	// Hours is the time that it really took, or 0.
	Hours float64 `json:"hours"`
}

// Work is one person's commits, newest first.
type Work struct {
	Own []*digest.Commit
	// CoAuthored stay out of the person's averages.
	CoAuthored []*digest.Commit
	// Adjusted are those that a Credit took from the person or gave to them.
	Adjusted []*digest.Commit
}

// Attribute shares out commits, given newest first. Credits are by key.
func (d *Directory) Attribute(commits []*digest.Commit, credits map[string]Credit) map[*Person]*Work {
	all, known := make(map[*Person]*Work, len(d.People)), map[change.Person]*Person{}
	for _, person := range d.People {
		all[person] = &Work{}
	}
	all[nil] = &Work{} // for an identity that the directory was not shown
	defer delete(all, nil)
	of := func(identity change.Person) *Person {
		if known[identity] == nil {
			known[identity] = d.Of(identity)
		}
		return known[identity]
	}
	for _, c := range commits {
		author, credit := of(c.Author), credits[c.Key()]
		owner := author
		if to := d.byKey[credit.To]; to != nil && to != author && !credit.Excluded {
			owner, all[to].Adjusted = to, append(all[to].Adjusted, c)
		}
		if credit.Excluded || owner != author {
			all[author].Adjusted = append(all[author].Adjusted, c)
		}
		if credit.Excluded {
			continue
		}
		all[owner].Own = append(all[owner].Own, c)
		for _, identity := range c.CoAuthors {
			if helper := all[of(identity)]; of(identity) != owner &&
				(len(helper.CoAuthored) == 0 || helper.CoAuthored[len(helper.CoAuthored)-1] != c) {
				helper.CoAuthored = append(helper.CoAuthored, c)
			}
		}
	}
	return all
}

// Team is a saved choice of people and paths. With no members it has everyone, and with no paths all of the code.
type Team struct {
	Name string `json:"name"`
	// Members are keys.
	Members []string `json:"members"`
	Paths   []string `json:"paths"`
}

// Has reports whether a person is in the team.
func (t Team) Has(person *Person) bool {
	return len(t.Members) == 0 ||
		person != nil && slices.ContainsFunc(person.Keys, func(key string) bool { return slices.Contains(t.Members, key) })
}
