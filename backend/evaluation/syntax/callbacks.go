package syntax

import (
	"slices"
	"strings"
)

var (
	// testWords declare a test or a group of them, and take a title. What follows them, as in it.only, is no part of the name.
	testWords = wordSet("it test specify xit fit xtest describe xdescribe fdescribe context suite It Specify testWidgets blocTest")
	// notTests follow such a word in what is no test itself, as in test.describe.
	notTests = wordSet("describe step todo extend beforeEach afterEach beforeAll afterAll before after")
	// wrappers return a function that stands for the one they are given.
	wrappers = wordSet("memo forwardRef observer debounce throttle memoize once curry useCallback")
	// notWrappers return something else, so the variable that takes the result does not name the closure.
	notWrappers = wordSet("setTimeout setInterval setImmediate requestAnimationFrame useState map filter reduce find forEach sortBy groupBy")
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

// nameByCall describes a closure that is an argument: by the call's title, by the variable that takes the result, or by the callee.
func (p *parser) nameByCall(first int) declaration {
	paren := p.opener(0)
	callee := p.startOfPath(paren)
	if first > paren+1 && p.kind(callee) == word && (p.kind(paren+1) == quoted || testWords[p.text(callee)]) {
		return p.nameByTitle(callee, paren)
	}
	if d, wrapped := p.nameByWrapper(first); wrapped {
		return d
	}
	if p.top().function >= 0 {
		return p.unnamed(first, "")
	}
	label := p.nameOfSurroundings()
	if label == "" && p.kind(callee) == word {
		label = p.spelled(callee, p.skipTypeParameters(paren)) + " callback"
	}
	return p.unnamed(first, label)
}

// nameByTitle names a test or a handler as in it("adds") and router.get("/cart").
func (p *parser) nameByTitle(callee, paren int) declaration {
	const longestTitle = 16
	end := paren + 1
	for end < min(paren+longestTitle, int(p.tokens[paren].match)) && p.kind(end) != ',' {
		end = p.after(end)
	}
	d := p.describe(callee)
	d.owner, d.callee = "", d.name
	method := p.skipTypeParameters(paren) - 1
	switch {
	case testWords[d.name]:
		for at := callee + 2; at < paren; at = p.after(at) {
			if notTests[p.text(at)] {
				d.callee = p.text(at)
			}
		}
	case p.text(method) == "test" && slices.Contains([]string{"Deno", "QUnit", "t", "tap"}, d.name):
		d.name, d.callee = d.name+".test", "test"
	case method > callee && p.kind(method) == word:
		// A link of a long chain of routes starts where it stands, and keeps its name when another is added.
		root := d.name
		d = p.describe(method)
		d.owner = ""
		d.callee = root
		d.name = root + strings.Replace(p.text(method-1), "?", "", 1) + d.name
	}
	d.name += "(" + p.spelled(paren+1, end) + ")"
	return d
}

// nameByWrapper finds the "save" in save = debounce(() => {}) and in save = memo(forwardRef(() => {})).
func (p *parser) nameByWrapper(first int) (d declaration, wrapped bool) {
	const deepest = 4
	isFunction := true
	for outward := 0; outward < deepest && p.opener(outward) == first-1 && p.kind(first-1) == '('; outward++ {
		method := p.skipTypeParameters(first-1) - 1
		first = p.startOfPath(first - 1)
		name := p.text(method)
		isBare := first == method || first == method-2 && (p.text(first) == "React" || wrappers[name])
		canWrap := isBare && p.language.has(arrowFunctions) || p.top().function < 0 && (isBare || p.language == Go)
		if !canWrap || notWrappers[name] {
			break
		}
		isFunction = isFunction && wrappers[name]
		d, wrapped = p.nameByAssignment(first)
		if wrapped {
			d.internal = !isFunction
			return d, true
		}
	}
	return d, false
}

// macroWithClosure opens a function for a Rust macro outside all functions that takes a name and a closure, as tests are often written.
// It returns the last token of the header, or i-1.
func (p *parser) macroWithClosure(i int) int {
	takesClosure := p.kind(i+2) == word && p.kind(i+3) == ',' && (p.kind(i+4) == '|' || p.kind(i+4) == logical)
	if !p.closed(i+1, '(') || p.kind(i-1) != word || !takesClosure {
		return i - 1
	}
	d := p.describe(i - 1)
	d.callee, d.name = d.name, d.name+"!("+p.text(i+2)+")"
	p.enterFunction(int(p.tokens[i+1].match), d)
	return i
}
