package closeread

import (
	"quorum/backend/base/regex"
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
	condition, name, refusal *regex.Regex
}{
	{
		permission,
		anyPhrase(`admins?|authed|accessible (?:to|by)|owned by|owns|is member|superuser|is staff|is moderator|is owner|(?:user|account|
			member|session|claims|caller|actor) (?:\w+ )?roles?|has (?:any )?role|in role|
			permissions?|has (?:perms?|access|scope|authority)|(?:un)?authori[sz]ed?|(?:un)?authenticated?|logged in|signed in|csrf|xsrf|
			user (?:can|cannot)|can (?:access|edit|view|delete|manage|read|write|update)|
			(?:check|verify|compare|compare hash and) password|password matches|authz|rbac|enforcer|
			(?:owner|user|author|tenant)(?: id)? (?:equals )?(?:(?:request|req|current|session) )?user|re(?:q|quest) user`),
		anyPhrase(`(?:login|auth|admin|staff|staff member|superuser|permissions?|roles?|jwt|token|sudo|sudo mode) required|
			user passes test|
			(?:requires?|ensure|check|verify|assert|enforce|must be|only|has|needs?) (?:\w+ ){0,2}(?:auth|admin|login|logged in|
			signed in|user|roles?|permissions?|perm|access|owner|ownership|moderator|scopes?|authorization|authentication)|
			^(?:pre |load and )?authori[sz]e(?: (?:resource|read|write|user|admin|request|action))?$|^authenticate(?: \w+)?$|
			^is (?:authenticated|admin(?: user)?|authori[sz]ed|logged in|owner|granted)$|^secured$|roles allowed|^roles$|use guards|
			^auth$|^authenticated$|(?:auth|authentication|admin|jwt|csrf|csrf view|roles?) (?:middleware|guard)|^(?:with|use) auth\w*|
			(?:admins?|owners?|staff|authed|members?) only|csrf protect\w*|
			protect from forgery|validate anti forgery token|verify (?:csrf|authenticity)\w*|deny access unless granted|^can (?:access|
			edit|view|delete|manage|refund|\w+ (?:user|account))`),
		anyPhrase(`40[13]|forbid|forbidden|unauthori[sz]ed|unauthenticated|not (?:authori[sz]ed|permitted|owned|yours)|(?:no|have|
			insufficient) (?:permissions?|access|rights)|only (?:admins?|owners?)|(?:permission|access) (?:denied|error)|(?:security|
			authentication|authorization) (?:error|exception)`),
	},
	{
		certificate,
		anyPhrase(`(?:verify|valid|validate|check) (?:\w+ )?(?:signature|sig|cert|certificate|hostname|token|jwt|checksum|digest)|
			(?:signature|token|cert) (?:is )?valid|
			hmac|compare digest|constant time \w+|timing safe equal|secure compare|hash equals|checksum|cert verify`),
		anyPhrase(`^(?:verify|validate|check) (?:\w+ )?(?:signature|cert|certificate|hostname|token|jwt|checksum|webhook)$|
			check (?:server trusted|validity)`),
		anyPhrase(`(?:invalid|bad) (?:signature|certificate|token)|(?:certificate|signature) (?:\w+ )?(?:error|exception)`),
	},
	{
		input,
		anyPhrase(`validate\w*|is valid|is safe|is allowed|allowed (?:hosts|extensions|types|origins)|allowlist|whitelist`),
		anyPhrase(`^validates?(?: \w+){0,2}$|^valid$|^validated$|^saniti[sz]e(?: \w+)?$|^escape html$|^html escape$|htmlspecialchars|
			secure filename|^check argument$`),
		anyPhrase(`4(?:00|13|22)|bad request|unprocessable|(?:value|validation|argument|range) error|(?:illegal|invalid) argument|
			argument (?:out of range )?exception|
			validation exception|invalid|too (?:long|large|big|many|short)|must (?:be|not)`),
	},
}

// guardWords is the cheap test: a guard, or the refusal under it, has one of them.
var guardWords = setOf(`auth authorize authorise authorized authenticate authenticated authentication authorization admin
	admins authed accessible owned owns require requires only login logged signed staff superuser role roles permission
	permissions perm access owner moderator required secured guard guards csrf forgery verify validate validates valid validated
	sanitize sanitise escape htmlspecialchars secure safe check user granted can authz rbac enforcer`)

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
	if !guardWords.occursIn(name) {
		return none
	}
	spelled := phrase(name)
	for _, t := range topics {
		if t.name.MatchString(spelled) {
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
