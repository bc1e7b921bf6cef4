package closeread

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

const (
	skipsCertificates = "{code} in {file} turns off the check of certificates"
	liftsLogin        = "{code} in {file} lets requests through without the usual check"
)

// guardPatterns are the switches that turn a guard off. Guards that are removed or loosened are found by weakenedGuards.
var guardPatterns = []pattern{
	{
		in: infrastructure, words: "verify insecure unauthorized hostname certs ssl certificate", only: isUnconditional,
		match: loose(`\b(?:verify|ssl_?verify|verify_?(?:ssl|tls|peer|certs?)|tls_?verify|validate_certs|check_hostname|
			rejectUnauthorized|strict[-_]?ssl)≔false|
			(?:Insecure_?Skip_?Verify|insecure[-_]skip[-_]tls[-_]verify|skip_?tls_?verify|TrustServerCertificate)≔true|
			NODE_TLS_REJECT_UNAUTHORIZED≔0|
			CURLOPT_SSL_VERIFY(?:PEER|HOST)(?:,|=>) (?:false|0)|danger_accept_invalid_(?:certs|hostnames)\(true\)|
			(?:CertificateValidation|CertificateCustomValidation|badCertificate)Callback.{0,60}=>true`),
		says: skipsCertificates,
	},
	{
		in: code, words: "none unverified noop trust dangerous", only: isUnconditional,
		match: loose(`[=:](?:\w+(?:\.|::))*(?:CERT_NONE|VERIFY_NONE)|_create_unverified_context|NoopHostnameVerifier|
			InsecureTrustManagerFactory|
			DangerousAcceptAnyServerCertificateValidator`),
		says: skipsCertificates,
	},
	{
		in: script | pipeline | container, words: "curl wget git",
		match:  loose(`\bcurl\s(?:[^|]*\s)?(?:(?-i:-[sSLf]*k[sSLf]*)|--insecure)\s|--no-check-certificate|http\.sslVerify[=\s]false`),
		unless: loose(`localhost|127\.0\.0\.1`),
		says:   skipsCertificates,
	},
	{
		in: infrastructure, words: "signature exp expiration validate", only: isUnconditional,
		match: loose(`\bverify_(?:signature|exp)≔false|ignoreExpiration≔true|Validate(?:Lifetime|IssuerSigningKey)≔false`),
		says:  "{code} in {file} accepts tokens that are not fully checked",
	},
	{
		in: infrastructure | script, words: "host", only: isUnconditional,
		match: loose(`InsecureIgnoreHostKey\(\)|StrictHostKeyChecking[=\s]no`),
		says:  "{code} in {file} trusts any SSH host",
	},
	{
		in: code, words: "csrf forgery antiforgery", only: isDeployed,
		match: loose(`@csrf[_.]exempt|csrf_exempt\(|method_decorator\(csrf_exempt|csrf\(\)\.disable\(\)|csrf\([^)]*disable|
			skip_forgery_protection|IgnoreAntiforgeryToken|CSRF_ENABLED≔false`),
		says: "{code} in {file} turns off the check against forged requests",
	},
	{
		in: code, words: "skip",
		match: loose(`\bskip_(?:before|after)_(?:action|filter)\(? :\w*(?:auth|login|logged|admin|verify|require_user)\w*|
			\bskip_authorization\b`),
		says: liftsLogin,
	},
	{
		in: code, words: "anonymous any permit public required middleware", only: inOldFile,
		match: loose(`\[AllowAnonymous\]|\.AllowAnonymous\(\)|permission_classes.{0,20}AllowAny|@PermitAll|^@Public\(\)|
			@login_not_required|withoutMiddleware\([^)]*\)|
			(?:\w+\([^()]*\))?\.permitAll\(\)`),
		says: liftsLogin,
	},
	{
		in: infrastructure, words: "auth authentication authorization", only: isDeployed,
		match: loose(`\b(?:(?:require|enable)[sd]?_?auth\w*|auth\w*[_.](?:enabled|required))≔false`),
		was:   loose(`auth\w*≔true`),
		says:  "{code} in {file} turns authentication off",
	},
	{
		in: code, words: "decode", only: verifiesNoMore,
		match: loose(`\bjwt\.decode\(`),
		was:   loose(`\bjwt\.verify\(`),
		says:  "{file} decodes a token with `jwt.decode` where `jwt.verify` checked its signature",
	},
	{
		in: settings, words: "auth authorizer require verify", removed: true, only: leavesItsPlace,
		match: loose(`^(auth_basic|auth_request|ssl_verify_client|Require\s+valid-user)(?:\s+(?:[^o\s]|on\b)|$)|^(authorizer):`),
		says:  "The check {code} is removed from {file}",
	},
	{
		in: settings, words: "only", removed: true, only: keepsItsFunction,
		match: loose(`^function\s+(\w+).*\b(only(?:Owner|Role|Admin))\b`),
		says:  "The check {2} is removed from {1}",
	},
	{
		in: script | pipeline | container, words: "sha256sum sha512sum shasum verify", removed: true, only: stillDownloads,
		match: loose(`\bsha\d*sum\b[^|&]*\s(?:-c|--check)\b|\bgpg\b[^|&]*--verify|\bcosign\s+verify`),
		says:  "{file} no longer checks what it downloads with {code}",
	},
	{
		in: code, words: "procedure", only: replacesProtected,
		match: loose(`\bpublicProcedure\b`),
		says:  liftsLogin,
	},
	{
		in: code, words: "schema", removed: true, only: takesInputUnchecked,
		match: loose(`\b(\w*schema)\.(?:parse|validate)(?:Async)?\(`),
		says:  "The input is no longer checked against {1} in {file}",
	},
	{
		in: settings, words: "plug pipe", removed: true, only: leavesItsPlace,
		match: loose(`^(?:plug|pipe_through)\b.*:((?:require|ensure)_\w+|auth|admin|protect_from_forgery)\b`),
		says:  "The check {1} is removed from {file}",
	},
	{
		in: code, words: "user", removed: true, only: looksUpAnyone,
		match: loose(`\b(?:current_user|user\(\))(?:\.|->)(\w+)(?:\(\))?(?:\.|->)find\w*\(|
			\b(?:user|owner|author)(?:_id)?=(?:self\.)?(request\.user|current_user)\b`),
		near: loose(`find|filter|get_object|\.get\(`),
		says: "A lookup in {file} is no longer limited to the user's own records",
	},
	{
		in: infrastructure, words: "security", only: isDeployed,
		match: loose(`[\w.]*security[._]?enabled≔false`),
		was:   loose(`security[._]?enabled≔true`),
		says:  "{code} in {file} turns authentication off",
	},
	{
		in: code, words: "permit",
		match: loose(`params\S*\.permit!`),
		says:  "{code} in {file} accepts any parameter",
	},
}

func verifiesNoMore(_ *reading, m match) bool {
	return strings.Count(m.file.New.Text, ".verify(") < strings.Count(m.file.Old.Text, ".verify(")
}

func keepsItsFunction(_ *reading, m match) bool {
	return slices.ContainsFunc(m.replacements(), func(now *piece) bool {
		return syntax.HasWord(now.text, m.groups[1]) && !strings.Contains(now.text, "only")
	})
}

func stillDownloads(_ *reading, m match) bool {
	downloads := func(script string) int { return strings.Count(script, "curl ") + strings.Count(script, "wget ") }
	return downloads(m.file.New.Text) >= max(1, downloads(m.file.Old.Text))
}

var protectedProcedure = loose(`\b(?:protected|private|admin|authed)Procedure\b`)

// replacesProtected is true where one of tRPC's procedures keeps its name and becomes public.
func replacesProtected(_ *reading, m match) bool {
	name := strings.Fields(phrase(m.text[:m.offset]))
	return len(name) > 0 && slices.ContainsFunc(m.replacements(), func(was *piece) bool {
		lost := len(protectedProcedure.FindAllStringSubmatch(was.text, -1)) - len(protectedProcedure.FindAllStringSubmatch(m.text, -1))
		return lost > 0 && strings.Count(was.text, "Procedure") == strings.Count(m.text, "Procedure") &&
			strings.HasPrefix(phrase(was.text), name[0])
	})
}

var parses = loose(`schema|parse|valid`)

// takesInputUnchecked is true where a request is still read, and nothing in its function parses it any more.
func takesInputUnchecked(_ *reading, m match) bool {
	return slices.ContainsFunc(m.replacements(), func(now *piece) bool {
		return containsAny(now.text, "req.", "request.") && !parses.MatchString(now.functionText()) && !parses.MatchString(now.text)
	})
}

var looksUp = loose(`\b(?:find\w*|filter\w*|get_object\w*|objects\.\w+)\(`)

// looksUpAnyone is true where a lookup stays, and nothing in its function speaks of the user or of rights any more.
func looksUpAnyone(_ *reading, m match) bool {
	return slices.ContainsFunc(m.replacements(), func(now *piece) bool {
		around := now.functionText()
		return looksUp.MatchString(now.text) && !guardWords.occursIn(around) && !containsAny(around, "policy", "scope")
	})
}

// isUnconditional leaves out a switch that the program's user has to ask for.
func isUnconditional(r *reading, m match) bool {
	headings := m.headings()
	isOption := m.statement != nil && len(headings) > 0 && branch.MatchString(headings[0])
	isDefault := m.statement != nil && m.statement.Size() > 0 && m.statement.Keyword() == "def" &&
		!strings.Contains(m.file.Old.Text, "verify=True")
	return !isOption && !isDefault && isDeployed(r, m)
}

var branch = loose(`^(?:if|elif|else|unless|case|when)\b`)

// weakenedGuards finds the checks that a change takes out of code that stays, or makes easier to pass.
func weakenedGuards(r *reading) []spot {
	const mostGuards = 40
	var touched []guard
	for _, file := range r.files {
		if file.is(code) && !file.is(migration|tooling) && file.Status != change.Deleted {
			touched = append(touched, file.before.touchedGuards()...)
		}
	}
	if len(touched) == 0 {
		return nil
	}
	written := r.writtenGuards(touched)
	var spots []spot
	for _, g := range touched[:min(len(touched), mostGuards)] {
		eased, isEased := g.easedTo()
		switch {
		case isEased:
			spots = append(spots, eased)
		case g.leavesCodeUnguarded() && !g.livesOn(r, written):
			spots = append(spots, g.spot(g.removal()))
		}
	}
	return spots
}

func (g guard) removal() string {
	verb := "is removed from"
	there, _ := g.across(g.line)
	for line := there; line < min(len(g.other().Lines), there+4); line++ {
		if strings.Contains(g.other().Comment(line), g.Uncommented(g.line)) {
			verb = "is commented out in"
		}
	}
	return fmt.Sprintf("The check %s %s %s", g.quote(g.shown()), verb, g.place())
}

// place names the function that a piece is in or annotates, or else its file.
func (p *piece) place() string {
	function := p.FunctionAt(p.annotated().Line)
	if function < 0 || p.FullName(function) == syntax.Anonymous {
		return text.FileName(p.file.Path)
	}
	return quote(p.FullName(function))
}
