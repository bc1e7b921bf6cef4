package syntax

import "strings"

// Call is one call in an expression.
type Call struct {
	// Name is the function's or method's own name. A Rust macro's ends in "!".
	// Callee is the whole path to it, with earlier calls' arguments left out: "db.cursor().execute".
	Name, Callee string
	Arguments    []Expression
}

// Calls lists the calls in the expression, in the order of their opening parentheses.
// A function's header reads as a call of its name, and "if(a)" as none.
func (e Expression) Calls() []Call {
	const most = 64
	var calls []Call
	for at := 1; at < len(e.Code) && len(calls) < most; at++ {
		if e.Code[at] != '(' {
			continue
		}
		name := nameBefore(e.Code, at)
		if name == "" || notCalled[name] {
			continue
		}
		arguments := e.Slice(at+1, closer(e.Code, at)).Split(',')
		calls = append(calls, Call{Name: name, Callee: pathBefore(e.Code, at), Arguments: arguments})
	}
	return calls
}

var notCalled = wordSet(`if elif for foreach while switch return in not and or
	func function async await yield except with sizeof typeof`)

// Split cuts the expression at each separator that is outside brackets.
func (e Expression) Split(separator byte) []Expression {
	if e.Code == "" {
		return nil
	}
	var parts []Expression
	start := 0
	for at := 0; at < len(e.Code); at++ {
		switch c := e.Code[at]; c {
		case separator:
			parts = append(parts, e.Slice(start, at))
			start = at + 1
		case '(', '[', '{':
			at = closer(e.Code, at)
		}
	}
	return append(parts, e.Slice(start, len(e.Code)))
}

// Unwrapped is the expression without parentheses round the whole of it.
func (e Expression) Unwrapped() Expression {
	const most = 4
	for range most {
		if !strings.HasPrefix(e.Code, "(") || closer(e.Code, 0) != len(e.Code)-1 {
			break
		}
		e = e.Slice(1, len(e.Code)-1)
	}
	return e
}

// Strings lists the string literals in the expression, with their quotes.
func (e Expression) Strings() []string {
	written := make([]string, len(e.literals))
	shift := 0
	for i, literal := range e.literals {
		written[i] = e.Text[literal.at+shift:][:2+literal.extra]
		shift += literal.extra
	}
	return written
}

// closer is the offset of the bracket that closes the one at open, or the code's length.
func closer(code string, open int) int {
	depth := 0
	for at := open; at < len(code); at++ {
		switch code[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			if depth == 0 {
				return at
			}
		}
	}
	return len(code)
}

// nameBefore is the word before a parenthesis, past any type arguments.
func nameBefore(code string, paren int) string {
	end := beforeTypeArguments(code, paren)
	start := end
	if start > 1 && code[start-1] == '!' && wordBytes[code[start-2]] {
		start--
	}
	for start > 0 && wordBytes[code[start-1]] {
		start--
	}
	if notCalled[strings.TrimSuffix(code[start:end], "!")] {
		return ""
	}
	return code[start:end]
}

func beforeTypeArguments(code string, paren int) int {
	const longest = 80
	if code[paren-1] != '>' || paren < 2 || code[paren-2] == '=' || code[paren-2] == '-' {
		return paren
	}
	depth := 0
	for at := paren - 1; at > max(0, paren-longest) && !strings.ContainsRune("&=;", rune(code[at])); at-- {
		switch code[at] {
		case '>':
			depth++
		case '<':
			depth--
		}
		if depth == 0 {
			return len(strings.TrimSuffix(code[:at], "::"))
		}
	}
	return paren
}

// pathBefore reads back from a parenthesis over names, dots and earlier calls.
func pathBefore(code string, paren int) string {
	const longest = 400
	end := beforeTypeArguments(code, paren)
	start := end - len(nameBefore(code, paren))
	path := code[start:end]
	for start > max(0, end-longest) {
		link := linkBefore(code[:start])
		if link == "" {
			break
		}
		start -= len(link)
		path = link + path
		for start > 0 && (code[start-1] == ')' || code[start-1] == ']') {
			open := opener(code, start-1)
			path = code[open:open+1] + code[start-1:start] + path
			start = open
		}
		wordEnd := start
		for start > 0 && (wordBytes[code[start-1]] || code[start-1] == '"') {
			start--
		}
		path = code[start:wordEnd] + path
	}
	return path
}

// linkBefore is the operator that selects a member at the end of some code, or "".
func linkBefore(code string) string {
	for _, link := range []string{"?.", "!.", ".", "::", "->"} {
		if strings.HasSuffix(code, link) && !strings.HasSuffix(code, "..") {
			return link
		}
	}
	return ""
}

func opener(code string, closing int) int {
	depth := 0
	for at := closing; at > 0; at-- {
		switch code[at] {
		case ')', ']', '}':
			depth++
		case '(', '[', '{':
			depth--
			if depth == 0 {
				return at
			}
		}
	}
	return 0
}
