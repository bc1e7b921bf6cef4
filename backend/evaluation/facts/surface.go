package facts

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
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
	// ParamsBefore and ParamsAfter are set for a modification.
	ParamsBefore, ParamsAfter int
	// UsedWithin is set for a break whose old name is also on another changed line of source.
	UsedWithin bool
}

// Breaks reports whether code that used the old surface may stop working.
func (s SurfaceChange) Breaks() bool { return s.Status != change.Added }

// surfaceChanges looks for a removed name in all edited files, since it may have moved or become an alias.
func surfaceChanges(worked, edited []*File) []SurfaceChange {
	const maxSearches = 400
	var changes []SurfaceChange
	searches := 0
	survives := func(name string) bool {
		searches++
		return searches > maxSearches || slices.ContainsFunc(edited, func(f *File) bool { return f.Kind == Source && f.After.Mentions(name) })
	}
	for _, file := range worked {
		if !offersSurface(file) {
			continue
		}
		for _, declared := range file.After.Types {
			isOld := func(t syntax.Type) bool { return t.Name == declared.Name }
			if declared.Public && file.After.Has(declared.Line) && !slices.ContainsFunc(file.Before.Types, isOld) {
				changes = append(changes, SurfaceChange{File: file, Kind: SurfaceType, Name: declared.Name, Status: change.Added, Line: declared.Line})
			}
		}
		goneTypes := set{}
		for _, declared := range file.Before.Types {
			if declared.Public && file.Before.Has(declared.Line) && !isSharedType(file, declared) && !survives(declared.Name) {
				goneTypes[declared.Name] = true
				changes = append(changes, SurfaceChange{File: file, Kind: SurfaceType, Name: declared.Name, Status: change.Deleted, Line: declared.Line})
			}
		}
		for _, fn := range file.Functions {
			wasPublic := fn.Before != nil && fn.Before.Public
			switch {
			case fn.InTests:
			case fn.Before == nil && fn.After.Public:
				changes = append(changes, SurfaceChange{File: file, Kind: SurfaceFunction, Name: fn.Name, Status: change.Added, Line: fn.After.Start})
			case wasPublic && (fn.After == nil || fn.After.Name != fn.Before.Name):
				if !goneTypes[fn.Before.Owner] && file.Before.Has(fn.Before.Start) && !survives(fn.Before.Name) {
					name := strings.TrimPrefix(fn.Before.Owner+"."+fn.Before.Name, ".")
					changes = append(changes, SurfaceChange{File: file, Kind: SurfaceFunction, Name: name, Status: change.Deleted, Line: fn.Before.Start})
				}
			case wasPublic && !stillAccepts(file.After, fn.Before.Function):
				changes = append(changes, SurfaceChange{file, SurfaceFunction, fn.Name, change.Modified, fn.After.Start, fn.Before.Params, fn.After.Params, false})
			}
		}
	}
	for i := range changes[:min(len(changes), maxSearches)] {
		changes[i].UsedWithin = changes[i].Breaks() && removedMentions(worked, changes[i].Name) > 1
	}
	return changes
}

func removedMentions(worked []*File, fullName string) int {
	name, count := fullName[strings.LastIndexByte(fullName, '.')+1:], 0
	for _, file := range worked {
		if file.Kind != Source || !strings.Contains(file.Old.Text, name) {
			continue
		}
		for _, line := range file.Before.Changed {
			if file.Before.Kinds[line] == syntax.Code && syntax.HasWord(file.Before.Code(line), name) {
				count++
			}
		}
	}
	return count
}

// isSharedType is true for a TypeScript type outside an entry point: it is exported so that its neighbours can use it.
func isSharedType(file *File, declared syntax.Type) bool {
	return file.Before.Language == syntax.TypeScript && !strings.HasPrefix(path.Base(file.Path), "index.") && !syntax.HasWord(file.Before.Code(declared.Line), "class")
}

// stillAccepts reports whether some function of the same name takes the calls that the old one took.
func stillAccepts(after Side, old syntax.Function) bool {
	return slices.ContainsFunc(after.Functions, func(fn syntax.Function) bool {
		return fn.Name == old.Name && fn.Required <= old.Required && (fn.Params >= old.Params || fn.Params > fn.Required)
	})
}

// offersSurface leaves out code that nothing outside the project can import.
func offersSurface(file *File) bool {
	if file.Kind != Source || file.Role != "" {
		return false
	}
	for part := range strings.SplitSeq(file.Path, "/") {
		if part == "internal" || part == "cmd" || part[0] == '_' && !strings.HasPrefix(part, "__") {
			return false
		}
	}
	isProgram := func(text string) bool {
		return strings.HasPrefix(text, "package main") || strings.Contains(text, "\npackage main")
	}
	return file.After.Language != syntax.Go || !isProgram(file.Old.Text) && !isProgram(file.New.Text)
}

// BrokenSurface lists the public names that were removed or changed.
func (c *Change) BrokenSurface() []SurfaceChange {
	return lo.Filter(c.Surface, func(s SurfaceChange, _ int) bool { return s.Breaks() })
}

// Describe words a break, as a sentence without its full stop.
func (s SurfaceChange) Describe() string {
	subject, file := "Public "+text.Code(s.Name), text.FileName(s.File.Path)
	switch {
	case s.Status == change.Deleted:
		return subject + " is removed from " + file
	case s.ParamsBefore == s.ParamsAfter:
		return subject + " in " + file + " requires a parameter that was optional"
	}
	return fmt.Sprintf("%s in %s takes %s where it took %d", subject, file, text.Count(s.ParamsAfter, "parameter"), s.ParamsBefore)
}
