// Package change holds the plain types that describe a piece of work: a commit, a branch,
// uncommitted edits or a diff file. It knows nothing of how they were read.
package change

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"sync"
	"time"

	"quorum/backend/base/linediff"
)

// Origin says where a change came from.
type Origin string

// The origins of a change.
const (
	FromCommit Origin = "commit"
	FromRange  Origin = "range"
	// FromLanding is several commits that landed together, such as a merged branch.
	FromLanding  Origin = "change"
	FromStaged   Origin = "staged"
	FromWorktree Origin = "current"
	FromPatch    Origin = "file"
)

// Change is one unit of review.
type Change struct {
	Origin Origin
	// Commit describes the work. For a range it is the tip, with all the messages; other origins have no hash.
	Commit Commit
	// Base is the commit that the work is compared with, if there is one.
	Base string
	// CommitCount is the number of commits in a range or a landing.
	CommitCount int
	// Gap is the time since the author's previous commit in the same sitting, or 0 if there was none.
	Gap time.Duration
	// Attributes maps a folder ("" for the root) to its .gitattributes, for folders with changed files. It also has the clone's own.
	Attributes map[string]string
	Files      []*File
	// Past is the latest of Base and its ancestors, newest first. It is shared, so nothing in it may be changed.
	Past []*Ancestor
	// BaseTree has all the files of Base. It is nil where there is none.
	BaseTree Tree
}

// Ancestor is an earlier commit with the paths that it changed.
type Ancestor struct {
	*Commit
	Paths []Touch

	readMessage sync.Once
	isFix       bool
}

// IsFix asks saysFix of the message only once, since a commit is an ancestor of hundreds of others.
func (a *Ancestor) IsFix(saysFix func(message string) bool) bool {
	a.readMessage.Do(func() { a.isFix = saysFix(a.Message) })
	return a.isFix
}

// Touch is a changed path. OldPath is set for a rename without an edit.
type Touch struct {
	Path, OldPath  string
	Added, Deleted bool
}

// Status says what happened to a file.
type Status string

// The things that can happen to a file.
const (
	Added    Status = "added"
	Deleted  Status = "deleted"
	Modified Status = "modified"
	Renamed  Status = "renamed"
)

// Form says what a file is made of. Only Text has lines.
type Form string

// The forms of a file.
const (
	Text        Form = "text"
	Binary      Form = "binary"
	Submodule   Form = "submodule"
	Symlink     Form = "symlink"
	LFSPointer  Form = "lfs"
	Oversize    Form = "oversize"
	Unavailable Form = "unavailable"
	// TooSlow is a text whose analysis was given up.
	TooSlow Form = "slow"
)

// File is one changed path.
type File struct {
	Path string
	// OldPath is set for a rename.
	OldPath     string
	Status      Status
	Form        Form
	ModeChanged bool
	// Old and New are empty, not nil, where that side does not exist or is not text.
	Old, New *Content
	Edits    []linediff.Edit
}

// Content is one version of a text file.
type Content struct {
	// ID names the blob, and is empty for text that git does not hold.
	ID   string
	Text string
	// Lines are slices of Text, with their line endings.
	Lines []string
	// Known lists the parts that a diff file showed; the lines between are blank stand-ins.
	// It is nil when the whole text is known.
	Known []Span
}

// Span is the lines [Start, End), counted from 0.
type Span struct{ Start, End int }

// NewContent splits a whole text into lines.
func NewContent(id, text string) *Content {
	return &Content{ID: id, Text: text, Lines: linediff.Split(text)}
}

// Line returns line i, counted from 0, without its line ending.
func (c *Content) Line(i int) string {
	return strings.TrimRight(c.Lines[i], "\r\n")
}

// FormerPath is where the file was before the change.
func (f *File) FormerPath() string { return cmp.Or(f.OldPath, f.Path) }

// Counts returns the numbers of added and deleted lines.
func (f *File) Counts() (added, deleted int) {
	for _, edit := range f.Edits {
		added += edit.NewEnd - edit.NewStart
		deleted += edit.OldEnd - edit.OldStart
	}
	return added, deleted
}

// Fingerprint identifies the edits regardless of line numbers, parents and message,
// so that a rebased or cherry-picked change is known for the same work.
func (c *Change) Fingerprint() string {
	hash := sha256.New()
	var buffer []byte
	for _, file := range c.Files {
		buffer = append(buffer[:0], file.OldPath+"\x00"+file.Path+"\x00"+string(file.Status)...)
		if file.Form != Text {
			buffer = append(buffer, file.Old.ID+file.New.ID...)
		}
		for _, edit := range file.Edits {
			for _, line := range file.Old.Lines[edit.OldStart:edit.OldEnd] {
				buffer = append(append(buffer, '-'), line...)
			}
			for _, line := range file.New.Lines[edit.NewStart:edit.NewEnd] {
				buffer = append(append(buffer, '+'), line...)
			}
		}
		hash.Write(buffer)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Identity tells apart pieces of work that git does not hold. Unlike Fingerprint, it covers
// all that a review can see: the whole of each file, and the message.
func (c *Change) Identity() string {
	hash := sha256.New()
	hash.Write([]byte(c.Fingerprint() + c.Commit.Author.Email + c.Commit.Message))
	for _, file := range c.Files {
		hash.Write([]byte(file.New.Text))
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Incomplete reports whether a fuller clone would show more of the change.
func (c *Change) Incomplete() bool {
	return c.Commit.Boundary || slices.ContainsFunc(c.Files, func(f *File) bool { return f.Form == Unavailable })
}
