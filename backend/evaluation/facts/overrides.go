package facts

import (
	"cmp"
	"path"
	"quorum/backend/change/attributes"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/samber/lo"
)

// Globs assigns kinds to paths. A glob without a slash matches a name in any folder.
type Globs map[Kind][]string

// The attributes that say what a file is. Of two that are set, the earlier wins.
var linguistAttributes = []struct {
	name string
	kind Kind
}{{"linguist-generated", Generated}, {"linguist-vendored", Vendored}, {"linguist-documentation", Docs}}

func newClassifier(texts map[string]string, globs Globs) classifier {
	rules := attributes.New(texts, "diff", "linguist-generated", "linguist-vendored", "linguist-documentation")
	return classifier{attributes: rules, globs: globs}
}

// overridesFor gives the kind that the user or the repository chose for a file, and those that it is said not to be.
func (c classifier) overridesFor(file string) (chosen Kind, denied map[Kind]bool) {
	for kind, globs := range c.globs {
		if kind > chosen && slices.ContainsFunc(globs, func(glob string) bool { return matchesGlob(glob, file) }) {
			chosen = kind
		}
	}
	values := c.attributes.Of(file)
	for _, attribute := range linguistAttributes {
		switch values[attribute.name] {
		case "":
		case attributes.Unset, "false":
			denied = lo.Assign(denied, map[Kind]bool{attribute.kind: true})
		default:
			chosen = cmp.Or(chosen, attribute.kind)
		}
	}
	if values["diff"] == attributes.Unset {
		chosen = cmp.Or(chosen, lo.Ternary(isLockFile(file), Lock, Binary))
	}
	return chosen, denied
}

func matchesGlob(glob, file string) bool {
	if strings.HasSuffix(glob, "/") {
		glob += "**"
	}
	if !strings.Contains(glob, "/") {
		file = path.Base(file)
	}
	return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "/"), file)
}

func isLockFile(file string) bool {
	name := strings.ToLower(path.Base(file))
	return lockNames[name] || path.Ext(name) == ".lock"
}
