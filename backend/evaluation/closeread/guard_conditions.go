package closeread

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

var (
	handlerWords = setOf("catch except rescue")
	// userInterface matches the files in which a condition on a role only decides what is shown.
	userInterface = regex.New(`\.(?:[jt]sx|vue|svelte|component\.ts)$|helpers?/`)

	refusalWords = setOf("return raise throw abort panic bail halt head redirect_to redirect render exit die fail revert err")
	refusingCall = loose(`abort|forbid|unauthori|deny|error\(|status\(4|permissionError`)
	modifier     = regex.New(`\b(if|unless)\b`)
	grants       = loose(`^return (?:true|next\(.*)$`)
)

// test is the condition of a statement that decides something, and what the statement does to refuse, if anything.
func (p *piece) test() (test syntax.Expression, refusal string, refuses bool) {
	const longestRefusal = 5
	s := p.statement
	switch keyword := s.Keyword(); {
	case keyword == "if" || keyword == "elif" || keyword == "elsif" || keyword == "unless" || keyword == "guard" ||
		strings.HasPrefix(s.Code, "else if"):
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
		at := modifier.Compiled().FindStringIndex(s.Code)
		return s.Slice(at[1], len(s.Code)).Unwrapped(), s.Slice(0, at[0]).Text, s.Code[at[0]:at[1]] == "if"
	case keyword == "assert" && guardWords.occursIn(s.Code):
		return s.Operand().Split(',')[0], "assert", false
	case p.isPrecondition() && len(s.Calls()) > 0 && len(s.Calls()[0].Arguments) > 0:
		return s.Calls()[0].Arguments[0], s.Text, false
	case keyword == "return" && guardWords.occursIn(s.Code) && containsAny(s.Code, "&&", "||", "and ", "or ", "==") &&
		!containsAny(s.Code, "{", "<", "?"):
		return s.Operand(), "", false
	case keyword == "return" && p.isInPredicate():
		return s.Operand(), "", false
	}
	return syntax.Expression{}, "", false
}

// isPrecondition is true for a call that refuses unless its first argument holds.
func (p *piece) isPrecondition() bool {
	importsWithRequire := p.Language == syntax.Ruby || p.Language.Family == "JavaScript"
	return p.statement.Keyword() == "require" && !importsWithRequire || precondition.MatchString(p.statement.Code)
}

var precondition = regex.New(`^(?:(?:anyhow::)?ensure!|abort_unless|throw_unless|Validate\.isTrue|Assert\.isTrue)\(`)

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
	bookkeeping = loose(`^!?(?:not )?(?:err|ok|error)\b(?:[!=]=nil)?$|^!?[\w.$>-]+ (?:[!=]==?|is(?: not)?) (?:nil|null|none|undefined)$|
		isinstance|typeof|instanceof`)
	aboutPeople = anyPhrase(`user|role|account|member|actor|session|owner`)
	expiry      = anyPhrase(`expired?|expires|expiry|expiration|exp|revoked`)
	credentials = anyPhrase(`tokens?|sessions?|claims|jwt|otp|invite|invitation|cert|certificate|auth`)
	raisesError = loose(`^(?:raise|throw|bail|require\(|ensure!)|errors\.New|Errorf|\bErr[(A-Z]|\b4\d\d\b|BadRequest|EINVAL|^err!`)
	compares    = regex.New(`[<>]|\b(?:len|length|in|match|fullmatch|test|MatchString|matches|[cC]ontains|includes|` +
		`[sS]tarts_?[wW]ith|HasPrefix)\b`)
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
	case refusal != "" && !isBookkeeping && expiry.MatchString(spelled) && credentials.MatchString(phrase(p.functionText())):
		return certificate
	case p.isInPredicate() && aboutPeople.MatchString(spelled):
		return permission
	case !isBookkeeping && raisesError.MatchString(refusal) && compares.MatchString(strings.ReplaceAll(term, "->", ".")) &&
		p.checksParameter(term):
		return input
	}
	return none
}

var prose = regex.New(`"[^"]*[ /][^"]*"|'[^']*[ /][^']*'`)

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
	variable     = regex.New(`(?:^|[^.\w>"'])([a-z_]\w*)(\(?)`)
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

var operators = []*regex.Regex{regex.New(`\|\||\bor\b`), regex.New(`&&|\band\b`)}

func cutCondition(test syntax.Expression) *condition {
	// In Go's "if err := check(); err != nil", the call is the check.
	call, isErrorCheck := strings.CutSuffix(test.Code, ";err!=nil")
	if isErrorCheck {
		test = test.Slice(strings.Index(call, "=")+1, len(call))
	}
	for i, operator := range operators {
		cut := &condition{whole: test.Text, isAny: i == 0}
		start := 0
		if !containsAny(test.Code, "||", "&&", "or", "and") {
			break
		}
		for _, at := range operator.Compiled().FindAllStringIndex(test.Code, -1) {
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
