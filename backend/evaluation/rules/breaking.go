package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var breakingChange = &Rule{
	ID: "breaking-change", Reviewer: card.Analyst, Pillars: []card.Metric{card.Quality},
	Reason: "Code that used the old public surface stops working.",
	Advice: "If it was released, keep the old form for a while, or announce the break in the message and the changelog.",
	whole: func(measured *facts.Change) []hit {
		if measured.Message.AnnouncesBreak || !measured.Message.Present {
			return nil
		}
		broken := unannouncedBreaks(measured)
		if len(broken) == 0 {
			return nil
		}
		hits := make([]hit, len(broken))
		for i, s := range broken {
			hits[i] = hit{file: s.File, line: s.Line, old: s.Status == change.Deleted, severity: card.Minor, identity: s.Name}
		}
		first := hits[0]
		first.message, first.others = broken[0].Describe(), hits[1:]
		if len(broken) > 1 {
			first.message += fmt.Sprintf(", one of %d breaks to the public surface", len(broken))
		}
		first.message += ", and the message does not mention a break."
		return []hit{first}
	},
	examine: examineBreak,
}

// unannouncedBreaks leaves to a close read the breaks that may well be harmless: a name that the project's own source used
// and whose users changed with it, and a route, since most serve only the project's own pages.
func unannouncedBreaks(measured *facts.Change) []facts.SurfaceChange {
	return slices.DeleteFunc(measured.BrokenSurface(), func(s facts.SurfaceChange) bool {
		isNamed := syntax.HasWord(measured.Change.Commit.Message, ownName(s.Name))
		return isNamed || s.UsedWithin || s.Kind == facts.SurfaceRoute
	})
}

// ownName is the word that a user writes: a member without its type, a constructor's type, a flag without its dashes.
func ownName(name string) string {
	name = strings.TrimSuffix(name, ".__init__")
	return strings.TrimLeft(name[strings.LastIndexByte(name, '.')+1:], "-")
}

func examineBreak(measured *facts.Change, h hit) ruling {
	for _, look := range []func(*facts.Change, hit) (ruling, bool){wasDeprecated, isInChangelog, isDeclaredElsewhere, isUnreleased, isInLargeRework} {
		result, found := look(measured, h)
		if found {
			return result
		}
	}
	name := text.Code(h.identity)
	searched := "I looked for a deprecation, a changelog entry and another declaration of " + name + ", and found none."
	page, line := documentationOf(measured, h)
	if page != nil {
		return uphold("%s %s still describes it.", searched, text.FileName(page.Path)).citing(page.Path, page.Content, line)
	}
	if !isOfferedOnPurpose(measured, h) && hasReadme(measured) {
		return lower("I looked for %s in the entry points and the documentation. Neither names it, so it is probably a helper.", name)
	}
	return uphold("%s Users of the project can reach it.", searched)
}

// isOfferedOnPurpose is false for a member in a language where one is public unless its author thinks to hide it.
func isOfferedOnPurpose(measured *facts.Change, h hit) bool {
	language := h.file.Before.Language
	isOpenByDefault := language == syntax.Python || language == syntax.Ruby || language.Family == "JavaScript"
	if isOpenByDefault && strings.Contains(h.identity, ".") && !strings.HasSuffix(h.identity, ".__init__") {
		return false
	}
	return slices.ContainsFunc(measured.BrokenSurface(), func(s facts.SurfaceChange) bool {
		return s.Name == h.identity && s.Audience == facts.Published
	})
}

var deprecation = regex.New(`(?i)deprecat|obsolete|experimental|unstable|@beta`)

func wasDeprecated(_ *facts.Change, h hit) (ruling, bool) {
	const above, below = 12, 12
	side, line := h.file.Before, h.line
	if !h.old {
		at := slices.IndexFunc(side.Functions, func(fn syntax.Function) bool { return fn.Name == ownName(h.identity) })
		if at < 0 {
			return ruling{}, false
		}
		line = side.Functions[at].Start
	}
	first, last := line, line
	for first > max(0, line-above) && (side.Kinds[first-1] == syntax.Comment || side.InAnnotation(first-1)) {
		first--
	}
	declaration := side.Statement(side.StatementAround(line))
	if declaration != nil {
		last = max(line, min(declaration.EndLine(), line+below))
	}
	at := slices.IndexFunc(side.Lines[first:last+1], deprecation.MatchString)
	if at < 0 {
		return ruling{}, false
	}
	return withdraw("I read the old declaration of %s. It already warned its users that it might go.",
		text.Code(h.identity)).citingOld(h.file, first+at), true
}

var changelogName = regex.New(`(?i)change(?:s|log|set)|history|news|release|upgrad|migrat`)

func isInChangelog(measured *facts.Change, h hit) (ruling, bool) {
	for _, file := range measured.Worked {
		if file.Kind != facts.Docs || !changelogName.MatchString(file.Path) {
			continue
		}
		for _, line := range file.After.Changed {
			written := file.New.Line(line)
			if syntax.HasWord(written, ownName(h.identity)) || strings.Contains(strings.ToLower(written), "breaking") {
				return withdraw("The message is silent about %s, so I read %s. The change announces the break there.",
					text.Code(h.identity), text.FileName(file.Path)).citing(file.Path, file.New, line), true
			}
		}
	}
	return ruling{}, false
}

// isDeclaredElsewhere looks in the same folder: for another file of the package, a base class, or a version for another platform.
func isDeclaredElsewhere(measured *facts.Change, h hit) (ruling, bool) {
	const mostFiles = 60
	name := ownName(h.identity)
	owner := strings.TrimSuffix(strings.TrimSuffix(h.identity, name), ".")
	siblings := measured.FindPaths(func(folder, file string) bool {
		return h.old && path.Join(folder, ".") == h.file.Module() && path.Ext(file) == path.Ext(h.file.Path)
	})
	for _, sibling := range siblings[:min(len(siblings), mostFiles)] {
		content := measured.ReadText(sibling)
		if sibling == h.file.Path || content == nil || !strings.Contains(content.Text, name) {
			continue
		}
		for _, fn := range measured.Open(sibling).Functions {
			isBase := fn.Owner != "" && h.file.After.Mentions(fn.Owner)
			if fn.Name == name && fn.Public && (fn.Owner == owner || owner != "" && isBase) {
				return withdraw("I looked for %s in the files beside it, and %s still declares it.",
					text.Code(name), text.FileName(sibling)).citing(sibling, content, fn.Start), true
			}
		}
	}
	return ruling{}, false
}

var releaseSubject = regex.New(`(?i)\brelease|\bversion\b|^v?\d+\.\d+`)

// isUnreleased looks for the commit that added the name's file, or that names it, with no release since.
func isUnreleased(measured *facts.Change, h hit) (ruling, bool) {
	const recent = 30
	past := measured.Change.Past
	for age, ancestor := range past[:min(len(past), recent)] {
		if releaseSubject.MatchString(ancestor.Subject()) || len(ancestor.Parents) == 0 {
			break
		}
		isOrigin := slices.ContainsFunc(ancestor.Paths, func(touch change.Touch) bool {
			return touch.Path == h.file.FormerPath() &&
				(touch.Added && touch.OldPath == "" || syntax.HasWord(ancestor.Message, ownName(h.identity)))
		})
		if isOrigin {
			return lower("I looked for when %s came in. It seems to be from %s, %s earlier, and I saw no release since.",
				text.Code(h.identity), text.Code(change.ShortHash(ancestor.Hash)), text.Count(age+1, "commit")), true
		}
	}
	return ruling{}, false
}

// isInLargeRework leaves a break to its close read where so much is written anew that the name may live on in a form that we do not read.
func isInLargeRework(measured *facts.Change, h hit) (ruling, bool) {
	const large = 100
	written, removed := measured.Lines(facts.Source)
	if written+removed < large || !h.old || 4*written < removed {
		return ruling{}, false
	}
	return lower("The change rewrites %s of source, and I cannot tell whether %s lives on there in another form.",
		text.Count(written+removed, "line"), text.Code(h.identity)), true
}

// documentationOf finds a page that shows the name as code. It is nil if there is none.
func documentationOf(measured *facts.Change, h hit) (page *facts.Neighbour, line int) {
	const mostPages = 60
	name := ownName(h.identity)
	forms := []string{"`" + name + "`", "`" + name + "(", "." + name + "(", "--" + name}
	if h.identity != name {
		forms = append(forms, h.identity)
	}
	pages := measured.FindPaths(func(folder, file string) bool {
		return (folder == "" || strings.HasPrefix(folder, "doc")) && facts.IsProse(path.Join(folder, file)) &&
			!changelogName.MatchString(file)
	})
	for _, file := range pages[:min(len(pages), mostPages)] {
		content := measured.ReadText(file)
		if content == nil || !strings.Contains(content.Text, name) {
			continue
		}
		line = slices.IndexFunc(content.Lines, func(written string) bool {
			return slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(written, form) })
		})
		if line >= 0 {
			return measured.Open(file), line
		}
	}
	return nil, 0
}

// hasReadme is false for a project with no documentation, whose silence about a name says nothing.
func hasReadme(measured *facts.Change) bool {
	return measured.ReadText("README.md") != nil || measured.ReadText("README.rst") != nil
}
