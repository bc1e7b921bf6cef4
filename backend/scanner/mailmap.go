package scanner

import (
	"cmp"
	"regexp"
	"strings"

	"quorum/backend/change"
)

// Mailmap maps the identities in commits to people's proper ones. The nil Mailmap changes nothing.
type Mailmap map[change.Person]change.Person

// Mailmap reads .mailmap, then mailmap.blob, then mailmap.file. A later line wins, as in git.
func (r *Repository) Mailmap() Mailmap {
	settings := r.settings()
	texts := []string{r.readAtTop(".mailmap"), r.readBlob(settings.last("mailmap.blob"))}
	if file := settings.last("mailmap.file"); file != "" {
		texts = append(texts, r.readNamed(file))
	}
	return parseMailmap(strings.Join(texts, "\n"))
}

var mailmapLine = regexp.MustCompile(`^([^<]*)<([^>]+)>(?:([^<]*)<([^>]*)>)?`)

func parseMailmap(content string) Mailmap {
	mailmap := Mailmap{}
	for line := range strings.Lines(content) {
		parts := mailmapLine.FindStringSubmatch(line)
		if parts == nil || line[0] == '#' {
			continue
		}
		proper := change.Person{Name: strings.TrimSpace(parts[1]), Email: parts[2]}
		key := mailmapKey(strings.TrimSpace(parts[3]), parts[4])
		if len(parts[0]) == len(parts[1])+len(parts[2])+len("<>") {
			key, proper.Email = mailmapKey("", proper.Email), ""
		}
		earlier := mailmap[key]
		mailmap[key] = change.Person{Name: cmp.Or(proper.Name, earlier.Name), Email: cmp.Or(proper.Email, earlier.Email)}
	}
	return mailmap
}

func mailmapKey(name, email string) change.Person {
	return change.Person{Name: strings.ToLower(name), Email: strings.ToLower(email)}
}

// Apply returns the person's proper name and address.
func (m Mailmap) Apply(person change.Person) change.Person {
	if len(m) == 0 {
		return person
	}
	proper, ok := m[mailmapKey(person.Name, person.Email)]
	if !ok {
		proper = m[mailmapKey("", person.Email)]
	}
	return change.Person{Name: cmp.Or(proper.Name, person.Name), Email: cmp.Or(proper.Email, person.Email)}
}
