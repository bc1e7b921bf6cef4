package scanner

import (
	"quorum/backend/change"
	"strings"

	"github.com/samber/lo"
)

// Notes gives the blob of each commit's note, from the tip of a ref such as refs/notes/ai.
func (r *Repository) Notes(tip *change.Commit) (map[string]string, error) {
	files, err := r.FilesAt(tip.Hash)
	// Git spreads many notes over folders that are named by the start of the hash.
	return lo.MapKeys(files, func(_, path string) string { return strings.ReplaceAll(path, "/", "") }), err
}
