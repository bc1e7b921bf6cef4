package closeread

import (
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

func isAnnotation(code string) bool {
	return strings.HasPrefix(code, "@") && !strings.Contains(strings.SplitN(code, "(", 2)[0], "=") || strings.HasPrefix(code, "[") ||
		strings.HasPrefix(code, "#[")
}

var (
	// mounts matches a statement that lists middleware, filters or mixins.
	mounts = loose(`^(?:class\s|before_|prepend_before|validates?\b|protect_from|load_and_|authorize|plug\b)|middleware|
		permission_classes|decorators|dependencies|Depends\(|
		(?:\.|::|->)(?:use\w*|get|post|put|patch|delete|all|route|group|with|handle|handleFunc|layer|wrap|map\w+)\(|\b(?:re_)?path\(|
		anyRequest|Matchers\(`)
	// demand matches a decorator or a filter that asks something of the caller, in the project's own words.
	demand      = regex.New(`^(?:requires?|ensure|verify|check|must)_[a-z_]+$|^[a-z_]+_required$`)
	quotedGuard = loose(`middleware(?:\(|'=>)\[?(?:['"][^'"]*['"],)*['"]((?:auth|can|admin|verified|signed)\b[^'"]*)|
		\.(CsrfViewMiddleware|LoginRequiredMiddleware)`)
)

// namedGuards lists the guards that a statement calls, or mounts by name.
func (p *piece) namedGuards() []guard {
	s := p.statement
	function := s.Function()
	isHeader := function >= 0 && p.Functions[function].Start == s.Line && s.Size() > 0 &&
		syntax.HasWord(s.Code, p.Functions[function].Name)
	if !guardWords.occursIn(s.Text) || strings.HasPrefix(s.Code, "_=") {
		return nil
	}
	listsNames := isAnnotation(s.Code) || mounts.MatchString(s.Code)
	var guards []guard
	for name, rest := range syntax.Words(s.Code) {
		concern := topicOfName(name)
		before := s.Code[:len(s.Code)-len(rest)-len(name)]
		if concern == none && (before == "@" || before == "before_action:") && demand.MatchString(name) {
			concern = permission
		}
		if concern == none {
			continue
		}
		isCalled := strings.HasPrefix(strings.TrimPrefix(rest, "!"), "(") ||
			before == "" && p.Language == syntax.Ruby && !strings.HasPrefix(rest, "=")
		isDeclared := isHeader && name == p.Functions[function].Name || before == "class "
		isMounted := listsNames && strings.IndexAny(rest, `.\`) != 0 && !strings.HasPrefix(rest, "::") || strings.HasSuffix(before, "@")
		if !isDeclared && !p.onlyAsks(name, listsNames) && (isMounted || isCalled && !isHeader) {
			guards = append(guards, guard{piece: p, topic: concern, term: name})
		}
	}
	for _, found := range quotedGuard.FindAllStringSubmatch(s.Text, -1) {
		guards = append(guards, guard{piece: p, topic: permission, term: found[1] + found[2]})
	}
	return guards
}

var questionWords = setOf("is has can")

// onlyAsks is true for a name that gives an answer on which nothing is refused, and for a variable that happens to be called auth.
func (p *piece) onlyAsks(name string, isListed bool) bool {
	if strings.EqualFold(name, "auth") {
		return !isAnnotation(p.text) && !containsAny(p.text, `('/`, `("/`, "use(", "Use(") || strings.Contains(p.text, "=await auth()")
	}
	first, _, _ := strings.Cut(phrase(name), " ")
	if isListed || !questionWords[first] || p.statement.Next() == nil {
		return !isListed && questionWords[first]
	}
	_, refusal, _ := p.pieceOf(p.statement.Next()).test()
	return refusal == ""
}
