package facts

import (
	"math"
	"slices"

	"quorum/backend/base/cache"
	"quorum/backend/change"
	"quorum/backend/evaluation/commitmsg"
)

// History is what a change's latest ancestors did to its source files.
type History struct {
	// Looked counts the ancestors that were read. Changes of them touched one of the files, and Fixes of those were fixes.
	Looked, Changes, Fixes int
	// Files has those with a past.
	Files []*FileHistory
}

// FileHistory is one source file's part of it.
type FileHistory struct {
	File           *File
	Changes, Fixes []*change.Ancestor
	formerPaths    []string
}

// sweeping is how many files make a commit a reformatting, a licence update or an import, which says nothing about any one of them.
const sweeping = 30

func readHistory(past []*change.Ancestor, worked []*File) History {
	history, byPath := History{Looked: len(past)}, map[string]*FileHistory{}
	for _, file := range worked {
		if file.Kind == Source && file.IsCode() && file.Status != change.Added {
			byPath[file.FormerPath()] = &FileHistory{File: file}
		}
	}
	if len(byPath) == 0 {
		return history
	}
	for _, ancestor := range past {
		var touched []*FileHistory
		for _, touch := range ancestor.Paths {
			file := byPath[touch.Path]
			if file != nil && touch.OldPath != "" {
				delete(byPath, touch.Path)
				byPath[touch.OldPath], file.formerPaths = file, append(file.formerPaths, touch.OldPath)
			} else if file != nil && len(ancestor.Paths) <= sweeping {
				touched = append(touched, file)
			}
		}
		if touched != nil {
			history.add(ancestor, touched)
		}
	}
	return history
}

func (h *History) add(ancestor *change.Ancestor, touched []*FileHistory) {
	fix := saysFix(ancestor.Message)
	h.Changes++
	if fix {
		h.Fixes++
	}
	for _, file := range touched {
		if file.Changes == nil {
			h.Files = append(h.Files, file)
		}
		file.Changes = append(file.Changes, ancestor)
		if fix {
			file.Fixes = append(file.Fixes, ancestor)
		}
	}
}

// fixAnswers remembers saysFix, which is asked of the same few hundred ancestors for one commit after another.
var fixAnswers = cache.New[bool](4 << 20)

func saysFix(message string) bool {
	const entrySize = 100
	fix, known := fixAnswers.Get(message)
	if !known {
		fix = commitmsg.ClaimOf(message).SaysFix()
		fixAnswers.Put(message, fix, entrySize+len(message))
	}
	return fix
}

// Companion is a path that changed along with a file in Together of that file's last Of changes.
type Companion struct {
	Path         string
	Together, Of int
}

// Companions lists the paths that came with at least some share of the file's latest changes, the most faithful first.
// Its own former names are not among them, though another file may bear one now.
func (h *FileHistory) Companions(share float64) (companions []Companion) {
	const latest = 20
	changes, counts := h.Changes[:min(len(h.Changes), latest)], map[string]int{}
	enough := int(math.Ceil(share * float64(len(changes))))
	for _, ancestor := range changes {
		for _, touch := range ancestor.Paths {
			counts[touch.Path]++
			if counts[touch.Path] == enough && !slices.Contains(h.formerPaths, touch.Path) {
				companions = append(companions, Companion{Path: touch.Path, Of: len(changes)})
			}
		}
	}
	for i := range companions {
		companions[i].Together = counts[companions[i].Path]
	}
	slices.SortStableFunc(companions, func(a, b Companion) int { return b.Together - a.Together })
	return companions
}
