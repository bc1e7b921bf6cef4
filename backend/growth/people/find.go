package people

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

// Find is FindAll where one person is needed.
func (d *Directory) Find(query string) (*Person, error) {
	matches, err := d.FindAll(query)
	if err != nil {
		return nil, err
	}
	if len(matches) > 1 {
		return nil, Ambiguous(query, matches)
	}
	return matches[0], nil
}

// Ambiguous is the error for a name that fits several people.
func Ambiguous(query string, matches []*Person) error {
	return fault.New(fault.Invalid, "%q fits %s; give the address of the one you mean", query, text.List(labels(matches), 6))
}

// FindAll takes an address, a whole name, which several people may have, or a part of either that only one has.
// Its error offers the nearest names.
func (d *Directory) FindAll(query string) ([]*Person, error) {
	wanted := text.Fold(strings.TrimSpace(query))
	if person := cmp.Or(d.byKey[query], d.byKey[wanted]); person != nil {
		return []*Person{person}, nil
	}
	const wholeNames = 2
	for i, fits := range []func(*Person) bool{
		func(p *Person) bool { return text.Fold(p.Label) == wanted },
		func(p *Person) bool { return slices.Contains(p.names, wanted) },
		func(p *Person) bool { return slices.Contains(strings.Fields(strings.Join(p.names, " ")), wanted) },
		func(p *Person) bool {
			return wanted != "" && strings.Contains(strings.Join(slices.Concat(p.names, p.Emails), "\n"), wanted)
		},
	} {
		matches := slices.DeleteFunc(slices.Clone(d.People), func(p *Person) bool { return !fits(p) })
		if len(matches) > 1 && i >= wholeNames {
			return nil, Ambiguous(query, matches)
		}
		if len(matches) > 0 {
			return matches, nil
		}
	}
	if len(d.People) == 0 {
		return nil, fault.New(fault.NotFound, "there is no author %q, nor any other", query)
	}
	return nil, fault.New(fault.NotFound, "there is no author %q; the nearest names are %s", query, text.List(d.nearest(wanted), 3))
}

func labels(people []*Person) (all []string) {
	for _, p := range people {
		all = append(all, p.Label)
	}
	return all
}

func (d *Directory) nearest(wanted string) (names []string) {
	const offered = 3
	wanted = text.Clip(wanted, 200)
	distances := make(map[*Person]int, len(d.People))
	for _, p := range d.People {
		distances[p] = len(wanted) + len(p.Name)
		for _, known := range slices.Concat(p.names, strings.Fields(strings.Join(p.names, " ")), p.Emails) {
			distances[p] = min(distances[p], levenshtein.ComputeDistance(wanted, known))
		}
	}
	sorted := slices.SortedStableFunc(
		slices.Values(d.People),
		func(a, b *Person) int { return cmp.Or(distances[a]-distances[b], b.commits-a.commits) },
	)
	for _, p := range sorted {
		if len(names) < offered && !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

// Duplicate is two people who may be one. A has more commits.
type Duplicate struct {
	A      *Person `json:"a"`
	B      *Person `json:"b"`
	Reason string  `json:"reason"`
}

var (
	forgeAddress  = regexp.MustCompile(`^(?:\d+[+-])?([^@]+)@users\.noreply\.`)
	commonMailbox = regexp.MustCompile(
		`^(contact|hello|email|github|gitlab|develop(er)?|support|office|admin|noreply|public|opensource|commits?)$`,
	)
)

// Duplicates suggests merges, leaving out the pairs that the user has called distinct.
func (d *Directory) Duplicates() []Duplicate {
	refused := map[[2]*Person]bool{}
	for _, decision := range d.decisions {
		if a, b := d.byKey[decision.A], d.byKey[decision.B]; decision.Kind == Distinct {
			refused[[2]*Person{a, b}], refused[[2]*Person{b, a}] = true, true
		}
	}
	busiest := slices.SortedStableFunc(slices.Values(d.People), func(a, b *Person) int { return b.commits - a.commits })
	found, first := []Duplicate{}, map[string]*Person{}
	for _, p := range busiest {
		for _, clue := range p.clues() {
			other := first[clue]
			switch {
			case other == nil:
				first[clue] = p
			case other != p && !refused[[2]*Person{other, p}]:
				reason := "a like name or address"
				if text.Fold(other.Name) == text.Fold(p.Name) {
					reason = "the same name"
				}
				found, refused[[2]*Person{other, p}] = append(found, Duplicate{other, p, reason}), true
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Duplicate) int { return b.A.commits - a.A.commits })
	return found
}

// clues are names and mailboxes with all but their letters and digits dropped. A short mailbox is too common to be one.
func (p *Person) clues() (clues []string) {
	const shortestMailbox = 7
	if p.Bot {
		return nil
	}
	for _, name := range p.names {
		if parts := text.Words(name); len(parts) > 0 && name != "unknown" {
			clues = append(clues, strings.Join(parts, ""), strings.Join(slices.Sorted(slices.Values(parts)), ""))
		}
	}
	for _, address := range p.Emails {
		mailbox, _, _ := strings.Cut(address, "@")
		if login := forgeAddress.FindStringSubmatch(address); login != nil {
			mailbox = login[1]
		}
		if clue := strings.Join(text.Words(mailbox), ""); len(clue) >= shortestMailbox && !commonMailbox.MatchString(clue) {
			clues = append(clues, clue)
		}
	}
	return clues
}
