package closeread

import (
	"regexp"
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// topic is what a guard checks.
type topic int

const (
	none topic = iota
	permission
	certificate // or a signature or a checksum
	input
)

// topics gives, as phrases, how each topic shows in a condition, in the name of a guard, and in a refusal.
var topics = []struct {
	topic                    topic
	condition, name, refusal *regexp.Regexp
}{
	{
		permission,
		anyPhrase(`admins?|authed|accessible (?:to|by)|owned by|owns|is member|superuser|is staff|is moderator|is owner|(?:user|account|member|session|claims|caller|actor) (?:\w+ )?roles?|has (?:any )?role|in role|
			permissions?|has (?:perms?|access|scope|authority)|(?:un)?authori[sz]ed?|(?:un)?authenticated?|logged in|signed in|csrf|xsrf|
			user (?:can|cannot)|can (?:access|edit|view|delete|manage|read|write|update)|check password|password matches|
			(?:owner|user|author|tenant)(?: id)? (?:equals )?(?:(?:request|req|current|session) )?user|re(?:q|quest) user`),
		anyPhrase(`(?:login|auth|admin|staff|staff member|superuser|permissions?|roles?|jwt|token|sudo|sudo mode) required|user passes test|
			(?:requires?|ensure|check|verify|assert|enforce|must be|only|has|needs?) (?:\w+ ){0,2}(?:auth|admin|login|logged in|signed in|user|roles?|permissions?|perm|access|owner|ownership|moderator|scopes?|authorization|authentication)|
			^(?:pre |load and )?authori[sz]e(?: (?:resource|read|write|user|admin|request|action))?$|^authenticate(?: \w+)?$|^is (?:authenticated|admin(?: user)?|authori[sz]ed|logged in|owner|granted)$|^secured$|roles allowed|^roles$|use guards|
			^auth$|^authenticated$|(?:auth|authentication|admin|jwt|csrf|csrf view|roles?) (?:middleware|guard)|^(?:with|use) auth\w*|(?:admins?|owners?|staff|authed|members?) only|csrf protect\w*|
			protect from forgery|validate anti forgery token|verify (?:csrf|authenticity)\w*|deny access unless granted|^can (?:access|edit|view|delete|manage|refund|\w+ (?:user|account))`),
		anyPhrase(`40[13]|forbid|forbidden|unauthori[sz]ed|unauthenticated|not (?:authori[sz]ed|permitted|owned|yours)|(?:no|have|insufficient) (?:permissions?|access|rights)|only (?:admins?|owners?)|(?:permission|access) (?:denied|error)|(?:security|authentication|authorization) (?:error|exception)`),
	},
	{
		certificate,
		anyPhrase(`(?:verify|valid|validate|check) (?:\w+ )?(?:signature|sig|cert|certificate|hostname|token|jwt|checksum|digest)|(?:signature|token|cert) (?:is )?valid|
			hmac|compare digest|constant time \w+|timing safe equal|secure compare|hash equals|checksum|cert verify`),
		anyPhrase(`^(?:verify|validate|check) (?:\w+ )?(?:signature|cert|certificate|hostname|token|jwt|checksum|webhook)$|check (?:server trusted|validity)`),
		anyPhrase(`(?:invalid|bad) (?:signature|certificate|token)|(?:certificate|signature) (?:\w+ )?(?:error|exception)`),
	},
	{
		input,
		anyPhrase(`validate\w*|is valid|is safe|is allowed|allowed (?:hosts|extensions|types|origins)|allowlist|whitelist`),
		anyPhrase(`^validates?(?: \w+){0,2}$|^valid$|^validated$|^saniti[sz]e(?: \w+)?$|^escape html$|^html escape$|htmlspecialchars|secure filename|^check argument$`),
		anyPhrase(`4(?:00|13|22)|bad request|unprocessable|(?:value|validation|argument|range) error|(?:illegal|invalid) argument|argument (?:out of range )?exception|
			validation exception|invalid|too (?:long|large|big|many|short)|must (?:be|not)`),
	},
}

// guardWords is the cheap test: a guard, or the refusal under it, has one of them.
var guardWords = setOf(`auth authorize authorise authorized authenticate authenticated authentication authorization admin admins authed accessible owned owns require requires only login logged signed staff superuser
	role roles permission permissions perm access owner moderator required secured guard guards csrf forgery verify validate validates valid validated
	sanitize sanitise escape htmlspecialchars secure safe check user granted can`)

// guard is one check: a term of a condition, or a name that is called, annotated or listed as middleware.
type guard struct {
	*piece
	topic topic
	term  string
	// condition is set for a term of one. refuses is set where the condition's being true turns the caller away.
	condition *condition
	refuses   bool
}

// condition is a test, cut at its weakest operator.
type condition struct {
	whole string
	terms []string
	// isAny is set where the operator is "or".
	isAny bool
}

func (g guard) shown() string {
	const short = 70
	switch {
	case g.isEditedInPlace():
		return g.term
	case g.condition != nil:
		return g.condition.whole
	case len(g.text) < short:
		return g.text
	}
	return g.term
}

func topicOfName(name string) topic {
	spelled := phrase(name)
	for _, t := range topics {
		if guardWords.occursIn(name) && t.name.MatchString(spelled) {
			return t.topic
		}
	}
	return none
}

// touchedGuards lists the guards among the changed statements, and those whose refusal changed.
func (v *version) touchedGuards() []guard {
	var guards []guard
	seen := map[int]bool{}
	for _, p := range v.pieces {
		if p.statement == nil || v.file.IsTestLine(v.Side, p.line) || v.Kinds[p.line] == syntax.Import {
			continue
		}
		seen[p.statement.Index()] = true
		guards = append(guards, p.guards()...)
		if !refusalWords[p.statement.Keyword()] {
			continue
		}
		parent := p.statement.Parent()
		if parent != nil && !seen[parent.Index()] && parent.Keyword() == "if" {
			seen[parent.Index()] = true
			guards = append(guards, v.pieceOf(parent).guards()...)
		}
	}
	return guards
}

func (p *piece) guards() []guard {
	test, refusal, refuses := p.test()
	if test.Code == "" {
		return p.namedGuards()
	}
	parent := p.statement.Parent()
	sortsErrors := parent != nil && handlerWords[parent.Keyword()]
	if sortsErrors || refusal == "" && userInterface.MatchString(p.file.Path) {
		return nil
	}
	cut := cutCondition(test)
	var guards []guard
	for _, term := range cut.terms {
		concern := p.topicOfTerm(term, refusal)
		if concern != none {
			guards = append(guards, guard{piece: p, topic: concern, term: term, condition: cut, refuses: refuses})
		}
	}
	return guards
}

var (
	handlerWords = setOf("catch except rescue")
	// userInterface matches the files in which a condition on a role only decides what is shown.
	userInterface = regexp.MustCompile(`\.(?:[jt]sx|vue|svelte|component\.ts)$|helpers?/`)

	refusalWords = setOf("return raise throw abort panic bail halt head redirect_to redirect render exit die fail revert err")
	refusingCall = loose(`abort|forbid|unauthori|deny|error\(|status\(4|permissionError`)
	modifier     = regexp.MustCompile(`\b(if|unless)\b`)
	grants       = loose(`^return (?:true|next\(.*)$`)
)

// test is the condition of a statement that decides something, and what the statement does to refuse, if anything.
func (p *piece) test() (test syntax.Expression, refusal string, refuses bool) {
	const longestRefusal = 5
	s := p.statement
	switch keyword := s.Keyword(); {
	case keyword == "if" || keyword == "elif" || keyword == "elsif" || keyword == "unless" || keyword == "guard" || strings.HasPrefix(s.Code, "else if"):
		body := s.Body()
		if len(body) == 0 || len(body) > longestRefusal {
			return s.Operand(), "", false
		}
		last := body[len(body)-1]
		if grants.MatchString(last.Code) || !refusalWords[last.Keyword()] && !refusingCall.MatchString(last.Code) {
			return s.Operand(), "", false
		}
		for _, step := range body {
			refusal += step.Text + "\n"
		}
		return s.Operand(), refusal, keyword != "unless" && keyword != "guard"
	case p.Language == syntax.Ruby && refusalWords[keyword] && modifier.MatchString(s.Code):
		at := modifier.FindStringIndex(s.Code)
		return s.Slice(at[1], len(s.Code)).Unwrapped(), s.Slice(0, at[0]).Text, s.Code[at[0]:at[1]] == "if"
	case keyword == "assert" && guardWords.occursIn(s.Code):
		return s.Operand().Split(',')[0], "assert", false
	case keyword == "require" && p.Language != syntax.Ruby && p.Language.Family != "JavaScript" && len(s.Calls()) > 0 && len(s.Calls()[0].Arguments) > 0:
		return s.Calls()[0].Arguments[0], s.Text, false
	case keyword == "return" && guardWords.occursIn(s.Code) && containsAny(s.Code, "&&", "||", "and ", "or ", "==") && !containsAny(s.Code, "{", "<", "?"):
		return s.Operand(), "", false
	case keyword == "return" && p.isInPredicate():
		return s.Operand(), "", false
	}
	return syntax.Expression{}, "", false
}

var predicateName = anyPhrase(`^(?:can|may|has (?:object )?permission|has access|is (?:allowed|authori[sz]ed|admin)|authori[sz]ed?)`)

// isInPredicate is true in a function whose answer is whether something is allowed.
func (p *piece) isInPredicate() bool {
	function := p.FunctionAt(p.line)
	if function < 0 {
		return false
	}
	name := p.Functions[function].Name
	return strings.IndexAny(name, "cCmMhHiIaA") == 0 && predicateName.MatchString(phrase(name))
}

var (
	// bookkeeping matches a term that checks the program's own state and not what it was given.
	bookkeeping = loose(`^!?(?:not )?(?:err|ok|error)\b(?:[!=]=nil)?$|^!?[\w.$>-]+ (?:[!=]==?|is(?: not)?) (?:nil|null|none|undefined)$|isinstance|typeof|instanceof`)
	aboutPeople = anyPhrase(`user|role|account|member|actor|session|owner`)
	raisesError = loose(`^(?:raise|throw|bail|require\()|errors\.New|Errorf|\bErr[(A-Z]|\b4\d\d\b|BadRequest|EINVAL|^err!`)
	compares    = regexp.MustCompile(`[<>]|\b(?:len|length|in|match|fullmatch|test|MatchString|matches|[cC]ontains|includes|[sS]tarts_?[wW]ith|HasPrefix)\b`)
)

func (p *piece) topicOfTerm(term, refusal string) topic {
	if refusal == "" && !guardWords.occursIn(term) || constant.MatchString(term) {
		return none
	}
	spelled, refused := phrase(withoutProse(term)), phrase(refusal)
	isBookkeeping := bookkeeping.MatchString(term)
	for _, t := range topics {
		switch {
		case t.topic == input && (refusal == "" || isBookkeeping):
		case t.condition.MatchString(spelled):
			return t.topic
		case refusal != "" && t.refusal.MatchString(refused) && !strings.HasPrefix(term, "err"):
			return t.topic
		}
	}
	switch {
	case p.isInPredicate() && aboutPeople.MatchString(spelled):
		return permission
	case !isBookkeeping && raisesError.MatchString(refusal) && compares.MatchString(strings.ReplaceAll(term, "->", ".")) && p.checksParameter(term):
		return input
	}
	return none
}

var prose = regexp.MustCompile(`"[^"]*[ /][^"]*"|'[^']*[ /][^']*'`)

func withoutProse(code string) string { return prose.ReplaceAllString(code, `""`) }

// checksParameter reports whether a term is about one of its function's parameters.
func (p *piece) checksParameter(term string) bool {
	function := p.FunctionAt(p.line)
	if function < 0 {
		return false
	}
	header := p.Statement(p.StatementAround(p.Functions[function].Start))
	if header == nil {
		return false
	}
	_, parameters, _ := strings.Cut(header.Code, p.Functions[function].Name+"(")
	return slices.ContainsFunc(variablesOf(term), func(name string) bool { return syntax.HasWord(parameters, name) })
}

var (
	variable     = regexp.MustCompile(`(?:^|[^.\w>"'])([a-z_]\w*)(\(?)`)
	notVariables = setOf("not in is and or self this nil null true false err ok strings os re await")
)

func variablesOf(term string) []string {
	var names []string
	for _, found := range variable.FindAllStringSubmatch(withoutProse(term), -1) {
		if found[2] == "" && !notVariables[found[1]] {
			names = append(names, found[1])
		}
	}
	return names
}

var operators = []*regexp.Regexp{regexp.MustCompile(`\|\||\bor\b`), regexp.MustCompile(`&&|\band\b`)}

func cutCondition(test syntax.Expression) *condition {
	// In Go's "if err := check(); err != nil", the call is the check.
	call, isErrorCheck := strings.CutSuffix(test.Code, ";err!=nil")
	if isErrorCheck {
		test = test.Slice(strings.Index(call, "=")+1, len(call))
	}
	for i, operator := range operators {
		cut := &condition{whole: test.Text, isAny: i == 0}
		start := 0
		for _, at := range operator.FindAllStringIndex(test.Code, -1) {
			before := test.Code[:at[0]]
			if strings.Count(before, "(") == strings.Count(before, ")") {
				cut.terms = append(cut.terms, test.Slice(start, at[0]).Unwrapped().Text)
				start = at[1]
			}
		}
		if start > 0 {
			cut.terms = append(cut.terms, test.Slice(start, len(test.Code)).Unwrapped().Text)
			for j := range cut.terms {
				cut.terms[j] = strings.TrimSpace(cut.terms[j])
			}
			return cut
		}
	}
	return &condition{whole: test.Text, terms: []string{test.Text}}
}

func isAnnotation(code string) bool {
	return strings.HasPrefix(code, "@") && !strings.Contains(strings.SplitN(code, "(", 2)[0], "=") || strings.HasPrefix(code, "[") || strings.HasPrefix(code, "#[")
}

var (
	// mounts matches a statement that lists middleware, filters or mixins.
	mounts = loose(`^(?:class\s|before_|prepend_before|validates?\b|protect_from|load_and_|authorize|plug\b)|middleware|permission_classes|decorators|dependencies|Depends\(|
		(?:\.|::|->)(?:use\w*|get|post|put|patch|delete|all|route|group|with|handle|handleFunc|layer|wrap|map\w+)\(|\b(?:re_)?path\(|anyRequest|Matchers\(`)
	// demand matches a decorator or a filter that asks something of the caller, in the project's own words.
	demand      = regexp.MustCompile(`^(?:requires?|ensure|verify|check|must)_[a-z_]+$|^[a-z_]+_required$`)
	quotedGuard = loose(`middleware(?:\(|'=>)\[?(?:['"][^'"]*['"],)*['"]((?:auth|can|admin|verified|signed)\b[^'"]*)|\.(CsrfViewMiddleware|LoginRequiredMiddleware)`)
)

// namedGuards lists the guards that a statement calls, or mounts by name.
func (p *piece) namedGuards() []guard {
	s := p.statement
	function := s.Function()
	isHeader := function >= 0 && p.Functions[function].Start == s.Line && s.Size() > 0 && syntax.HasWord(s.Code, p.Functions[function].Name)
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
		isCalled := strings.HasPrefix(strings.TrimPrefix(rest, "!"), "(") || before == "" && p.Language == syntax.Ruby && !strings.HasPrefix(rest, "=")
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
