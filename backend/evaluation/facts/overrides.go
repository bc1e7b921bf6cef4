package facts

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs assigns kinds to paths. A glob without a slash matches a name in any folder.
type Globs map[Kind][]string

// override says that the paths a glob matches under a folder are, or are not, of a kind.
type override struct {
	folder, glob string
	kind         Kind
	is           bool
}

var linguistAttributes = map[string]Kind{"linguist-generated": Generated, "linguist-vendored": Vendored, "linguist-documentation": Docs}

// newClassifier orders the overrides so that a later one wins: deeper folders, then the user's globs.
func newClassifier(attributes map[string]string, globs Globs) classifier {
	var c classifier
	for _, folder := range slices.Sorted(maps.Keys(attributes)) {
		for line := range strings.Lines(attributes[folder]) {
			fields := strings.Fields(line)
			for i := 1; i < len(fields) && fields[0][0] != '#'; i++ {
				name, value, _ := strings.Cut(fields[i], "=")
				if kind, ok := linguistAttributes[strings.TrimPrefix(name, "-")]; ok {
					c.overrides = append(c.overrides, override{folder, fields[0], kind, name[0] != '-' && value != "false"})
				}
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(globs)) {
		for _, glob := range globs[kind] {
			if strings.HasSuffix(glob, "/") {
				glob += "**"
			}
			c.overrides = append(c.overrides, override{"", glob, kind, true})
		}
	}
	return c
}

func (c classifier) overridesFor(file string) (chosen Kind, denied map[Kind]bool) {
	for _, o := range c.overrides {
		if !o.matches(file) {
			continue
		}
		if o.is {
			chosen = o.kind
			continue
		}
		if chosen == o.kind {
			chosen = ""
		}
		if denied == nil {
			denied = map[Kind]bool{}
		}
		denied[o.kind] = true
	}
	return chosen, denied
}

func (o override) matches(file string) bool {
	relative, inside := strings.CutPrefix(file, o.folder+"/")
	if !strings.Contains(o.glob, "/") {
		relative = path.Base(file)
	}
	return (inside || o.folder == "") && doublestar.MatchUnvalidated(strings.TrimPrefix(o.glob, "/"), relative)
}
