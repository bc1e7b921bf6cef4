// Package people works out who is who, and whose work each commit is.
package people

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/change"
)

// CommitIdentity is an identity in some commits. Proper is what .mailmap makes of it.
type CommitIdentity struct {
	Raw, Proper change.Person
	Commits     int
}

// Person is one or more identities.
type Person struct {
	// ID is one of Keys. It can change with a merge, so what is stored about a person is found by any of them.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Label is the name, with an address if someone else has that name too.
	Label  string   `json:"label"`
	Emails []string `json:"emails"`
	Bot    bool     `json:"bot"`
	Keys   []string `json:"keys"`

	names   []string
	commits int
}

// Decision is something that the user has said about identities. Deleting it undoes it.
type Decision struct {
	ID   int64        `json:"id"`
	Kind DecisionKind `json:"kind"`
	// A and B are keys. B is "" where the ruling is on one person.
	A string `json:"a"`
	B string `json:"b"`
}

// DecisionKind is the kind of a Decision.
type DecisionKind string

// The rulings.
const (
	Same     DecisionKind = "same"
	Distinct DecisionKind = "distinct"
	IsBot    DecisionKind = "bot"
	IsHuman  DecisionKind = "human"
)

// Directory knows everyone that it was shown.
type Directory struct {
	// People are in alphabetical order.
	People    []*Person
	byKey     map[string]*Person
	decisions []Decision
}

var (
	// sharedAddress matches those that unrelated people have, because a tool filled them in.
	sharedAddress = regexp.MustCompile(
		`^[^@]*$|^(root|user|admin|ubuntu|git|none|nobody|unknown|you|your[._-]?email|no-?reply|dev-?null)@|@(none|\(none\)|localhost)$`,
	)
	botIdentity = regexp.MustCompile(
		`(?i)(^|[\s._-])(bot|robot|automation)($|[\s@._-])|^(dependabot|renovate|github[ -]actions?|jenkins|travis[ -]?ci|circleci|` +
			`semantic-release|greenkeeper|weblate|transifex)\b|^actions?@github\.com`,
	)
)

// Key is what tells an identity from others: its address in lower case, with its name if the address says nothing.
func Key(identity change.Person) string {
	address := strings.ToLower(strings.TrimSpace(identity.Email))
	if sharedAddress.MatchString(address) {
		return text.Fold(identity.Name) + " <" + address + ">"
	}
	return address
}

// Identity is one that has the given key.
func Identity(key, name string) change.Person {
	if _, address, named := strings.Cut(key, " <"); named {
		key = strings.TrimSuffix(address, ">")
	}
	return change.Person{Name: name, Email: key}
}

// NewDirectory joins identities by address and by the user's decisions, and never by name. Sightings come newest first.
func NewDirectory(sightings []CommitIdentity, decisions []Decision) *Directory {
	parent := map[string]string{}
	root := func(key string) string {
		for parent[key] != "" {
			key = parent[key]
		}
		return key
	}
	// A decision made before .mailmap changed an address still holds.
	proper := map[string]string{}
	for _, s := range sightings {
		proper[Key(s.Raw)] = Key(s.Proper)
	}
	for _, s := range sightings {
		proper[Key(s.Proper)] = Key(s.Proper)
	}
	for _, decision := range decisions {
		if a, b := root(cmp.Or(proper[decision.A], decision.A)), root(cmp.Or(proper[decision.B], decision.B)); decision.Kind == Same && a != b {
			parent[b] = a
		}
	}
	d := &Directory{People: []*Person{}, byKey: map[string]*Person{}, decisions: decisions}
	byRoot := map[string]*Person{}
	for _, s := range sightings {
		id := root(Key(s.Proper))
		if byRoot[id] == nil {
			byRoot[id] = &Person{ID: id, Emails: []string{}}
			d.People = append(d.People, byRoot[id])
		}
		byRoot[id].absorb(s)
	}
	for key := range parent {
		proper[key] = cmp.Or(proper[key], key)
	}
	for key, mapped := range proper {
		d.link(key, byRoot[root(mapped)])
		d.link(root(mapped), byRoot[root(mapped)])
	}
	for _, decision := range decisions {
		if person := d.byKey[decision.A]; person != nil && (decision.Kind == IsBot || decision.Kind == IsHuman) {
			person.Bot = decision.Kind == IsBot
		}
	}
	d.label()
	return d
}

func (d *Directory) link(key string, person *Person) {
	if person != nil && d.byKey[key] == nil {
		d.byKey[key], person.Keys = person, append(person.Keys, key)
	}
}

// absorb takes the latest name under the person's main address, since names change.
func (p *Person) absorb(s CommitIdentity) {
	main := Key(s.Proper) == p.ID
	if p.Name == "" || main && !slices.Contains(p.Emails, strings.ToLower(s.Proper.Email)) {
		p.Name = cmp.Or(s.Proper.Name, p.Name, s.Proper.Email, "(no name)")
		p.Bot = s.Proper.IsTool() || botIdentity.MatchString(s.Proper.Name) || botIdentity.MatchString(s.Proper.Email)
	}
	for _, identity := range []change.Person{s.Proper, s.Raw} {
		if address := strings.ToLower(identity.Email); address != "" && !slices.Contains(p.Emails, address) {
			p.Emails = append(p.Emails, address)
		}
		if name := text.Fold(identity.Name); name != "" && !slices.Contains(p.names, name) {
			p.names = append(p.names, name)
		}
	}
	p.commits += s.Commits
}

func (d *Directory) label() {
	folded, bearers := make(map[*Person]string, len(d.People)), map[string]int{}
	for _, p := range d.People {
		folded[p] = text.Fold(p.Name)
		bearers[folded[p]]++
	}
	for _, p := range d.People {
		p.Label = p.Name
		if bearers[folded[p]] > 1 && len(p.Emails) > 0 {
			p.Label += " <" + p.Emails[0] + ">"
		}
		slices.Sort(p.Keys)
	}
	slices.SortFunc(d.People, func(a, b *Person) int { return cmp.Or(cmp.Compare(folded[a], folded[b]), cmp.Compare(a.ID, b.ID)) })
}

// ByKey is nil for a key that no one here has.
func (d *Directory) ByKey(key string) *Person { return d.byKey[key] }

// Of finds the person behind an identity to which .mailmap has been applied.
func (d *Directory) Of(identity change.Person) *Person { return d.byKey[Key(identity)] }
