package facts

import (
	"math"
	"slices"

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
	history, files := History{Looked: len(past)}, followedFiles{byPath: map[string]*FileHistory{}}
	for _, file := range worked {
		if file.Kind == Source && file.IsCode() && file.Status != change.Added {
			files.follow(file.FormerPath(), &FileHistory{File: file})
		}
	}
	if len(files.byPath) == 0 {
		return history
	}
	for _, ancestor := range past {
		if touched := files.touchedBy(ancestor); touched != nil {
			history.add(ancestor, touched)
		}
	}
	return history
}

// followedFiles knows each file by the path that it had at the ancestor being read.
type followedFiles struct {
	byPath map[string]*FileHistory
	// lengths spares most of the thousands of other paths a lookup.
	lengths [256]bool
}

func (f *followedFiles) follow(path string, file *FileHistory) {
	f.byPath[path] = file
	f.lengths[uint8(len(path))] = true
}

// touchedBy lists the files that an ancestor edited, and follows those that it renamed.
func (f *followedFiles) touchedBy(ancestor *change.Ancestor) (touched []*FileHistory) {
	for i := range ancestor.Paths {
		touch := &ancestor.Paths[i]
		isRename := touch.OldPath != ""
		if !f.lengths[uint8(len(touch.Path))] || !isRename && len(ancestor.Paths) > sweeping {
			continue
		}
		switch file := f.byPath[touch.Path]; {
		case file == nil:
		case isRename:
			delete(f.byPath, touch.Path)
			f.follow(touch.OldPath, file)
			file.formerPaths = append(file.formerPaths, touch.OldPath)
		default:
			touched = append(touched, file)
		}
	}
	return touched
}

func (h *History) add(ancestor *change.Ancestor, touched []*FileHistory) {
	fix := ancestor.IsFix(saysFix)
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

func saysFix(message string) bool { return commitmsg.ClaimOf(message).SaysFix() }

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
