package documents

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/documents/quality"
)

func readPattern(path string) (pattern quality.Pattern, err error) {
	data, err := files.Read(path)
	if err != nil {
		return pattern, err
	}
	pattern, err = quality.ParsePattern(data, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if err != nil {
		err = fault.New(fault.Invalid, "%s: %w", path, err)
	}
	return pattern, err
}

// CustomPatterns are the repository's and then the user's, so that the first with an id is the one that counts. root may be "".
func (s Assessor) CustomPatterns(root string) (patterns []quality.Pattern, err error) {
	folders := []string{s.Paths.Patterns}
	if root != "" {
		folders = slices.Insert(folders, 0, filepath.Join(root, ".aiwg", "patterns"))
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // most have no such folder
		for _, entry := range entries {
			if !strings.EqualFold(filepath.Ext(entry.Name()), ".json") {
				continue
			}
			pattern, err := readPattern(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			patterns = append(patterns, pattern)
		}
	}
	return patterns, nil
}

// patternNamed is nil for "".
func patternNamed(id string, custom []quality.Pattern) (*quality.Pattern, error) {
	if pattern := quality.Named(id, custom); pattern != nil || id == "" {
		return pattern, nil
	}
	known := map[string]bool{}
	for _, pattern := range slices.Concat(custom, quality.Builtin) {
		known[pattern.ID] = true
	}
	return nil, fault.New(fault.Usage, "the type must be one of %s, not %q", strings.Join(text.Alphabetical(known), ", "), id)
}

// SavePattern checks a pattern, and keeps it in the user's folder in the place of any with its id.
func (s Assessor) SavePattern(source string) (string, error) {
	pattern, err := quality.ParsePattern([]byte(source), "")
	if err != nil {
		return "", err
	}
	if pattern.ID == "" {
		return "", fault.New(fault.Invalid, `the pattern needs an "id"`)
	}
	path := filepath.Join(s.Paths.Patterns, files.Name(pattern.ID)+".json")
	others, _ := filepath.Glob(filepath.Join(s.Paths.Patterns, "*.json")) // an odd folder name only hides the others
	for _, other := range others {
		if known, err := readPattern(other); err == nil && known.ID == pattern.ID {
			path = other
		}
	}
	return "Saved " + text.Code(path) + ".", files.Write(path, []byte(source))
}
