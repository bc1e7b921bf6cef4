package scanner

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"quorum/backend/base/fault"
	"quorum/backend/base/linediff"
	"quorum/backend/base/text"
	"quorum/backend/change"
)

const (
	maxPatchBytes = 64 << 20
	// maxPatchLines bounds the stand-in lines that hunks' line numbers call for.
	maxPatchLines = 5_000_000
	// maxWrittenLines is what 64 MB of ordinary code comes to. Memory goes by lines, however short.
	maxWrittenLines = 2_000_000
)

// ReadPatch reads a file written by git diff, git show, git format-patch or diff -u.
func ReadPatch(name string) (*change.Change, error) {
	data, err := readBounded(name, maxPatchBytes)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fault.New(fault.NotFound, "cannot read %s: %w", name, pathError.Err)
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "%s is larger than the limit of %d MB for a diff", name, maxPatchBytes>>20)
	}
	if bytes.Count(data, []byte("\n")) > maxWrittenLines {
		return nil, fault.New(fault.Invalid, "%s is longer than the limit of %s lines for a diff", name, text.Number(maxWrittenLines))
	}
	result, err := parsePatch(text.Decode(data))
	if err != nil {
		return nil, fault.New(fault.Invalid, "%s is not a valid diff: %s", name, strings.TrimPrefix(err.Error(), "gitdiff: "))
	}
	return result, nil
}

func readBounded(name string, limit int) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
		return nil, errOversize
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, errOversize
	}
	return data, err
}

var (
	colourCode     = regexp.MustCompile("\x1b\\[[0-9;]*m")
	colouredHeader = regexp.MustCompile("(?m)^\x1b\\[[0-9;]*m(?:diff|@@) ")
)

func parsePatch(content string) (*change.Change, error) {
	if !strings.Contains(content, "\n") {
		content = strings.ReplaceAll(content, "\r", "\n")
	}
	content = strings.TrimSuffix(strings.ReplaceAll(content, "\r\n", "\n"), "\n") + "\n"
	if colouredHeader.MatchString(content) {
		content = colourCode.ReplaceAllString(content, "")
	}
	if err := checkPatchForm(content); err != nil {
		return nil, err
	}
	content = addMissingPrefixes(content)
	parsed, preamble, err := gitdiff.Parse(strings.NewReader(content))
	if err != nil {
		return nil, explainParseError(err, content)
	}
	if len(parsed) == 0 {
		return nil, errors.New("it has no `diff --git` or `---` and `+++` lines; make one with `git diff > change.diff`")
	}
	result := &change.Change{Origin: change.FromPatch, Commit: readPreamble(preamble)}
	gitHeaders := strings.Contains(content, "diff --git ")
	lineBudget, seen := maxPatchLines, map[string]bool{}
	for _, patch := range parsed {
		file, err := patchFile(patch, gitHeaders, &lineBudget)
		if err != nil {
			return nil, err
		}
		if seen[file.Path] && file.Status != change.Added {
			return nil, errors.New("it changes " + file.Path + " twice, as a series of patches does; review one patch, or the branch")
		}
		seen[file.Path] = true
		result.Files = append(result.Files, file)
	}
	return result, nil
}

func patchFile(patch *gitdiff.File, gitHeaders bool, lineBudget *int) (*change.File, error) {
	file := &change.File{
		Path: text.Repair(strings.TrimRight(cmp.Or(patch.NewName, patch.OldName), " ")), Status: change.Modified, Form: change.Text,
		ModeChanged: patch.OldMode != 0 && patch.NewMode != 0 && patch.OldMode != patch.NewMode,
		Old:         &change.Content{}, New: &change.Content{},
	}
	if side, rest, nested := strings.Cut(file.Path, "/"); !gitHeaders && nested && (side == "a" || side == "b") {
		file.Path = rest
	}
	if file.Path == "" {
		return nil, errors.New("one of its files has no name")
	}
	switch {
	case patch.IsNew || patch.IsCopy && len(patch.TextFragments) == 0:
		file.Status = change.Added
	case patch.IsDelete:
		file.Status = change.Deleted
	case patch.IsRename:
		file.Status, file.OldPath = change.Renamed, text.Repair(patch.OldName)
	}
	switch mode := cmp.Or(patch.NewMode, patch.OldMode); {
	case patch.IsBinary:
		file.Form = change.Binary
	case mode == modeSubmodule:
		file.Form = change.Submodule
	case mode == modeSymlink:
		file.Form = change.Symlink
	default:
		if err := fillFromFragments(file, patch.TextFragments, lineBudget); err != nil {
			return nil, err
		}
		if isLFSPointer(file.Old) || isLFSPointer(file.New) {
			// The pointers stand for the blobs, so that two changes to one file are told apart.
			file.Form = change.LFSPointer
			file.Edits = nil
			file.Old = &change.Content{
				ID: file.Old.Text,
			}
			file.New = &change.Content{
				ID: file.New.Text,
			}
		}
	}
	return file, nil
}

// fillFromFragments rebuilds as much of both versions as the hunks show, each line at its true number.
func fillFromFragments(file *change.File, fragments []*gitdiff.TextFragment, lineBudget *int) error {
	var before, after patchSide
	for _, fragment := range fragments {
		// As in git apply, the old side places a hunk: the new side's numbers are stale once a hunk is cut out by hand.
		gap := fragment.OldPosition - min(fragment.OldLines, 1) - int64(before.count) // an empty side names the line before it
		if hunk := "in " + file.Path + ", the hunk " + strings.TrimSpace(fragment.Header()); gap < 0 {
			return errors.New(hunk + " overlaps the one before it")
		} else if gap > int64(*lineBudget/2) {
			return errors.New(hunk + " has a line number past the limit of " + text.Number(maxPatchLines))
		}
		*lineBudget -= 2 * int(gap)
		before.skip(int(gap))
		after.skip(int(gap))
		inEdit := false
		for _, line := range fragment.Lines {
			if line.Op != gitdiff.OpContext && !inEdit {
				file.Edits = append(file.Edits, linediff.Edit{OldStart: before.count, NewStart: after.count})
			}
			if line.Old() {
				before.add(line.Line)
			}
			if line.New() {
				after.add(line.Line)
			}
			inEdit = line.Op != gitdiff.OpContext
			if inEdit {
				edit := &file.Edits[len(file.Edits)-1]
				edit.OldEnd, edit.NewEnd = before.count, after.count
			}
		}
	}
	file.Old = change.NewContent("", before.text.String())
	file.New = change.NewContent("", after.text.String())
	if file.Status != change.Added && file.Status != change.Deleted {
		file.Old.Known, file.New.Known = before.known, after.known
	}
	return nil
}

type patchSide struct {
	text  strings.Builder
	count int
	known []change.Span
}

func (s *patchSide) skip(lines int) {
	s.text.WriteString(strings.Repeat("\n", lines))
	s.count += lines
	s.known = append(s.known, change.Span{Start: s.count, End: s.count})
}

func (s *patchSide) add(line string) {
	s.text.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	s.count++
	s.known[len(s.known)-1].End = s.count
}
