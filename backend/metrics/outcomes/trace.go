// Package outcomes follows each commit's lines through later history, to find its fixes, reverts and rewrites. It does no I/O.
package outcomes

import (
	"hash/fnv"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// Trace is what a commit did to the lines of its files, without their text. Lines count from 0.
type Trace struct {
	Fix   bool        `json:"fix,omitempty"`
	Files []FileTrace `json:"files,omitempty"`
}

// Version stands for one content at one path, and is 0 for none.
type Version uint64

func versionOf(path string, content *change.Content) Version {
	if content.ID == "" {
		return 0
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(content.ID + path)) // a hash never fails
	return Version(hash.Sum64())
}

// FileTrace makes the version To, of so many Lines, out of From.
type FileTrace struct {
	Path  string  `json:"p"`
	From  Version `json:"f,omitempty"`
	To    Version `json:"t,omitempty"`
	Lines int     `json:"n,omitempty"`
	// Carried are lines that stayed, moved or were reformatted. A later run wins over an earlier one.
	Carried []KeptLines `json:"c,omitempty"`
	// Written counts the meaningful lines of To, and Removed lists those of From. Mended are the lines of source code among a fix's Removed.
	Written int   `json:"w,omitempty"`
	Removed Spans `json:"r,omitempty"`
	Mended  Spans `json:"m,omitempty"`
}

// KeptLines lists the runs of lines that came from one version, each as its old start, new start and length.
type KeptLines struct {
	Source Version  `json:"s"`
	Runs   [][3]int `json:"r"`
}

// Spans are runs of lines, each as its start and length.
type Spans [][2]int

func (s Spans) with(line int) Spans {
	if last := len(s) - 1; last >= 0 && s[last][0]+s[last][1] == line {
		s[last][1]++
		return s
	}
	return append(s, [2]int{line, 1})
}

func (s Spans) each(yield func(line int) bool) {
	for _, span := range s {
		for line := span[0]; line < span[0]+span[1]; line++ {
			if !yield(line) {
				return
			}
		}
	}
}

func (t *FileTrace) carry(from Version, oldLine, newLine, length int) {
	if length == 0 {
		return
	}
	if len(t.Carried) == 0 || t.Carried[len(t.Carried)-1].Source != from {
		t.Carried = append(t.Carried, KeptLines{Source: from})
	}
	c := &t.Carried[len(t.Carried)-1]
	if last := len(c.Runs) - 1; last >= 0 && c.Runs[last][0]+c.Runs[last][2] == oldLine && c.Runs[last][1]+c.Runs[last][2] == newLine {
		c.Runs[last][2] += length
	} else {
		c.Runs = append(c.Runs, [3]int{oldLine, newLine, length})
	}
}

func (t *FileTrace) carryUnchanged(file *change.File) {
	from, oldLine, newLine := versionOf(file.FormerPath(), file.Old), 0, 0
	for _, edit := range file.Edits {
		t.carry(from, oldLine, newLine, edit.OldStart-oldLine)
		oldLine, newLine = edit.OldEnd, edit.NewEnd
	}
	t.carry(from, oldLine, newLine, len(file.Old.Lines)-oldLine)
}

// largestFix is the most lines of source that a fix may write and remove, and still blame anyone. Beyond it, it is a rewrite.
const largestFix = 1000

// TraceOf follows the counted files of a commit.
func TraceOf(measured *facts.Change) *Trace {
	written, removed := measured.Lines(facts.Source)
	trace := &Trace{Fix: measured.Message.Intent == change.Fix && written+removed <= largestFix}
	for _, file := range measured.Files {
		if !file.Counted() {
			continue
		}
		t := FileTrace{
			Path:  file.Path,
			From:  versionOf(file.FormerPath(), file.Old),
			To:    versionOf(file.Path, file.New),
			Lines: len(file.New.Lines),
		}
		for _, carried := range file.Carried {
			t.carry(versionOf(carried.From.FormerPath(), carried.From.Old), carried.OldLine, carried.NewLine, 1)
		}
		t.carryUnchanged(file.File)
		t.followChanged(file, trace.Fix && file.Kind == facts.Source)
		trace.Files = append(trace.Files, t)
	}
	return trace
}

// followChanged also finds the single lines that moved within the file, which are too short a run for signals to call moved.
func (t *FileTrace) followChanged(file *facts.File, blames bool) {
	const distinctive = 20
	gone, moved, stillSaid := map[string][]int{}, map[int]bool{}, map[string]bool{}
	for _, line := range file.Before.Changed {
		if content := strings.TrimSpace(file.Old.Lines[line]); len(content) >= distinctive && len(file.After.Changed) > 0 {
			gone[content] = append(gone[content], line)
		}
	}
	for _, line := range file.After.Changed {
		content := strings.TrimSpace(file.New.Lines[line])
		if origins := gone[content]; len(origins) > 0 {
			t.carry(t.From, origins[0], line, 1)
			gone[content], moved[origins[0]] = origins[1:], true
		} else if t.Written++; blames {
			stillSaid[withoutComment(file.After, line)] = true
		}
	}
	for _, line := range file.Before.Changed {
		if moved[line] {
			continue
		}
		t.Removed = t.Removed.with(line)
		if blames && file.Before.Kinds[line] == syntax.Code && !file.IsTestLine(file.Before, line) &&
			!stillSaid[withoutComment(file.Before, line)] {
			t.Mended = t.Mended.with(line)
		}
	}
}

func withoutComment(side facts.Side, line int) string {
	return strings.TrimSpace(strings.Replace(side.Lines[line], side.Comment(line), "", 1))
}

// TraceMerge follows the files that a merge made anew, given its changes against each parent.
// A merge answers for nothing and blames no one. Its first parent wins a line that several have.
func TraceMerge(sides []*change.Change) *Trace {
	trace, index := &Trace{}, map[string]int{}
	for _, side := range slices.Backward(sides) {
		for _, file := range side.Files {
			if file.Form != change.Text || file.Status == change.Added || file.Status == change.Deleted {
				continue
			}
			if _, seen := index[file.Path]; !seen {
				index[file.Path] = len(trace.Files)
				trace.Files = append(trace.Files, FileTrace{Path: file.Path, To: versionOf(file.Path, file.New), Lines: len(file.New.Lines)})
			}
			trace.Files[index[file.Path]].carryUnchanged(file)
		}
	}
	return trace
}
