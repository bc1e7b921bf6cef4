package scanner

import (
	"cmp"
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"quorum/backend/change"
)

const (
	// minSimilarity is git's default for -M.
	minSimilarity = 0.5
	// maxRenamePairs bounds the search for edited renames. Past it only files of one name are compared.
	maxRenamePairs = 1_000_000
)

// pairIdentical joins deleted and added paths that hold the same blob, without reading it.
func pairIdentical(changes []pathChange) []pathChange {
	deleted := map[string][]int{}
	for i, c := range changes {
		if c.new.mode == 0 {
			deleted[c.old.id] = append(deleted[c.old.id], i)
		}
	}
	for i := range changes {
		added := &changes[i]
		sources := deleted[added.new.id]
		if added.old.mode != 0 || len(sources) == 0 {
			continue
		}
		const lookAhead = 100
		pick := max(0, slices.IndexFunc(sources[:min(len(sources), lookAhead)], func(source int) bool {
			return path.Base(changes[source].path) == path.Base(added.path)
		}))
		sources[0], sources[pick] = sources[pick], sources[0]
		source := &changes[sources[0]]
		added.oldPath, added.old, source.old = source.path, source.old, entry{}
		deleted[added.new.id] = sources[1:]
	}
	return slices.DeleteFunc(changes, func(c pathChange) bool { return c.old.mode == 0 && c.new.mode == 0 })
}

// pairSimilar joins deleted and added text files that share at least half of their bytes, best first.
func pairSimilar(files []*change.File) []*change.File {
	var deleted, added []*fingerprint
	for _, file := range files {
		if file.Form == change.Text && file.Status == change.Deleted && file.Old.Text != "" {
			deleted = append(deleted, &fingerprint{file: file, content: file.Old})
		} else if file.Form == change.Text && file.Status == change.Added && file.New.Text != "" {
			added = append(added, &fingerprint{file: file, content: file.New})
		}
	}
	gone := map[*change.File]bool{}
	for _, pair := range similarPairs(deleted, added) {
		if source, target := pair.source, pair.target; !gone[source] && target.Status == change.Added {
			gone[source] = true
			target.Status, target.OldPath, target.Old = change.Renamed, source.Path, source.Old
		}
	}
	return slices.DeleteFunc(files, func(file *change.File) bool { return gone[file] })
}

type renamePair struct {
	source, target *change.File
	score          float64
}

func similarPairs(deleted, added []*fingerprint) []renamePair {
	const keptPerFile, maxPerName = 4, 200
	byName := map[string][]*fingerprint{}
	for _, source := range deleted {
		if name := path.Base(source.file.Path); len(byName[name]) < maxPerName {
			byName[name] = append(byName[name], source)
		}
	}
	bestFirst := func(a, b renamePair) int { return cmp.Compare(b.score, a.score) }
	var pairs []renamePair
	for _, target := range added {
		name, sources := path.Base(target.file.Path), deleted
		if len(deleted)*len(added) > maxRenamePairs {
			sources = byName[name]
		}
		var own []renamePair
		for _, source := range sources {
			if score := source.similarity(target); score >= minSimilarity {
				if path.Base(source.file.Path) == name {
					score += 1e-6 // breaks ties
				}
				own = append(own, renamePair{source.file, target.file, score})
			}
		}
		slices.SortStableFunc(own, bestFirst)
		pairs = append(pairs, own[:min(len(own), keptPerFile)]...)
	}
	slices.SortStableFunc(pairs, bestFirst)
	return pairs
}

// fingerprint is a file as a sorted bag of short pieces, each a hash with the piece's length in its low byte.
type fingerprint struct {
	file    *change.File
	content *change.Content
	pieces  []uint64
}

var pieceSeed = maphash.MakeSeed()

func (p *fingerprint) sortedPieces() []uint64 {
	const pieceBytes = 64
	if p.pieces == nil {
		for _, line := range p.content.Lines {
			for piece := ""; line != ""; {
				size := min(len(line), pieceBytes)
				piece, line = line[:size], line[size:]
				piece = strings.TrimRight(piece, "\r\n")
				p.pieces = append(p.pieces, maphash.String(pieceSeed, piece)<<8|uint64(min(len(piece)+1, size)))
			}
		}
		slices.Sort(p.pieces)
	}
	return p.pieces
}

func (p *fingerprint) similarity(other *fingerprint) float64 {
	smaller, larger := float64(len(p.content.Text)), float64(len(other.content.Text))
	if smaller > larger {
		smaller, larger = larger, smaller
	}
	if smaller < larger*minSimilarity {
		return 0
	}
	var shared uint64
	for a, b := p.sortedPieces(), other.sortedPieces(); len(a) > 0 && len(b) > 0; {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			shared += a[0] & 0xff
			a, b = a[1:], b[1:]
		}
	}
	return float64(shared) / larger
}
