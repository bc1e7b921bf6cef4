package facts

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/change"
)

// SurfaceKind says what sort of thing a project offers. It reads well in a sentence.
type SurfaceKind string

// The parts of a public surface.
const (
	SurfaceFunction SurfaceKind = "function"
	SurfaceType     SurfaceKind = "type"
	SurfaceConstant SurfaceKind = "constant"
	SurfaceExport   SurfaceKind = "export"
	SurfaceRoute    SurfaceKind = "route"
	SurfaceFlag     SurfaceKind = "flag"
	SurfaceField    SurfaceKind = "field"
)

// SurfaceChange is a part of the public surface that was added, removed or changed.
type SurfaceChange struct {
	File *File
	Kind SurfaceKind
	// Name is as a user writes it: "Client.get", "GET /users", "--force".
	Name string
	// Status is Added, Deleted or Modified. Line is on the old side for a deletion.
	Status change.Status
	Line   int
	// How ends the sentence about a modification: "no longer takes `proxies`".
	How string
	// UsedWithin is set for a break if the change also edits source that used the name.
	UsedWithin bool
	// Audience is set by PublicSurface and BrokenSurface.
	Audience Audience
}

// Breaks reports whether code that used the old surface may stop working.
func (s SurfaceChange) Breaks() bool { return s.Status != change.Added }

// ReachesUsers reports whether a break is likely to be felt outside the project.
// Where nothing says that a name is published, one whose users changed with it is most often a helper.
func (s SurfaceChange) ReachesUsers() bool { return s.Audience == Published || !s.UsedWithin }

// Describe words a break, as a sentence without its full stop.
func (s SurfaceChange) Describe() string {
	subject := "Public "
	if !s.isCode() {
		subject = "The " + string(s.Kind) + " "
	}
	subject += text.Code(text.Clip(secrets.Mask(s.Name), 100))
	if s.Status == change.Deleted {
		return subject + " is removed from " + text.FileName(s.File.Path)
	}
	return subject + " in " + text.FileName(s.File.Path) + " " + s.How
}

// isCode is true for what is reached by importing it. Routes, flags and schemas are public in any project.
func (s SurfaceChange) isCode() bool {
	return s.Kind != SurfaceRoute && s.Kind != SurfaceFlag && schemaReader(s.File) == nil
}

// surfaceChanges lists what the changed files themselves declare public. It looks for a removed name in all edited files,
// since it may have moved or become an alias.
func surfaceChanges(worked, edited []*File) []SurfaceChange {
	sources := lo.Filter(edited, func(f *File, _ int) bool { return f.Kind == Source })
	return slices.Concat(entryPointChanges(worked, sources), schemaChanges(worked), declarationChanges(worked, sources))
}

// PublicSurface is Surface without the names that the project's layout and manifests keep from its users.
func (c *Change) PublicSurface() []SurfaceChange { return c.publicAmong(c.Surface) }

// BrokenSurface lists the public names that were removed or changed, the surest first.
func (c *Change) BrokenSurface() []SurfaceChange {
	if !slices.ContainsFunc(c.Surface, SurfaceChange.Breaks) {
		return nil
	}
	broken := c.publicAmong(lo.Filter(c.Surface, func(s SurfaceChange, _ int) bool { return s.Breaks() }))
	slices.SortStableFunc(broken, func(a, b SurfaceChange) int { return cmp.Compare(b.Audience, a.Audience) })
	return broken
}

func (c *Change) publicAmong(changes []SurfaceChange) []SurfaceChange {
	before, after := newProject(c, true), newProject(c, false)
	public := make([]SurfaceChange, 0, len(changes))
	for _, s := range changes {
		switch {
		case s.Audience != 0:
		case !s.isCode():
			s.Audience = Published
		case s.Breaks():
			s.Audience = before.audienceOf(s)
		default:
			s.Audience = after.audienceOf(s)
		}
		if s.Audience != Internal {
			public = append(public, s)
		}
	}
	return public
}
