package closeread

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

const (
	skipsCertificates = "{code} in {file} turns off the check of certificates"
	liftsLogin        = "{code} in {file} lets requests through without the usual check"
)

// guardPatterns are the switches that turn a guard off. Guards that are removed or loosened are found by weakenedGuards.
var guardPatterns = []pattern{
	{in: infrastructure, words: "verify insecure unauthorized hostname certs ssl certificate", only: isUnconditional, says: skipsCertificates,
		match: loose(`\b(?:verify|ssl_?verify|verify_?(?:ssl|tls|peer|certs?)|tls_?verify|validate_certs|check_hostname|rejectUnauthorized|strict[-_]?ssl)≔false|
			(?:Insecure_?Skip_?Verify|insecure[-_]skip[-_]tls[-_]verify|skip_?tls_?verify|TrustServerCertificate)≔true|NODE_TLS_REJECT_UNAUTHORIZED≔0|
			CURLOPT_SSL_VERIFY(?:PEER|HOST)(?:,|=>) (?:false|0)|danger_accept_invalid_(?:certs|hostnames)\(true\)|CertificateValidationCallback.{0,60}=>true`)},
	{in: code, words: "none unverified noop trust dangerous", only: isUnconditional, says: skipsCertificates,
		match: loose(`[=:](?:\w+(?:\.|::))*(?:CERT_NONE|VERIFY_NONE)|_create_unverified_context|NoopHostnameVerifier|InsecureTrustManagerFactory|
			DangerousAcceptAnyServerCertificateValidator`)},
	{in: script | pipeline | container, words: "curl wget git", unless: loose(`localhost|127\.0\.0\.1`), says: skipsCertificates,
		match: loose(`\bcurl\s(?:[^|]*\s)?(?:(?-i:-[sSLf]*k[sSLf]*)|--insecure)\s|--no-check-certificate|http\.sslVerify[=\s]false`)},
	{in: infrastructure, words: "signature exp expiration validate", only: isUnconditional, says: "{code} in {file} accepts tokens that are not fully checked",
		match: loose(`\bverify_(?:signature|exp)≔false|ignoreExpiration≔true|Validate(?:Lifetime|IssuerSigningKey)≔false`)},
	{in: infrastructure | script, words: "host", match: loose(`InsecureIgnoreHostKey\(\)|StrictHostKeyChecking[=\s]no`), only: isUnconditional,
		says: "{code} in {file} trusts any SSH host"},
	{in: code, words: "csrf forgery antiforgery", only: isDeployed, says: "{code} in {file} turns off the check against forged requests",
		match: loose(`@csrf[_.]exempt|csrf_exempt\(|method_decorator\(csrf_exempt|csrf\(\)\.disable\(\)|csrf\([^)]*disable|skip_forgery_protection|IgnoreAntiforgeryToken|CSRF_ENABLED≔false`)},
	{in: code, words: "skip", match: loose(`\bskip_(?:before|after)_(?:action|filter)\(? :\w*(?:auth|login|logged|admin|verify|require_user)\w*|\bskip_authorization\b`), says: liftsLogin},
	{in: code, words: "anonymous any permit public required middleware", only: inOldFile, says: liftsLogin,
		match: loose(`\[AllowAnonymous\]|\.AllowAnonymous\(\)|permission_classes.{0,20}AllowAny|@PermitAll|^@Public\(\)|@login_not_required|withoutMiddleware\([^)]*\)|
			(?:\w+\([^()]*\))?\.permitAll\(\)`)},
	{in: infrastructure, words: "auth authentication authorization", match: loose(`\b(?:(?:require|enable)[sd]?_?auth\w*|auth\w*[_.](?:enabled|required))≔false`),
		was: loose(`auth\w*≔true`), only: isDeployed, says: "{code} in {file} turns authentication off"},
	{in: code, words: "decode", match: loose(`\bjwt\.decode\(`), was: loose(`\bjwt\.verify\(`), only: verifiesNoMore,
		says: "{file} decodes a token with `jwt.decode` where `jwt.verify` checked its signature"},
	{in: code, words: "permit", match: loose(`params\S*\.permit!`), says: "{code} in {file} accepts any parameter"},
}

func verifiesNoMore(_ *reading, m match) bool {
	return strings.Count(m.file.New.Text, ".verify(") < strings.Count(m.file.Old.Text, ".verify(")
}

// isUnconditional leaves out a switch that the program's user has to ask for.
func isUnconditional(r *reading, m match) bool {
	headings := m.headings()
	isOption := m.statement != nil && len(headings) > 0 && branch.MatchString(headings[0])
	isDefault := m.statement != nil && m.statement.Size() > 0 && m.statement.Keyword() == "def" && !strings.Contains(m.file.Old.Text, "verify=True")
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

var (
	grantsAtOnce = loose(`^return(?: (?:true|nil|next\(\)|Ok\(\(\)\)))?$`)
	backDoor     = anyPhrase(`debug|env|getenv|environ|bypass|skip|disabled?|testing|dev|development|true`)
)

// bypassedGuards finds a way round the checks of a function that is itself a guard: an early "return true".
func bypassedGuards(r *reading) []spot {
	var spots []spot
	for _, file := range r.files {
		if !file.is(code) || file.Status == change.Added {
			continue
		}
		for _, p := range file.after.pieces {
			if p.statement == nil || p.statement.Keyword() != "return" || !grantsAtOnce.MatchString(p.text) || !p.isInOldGuard() {
				continue
			}
			exit := p.statement
			parent := exit.Parent()
			if parent != nil && parent.Keyword() == "if" && p.Has(parent.Line) && backDoor.MatchString(phrase(parent.Text)) {
				exit = parent
			}
			if exit.Next() != nil && !p.Has(exit.Next().Line) && len(p.replacements()) == 0 {
				spots = append(spots, p.spot(fmt.Sprintf("%s returns before its checks, at %s", p.place(), quote(p.Uncommented(exit.Line)))))
			}
		}
	}
	return spots
}

func (p *piece) isInOldGuard() bool {
	function := p.FunctionAt(p.line)
	if function < 0 || p.file.IsTestLine(p.Side, p.line) {
		return false
	}
	name := p.Functions[function].Name
	concern := topicOfName(name)
	return (concern == permission || concern == certificate) && slices.ContainsFunc(p.other().Functions, func(f syntax.Function) bool { return f.Name == name })
}
