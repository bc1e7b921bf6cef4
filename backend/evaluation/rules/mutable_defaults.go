package rules

import (
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var sharedDefault = &Rule{
	ID: "shared-default", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "Python makes a default value once, so what one call puts in it is still there in the next.",
	Advice: "Default to None, and make the list or dictionary inside the function.",
	whole:  findSharedDefaults, examine: examineSharedDefault,
}

// defaultUse is a statement that changes a parameter's default value, or lets it out of the function.
type defaultUse struct {
	name    string
	header  *syntax.Statement
	at      *syntax.Statement
	mutates bool
}

func findSharedDefaults(measured *facts.Change) []hit {
	var hits []hit
	for _, file := range measured.Worked {
		if file.Kind != facts.Source || file.After.Language.Family != syntax.Python.Family {
			continue
		}
		for i, fn := range file.Functions {
			// A nested function is made anew, with its defaults, each time that the outer one runs.
			if fn.After == nil || fn.After.Params == fn.After.Required || fn.After.Parent >= 0 {
				continue
			}
			use := findDefaultUse(file.After, fn.After.Start)
			if use == nil || fn.Before != nil && use.isNoWorseThan(findDefaultUse(file.Before, fn.Before.Start)) {
				continue
			}
			hits = append(hits, use.report(&file.Functions[i]))
		}
	}
	return hits
}

// isNoWorseThan reports whether the function had such a fault before the change.
func (u *defaultUse) isNoWorseThan(old *defaultUse) bool {
	return old != nil && (old.mutates || !u.mutates)
}

func (u *defaultUse) report(fn *facts.FunctionChange) hit {
	line := u.at.Line
	if !fn.File.After.Has(line) {
		line = fn.Line
	}
	at := newSite(fn.File, line)
	h := at.report(card.Minor, 0.15, "hands out the default of %s, which all calls share", text.Code(u.name))
	if u.mutates {
		h = at.report(card.Major, 0.25, "changes the default of %s, which all calls share", text.Code(u.name))
	}
	h.function = fn
	return *h
}

var (
	mutableDefault = re(
		`^(\w+)(?::.*)?=(?:\[.*\]|\{.*\}|(?:collections\.)?(?:list|dict|set|deque|defaultdict|OrderedDict|Counter|bytearray)\(.*\))$`,
	)
	mutators = strings.Fields("append appendleft extend insert add update setdefault pop popitem remove discard clear sort reverse")
)

// findDefaultUse prefers a use that changes the default to one that only lets it out.
func findDefaultUse(side facts.Side, start int) *defaultUse {
	header := side.Statement(side.StatementAround(start))
	if header == nil || !strings.Contains(header.Code, "=") || len(header.Calls()) == 0 {
		return nil
	}
	var escape *defaultUse
	for _, parameter := range header.Calls()[0].Arguments {
		match := mutableDefault.FindStringSubmatch(parameter.Code)
		if match == nil {
			continue
		}
		use := firstUse(side, header, match[1])
		if use != nil && use.mutates {
			return use
		}
		if escape == nil {
			escape = use
		}
	}
	return escape
}

// firstUse stops where the name is given another value, as in "items = list(items)".
func firstUse(side facts.Side, header *syntax.Statement, name string) *defaultUse {
	var escape *defaultUse
	for index := header.Index() + 1; index <= header.Index()+header.Size(); index++ {
		s := side.Statement(index)
		switch {
		case strings.HasPrefix(s.Code, name+"="):
			return escape
		case mutates(s, name):
			return &defaultUse{name, header, s, true}
		case escape == nil && (s.Code == "return "+name || keptAs(s, name) != ""):
			escape = &defaultUse{name, header, s, false}
		}
	}
	return escape
}

func mutates(s *syntax.Statement, name string) bool {
	if !strings.Contains(s.Code, name) {
		return false
	}
	target, _, assigns := strings.Cut(s.Code, "=")
	setsElement := assigns && strings.HasPrefix(target, name+"[") && strings.HasSuffix(strings.TrimRight(target, "+-"), "]") &&
		!strings.Contains(s.Code, "==")
	if setsElement || strings.HasPrefix(s.Code, name+"+=") || strings.HasPrefix(s.Code, name+"|=") ||
		strings.HasPrefix(s.Code, "del "+name+"[") {
		return true
	}
	return slices.ContainsFunc(s.Calls(), func(c syntax.Call) bool {
		return c.Callee == name+"."+c.Name && slices.Contains(mutators, c.Name)
	})
}

// keptAs is "self.items" for "self.items = items", or "".
func keptAs(s *syntax.Statement, name string) string {
	target, isKept := strings.CutSuffix(s.Code, "="+name)
	target, _, _ = strings.Cut(target, ":")
	if !isKept || !strings.HasPrefix(target, "self.") || !valuePath.MatchString(target) {
		return ""
	}
	return target
}

var meansToShare = re(`(?i)cache|memo|shared|static|persist|on purpose|intentional|B006|dangerous-default`)

func examineSharedDefault(_ *facts.Change, h hit) ruling {
	side := h.file.After
	use := findDefaultUse(side, h.function.After.Start)
	name := text.Code(use.name)
	cite := func(r ruling, line int) ruling { return r.citing(h.file.Path, h.file.New, line) }
	if meansToShare.MatchString(use.name) || meansToShare.MatchString(use.header.Comments()) {
		return cite(withdraw("The name or a comment shows that %s is meant to last from call to call.", name), use.header.Line)
	}
	if use.mutates {
		return cite(uphold("Nothing copies %s before line %d changes it, and no name or comment says that it is a cache.",
			name, use.at.Line+1), use.header.Line)
	}
	field := keptAs(use.at, use.name)
	if field == "" {
		return cite(uphold("%s is returned without a copy, so a caller that changes it changes it for all.", name), use.at.Line)
	}
	for s := range side.StatementsIn(0, len(side.Lines)) {
		if mutates(s, field) {
			return cite(uphold("It is kept as %s, which line %d changes: every instance that takes the default sees that.",
				text.Code(field), s.Line+1), s.Line)
		}
	}
	return cite(lower("It is kept as %s, and I found nothing in %s that changes that.", text.Code(field), text.FileName(h.file.Path)),
		use.at.Line)
}
