package syntax

import "strings"

// blockTests declare a test by a title and a block, and blockGroups a group of them.
var (
	blockTests  = wordSet("test it xit xtest should scenario Scenario then Then property")
	blockGroups = wordSet("describe context given Given When feature Feature")
)

// titledBlock describes the block after test("title"), get("/route"), "title" or "subject" should "title" in.
func (p *parser) titledBlock(brace int) (d declaration, found bool) {
	last := brace - 1
	if p.kind(last) == quoted && p.startsLine(last) && p.language == Kotlin {
		return p.titled(last, last+1, "test"), true
	}
	if p.language == Scala && p.kind(last) == word {
		return p.sentence(last)
	}
	if p.kind(last) != ')' || p.tokens[last].match < 1 {
		return d, false
	}
	paren := int(p.tokens[last].match)
	callee := p.text(paren - 1)
	if p.kind(paren+1) != quoted || p.kind(paren-1) != word || !p.startsLine(paren-1) {
		return d, false
	}
	isRoute := strings.HasPrefix(p.text(paren+1), `"/`) && !exported(callee)
	if !blockTests[callee] && !blockGroups[callee] && !isRoute {
		return d, false
	}
	d = p.titled(paren-1, paren, callee)
	d.name += "(" + p.text(paren+1) + ")"
	return d, true
}

// sentence reads ScalaTest's `"subject" should "title" in`, which may end with a fixture's name.
func (p *parser) sentence(last int) (d declaration, found bool) {
	const longest = 8
	for last > 0 && p.text(last) != "in" && p.text(last) != "ignore" && p.text(last-1) == "in" {
		last--
	}
	if p.text(last) != "in" && p.text(last) != "ignore" || p.kind(last-1) != quoted {
		return d, false
	}
	first := last - 1
	for !p.startsLine(first) && last-first < longest && p.kind(first-1) != '{' {
		first--
	}
	return p.titled(first, last, "test"), true
}

func (p *parser) titled(first, end int, callee string) declaration {
	words := make([]string, 0, end-first)
	for at := first; at < end; at++ {
		words = append(words, p.text(at))
	}
	d := p.describe(first)
	d.name, d.owner, d.callee = strings.Join(words, " "), "", callee
	return d
}

// titledArguments opens a function for a test or a route whose code is all in its arguments: Dart's blocTest("title", ...)
// and Scala's get("/route")(...). It reports whether it did.
func (p *parser) titledArguments(paren int) bool {
	var d declaration
	var found bool
	if p.language == Scala {
		d, found = p.titledBlock(paren)
	} else if callee := p.skipTypeParameters(paren) - 1; p.text(callee) == "blocTest" {
		d, found = p.nameByTitle(callee, paren), true
	}
	if found {
		p.enterFunction(int(p.tokens[paren].match), d)
	}
	return found
}
