package transcript

import (
	"cmp"
	"os"
	"path/filepath"
	"quorum/backend/base/files"
	"regexp"
	"strings"
)

// NameOf is the ID of a run whose transcript gives none.
func NameOf(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".zst")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// WithSurroundings adds what Gemini and Cursor say by where they keep a file, and not in it.
func (h Head) WithSurroundings(path string) Head {
	path = filepath.ToSlash(path)
	switch h.Format {
	case Gemini:
		project, inside, found := strings.Cut(path, "/chats/")
		if root, err := files.Read(project + "/.project_root"); found && err == nil {
			h.Folder = cmp.Or(h.Folder, strings.TrimSpace(string(root)))
		}
		if parent, _, isNested := strings.Cut(inside, "/"); isNested && h.IsSubagent {
			h.ParentSession = parent
		}
	case Cursor:
		project, inside, found := strings.Cut(path, "/agent-transcripts/")
		if found && h.Folder == "" {
			h.Folder = folderOfSlug(filepath.VolumeName(project)+"/", slug(filepath.Base(project)))
		}
		if parent, _, isNested := strings.Cut(inside, "/subagents/"); isNested {
			h.IsSubagent, h.ParentSession = true, parent
		}
	}
	return h
}

var notInSlug = regexp.MustCompile(`[^\pL\pN]+`)

func slug(name string) string {
	return strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(name), "-"), "-")
}

// folderOfSlug finds the folder that Cursor has named by its path, with dashes for all but letters and digits.
// Only the disk can tell which dashes were slashes. It is "" if there is none.
func folderOfSlug(folder, wanted string) string {
	have := slug(folder)
	if have == wanted {
		return filepath.Clean(folder)
	}
	if have != "" && !strings.HasPrefix(wanted, have+"-") {
		return ""
	}
	entries, _ := os.ReadDir(folder) // what cannot be listed is not the one
	for _, entry := range entries {
		if slug(entry.Name()) == "" || entry.Type().IsRegular() {
			continue
		}
		if found := folderOfSlug(filepath.Join(folder, entry.Name()), wanted); found != "" {
			return found
		}
	}
	return ""
}
