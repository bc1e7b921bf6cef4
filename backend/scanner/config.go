package scanner

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/base/fault"
)

var configLine = regexp.MustCompile(`(?m)^\s*(?:\[\w+\]\s*)?(\w+)[ \t]*=[ \t]*"?([^"#;\s]*)`)

// ownSetting is the last value of a key in the repository's own config, in lower case. It ignores
// sections and includes, so it serves only for keys whose names are unique.
func (l Location) ownSetting(key string) (value string) {
	for _, line := range configLine.FindAllStringSubmatch(readOptional(filepath.Join(l.CommonDir, "config")), -1) {
		if strings.EqualFold(line[1], key) {
			value = strings.ToLower(line[2])
		}
	}
	return value
}

// coreSwitch reads a key of [core] that is on by default. git goes first, since it follows includes.
func (l Location) coreSwitch(key string) bool {
	if value, err := runPlumbing(l, "config", "--type=bool", "--default=true", "core."+key); err == nil {
		return strings.TrimSpace(value) == "true"
	}
	return !slices.Contains([]string{"false", "no", "off", "0"}, l.ownSetting(key))
}

// foreignObjects names the feature, if any, for which only the installed git can read the objects.
func (l Location) foreignObjects() string {
	switch {
	case l.ownSetting("objectFormat") == "sha256":
		return "SHA-256 object names"
	case slices.ContainsFunc(l.objectDirs(), func(dir string) bool { return filepath.Base(dir) != "objects" }):
		return "an alternate object folder that is not named `objects`"
	}
	return ""
}

// foreignRefs is the same for the references.
func (l Location) foreignRefs() string {
	switch storage := l.ownSetting("refStorage"); {
	case storage == "reftable" || exists(filepath.Join(l.CommonDir, "reftable")):
		return "the reftable format"
	case storage != "" && storage != "files":
		return "extensions.refStorage"
	}
	return ""
}

func needsGit(feature string) error {
	return fault.New(fault.Unavailable, "this repository uses %s, which Quorum reads through git; install git and put it on PATH", feature)
}
