package documents

import (
	"fmt"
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
	path := s.fileForPattern(pattern.ID)
	return "Saved " + text.Code(path) + ".", files.Write(path, []byte(source))
}

// fileForPattern is the file that holds the pattern with an ID, or else a name that no file has. Several IDs may give the same name.
func (s Assessor) fileForPattern(id string) string {
	entries, _ := os.ReadDir(s.Paths.Patterns) // there may be no such folder yet
	taken := map[string]bool{}
	for _, entry := range entries {
		taken[strings.ToLower(entry.Name())] = true
		if !strings.EqualFold(filepath.Ext(entry.Name()), ".json") {
			continue
		}
		path := filepath.Join(s.Paths.Patterns, entry.Name())
		if known, err := readPattern(path); err == nil && known.ID == id {
			return path
		}
	}
	name := files.Name(id) + ".json"
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d.json", files.Name(id), n)
	}
	return filepath.Join(s.Paths.Patterns, name)
}
