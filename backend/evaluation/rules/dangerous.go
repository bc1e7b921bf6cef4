package rules

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var dangerousCall = &Rule{
	ID:       "dangerous-call",
	Reviewer: card.Peer,
	Pillars:  []card.Metric{card.Quality},
	Reason:   "These calls are safe only while no outsider can shape their input.",
	Advice: "Use the safe form: parameters, an argument list, a parser or a bounded copy. " +
		"Otherwise say in a comment why the input is trusted.",
	mended:    "dangerous call",
	statement: checkDangerous,
	examine:   examineDangerous,
}

// danger is something unsafe in a statement.
type danger struct {
	severity card.Severity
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
	var hits []hit
	for _, d := range dangersIn(s) {
		says := d.says
		if d.culprit != "" {
			says += " with " + text.Code(d.culprit)
		}
		h := s.report(d.severity, 0.5, "%s", says)
		h.kind, h.inputs = says, d.inputs
		hits = append(hits, *h)
	}
	if len(hits) == 0 {
		return nil
	}
	hits[0].alongside = hits[1:]
	return &hits[0]
}

// dangersIn lists them all, so that an old one does not hide a new one in the same statement.
func dangersIn(s *statement) []danger {
	if s.side.Language == syntax.Shell {
		return dangersInShell(s)
	}
	var dangers []danger
	if row, match := s.firstMatch(unsafeSettings, s.Code); row != nil {
		dangers = append(dangers, danger{severity: row.severity, says: row.says, culprit: strings.Trim(match, "(,")})
	}
	if inputs := joinedIntoQuery(s); len(inputs) > 0 {
		dangers = append(dangers, danger{card.Major, "builds an SQL statement by joining values into its text", "", inputs})
	}
	if culprit, inputs := writtenAsMarkup(s); len(inputs) > 0 {
		dangers = append(dangers, danger{card.Minor, "writes a value into the page as markup", culprit, inputs})
	}
	if inputs := joinedIntoCommand(s); len(inputs) > 0 {
		dangers = append(dangers, danger{card.Major, usesShell, "", inputs})
	}
	// Ruby calls without parentheses.
	if s.side.Language == syntax.Ruby && evalsBare.MatchString(s.Code) {
		if inputs := namesIn(s.Slice(len("eval"), len(s.Code)).Split(',')[0]); len(inputs) > 0 {
			dangers = append(dangers, danger{card.Major, runsText, "eval", inputs})
		}
	}
	return append(dangers, dangersInCalls(s)...)
}

var evalsBare = re(`^eval(?: .|")`)

func writtenAsMarkup(s *statement) (culprit string, inputs []string) {
	if !slices.Contains(scripts, s.side.Language) || !strings.Contains(s.Code, "nnerHTML") {
		return "", nil
	}
	if _, value, found := strings.Cut(s.Code, "dangerouslySetInnerHTML={{__html:"); found && !strings.HasPrefix(value, "JSON.") {
		start := len(s.Code) - len(value)
		value, _, _ = strings.Cut(value, "}}")
		// The name is a warning in itself, so it is worth a finding only where the component cannot know what it is handed.
		return "dangerouslySetInnerHTML", lo.Filter(namesIn(s.Slice(start, start+len(value))), func(name string, _ int) bool {
			return isHandedIn(s, name)
		})
	}
	_, value, _ := strings.Cut(s.Code, ".innerHTML")
	if !setsValue.MatchString(value) {
		return "", nil
	}
	return "innerHTML", namesIn(s.Slice(len(s.Code)-len(value), len(s.Code)))
}

// isHandedIn is true for a parameter of a statement's function, and for a field of one.
func isHandedIn(s *statement, input string) bool {
	if s.Function() < 0 {
		return false
	}
	fn := s.side.Functions[s.Function()]
	header, _, _ := strings.Cut(strings.Join(s.side.Lines[fn.Start:max(fn.Start, fn.HeaderEnd)+1], ""), "=>")
	root, _, _ := strings.Cut(input, ".")
	return syntax.HasWord(header, root) || strings.HasPrefix(input, "this.props.")
}

// commandLines are the ways to run a shell that are not one call with its arguments. Each ends where the command line starts.
var commandLines = []pattern{
	{languages: in(syntax.Ruby), hint: "#{", expression: re("^(?:[@\\w]+=|return ?)?(?:`|%x\\W|system ?\")")},
	{
		languages: in(syntax.Rust), hint: `"-c"`,
		expression: re(`Command::new\("[\w/]*sh"\)\.(?:arg\("-c"\)\.arg\(|args\(&?\["-c",)&?format!`),
	},
}

// joinedIntoCommand lists the names whose values are written into such a command line.
func joinedIntoCommand(s *statement) []string {
	row, start := s.firstMatch(commandLines, s.Text)
	if row == nil {
		return nil
	}
	opening := strings.Index(s.Text, start) + len(start)
	for _, literal := range s.Strings() {
		if strings.Index(s.Text, literal)+len(literal) <= opening {
			continue
		}
		// Ruby runs a program without a shell if it is given its arguments apart.
		if s.side.Language == syntax.Ruby && strings.Contains(s.Text, literal+",") {
			return nil
		}
		var inputs []string
		for _, embedded := range interpolation.FindAllStringSubmatch(literal, -1) {
			inputs = append(inputs, namesIn(syntax.Expression{Code: embedded[1] + embedded[3]})...)
		}
		if _, arguments, found := strings.Cut(s.Text, literal+","); found {
			inputs = append(inputs, namesIn(syntax.Expression{Code: firstOperand(arguments)})...)
		}
		return inputs
	}
	return nil
}

var setsValue = re(`^\+?=[^=]`)

const noCertificate = "switches off certificate checks"

// unsafeSettings are unsafe whatever the program is given.
var unsafeSettings = []pattern{
	{in(syntax.Go), "InsecureSkipVerify", re(`InsecureSkipVerify[:=]true`), card.Major, noCertificate},
	{in(syntax.Python), "verify", re(`[(,]verify=False`), card.Major, noCertificate},
	{in(syntax.Python), "_create_unverified", re(`_create_unverified_context`), card.Major, noCertificate},
	{scripts, "rejectUnauthorized", re(`rejectUnauthorized:false`), card.Major, noCertificate},
	{in(syntax.Ruby), "VERIFY_NONE", re(`\bverify_mode\W+OpenSSL::SSL::VERIFY_NONE`), card.Major, noCertificate},
	{in(syntax.Rust), "danger_accept", re(`danger_accept_invalid_certs\(true\)`), card.Major, noCertificate},
	{in(syntax.PHP), "VERIFYPEER", re(`CURLOPT_SSL_VERIFYPEER(?:,|=>)(?:false|0)`), card.Major, noCertificate},
	{in(syntax.Dart), "badCertificateCallback", re(`badCertificateCallback=\([^)]*\)=>true`), card.Major, noCertificate},
	{jvm, "HostnameVerifier", re(`NoopHostnameVerifier`), card.Major, noCertificate},
	{in(syntax.CSharp), "ValidationCallback", re(`\w*ValidationCallback\+?=\([^)]*\)=>true`), card.Major, noCertificate},
	{in(syntax.CSharp), "BinaryFormatter", re(`new BinaryFormatter`), card.Major, "loads data that can run code"},
}
