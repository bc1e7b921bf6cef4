package secrets

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
)

// MaskJSON is Mask for a line of JSON, which stays valid. It works on the text as it is encoded,
// since most of a transcript is strings that nothing else needs to decode.
func MaskJSON(line string) string {
	var out strings.Builder
	copied, previous := 0, ""
	replace := func(start, end int, with string) {
		out.WriteString(line[copied:start])
		out.WriteString(with)
		copied = end
	}
	for at := 0; ; {
		open := strings.IndexByte(line[at:], '"')
		if open < 0 {
			break
		}
		start := at + open + 1
		end := endOfString(line, start)
		value := line[start:end]
		if holdsCredential(previous, value) && strings.TrimSpace(line[at:start-1]) == ":" {
			replace(start, end, Masked)
		} else if len(value) >= shortestLine {
			maskEncoded(value, func(from, to int, with string) { replace(start+from, start+to, with) })
		}
		previous, at = value, min(len(line), end+1)
	}
	if copied == 0 {
		return line
	}
	return out.String() + line[copied:]
}

// holdsCredential reports whether the value of a field is to be hidden whole.
func holdsCredential(field, value string) bool {
	const shortestSecret, longestName, longestKey = 6, 60, 200
	if len(value) < shortestSecret || len(field) >= longestName {
		return false
	}
	if endsInCredential(field) {
		return true
	}
	mayBeKey := len(value) <= longestKey && mayBeRandom(value) && stems.anyIn(field) && !strings.Contains(value, " ")
	return mayBeKey && credentialNamed(field).masks(value)
}

func endOfString(line string, start int) int {
	for at := start; ; at++ {
		quote := strings.IndexByte(line[at:], '"')
		if quote < 0 {
			return len(line)
		}
		at += quote
		if (at-start-len(strings.TrimRight(line[start:at], `\`)))%2 == 0 {
			return at
		}
	}
}

// plainer undoes the escapes that would hide a secret from the patterns, even in JSON that is inside JSON.
var plainer = strings.NewReplacer(`\\\"`, `"`, `\"`, `"`, `\t`, " ", `\r`, " ", `\/`, "/")

var unicodeEscape = regexp.MustCompile(`\\+u[0-9a-fA-F]{4}`)

// decodeEscapes gives each \uXXXX its character.
func decodeEscapes(row string) string {
	return unicodeEscape.ReplaceAllStringFunc(row, func(escape string) string {
		code, _ := strconv.ParseUint(escape[len(escape)-4:], 16, 16) // the pattern allows only what parses
		return string(rune(code))
	})
}

// optionalEscapes are those that only some writers of JSON make.
var optionalEscapes = []*strings.Replacer{strings.NewReplacer("/", `\/`), strings.NewReplacer("&", `\u0026`)}

// maskEncoded takes an encoded string a line at a time, and replaces each line that holds a secret.
func maskEncoded(encoded string, replace func(from, to int, with string)) {
	// previous is the row above, if that may begin a secret that this one ends.
	previous := ""
	for from := 0; from < len(encoded); {
		row, _, _ := strings.Cut(encoded[from:], `\n`)
		isSuspect := mayHoldSecret(row) || strings.Contains(row, `\u`) && mayHoldSecret(plainRow(row))
		plain := ""
		if isSuspect || previous != "" {
			plain = plainRow(row)
			masked := maskRow(row, previous, plain)
			if masked != row {
				replace(from, from+len(row), masked)
			}
		}
		previous = ""
		if isSuspect {
			previous = plain
		}
		from += len(row) + len(`\n`)
	}
}

// plainRow is a row without its escapes, and without the number that tools put before a line.
func plainRow(row string) string {
	plain := strings.TrimRight(plainer.Replace(decodeEscapes(row)), `\`)
	if unnumbered, numbered := strings.CutPrefix(strings.TrimLeft(plain, " 0123456789"), "→"); numbered || strings.HasPrefix(row, " ") {
		return unnumbered
	}
	return plain
}

func maskRow(row, previous, plain string) string {
	matches := suspects(previous, plain)
	lower := strings.ToLower(plain)
	for _, way := range typed {
		if strings.Contains(lower, way.hint) {
			matches = appendMatches(matches, way.pattern(), plain)
		}
	}
	values := map[string]bool{}
	for _, match := range matches {
		if value := strings.Trim(plain[match.Start:match.End], `\`); len(value) >= shortestValue {
			values[value] = true
			for _, escape := range optionalEscapes {
				values[escape.Replace(value)] = true
			}
		}
	}
	masked := hideEach(row, values)
	if len(values) == 0 || !strings.Contains(masked, `\u`) {
		return masked
	}
	// A secret may have an escape within it, and is then found only in the decoded row.
	decoded := plainRow(masked)
	hidden := hideEach(decoded, values)
	if hidden == decoded {
		return masked
	}
	encoded, _ := json.Marshal(hidden) // a string always can be
	return string(encoded[1:len(encoded)-1]) + masked[len(strings.TrimRight(masked, `\`)):]
}

const shortestValue = 4

// typed are the ways in which people and agents type a credential into a command or a request. Code is full of look-alikes,
// so only transcripts are held to them.
var typed = []struct {
	// hint is in lower case, and spares most text the pattern.
	hint    string
	pattern func() *regexp.Regexp
}{
	{"--", lazily(`--(?:password|token|secret|api-key)[ =]["']?([^\s"'$<-][^\s"']{3,})`)},
	{"pass", lazily(`(?i)(?:password|passwd|_pass)=([^\s"'$<=][^\s"']{3,})`)},
	{"pass", lazily(`(?i)(?:password|passwd|_pass)=["']([^"'$]{4,})["']`)},
	{"<password>", lazily(`<password>([^<$]{4,})</`)},
	{"@", lazily(`\w://[^/\s:@"']*:([^/\s"']{4,})@[\w.-]`)},
	{"basic ", lazily(`Authorization: Basic ([\w+/=]{8,})`)},
	{"cookie: ", lazily(`\bCookie: ([^"']{8,})`)},
	{"mysql", lazily(`\bmysql\b.* -p([^\s"'$]{4,})`)},
}

// leadsToTyped spares most text those patterns.
func leadsToTyped(word string) bool {
	switch word {
	case "--password", "--token", "--secret", "--api-key", "/password", "Authorization", "Cookie", "curl", "mysql":
		return true
	}
	return strings.HasSuffix(word, "_PASS")
}

// hideEach leaves a value where it is only the end of an escape, as "test" is in `\test`, since JSON must stay valid.
// It makes one pass, since a row may hold thousands of values.
func hideEach(row string, values map[string]bool) string {
	if len(values) == 0 {
		return row
	}
	lengths := map[string][]int{}
	for value := range values {
		if start := value[:shortestValue]; !slices.Contains(lengths[start], len(value)) {
			lengths[start] = append(lengths[start], len(value))
		}
	}
	var out strings.Builder
	for at := 0; at < len(row); {
		step, longest := 1, 0
		for _, length := range lengths[row[at:min(len(row), at+shortestValue)]] {
			if length > longest && at+length <= len(row) && values[row[at:at+length]] {
				longest = length
			}
		}
		if longest > 0 {
			out.WriteString(Masked)
			at += longest
			continue
		}
		if row[at] == '\\' {
			step = lo.Ternary(strings.HasPrefix(row[at:], `\u`), len(`\u0000`), len(`\t`))
		}
		out.WriteString(row[at:min(len(row), at+step)])
		at += step
	}
	return out.String()
}

// inPlainWord has the characters of names, and of keys in base64.
var inPlainWord = newByteSet(alphanumerics + "_-+/")

// mayHoldSecret clears most text without decoding it: every secret has a known format, or follows a name for one, or is in a URL.
func mayHoldSecret(row string) bool {
	if len(row) < shortestLine {
		return false
	}
	slash := strings.IndexByte(row, '/')
	mayHoldKey := false
	for at := 0; at < len(row); at++ {
		start := at
		for at < len(row) && (inPlainWord[row[at]] || row[at] == '\\' && strings.HasPrefix(row[at+1:], "/")) {
			at++
		}
		word := row[start:at]
		if mayBeKeyMaterial(word) || leadsToTyped(word) {
			return true
		}
		mayHoldKey = mayHoldKey || len(word) >= shortestRandom && mayBeRandom(word)
		if at == len(row) {
			break
		}
		switch c := row[at]; {
		case (c == '=' || c == ':') && endsInCredential(row[:at]),
			c == '@' && (slash >= 0 && slash < at || strings.HasPrefix(row[at:], "@tcp(")),
			c == ' ' && strings.HasSuffix(row[:at], "earer"),
			c == '<' && strings.HasPrefix(row[at:], "</key>"):
			return true
		}
	}
	return endsInCredential(row) || mayHoldKey && (stems.anyIn(row) || hasFormatKeyword(row))
}

func hasFormatKeyword(row string) bool {
	for start := 0; start+shortestWord <= len(row); start++ {
		// The "t" of an escaped tab is no part of the word after it.
		if start > 0 && row[start-1] == '\\' && row[start] != '/' {
			row, start = row[start+1:], 0
		}
		end := inWord.endOfRun(row, start)
		if rulesFor(row, start, end) != nil {
			return true
		}
		start = end
	}
	return false
}

// mayBeKeyMaterial is true for base64, perhaps after the sign of a diff, and for the end of a private key's header.
func mayBeKeyMaterial(word string) bool {
	const shortestMaterial = 40
	if strings.HasPrefix(word, "KEY-----") {
		return true
	}
	return len(word) > shortestMaterial && len(word)-strings.LastIndexAny(strings.TrimRight(word, "-"), "-_") > shortestMaterial
}
