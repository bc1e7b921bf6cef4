package syntax

import "strings"

// commandReader reads a shell script, where a word is a keyword only in the place of a command.
type commandReader struct {
	*parser
	// closers lists the words that will end the open scopes, innermost last.
	closers []string
	// atCommand is set where a command can begin, and atPattern where the next arm of a "case" does.
	atCommand, atPattern bool
	// inCondition is set from an "if" or a "while" to its "then" or "do".
	inCondition bool
	// header is a function whose body has yet to open.
	header *declaration
}

var closerOf = map[string]string{
	"if": "fi", "for": "done", "while": "done", "until": "done", "select": "done", "case": "esac", "{": "}", "(": ")",
}

func (p *parser) commands() {
	r := commandReader{parser: p, atCommand: true}
	for i := 0; i < len(p.tokens); i++ {
		if p.startsLine(i) && p.kind(i-1) != '\\' {
			r.atCommand = true
		}
		p.visit(i)
		i = r.read(i)
	}
}

// read takes in token i, and returns the last token that goes with it.
func (r *commandReader) read(i int) int {
	t := &r.tokens[i]
	switch {
	case t.kind == '\\' && r.startsLine(i+1):
	case t.kind == '\\' && r.joined(i+1):
		r.tokens[i+1].kind = word // as in find's \;
		return i + 1
	case r.atPattern && r.text(i) != "esac":
		return r.pattern(i)
	case t.kind == ';':
		r.atCommand = true
		r.atPattern = r.awaits("esac") && r.joined(i) && r.kind(i-1) == ';'
	case t.kind == logical || t.kind == '|' || t.kind == '&':
		r.atCommand = true
	case t.kind == ')' && r.awaits(")"):
		r.close(i)
	case r.atCommand:
		return r.command(i)
	case t.kind == word && r.text(i) == "in" && r.awaits("esac") && r.line(i) == r.top().until:
		r.atPattern, t.role = true, roleEndsLabel
	default:
		return r.skipBrackets(i)
	}
	return i
}

// command reads the first word of a command.
func (r *commandReader) command(i int) int {
	t, name := &r.tokens[i], r.text(i)
	isGroup := name == "(" && (r.kind(i+1) != '(' || !r.joined(i+1))
	if !isGroup && r.joined(i+1) && !strings.ContainsRune(";)|<>", rune(r.kind(i+1))) {
		name = "" // only the start of a word, as in done=1
	}
	switch {
	case name == "then" || name == "do":
		t.role, r.inCondition = rolePunctuates, false
	case name == "else" && r.awaits("fi"):
		t.role = roleOpens | roleCloses | rolePunctuates
	case name == "elif" && r.awaits("fi"):
		t.role, r.inCondition = roleOpens|roleCloses, true
		r.countBranch(i)
	case (name == "{" || isGroup) && r.inCondition && t.match > 0:
		r.atCommand = false
		return r.skipBrackets(i)
	case name == "{" || isGroup:
		r.openGroup(i)
	case closerOf[name] != "" && t.kind == word:
		t.role = roleOpens
		r.atCommand = name == "if" || name == "while" || name == "until"
		r.inCondition = r.atCommand
		if name != "case" {
			r.countBranch(i)
		}
		r.enterBlock(r.line(i), r.line(i), true)
		r.closers = append(r.closers, closerOf[name])
	case r.awaits(name):
		r.close(i)
	case name != "!" && name != "time":
		return r.simpleCommand(i)
	}
	return i
}

// simpleCommand reads a command's name, or the header of a function: name(), function name, or Bats' @test "title".
func (r *commandReader) simpleCommand(first int) int {
	const longestName = 12
	name := first
	if r.text(first) == "function" && !r.startsLine(first+1) {
		name++
	}
	last := name
	for last < name+longestName && r.joined(last+1) && strings.ContainsRune("a-:.", rune(r.kind(last+1))) || r.kind(last+1) == scope {
		last++
	}
	isTest := r.kind(first) == '@' && r.text(last) == "test" && r.kind(last+1) == quoted
	if isTest {
		last++
	}
	hasParentheses := r.kind(last+1) == '(' && r.kind(last+2) == ')'
	if name == first && !isTest && (!hasParentheses || r.kind(name) != word) {
		r.atCommand = false
		return r.skipBrackets(first)
	}
	d := r.describe(name)
	d.name = r.file.Text[r.tokens[name].start:r.tokens[last].end]
	if hasParentheses {
		last += 2
	}
	if r.kind(last+1) == '{' || r.kind(last+1) == '(' {
		r.header = &d
		r.tokens[first].role = roleOpens
	}
	return last
}

// openGroup begins the commands between braces or parentheses, which may be a function's body.
func (r *commandReader) openGroup(i int) {
	t := &r.tokens[i]
	t.match, t.role = -1, rolePunctuates
	if r.header != nil {
		r.header.headerEnd = r.line(i)
		r.enterFunction(0, *r.header)
	} else {
		t.role |= roleOpens
		r.enterBlock(0, r.line(i), false)
	}
	r.header = nil
	r.closers = append(r.closers, closerOf[r.text(i)])
}

func (r *commandReader) awaits(closer string) bool {
	return len(r.closers) > 0 && r.closers[len(r.closers)-1] == closer
}

func (r *commandReader) close(i int) {
	r.tokens[i].role = roleCloses
	r.leave(i)
	r.closers = r.closers[:len(r.closers)-1]
	r.atCommand, r.atPattern = false, false
}

// pattern reads the label of an arm of a "case", which is a branch unless it is the catch-all.
func (r *commandReader) pattern(first int) int {
	last := first
	r.tokens[first].match = -1
	for r.kind(last) != ')' && !r.startsLine(last+1) {
		last++
		r.tokens[last].match = -1
	}
	r.tokens[last].role = roleEndsLabel
	if r.kind(first) != '*' || last > first+1 {
		r.countBranch(first)
	}
	r.atCommand, r.atPattern = true, false
	return last
}

// skipBrackets passes over a substitution, a test or an array, and counts the conditions in it.
func (r *commandReader) skipBrackets(i int) int {
	last := r.after(i) - 1
	for inner := i + 1; inner <= last; inner++ {
		r.visit(inner)
	}
	return last
}
