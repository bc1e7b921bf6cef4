package closeread

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

var (
	constant   = loose(`^(?:true|false|0|1)$`)
	privileged = anyPhrase(`admin|administrator|superuser|staff|owner|moderator|permissions?|roles?`)
	anyUser    = anyPhrase(`login|logged in|signed in|authenticated?|auth$|authorize$`)
	plainRoles = setOf("user member guest viewer")
	exceptions = regex.New(`\b(except|only|unless|if):(.*)`)
	bound      = regex.New(`([<>])=?(\d+)$`)
)

// easedTo finds the guard's new version, if that lets more through.
func (g guard) easedTo() (spot, bool) {
	for _, now := range g.replacements() {
		if now.statement == nil || now.text == g.text || !g.isEasedBy(now) {
			continue
		}
		how := g.quote(g.text) + " becomes " + now.quote(now.text)
		test, _, _ := now.test()
		if g.condition != nil && len(now.text) > longestQuote {
			_, added := lo.Difference(g.condition.terms, cutCondition(test).terms)
			how = "it now also depends on " + now.quote(lo.FirstOr(added, test.Text))
		}
		return now.spot(fmt.Sprintf("A check in %s lets more through: %s", g.place(), how)), true
	}
	return spot{}, false
}

func (g guard) isEasedBy(now *piece) bool {
	guards := now.guards()
	if !slices.ContainsFunc(guards, func(other guard) bool { return other.topic == g.topic }) {
		return false
	}
	was, is := phrase(g.text), phrase(now.text)
	switch {
	case g.condition != nil && guards[0].condition != nil && guards[0].refuses == g.refuses && g.gainsWayOut(guards[0].condition):
		return true
	case g.topic == input:
		return g.refuses && guards[0].refuses && boundRecedes(g.term, guards[0].term)
	case g.topic != permission || now.statement.Keyword() != g.statement.Keyword() || len(g.replacements()) > 2:
		return false
	case privileged.MatchString(was) && !privileged.MatchString(is) && anyUser.MatchString(is):
		return g.condition == nil || g.hasRefusal()
	case strings.Contains(phrase(strings.Join(g.quotedNames(), " ")), "admin") && !strings.Contains(is, "admin"):
		return plainRoles.occursIn(strings.Join(now.quotedNames(), " "))
	case strings.HasPrefix(g.text, "before_"):
		return coversFewerActions(g.text, now.text)
	}
	fewer, more := lo.Difference(g.quotedNames(), now.quotedNames())
	return strings.Contains(was, "role") && len(fewer) == 0 && len(more) > 0 && len(g.quotedNames()) > 0 &&
		len(guards) == len(g.guards()) &&
		(g.condition == nil || guards[0].condition != nil && len(guards[0].condition.terms) == len(g.condition.terms))
}

// quotedNames lists the words in a statement's strings, such as its roles, without the functions of an expression language.
func (p *piece) quotedNames() []string {
	var names []string
	for name, rest := range syntax.Words(strings.Join(p.statement.Strings(), " ")) {
		if !strings.HasPrefix(rest, "(") {
			names = append(names, name)
		}
	}
	return names
}

// gainsWayOut reports whether a condition keeps the guard's term, and has a new way not to depend on it.
func (g guard) gainsWayOut(now *condition) bool {
	if len(now.terms) < 2 || now.isAny == g.refuses || !slices.Contains(now.terms, g.term) {
		return false
	}
	_, added := lo.Difference(g.condition.terms, now.terms)
	if slices.ContainsFunc(added, constant.MatchString) {
		return true
	}
	body := g.statement.Body()
	decides := g.hasRefusal() || g.statement.Keyword() == "return" || len(body) == 1 && grants.MatchString(body[0].Code)
	if g.topic == input || !decides {
		return false
	}
	if len(g.condition.terms) > 1 && g.condition.isAny != now.isAny {
		return len(added) == 0
	}
	return len(now.terms) > len(g.condition.terms) && slices.ContainsFunc(added, func(term string) bool {
		// A term from a condition that enclosed the guard is no new way out.
		return !bookkeeping.MatchString(term) && !strings.Contains(g.term, term) &&
			!strings.Contains(strings.Join(g.headings(), "\n"), term)
	})
}

// boundRecedes compares two refusals that differ only in their limit.
func boundRecedes(was, now string) bool {
	before, after := bound.FindStringSubmatch(was), bound.FindStringSubmatch(now)
	if before == nil || after == nil || before[1] != after[1] || strings.TrimSuffix(was, before[0]) != strings.TrimSuffix(now, after[0]) {
		return false
	}
	from, _ := strconv.Atoi(before[2])
	to, _ := strconv.Atoi(after[2])
	return from != to && to > from == (before[1] == ">")
}

// coversFewerActions compares two versions of a Rails filter.
func coversFewerActions(was, now string) bool {
	before, after := exceptions.FindStringSubmatch(was), exceptions.FindStringSubmatch(now)
	if before == nil || after == nil || before[1] != after[1] {
		return before == nil && after != nil
	}
	fewer, more := lo.Difference(strings.Fields(phrase(before[2])), strings.Fields(phrase(after[2])))
	return after[1] == "except" && len(more) > 0 && len(fewer) == 0 || after[1] == "only" && len(fewer) > 0 && len(more) == 0
}
