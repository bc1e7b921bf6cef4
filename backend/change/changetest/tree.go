package changetest

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quorum/backend/change"
)

// Walk makes Files a change.Tree.
func (f Files) Walk(visit func(folder string, files []string) bool) {
	byFolder := map[string][]string{"": nil}
	for _, file := range slices.Sorted(maps.Keys(f)) {
		folder := strings.TrimPrefix(path.Dir("/"+file), "/")
		byFolder[folder] = append(byFolder[folder], path.Base(file))
		for above := path.Dir(folder); above != "."; above = path.Dir(above) {
			byFolder[above] = slices.Clip(byFolder[above])
		}
	}
	var closed []string
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		isClosed := slices.ContainsFunc(closed, func(above string) bool { return above == "" || strings.HasPrefix(folder, above+"/") })
		if !isClosed && !visit(folder, byFolder[folder]) {
			closed = append(closed, folder)
		}
	}
}

// Read makes Files a change.Tree.
func (f Files) Read(file string) *change.Content {
	if f[file] == "" {
		return nil
	}
	return change.NewContent("", f[file])
}
