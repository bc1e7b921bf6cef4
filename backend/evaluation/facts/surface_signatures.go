package facts

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

// signatureChanges lists the public functions that no longer take the calls that they took.
func signatureChanges(file *File) []SurfaceChange {
	var changes []SurfaceChange
	for _, fn := range file.Functions {
		if fn.InTests || fn.Before == nil || fn.After == nil || fn.Before.Name != fn.After.Name || fn.Before.Function == fn.After.Function {
			continue
		}
		old := fn.Before.Function
		isConstructor := old.Name == "__init__" && old.Owner != "" && old.Owner[0] != '_'
		if !old.Public && !isConstructor || old.Params == fn.After.Params && old.Required >= fn.After.Required {
			continue
		}
		if old.Start < len(file.Before.Lines) && !stillAccepts(file.After, old) && !isMarkedInternal(file.Before, old.Start) {
			changes = append(changes, SurfaceChange{
				File: file, Kind: SurfaceFunction, Name: fn.Name, Status: change.Modified, Line: fn.After.Start,
				How: describeSignature(file, old, fn.After.Function),
			})
		}
	}
	return changes
}

// stillAccepts reports whether some function of the same name takes the calls that the old one took.
func stillAccepts(after Side, old syntax.Function) bool {
	return slices.ContainsFunc(after.Functions, func(fn syntax.Function) bool {
		if fn.Name != old.Name || fn.Owner != old.Owner || fn.Required > old.Required {
			return false
		}
		return fn.Params >= old.Params || slices.ContainsFunc(parameters(after, fn), takesMany.MatchString)
	})
}

var (
	takesMany   = regexp.MustCompile(`^\*+\w|\.\.\.|^(?:params|vararg) `)
	firstWord   = regexp.MustCompile(`^(?:(?:mut|val|var|readonly|private|public|_) )*\W*(\w+)`)
	typedName   = regexp.MustCompile(`(\w+)(?:=.*)?$`)
	typeIsFirst = []*syntax.Language{syntax.Java, syntax.CSharp, syntax.PHP}
)

func parameters(side Side, fn syntax.Function) []string {
	for header := range side.StatementsIn(fn.Start, fn.Start) {
		for _, call := range header.Calls() {
			if call.Name == fn.Name {
				return lo.Map(call.Arguments, func(argument syntax.Expression, _ int) string { return argument.Code })
			}
		}
	}
	return nil
}

func parameterNames(side Side, fn syntax.Function) []string {
	pattern := firstWord
	if slices.Contains(typeIsFirst, side.Language) {
		pattern = typedName
	}
	return lo.FilterMap(parameters(side, fn), func(parameter string, _ int) (string, bool) {
		name := pattern.FindStringSubmatch(parameter)
		if name == nil || strings.HasPrefix(parameter, "{") {
			return "", false
		}
		return text.Code(name[1]), true
	})
}

func describeSignature(file *File, old, now syntax.Function) string {
	dropped, added := lo.Difference(parameterNames(file.Before, old), parameterNames(file.After, now))
	switch {
	case now.Params < old.Params && len(dropped) == old.Params-now.Params:
		return "no longer takes " + text.List(dropped, 3)
	case now.Params > old.Params && len(added) == now.Required-old.Required:
		return "now requires " + text.List(added, 3)
	case now.Params == old.Params:
		return "requires a parameter that was optional"
	}
	return fmt.Sprintf("takes %s where it took %d", text.Count(now.Params, "parameter"), old.Params)
}
