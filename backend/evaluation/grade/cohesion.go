package grade

import (
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// fewestInGroup is how many methods make a job of their own. A stray accessor or helper is none.
const fewestInGroup = 3

// cohesion takes points from the first new class whose methods fall into groups that share no field and never call each other.
func (c *Code) cohesion() []Step {
	const pointsPerGroup, most = 0.4, 1.2
	for _, g := range c.grownClasses() {
		if !g.isNew || len(g.methods) < 2*fewestInGroup {
			continue
		}
		groups := g.methodGroups(g.file.After)
		if len(groups) > 1 {
			const format = "The methods of %s form %d groups that share no field or call, one around %s and one around %s."
			points := -min(most, pointsPerGroup*float64(len(groups)-1))
			return []Step{newStep(points, g.file, g.line(), format, g.subject(), len(groups), text.Code(groups[0][0]), text.Code(groups[1][0]))}
		}
	}
	return nil
}

// methodGroups joins the methods that use a common member, and lists the sizeable groups.
// A constructor touches everything, and is left out.
func (c *class) methodGroups(side facts.Side) [][]string {
	members := c.members(side)
	leaders := unionFind{}
	var names []string
	for _, method := range c.methods {
		if method.Name == c.name || lo.Contains([]string{"__init__", "constructor", "initialize", "init", "new", "__construct"}, method.Name) {
			continue
		}
		names = append(names, method.Name)
		for s := range side.StatementsIn(method.Start, method.End) {
			for word, rest := range syntax.Words(s.Code) {
				if members[word] || isOwnField(s.Code[:len(s.Code)-len(rest)-len(word)]) {
					leaders.join(method.Name, word)
				}
			}
		}
	}
	groups := lo.PartitionBy(lo.Uniq(names), leaders.of)
	return lo.Filter(groups, func(group []string, _ int) bool { return len(group) >= fewestInGroup })
}

// members names the methods, and the fields that the type declares.
func (c *class) members(side facts.Side) map[string]bool {
	members := map[string]bool{}
	for _, method := range c.methods {
		members[method.Name] = true
	}
	if side.Language == syntax.Go {
		for word := range syntax.Words(c.header.Code) {
			members[word] = true
		}
	}
	for _, s := range c.header.Body() {
		if s.Function() < 0 && !facts.IsAnnotation(s) {
			for _, field := range parameterName(s.Code, nil) {
				members[field] = true
			}
		}
	}
	return members
}

func isOwnField(before string) bool {
	return lo.SomeBy([]string{"self.", "this.", "this->", "@"}, func(receiver string) bool { return strings.HasSuffix(before, receiver) })
}

// unionFind is a union-find over names.
type unionFind map[string]string

func (l unionFind) of(name string) string {
	leader := name
	for l[leader] != "" {
		leader = l[leader]
	}
	if leader != name {
		l[name] = leader
	}
	return leader
}

func (l unionFind) join(a, b string) {
	if first, second := l.of(a), l.of(b); first != second {
		l[second] = first
	}
}
