package facts

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// publicName is one part of the surface, as one version of a file has it.
type publicName struct {
	kind        SurfaceKind
	owner, name string
	line        int
}

func (o publicName) fullName() string { return strings.TrimPrefix(o.owner+"."+o.name, ".") }

func (o publicName) as(status change.Status, file *File) SurfaceChange {
	return SurfaceChange{File: file, Kind: o.kind, Name: o.fullName(), Status: status, Line: o.line}
}

// declarationChanges compares the functions, types, constants, fields and exports of each file.
func declarationChanges(worked, sources []*File) []SurfaceChange {
	const mostSearches = 400
	var changes []SurfaceChange
	searches := 0
	for _, file := range worked {
		if !offersSurface(file) {
			continue
		}
		before := changedPublicNames(file, file.Before)
		after := changedPublicNames(file, file.After)
		had, has := namesOf(before), namesOf(after)
		for _, o := range after {
			if !had[o.fullName()] && !declares(file.Before, o) {
				changes = append(changes, o.as(change.Added, file))
			}
		}
		gone := set{}
		for _, o := range before {
			if has[o.fullName()] || gone[o.owner] || gone[o.fullName()] || searches == mostSearches {
				continue
			}
			searches++
			switch {
			case isMadePrivate(file, o):
				hidden := o.as(change.Modified, file)
				hidden.Line, hidden.How = declarationLine(file.After, o), "is no longer public"
				changes = append(changes, hidden)
			case !survives(o, file, sources):
				changes = append(changes, o.as(change.Deleted, file))
			case o.kind != SurfaceType || slices.ContainsFunc(sources, func(f *File) bool { return declares(f.After, o) }):
				continue // otherwise it is an alias, whose members are declared out of sight
			}
			gone[o.fullName()] = true
		}
		changes = append(changes, signatureChanges(file)...)
	}
	for i := range changes[:min(len(changes), mostSearches)] {
		changes[i].UsedWithin = changes[i].Breaks() && isUsedWithin(worked, changes[i])
	}
	return changes
}

func namesOf(offers []publicName) set {
	names := set{}
	for _, o := range offers {
		names[o.fullName()] = true
	}
	return names
}

// changedPublicNames lists the public declarations on one side's changed lines, types first.
func changedPublicNames(file *File, side Side) []publicName {
	var offers []publicName
	for _, declared := range side.Types {
		if declared.Public && side.Has(declared.Line) {
			offers = append(offers, publicName{SurfaceType, "", declared.Name, declared.Line})
		}
	}
	for _, fn := range side.Functions {
		if fn.Public && fn.Parent < 0 && side.Has(fn.Start) && !isInheritedAnyway(side, fn) {
			offers = append(offers, publicName{SurfaceFunction, fn.Owner, fn.Name, fn.Start})
		}
	}
	offers = append(offers, changedMembers(side)...)
	offers = append(offers, changedExports(file, side)...)
	seen := set{}
	return slices.DeleteFunc(offers, func(o publicName) bool {
		isRepeated := seen[o.fullName()]
		seen[o.fullName()] = true
		return isRepeated || file.IsTestLine(side, o.line) || isMarkedInternal(side, o.line)
	})
}

var hookNames = setOf(`constructor included extended inherited extend_object method_missing respond_to_missing? toString to_s String
	Error`)

// isInheritedAnyway is true for a method that callers have, or never name, whether or not the type declares it.
func isInheritedAnyway(side Side, fn syntax.Function) bool {
	callsSuper := func(line string) bool {
		return strings.Contains(line, "super()."+fn.Name) || strings.Contains(line, "super."+fn.Name)
	}
	overrides := strings.Contains(side.Annotations(fn.Start)+side.Code(fn.Start), "@Override")
	return fn.Owner != "" && (hookNames[fn.Name] || overrides || strings.Contains(fn.Name, "@") ||
		slices.ContainsFunc(side.Lines[fn.Start:fn.End+1], callsSuper))
}

var internalMark = regex.New(`(?i)@(?:internal|private|api private|hide|VisibleForTesting|ApiStatus\.Internal)\b|:nodoc:|` +
	`doc\(hidden\)|:meta private:`)

// isMarkedInternal reads the comments and annotations above and beside a declaration.
func isMarkedInternal(side Side, line int) bool {
	const reach = 20
	first := line
	for first > max(0, line-reach) && (side.Kinds[first-1] == syntax.Comment || strings.IndexAny(side.Code(first-1), "@#") == 0) {
		first--
	}
	return slices.ContainsFunc(side.Lines[first:line+1], func(written string) bool {
		return strings.ContainsAny(written, "@:#") && internalMark.MatchString(written)
	})
}

// declarationLine finds a function or a type by name, public or not. It is -1 if there is none.
func declarationLine(side Side, o publicName) int {
	for _, fn := range side.Functions {
		if fn.Name == o.name && fn.Owner == o.owner && fn.Parent < 0 {
			return fn.Start
		}
	}
	for _, declared := range side.Types {
		if declared.Name == o.name && o.owner == "" {
			return declared.Line
		}
	}
	return -1
}

func declares(side Side, o publicName) bool {
	return o.kind != SurfaceExport && declarationLine(side, o) >= 0
}

var publicWord = regex.New(`\b(?:public|protected|export|pub |open)`)

// isMadePrivate is true for a declaration that stays, and loses the word that published it.
func isMadePrivate(file *File, o publicName) bool {
	line := declarationLine(file.After, o)
	if line < 0 || o.kind == SurfaceExport || !publicWord.MatchString(file.Before.Code(o.line)) ||
		publicWord.MatchString(file.After.Code(line)) {
		return false
	}
	stillPublic := func(fn syntax.Function) bool { return fn.Name == o.name && fn.Public }
	exported := func(other publicName) bool { return other.name == o.name }
	return !slices.ContainsFunc(file.After.Functions, stillPublic) && !slices.ContainsFunc(changedExports(file, file.After), exported) &&
		file.After.Has(line) && !strings.Contains(file.After.Annotations(line), "@Override")
}

// survives reports whether a name is still declared, or is on a line that the change wrote or moved: an alias, a re-export, a new home.
func survives(o publicName, home *File, sources []*File) bool {
	if o.kind == SurfaceExport {
		return isStillExported(o, home, sources)
	}
	if declares(home.After, o) || o.owner == "" && home.After.Mentions(o.name) {
		return true
	}
	return slices.ContainsFunc(sources, func(file *File) bool {
		if !strings.Contains(file.New.Text, o.name) || file.After.Language.Family != home.Before.Language.Family {
			return false
		}
		// A method may be inherited once its override is gone.
		isInherited := o.owner != "" && home.Before.Language != syntax.Go && home.Before.Language != syntax.Rust &&
			derives(home.Before, o.owner) &&
			slices.ContainsFunc(file.After.Functions, func(fn syntax.Function) bool { return fn.Name == o.name })
		return isInherited || writesName(file, o.name)
	})
}

var derivation = regex.New(`\w\s*(?:\(\w|<\s|:\s*\w)|\b(?:extends|implements)\b`)

func derives(side Side, typeName string) bool {
	line := declarationLine(side, publicName{name: typeName})
	return line >= 0 && derivation.MatchString(side.Code(line))
}

// writesName reports whether one of a file's new lines has a name, other than as a member that it merely uses.
func writesName(file *File, name string) bool {
	for _, edit := range file.Edits {
		for line := edit.NewStart; line < edit.NewEnd; line++ {
			if !strings.Contains(file.New.Lines[line], name) {
				continue
			}
			written := file.After.Uncommented(line)
			isUse := strings.Contains(written, "."+name+"(")
			if !isUse && (syntax.HasWord(file.After.Code(line), name) || strings.Contains(written, `"`+name+`"`) ||
				strings.Contains(written, "'"+name+"'")) {
				return true
			}
		}
	}
	return false
}

// isUsedWithin reports whether the change also edits source that used the name.
func isUsedWithin(worked []*File, broken SurfaceChange) bool {
	name, mentions := broken.Name[strings.LastIndexByte(broken.Name, '.')+1:], 0
	for _, file := range worked {
		if file.Kind != Source || !strings.Contains(file.Old.Text, name) {
			continue
		}
		// A call that gains an argument on a line of its own has no removed line.
		if broken.Status == change.Modified && slices.ContainsFunc(file.After.Statements, func(s *syntax.Statement) bool {
			return (file != broken.File || s.Line != broken.Line) && strings.Contains(s.Code, name+"(")
		}) {
			return true
		}
		for _, line := range file.Before.Changed {
			if file.Before.Kinds[line] == syntax.Code && syntax.HasWord(file.Before.Code(line), name) {
				mentions++
			}
		}
	}
	return mentions > 1
}

var privateFolders = setOf("internal internals impl cmd testutil testutils")

// offersSurface leaves out code that nothing outside the project can import.
func offersSurface(file *File) bool {
	language := file.After.Language
	if file.Kind != Source || file.Role != "" || !language.Structural() || language == syntax.Shell || path.Ext(file.Path) == "" {
		return false
	}
	if privateFolders.hasAny(strings.Split(file.Path, "/")) {
		return false
	}
	content := cmp.Or(file.Old.Text, file.New.Text)
	return language != syntax.Go || !strings.HasPrefix(content, "package main") && !strings.Contains(content, "\npackage main")
}
