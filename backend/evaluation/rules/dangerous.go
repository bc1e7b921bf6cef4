package rules

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

var dangerousCall = &Rule{
	ID: "dangerous-call", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "These calls are safe only while no outsider can shape their input.",
	Advice: "Use the safe form: parameters, an argument list, a parser or a bounded copy. Otherwise say in a comment why the input is trusted.",
	mended: "dangerous call", statement: checkDangerous, examine: examineDangerous,
}

// danger is something unsafe in a statement.
type danger struct {
	severity panel.Severity
	// says completes a sentence about the function, and culprit is the call or the option to blame.
	says, culprit string
	// inputs are the names whose values make it unsafe. It has none if it is unsafe whatever it is given.
	inputs []string
}

func checkDangerous(s *statement) *hit {
	// A shell script runs with its user's rights, wherever it is kept.
	isScript := s.side.Language == syntax.Shell && s.file.Kind == facts.Source
	if !s.inProduct() && !isScript {
		return nil
	}
	d := dangerIn(s)
	if d == nil {
		return nil
	}
	says := d.says
	if d.culprit != "" {
		says += " with " + text.Code(d.culprit)
	}
	h := s.report(d.severity, 0.5, "%s", says)
	h.kind, h.inputs = says, d.inputs
	return h
}

func dangerIn(s *statement) *danger {
	if s.side.Language == syntax.Shell {
		return dangerInShell(s)
	}
	if row, match := s.firstMatch(unsafeSettings, s.Code); row != nil {
		return &danger{severity: row.severity, says: row.says, culprit: strings.Trim(match, "(,")}
	}
	if inputs := joinedIntoQuery(s); len(inputs) > 0 {
		return &danger{panel.Major, "builds an SQL statement by joining values into its text", "", inputs}
	}
	if _, value, assigns := strings.Cut(s.Code, ".innerHTML"); assigns && slices.Contains(scripts, s.side.Language) && setsValue.MatchString(value) {
		if inputs := namesIn(s.Slice(len(s.Code)-len(value), len(s.Code))); len(inputs) > 0 {
			return &danger{panel.Minor, "writes a value into the page as markup", "innerHTML", inputs}
		}
	}
	return dangerInCalls(s)
}

var setsValue = re(`^\+?=[^=]`)

const noCertificate = "switches off certificate checks"

// unsafeSettings are unsafe whatever the program is given.
var unsafeSettings = []pattern{
	{in(syntax.Go), "InsecureSkipVerify", re(`InsecureSkipVerify[:=]true`), panel.Major, noCertificate},
	{in(syntax.Python), "verify", re(`[(,]verify=False`), panel.Major, noCertificate},
	{in(syntax.Python), "_create_unverified", re(`_create_unverified_context`), panel.Major, noCertificate},
	{scripts, "rejectUnauthorized", re(`rejectUnauthorized:false`), panel.Major, noCertificate},
	{in(syntax.Ruby), "VERIFY_NONE", re(`\bverify_mode\W+OpenSSL::SSL::VERIFY_NONE`), panel.Major, noCertificate},
	{in(syntax.Rust), "danger_accept", re(`danger_accept_invalid_certs\(true\)`), panel.Major, noCertificate},
	{in(syntax.PHP), "VERIFYPEER", re(`CURLOPT_SSL_VERIFYPEER(?:,|=>)(?:false|0)`), panel.Major, noCertificate},
	{in(syntax.Dart), "badCertificateCallback", re(`badCertificateCallback=\([^)]*\)=>true`), panel.Major, noCertificate},
	{jvm, "HostnameVerifier", re(`NoopHostnameVerifier`), panel.Major, noCertificate},
	{in(syntax.CSharp), "BinaryFormatter", re(`new BinaryFormatter`), panel.Major, "loads data that can run code"},
}
