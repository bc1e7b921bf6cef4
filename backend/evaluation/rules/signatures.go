package rules

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// examineSignature first asks whether the parameters were the author's to choose, and whether callers can mix them up.
func examineSignature(measured *facts.Change, h hit) ruling {
	fn := *h.function
	side, name := fn.File.After, text.Code(fn.Name)
	header := side.Statement(side.StatementAround(fn.After.Start))
	marks := side.Annotations(fn.After.Start) + side.Code(fn.After.Start)
	switch {
	case header == nil:
	case strings.Contains(marks, "@Override") || syntax.HasWord(marks, "override") || syntax.HasWord(marks, "extern") ||
		implementsTrait(header):
		return withdraw("%s implements a signature that is declared elsewhere, so its parameters were not the author's to choose.", name).
			citing(fn.File.Path, fn.File.New, fn.After.Start)
	case strings.Contains(marks, "@Inject") || strings.Contains(marks, "@Autowired") || strings.Contains(marks, "fixture") ||
		takesServices(fn, header):
		return lower("A framework supplies the arguments of %s, so no caller can mix them up.", name).
			citing(fn.File.Path, fn.File.New, fn.After.Start)
	case namedOnly(side, header) > 0 && fn.Shape.Parameters-namedOnly(side, header) <= parameterLimit.guide:
		return lower("Callers must name most arguments of %s, so they cannot mix them up.", name).
			citing(fn.File.Path, fn.File.New, fn.After.Start)
	}
	if model, line := findSignature(measured, fn); model != nil {
		return withdraw("I looked for where this signature comes from: %s already has %s with as many parameters, and this one goes with it.",
			text.Place(model.Path, line), text.Code(fn.After.Name)).citing(model.Path, model.Content, line)
	}
	return parameterLimit.examine(measured, h)
}

var serviceType = re(`\bI[A-Z][a-z]|(?:Service|Repository|Logger|Provider|Factory|Manager|Client|Store|Interface)\b`)

// takesServices knows a constructor that a container fills: each parameter has a type of its own.
func takesServices(fn facts.FunctionChange, header *syntax.Statement) bool {
	isConstructor := fn.After.Name == fn.After.Owner || fn.After.Name == "constructor" || fn.After.Name == "__construct"
	return isConstructor && 2*len(serviceType.FindAllString(header.Code, -1)) > fn.Shape.Parameters
}

func implementsTrait(header *syntax.Statement) bool {
	parent := header.Parent()
	return parent != nil && parent.Keyword() == "impl" && syntax.HasWord(parent.Code, "for")
}

// namedOnly counts the required parameters that a caller must pass by name: those after Python's "*", Ruby's keywords, Swift's labels.
func namedOnly(side facts.Side, header *syntax.Statement) int {
	calls := header.Calls()
	if len(calls) == 0 {
		return 0
	}
	count, afterStar := 0, false
	for _, parameter := range calls[0].Arguments {
		isKeyword := side.Language == syntax.Ruby && strings.HasSuffix(parameter.Code, ":") ||
			side.Language == syntax.Swift && !strings.HasPrefix(parameter.Code, "_ ")
		if isKeyword || afterStar && !strings.ContainsAny(parameter.Code, "=*") {
			count++
		}
		afterStar = afterStar || side.Language == syntax.Python && strings.HasPrefix(parameter.Code, "*")
	}
	return count
}

// findSignature looks, in the function's folder and the one above, for an older declaration of its name with about as many parameters:
// an interface, a base class or an overload.
func findSignature(measured *facts.Change, fn facts.FunctionChange) (*facts.Neighbour, int) {
	const mostRead = 60
	name := fn.After.Name
	if name == "" || slices.Contains([]string{"__init__", "constructor", "initialize", "new", "init", "New", "__construct"}, name) {
		return nil, 0
	}
	paths := measured.FindPaths(func(folder, file string) bool {
		isNear := path.Clean(folder) == fn.File.Module() || path.Clean(folder) == path.Dir(fn.File.Module())
		return isNear && syntax.ForPath(file).Family == fn.File.After.Language.Family
	})
	for _, file := range paths[:min(len(paths), mostRead)] {
		content := measured.ReadText(file)
		if content == nil || !syntax.HasWord(content.Text, name) {
			continue
		}
		neighbour := measured.Open(file)
		for s := range neighbour.StatementsIn(0, len(neighbour.Lines)) {
			if strings.Contains(s.Code, name+"(") && declares(neighbour, s, fn) && !wasWritten(measured, file, s) {
				return neighbour, s.Line
			}
		}
	}
	return nil, 0
}

// declares tells a declaration from a call: it is a function's header, or stands outside any function.
func declares(file *facts.Neighbour, s *syntax.Statement, fn facts.FunctionChange) bool {
	const slack = 2
	if function := s.Function(); function >= 0 {
		other := file.Functions[function]
		return other.Name == fn.After.Name && other.Start == s.Line && other.Required >= max(parameterLimit.guide, fn.Shape.Parameters-slack)
	}
	isInType := s.Parent() != nil || syntax.HasWord(s.Code, "interface") || file.Language.Family == "C"
	return isInType && slices.ContainsFunc(s.Calls(), func(c syntax.Call) bool {
		return c.Name == fn.After.Name && len(c.Arguments) >= fn.After.Params
	})
}

func wasWritten(measured *facts.Change, file string, s *syntax.Statement) bool {
	return slices.ContainsFunc(measured.Worked, func(f *facts.File) bool {
		return f.Path == file && len(f.After.ChangedIn(s.Line, s.LastLine)) > 0
	})
}
