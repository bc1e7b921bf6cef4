package grade

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// name is one that the change gave to a function, a parameter or a variable.
type name struct {
	text string
	at   statement
	// isOpaque is set if it tells a reader nothing. One that is short by custom, such as i or err, is neither opaque nor telling.
	isOpaque, isTelling bool
}

var (
	customary    = strings.Fields("_ i j k n x y z e t id ok db fs io ip os ui to on of at by go do up is eq ne lt le gt ge dx dy")
	placeholders = strings.Fields(
		"foo bar baz qux tmp temp stuff thing things doit dostuff blah asdf xxx aaa var val data res arr lst func fn",
	)
	// vague are the placeholders that are common enough, and count against a name only with a number after them.
	vague = strings.Fields("tmp temp var val data res arr lst func fn")
)

// nameSteps credits names that are words, and charges for those that tell nothing. The counts are padded, so that one name weighs little.
func (c *Code) nameSteps() []Step {
	const mostGained, mostLost = 0.4, 2.5
	names := c.names()
	telling := lo.Filter(names, func(n name, _ int) bool { return n.isTelling })
	opaque := lo.Filter(names, func(n name, _ int) bool { return n.isOpaque })
	step := func(points float64, format string, shown []name) Step {
		quoted := lo.Map(shown, func(n name, _ int) string { return text.Code(secrets.Mask(n.text)) })
		return newStep(points, shown[0].at.file, shown[0].at.Line, format, text.List(quoted, 3))
	}
	var steps []Step
	if len(telling) > 2*len(opaque) {
		steps = append(steps, step(mostGained*float64(len(telling))/float64(len(names)+1), "Its new names are words: %s.", telling))
	}
	if len(opaque) > 0 {
		steps = append(steps, step(-mostLost*float64(len(opaque))/float64(len(names)+3), "A reader must work out the meaning of %s.", opaque))
	}
	return steps
}

// names lists the names that the statements bring in, each once.
func (c *Code) names() []name {
	var names []name
	seen := map[string]bool{}
	for _, s := range c.statements {
		for i, word := range s.declares() {
			if seen[word] || s.replaced.words()[word] || s.keeps(word) {
				continue
			}
			seen[word] = true
			opaque := s.isOpaque(word, i == 0 && s.namesFunction())
			names = append(names, name{text: word, at: s, isOpaque: opaque, isTelling: !opaque && len(word) > 3})
		}
	}
	return names
}

// keeps reports whether a name is only on lines that the change left alone, as when one parameter joins a wrapped list.
func (s statement) keeps(word string) bool {
	side := s.file.After
	return !slices.ContainsFunc(side.ChangedIn(s.Line, s.LastLine), func(line int) bool { return syntax.HasWord(side.Code(line), word) })
}

func (s statement) namesFunction() bool { return facts.IsHeader(s.file.After.File, s.Statement) }

// declares gives a function's name and then its parameters', or the variable that a statement assigns.
func (s statement) declares() []string {
	if !s.namesFunction() {
		return assigned(s.Code)
	}
	fn := s.file.After.Functions[s.Function()]
	if strings.Contains(fn.Name, "(") {
		return nil // a test's title
	}
	names := []string{fn.Name}
	for _, call := range s.Calls() {
		if call.Name != fn.Name {
			continue
		}
		for _, parameter := range call.Arguments[:min(len(call.Arguments), fn.Params+1)] {
			names = append(names, parameterName(parameter.Code, s.file.After.Language)...)
		}
		break
	}
	return names
}

// assigned gives the variable before a plain "=", or nothing. A field or an element is named elsewhere.
func assigned(code string) []string {
	at := strings.IndexAny(code, "=({[.")
	if at <= 0 || code[at] != '=' || strings.HasPrefix(code[at:], "==") || strings.HasPrefix(code[at:], "=>") {
		return nil
	}
	target, _, _ := strings.Cut(code[:at], ":")
	first, _, _ := strings.Cut(target, " ")
	if target == "" || !isWordByte(target[len(target)-1]) || slices.Contains([]string{"for", "if", "while", "return", "case"}, first) {
		return nil
	}
	return lastWord(target)
}

// parameterName knows "Type name", "name: Type" and Go's "name Type". It gives nothing for a receiver or a pattern.
func parameterName(parameter string, language *syntax.Language) []string {
	if language == syntax.Go {
		for word := range syntax.Words(parameter) {
			return []string{word}
		}
	}
	if strings.ContainsAny(parameter[:min(1, len(parameter))], "{[(") || strings.HasSuffix(parameter, "self") {
		return nil
	}
	parameter, _, _ = strings.Cut(parameter, "=")
	parameter, _, _ = strings.Cut(strings.ReplaceAll(parameter, "::", " "), ":")
	if strings.Count(parameter, "<") > strings.Count(parameter, ">") {
		return nil // cut at a comma between type arguments
	}
	return lastWord(parameter)
}

func lastWord(code string) []string {
	last := ""
	for word := range syntax.Words(code) {
		last = strings.TrimPrefix(word, "$")
	}
	if last == "" || last[0] >= '0' && last[0] <= '9' {
		return nil
	}
	return []string{last}
}

// isOpaque allows a letter where its whole life is in view or its type explains it, and a name that the file had before.
func (s statement) isOpaque(word string, isFunction bool) bool {
	lower := strings.ToLower(strings.ReplaceAll(word, "_", ""))
	stem := strings.TrimRight(lower, "0123456789")
	isNumbered := stem != lower
	isPlaceholder := slices.Contains(placeholders, stem) && (isNumbered || isFunction || !slices.Contains(vague, stem))
	isLetter := len(stem) == 1 && (isFunction || !slices.Contains(customary, stem) && !s.isInSmallScope() && !s.standsForType(word))
	if !isPlaceholder && !isLetter {
		return false
	}
	return !s.file.Before.Mentions(word)
}

// standsForType knows a type variable, and the initial of a type in the same statement, as in "r = Request()" and "String s".
func (s statement) standsForType(letter string) bool {
	if s.Keyword() == "type" || strings.Contains(s.Code, "TypeVar(") || strings.Contains(s.Code, "ParamSpec(") {
		return true
	}
	initial := strings.ToUpper(letter[:1])
	for word := range syntax.Words(s.Code) {
		if word != letter && strings.HasPrefix(word, initial) && word != strings.ToUpper(word) {
			return true
		}
	}
	return false
}

// isInSmallScope reports whether a statement's function is short enough for one-letter names. Go's custom allows them more room.
func (s statement) isInSmallScope() bool {
	const small, smallInGo = 4, 30
	function := s.Function()
	if function < 0 {
		return false
	}
	fn := s.file.After.Functions[function]
	first, end := s.file.After.StatementRange(fn.Start, fn.End)
	return end-first <= small || s.file.After.Language == syntax.Go && end-first <= smallInGo
}
