package facts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// signature is what a function asks of its callers.
type signature struct {
	syntax.Function
	parameters []string
	// names has the parameters' names, marked as code. results is what follows the parameters.
	names   []string
	results string
}

// signatureChanges lists the public functions that no longer take the calls that they took.
func signatureChanges(file *File) []SurfaceChange {
	var changes []SurfaceChange
	for _, fn := range file.Functions {
		if fn.InTests || fn.Before == nil || fn.After == nil || fn.Before.Name != fn.After.Name {
			continue
		}
		old := fn.Before.Function
		isConstructor := old.Name == "__init__" && old.Owner != "" && old.Owner[0] != '_'
		// A function that was moved here has no old version in this file.
		if !old.Public && !isConstructor || !slices.Contains(file.Before.Functions, old) {
			continue
		}
		if old.Params == fn.After.Params && old.Required == fn.After.Required && !isHeaderEdited(file.After, fn.After.Start) {
			continue
		}
		was := signatureOf(file.Before, old)
		how := was.brokenBy(signatureOf(file.After, fn.After.Function), file.After.Language)
		if how != "" && !was.hasOverloadIn(file.After) && !isMarkedInternal(file.Before, old.Start) {
			changes = append(changes, SurfaceChange{File: file, Kind: SurfaceFunction, Name: fn.Name, Status: change.Modified,
				Line: fn.After.Start, How: how})
		}
	}
	return changes
}

func isHeaderEdited(side Side, line int) bool { return len(side.StatementsBetween(line, line)) > 0 }

func (s signature) hasOverloadIn(after Side) bool {
	return slices.ContainsFunc(after.Functions, func(fn syntax.Function) bool {
		return fn.Name == s.Name && fn.Owner == s.Owner && s.brokenBy(signatureOf(after, fn), after.Language) == ""
	})
}

var (
	takesMany   = regex.New(`^\*+\w|\.\.\.|^(?:params|vararg) `)
	leadingName = regex.New(`^(?:(?:mut|val|var|readonly|private|public|_) )*[&*.]*(\w+)`)
	typedName   = regex.New(`(\w+)(?:=.*)?$`)
	typeIsFirst = []*syntax.Language{syntax.Java, syntax.CSharp, syntax.PHP}
)

func signatureOf(side Side, fn syntax.Function) signature {
	s := signature{Function: fn}
	pattern := leadingName
	if slices.Contains(typeIsFirst, side.Language) {
		pattern = typedName
	}
	for header := range side.StatementsIn(fn.Start, fn.Start) {
		opening := strings.Index(header.Code, fn.Name+"(") + len(fn.Name)
		if opening < len(fn.Name) {
			opening = strings.Index(header.Code, "(")
		}
		closing := closingParenthesis(header.Code, opening)
		if closing < 0 || !syntax.HasWord(header.Code, strings.TrimRight(fn.Name, "?!=")) {
			continue
		}
		s.results = header.Code[closing+1:]
		for _, parameter := range header.Slice(opening+1, closing).Split(',') {
			if side.Language == syntax.Ruby && strings.HasPrefix(parameter.Code, "&") {
				s.Params, s.Required = s.Params-1, s.Required-1 // any method takes a block
				continue
			}
			s.parameters = append(s.parameters, parameter.Code)
			s.names = append(s.names, text.Code(firstGroup(pattern, parameter.Code)))
		}
		break
	}
	return s
}

func closingParenthesis(code string, opening int) int {
	depth := 0
	for at := opening; at >= 0 && at < len(code); at++ {
		switch code[at] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return at
		}
	}
	return -1
}

// brokenBy says how a new signature turns away a call that this one took, or is "".
func (s signature) brokenBy(now signature, language *syntax.Language) string {
	dropped, added := lo.Difference(s.names, now.names)
	isNamed := !slices.Contains(slices.Concat(dropped, added), text.Code(""))
	isVariadic := slices.ContainsFunc(now.parameters, takesMany.MatchString)
	// TypeScript takes the types of such parameters, and whether they are optional, from a declaration elsewhere.
	isTypedElsewhere := language == syntax.TypeScript && !strings.ContainsAny(strings.Join(now.parameters, ""), ":=")
	switch {
	case isTypedElsewhere:
		return ""
	case now.Params < s.Params && !isVariadic && isNamed && len(dropped) > 0:
		return "no longer takes " + text.List(dropped, 3)
	case now.Required > s.Required && isNamed && len(added) == now.Required-s.Required:
		return "now requires " + text.List(added, 3)
	case now.Required > s.Required && now.Params == s.Params:
		return "requires a parameter that was optional"
	case now.Required > s.Required || now.Params < s.Params && !isVariadic:
		return fmt.Sprintf("takes %s where it took %d", text.Count(now.Params, "parameter"), s.Params)
	case language == syntax.Python && !isVariadic && isNamed && slices.ContainsFunc(dropped, s.isOptional):
		return "no longer takes " + text.List(dropped, 3)
	case len(dropped)+len(added) == 0 && len(s.names) == len(now.names) && !slices.Equal(s.positional(), now.names[:len(s.positional())]):
		return "takes its parameters in another order"
	case language == syntax.Go && countResults(s.results) != countResults(now.results) && s.results != "":
		return "returns " + text.Count(countResults(now.results), "value") + " where it returned " + text.Number(countResults(s.results))
	}
	return ""
}

func (s signature) isOptional(name string) bool {
	return strings.Contains(s.parameters[slices.Index(s.names, name)], "=")
}

// positional lists the leading parameters, which callers give by their place.
func (s signature) positional() []string {
	end := slices.IndexFunc(s.parameters, func(parameter string) bool { return strings.Contains(parameter, "=") || parameter == "*" })
	if end < 0 {
		return s.names
	}
	return s.names[:end]
}

func countResults(results string) int {
	switch {
	case results == "":
		return 0
	case results[0] != '(':
		return 1
	}
	return len(syntax.Expression{Code: results, Text: results}.Unwrapped().Split(','))
}
