// Package secrets finds keys and passwords in text, and masks them.
package secrets

import (
	"math"
	"regexp"
	"strings"
)

// Match is a secret at text[Start:End].
type Match struct {
	Kind       string
	Start, End int
	// Certain is true for a provider's own key format, and false for a guess from a variable's name.
	Certain bool
}

// formats are providers' key formats. The hint is a cheap test that spares most text the pattern.
var formats = []struct {
	kind, hint string
	pattern    *regexp.Regexp
}{
	{"an AWS access key", "AKIA", regexp.MustCompile(`\b(AKIA[0-9A-Z]{16})\b`)},
	{"a GitHub token", "gh", regexp.MustCompile(`\b(gh[pousr]_[A-Za-z0-9]{36,})`)},
	{"a GitHub token", "github_pat_", regexp.MustCompile(`\b(github_pat_\w{40,})`)},
	{"a GitLab token", "glpat-", regexp.MustCompile(`\b(glpat-[\w-]{20,})`)},
	{"a Slack token", "xox", regexp.MustCompile(`\b(xox[abprs]-[0-9]{6,}[\w-]{10,})`)},
	{"a Stripe key", "k_live_", regexp.MustCompile(`\b([sr]k_live_[A-Za-z0-9]{16,})`)},
	{"a Google API key", "AIza", regexp.MustCompile(`\b(AIza[\w-]{35})`)},
	{"a model provider's API key", "sk-", regexp.MustCompile(`\b(sk-(?:(?:ant|proj)-[\w-]{24,}|[A-Za-z0-9]{32,}))`)},
	{"a Groq API key", "gsk_", regexp.MustCompile(`\b(gsk_[A-Za-z0-9]{32,})`)},
	{"an xAI API key", "xai-", regexp.MustCompile(`\b(xai-[A-Za-z0-9]{32,})`)},
	{"an npm token", "npm_", regexp.MustCompile(`\b(npm_[A-Za-z0-9]{36})\b`)},
}

var (
	privateKeyHeader   = regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\\n|\s)*([A-Za-z0-9+/=\\]{40,})?`)
	keyMaterial        = regexp.MustCompile(`^\W*([A-Za-z0-9+/]{60,76}={0,2})(?:\\n)?\W*$`)
	restOfKey          = regexp.MustCompile(`^\W*?([A-Za-z0-9+/]{6,76}={0,2})(?:\\n)?\W*$`)
	credentialName     = `(?i)(?:password|passwd|secret|token|api_?key|access_?key|secret_?key|private_?key)`
	quotedValue        = regexp.MustCompile(credentialName + `["']?\s*(?::\s*\w+\s*)?(?::=|=>|[:=])\s*["']([^"'\s]{6,})["']`)
	bareValue          = regexp.MustCompile(`^\s*(?:export\s+)?[\w.-]*` + credentialName + `(?:=|:\s+)([^"'\s(){}\[\],;.]{8,})\s*$`)
	inlineValue        = regexp.MustCompile(credentialName + `(?:=|:\s+)([^"'\s(){}\[\],;.&]{8,})(?:$|[\s"'&;])`)
	bearerToken        = regexp.MustCompile(`\b[Bb]earer ([\w.~+/=-]{16,})`)
	connectionPassword = regexp.MustCompile(`(?i);\s*(?:password|pwd)=([^;"'\s]{6,})`)
	urlPassword        = regexp.MustCompile(`\w://[^/\s:@"']+:([^/\s@"']{4,})@[\w.-]`)
	placeholder        = regexp.MustCompile(`(?i)example|sample|dummy|fake|test|change.?me|your|xxx|placeholder|redacted|secret|passw|token|[<>{}]|^[$%]|\*\*\*|\.\.\.|•`)
)

// Find returns the secrets on one line. Values that announce themselves as examples are not secrets.
func Find(line string) []Match {
	var found []Match
	for _, match := range candidates(line) {
		value := line[match.Start:match.End]
		if match.Certain && !strings.Contains(strings.ToUpper(value), "EXAMPLE") && entropy(value) > 3 ||
			!match.Certain && !placeholder.MatchString(value) && looksRandom(value) {
			found = append(found, match)
		}
	}
	return found
}

// OpensPrivateKey reports whether a private key starts on line, with its material there or on next.
func OpensPrivateKey(line, next string) bool {
	if !strings.Contains(line, "PRIVATE KEY") {
		return false
	}
	match := privateKeyHeader.FindStringSubmatch(line)
	return match != nil && (match[1] != "" || keyMaterial.MatchString(next) || strings.HasPrefix(next, "Proc-Type"))
}

// Mask hides whatever on one line may be a secret. It errs toward hiding, where Find errs toward silence.
func Mask(line string) string {
	return hide(line, suspects(line))
}

// MaskAfter is Mask for a line that follows another. The last line of a private key is too short to be known by itself.
func MaskAfter(previous, line string) string {
	matches := suspects(line)
	if isKeyMaterial(previous) {
		matches = appendMatches(matches, restOfKey, line, "", true)
	}
	return hide(line, matches)
}

func isKeyMaterial(line string) bool {
	return len(line) >= 60 && len(line) < 200 && strings.Count(strings.TrimSpace(line), " ") < 3 && entropy(line) > 4.5 && keyMaterial.MatchString(line)
}

const (
	mask = "••••••••"
	// shortestLine is the least that can hold a secret and what gives it away.
	shortestLine = 12
)

// suspects adds to the candidates what is too doubtful to report, and still better hidden.
func suspects(line string) []Match {
	matches := candidates(line)
	if strings.ContainsAny(line, "=:") && namesCredential(line) {
		for _, match := range appendMatches(nil, inlineValue, line, "", false) {
			if looksRandom(line[match.Start:match.End]) {
				matches = append(matches, match)
			}
		}
	}
	if strings.Contains(line, "earer ") {
		matches = appendMatches(matches, bearerToken, line, "", false)
	}
	if strings.Contains(line, "PRIVATE KEY") {
		matches = appendMatches(matches, privateKeyHeader, line, "", true)
	}
	if isKeyMaterial(line) {
		matches = appendMatches(matches, keyMaterial, line, "", true)
	}
	return matches
}

func hide(line string, matches []Match) string {
	if len(matches) == 0 {
		return line
	}
	hidden := make([]bool, len(line))
	for _, match := range matches {
		for i := match.Start; i < match.End; i++ {
			hidden[i] = true
		}
	}
	var out strings.Builder
	for i := range len(line) {
		if !hidden[i] {
			out.WriteByte(line[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(mask)
		}
	}
	return out.String()
}

// MaskLines is Mask for a text of many lines.
func MaskLines(text string) string {
	lines, previous := strings.Split(text, "\n"), ""
	for i, line := range lines {
		lines[i], previous = MaskAfter(previous, line), line
	}
	return strings.Join(lines, "\n")
}

func candidates(line string) []Match {
	if len(line) < shortestLine {
		return nil
	}
	var matches []Match
	for _, format := range formats {
		if at := strings.Index(line, format.hint); at >= 0 && longestWord(line[at:]) >= 20 {
			matches = appendMatches(matches, format.pattern, line, format.kind, true)
		}
	}
	if strings.Contains(line, "://") && strings.Contains(line, "@") {
		matches = appendMatches(matches, urlPassword, line, "a password in a URL", false)
	}
	if strings.ContainsAny(line, "=:") && namesCredential(line) {
		matches = appendMatches(matches, quotedValue, line, "a password or token", false)
		matches = appendMatches(matches, connectionPassword, line, "a password in a connection string", false)
		if bare := bareValue.FindStringSubmatchIndex(line); bare != nil && looksRandom(line[bare[2]:bare[3]]) {
			matches = append(matches, Match{"a password or token", bare[2], bare[3], false})
		}
	}
	return matches
}

func appendMatches(matches []Match, pattern *regexp.Regexp, line, kind string, certain bool) []Match {
	for _, at := range pattern.FindAllStringSubmatchIndex(line, -1) {
		if at[2] >= 0 {
			matches = append(matches, Match{kind, at[2], at[3], certain})
		}
	}
	return matches
}

// namesCredential spares the patterns the many lines that only mention tokens or keys.
func namesCredential(line string) bool {
	for i := range len(line) {
		if (line[i] == '=' || line[i] == ':') && endsInCredential(line[:i]) {
			return true
		}
	}
	return false
}

var credentialNames = strings.Fields("password passwd secret token apikey api_key accesskey access_key secretkey secret_key privatekey private_key")

func endsInCredential(text string) bool {
	end := len(text)
	for end > 0 && (text[end-1] == '\\' || text[end-1] == '"' || text[end-1] == '\'' || text[end-1] == ' ' || text[end-1] == '\t') {
		end--
	}
	for _, name := range credentialNames {
		if end >= len(name) && text[end-1]|0x20 == name[len(name)-1] && strings.EqualFold(text[end-len(name):end], name) {
			return true
		}
	}
	return false
}

func longestWord(s string) int {
	longest, run := 0, 0
	for i := range len(s) {
		if c := s[i]; c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' {
			run++
			longest = max(longest, run)
		} else {
			run = 0
		}
	}
	return longest
}

// looksRandom tells a credential from a word, a number or a setting's name.
func looksRandom(value string) bool {
	return len(value) >= 8 && entropy(value) >= 3 &&
		strings.ContainsAny(value, "0123456789") && strings.ToLower(value) != strings.ToUpper(value)
}

// entropy is Shannon's, in bits a byte.
func entropy(value string) float64 {
	var counts [256]int
	for i := range len(value) {
		counts[value[i]]++
	}
	bits := 0.0
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(value))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
