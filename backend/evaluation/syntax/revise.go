package syntax

import (
	"iter"
	"slices"

	"quorum/backend/base/linediff"
	"quorum/backend/change"
)

// Revise is Analyze for a text that some edits made from a version already read, in the same language.
// It reads the functions that the edits touch, and copies what is known of the rest.
func Revise(earlier *File, edits []linediff.Edit, content *change.Content, language *Language) *File {
	if revised := earlier.reviseInPart(content, edits); revised != nil {
		return revised
	}
	return Analyze(content, language)
}

// reviseInPart is nil if nothing can be copied, or if the edits changed how the rest is read.
func (f *File) reviseInPart(content *change.Content, edits []linediff.Edit) *File {
	if f.isIrregular || f.Known != nil || content.Known != nil {
		return nil
	}
	runs := f.reusableRuns(edits)
	if len(runs) == 0 {
		return nil
	}
	revised := newFile(content, f.Language)
	m := newMasker(revised)
	defer m.release()
	at := 0
	for i := range runs {
		r := &runs[i]
		from, to := revised.offsets[r.start()], revised.offsets[r.end()]
		r.bytesMoved = from - f.offsets[r.first.line]
		m.maskPart(at, int(from))
		copy(m.out[from:to], f.masked[from-r.bytesMoved:])
		copy(revised.Kinds[r.start():r.end()], f.Kinds[r.first.line:])
		copy(revised.Decisions[r.start():r.end()], f.Decisions[r.first.line:])
		copy(revised.Depth[r.start():r.end()], f.Depth[r.first.line:])
		at = int(to)
	}
	m.maskPart(at, len(content.Text))
	revised.read(m, runs)
	if revised.isIrregular || !revised.placeRuns(runs) {
		return nil
	}
	revised.splice(f, runs)
	return revised
}

// run is the unchanged lines between two seams of one body, which are copied from the earlier version.
type run struct {
	// first and last are the earlier version's seams.
	first, last            seam
	linesMoved, bytesMoved int32
	// body is that of the revised version's seam.
	body int32
}

// start and end are its lines in the revised version.
func (r *run) start() int { return int(r.first.line + r.linesMoved) }
func (r *run) end() int   { return int(r.last.line + r.linesMoved) }

func (f *File) reusableRuns(edits []linediff.Edit) (runs []run) {
	from, moved := 0, 0
	for _, edit := range edits {
		runs = f.appendRuns(runs, from, edit.OldStart, moved)
		from, moved = edit.OldEnd, edit.NewEnd-edit.OldEnd
	}
	return f.appendRuns(runs, from, len(f.Lines), moved)
}

// appendRuns adds the longest runs among the unchanged lines [from, to). The line before a run must be unchanged too.
func (f *File) appendRuns(runs []run, from, to, moved int) []run {
	seams := f.seams[f.seamAt(from+1):f.seamAt(to+1)]
	if len(seams) < 2 {
		return runs
	}
	kindOf := func(s seam) seam { return seam{body: s.body, state: s.state} }
	lastOfKind := map[seam]int{}
	for i, s := range seams {
		lastOfKind[kindOf(s)] = i
	}
	for i := 0; i < len(seams); i++ {
		first := seams[i]
		i = lastOfKind[kindOf(first)]
		if seams[i] != first {
			runs = append(runs, run{first: first, last: seams[i], linesMoved: int32(moved)})
		}
	}
	return runs
}

// seamAt indexes the first seam on or after a line.
func (f *File) seamAt(line int) int {
	at, _ := slices.BinarySearchFunc(f.seams, line, func(s seam, line int) int { return int(s.line) - line })
	return at
}

// placeRuns reports whether the parser, which skipped the runs, came to each in the state that it was first read in.
func (f *File) placeRuns(runs []run) bool {
	for i := range runs {
		r := &runs[i]
		at := f.seamAt(r.start())
		if at == len(f.seams) || int(f.seams[at].line) != r.start() || f.seams[at].state != r.first.state {
			return false
		}
		r.body = f.seams[at].body
	}
	return true
}

// linesOutside yields the lines of a file that are in none of the runs.
func (f *File) linesOutside(runs []run) iter.Seq[int] {
	return func(yield func(int) bool) {
		for line, rest := 0, runs; line < len(f.Lines); line++ {
			if len(rest) > 0 && line == rest[0].start() {
				line, rest = rest[0].end()-1, rest[1:]
			} else if !yield(line) {
				return
			}
		}
	}
}
