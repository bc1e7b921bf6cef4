package secrets

import (
	"regexp"
	"slices"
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
		if len(value) >= 6 && len(previous) < 60 && endsInCredential(previous) && strings.TrimSpace(line[at:start-1]) == ":" {
			replace(start, end, mask)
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

// maskEncoded takes an encoded string a line at a time, and replaces each line that holds a secret.
func maskEncoded(encoded string, replace func(from, to int, with string)) {
	for from, inKey := 0, false; from < len(encoded); {
		row, _, _ := strings.Cut(encoded[from:], `\n`)
		if inKey || mayHoldSecret(row) {
			plain := plainRow(row)
			if masked := maskRow(row, plain, inKey); masked != row {
				replace(from, from+len(row), masked)
			}
			inKey = isKeyMaterial(plain)
		}
		from += len(row) + len(`\n`)
	}
}

// plainRow is a row without its escapes, and without the number that tools put before a line.
func plainRow(row string) string {
	plain := strings.TrimRight(plainer.Replace(row), `\`)
	if unnumbered, numbered := strings.CutPrefix(strings.TrimLeft(plain, " 0123456789"), "→"); numbered || strings.HasPrefix(row, " ") {
		return unnumbered
	}
	return plain
}

func maskRow(row, plain string, inKey bool) string {
	matches := suspects(plain)
	if inKey {
		matches = appendMatches(matches, restOfKey, plain, "", true)
	}
	lower := strings.ToLower(plain)
	for _, way := range typed {
		if strings.Contains(lower, way.hint) {
			matches = appendMatches(matches, way.pattern, plain, "", false)
		}
	}
	values := map[string]bool{}
	for _, match := range matches {
		if value := strings.Trim(plain[match.Start:match.End], `\`); len(value) >= shortestValue {
			values[value], values[strings.ReplaceAll(value, "/", `\/`)] = true, true
		}
	}
	return hideEach(row, values)
}

const shortestValue = 4

// typed are the ways in which people and agents type a credential into a command or a request. Code is full of look-alikes,
// so only transcripts are held to them.
var typed = []struct {
	// hint is in lower case, and spares most text the pattern.
	hint    string
	pattern *regexp.Regexp
}{
	{"--", regexp.MustCompile(`--(?:password|token|secret|api-key)[ =]["']?([^\s"'$<-][^\s"']{3,})`)},
	{"pass", regexp.MustCompile(`(?i)(?:password|passwd|_pass)=([^\s"'$<=][^\s"']{3,})`)},
	{"pass", regexp.MustCompile(`(?i)(?:password|passwd|_pass)=["']([^"'$]{4,})["']`)},
	{"<password>", regexp.MustCompile(`<password>([^<$]{4,})</`)},
	{"@", regexp.MustCompile(`\w://[^/\s:@"']*:([^/\s"']{4,})@[\w.-]`)},
	{"basic ", regexp.MustCompile(`Authorization: Basic ([\w+/=]{8,})`)},
	{"cookie: ", regexp.MustCompile(`\bCookie: ([^"']{8,})`)},
	{"curl", regexp.MustCompile(`\bcurl\b.* (?:-u|--user) ["']?[^\s:]+:([^\s"'$]{4,})`)},
	{"mysql", regexp.MustCompile(`\bmysql\b.* -p([^\s"'$]{4,})`)},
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
			out.WriteString(mask)
			at += longest
			continue
		} else if row[at] == '\\' {
			step = lo.Ternary(strings.HasPrefix(row[at:], `\u`), len(`\u0000`), len(`\t`))
		}
		out.WriteString(row[at:min(len(row), at+step)])
		at += step
	}
	return out.String()
}

// inWord has the characters of keys, in any provider's format or in base64.
var inWord = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/" {
		table[c] = true
	}
	return table
}()

// mayHoldSecret is one quick pass that clears most text: every secret is a long word, or follows a name for one, or is in a URL.
func mayHoldSecret(row string) bool {
	slash := strings.IndexByte(row, '/')
	for at := 0; len(row) >= shortestLine && at < len(row); at++ {
		start := at
		for at < len(row) && (inWord[row[at]] || row[at] == '\\' && strings.HasPrefix(row[at+1:], "/")) {
			at++
		}
		if word := row[start:at]; mayBeKey(word) || leadsToTyped(word) {
			return true
		} else if at == len(row) {
			break
		}
		switch c := row[at]; {
		case (c == '=' || c == ':') && endsInCredential(row[:at]), c == '@' && slash >= 0 && slash < at, c == ' ' && strings.HasSuffix(row[:at], "earer"):
			return true
		}
	}
	return false
}

func mayBeKey(word string) bool {
	const shortestKey, shortestMaterial = 20, 40
	if len(word) < shortestKey {
		return false
	}
	for _, format := range formats {
		if strings.Contains(word, format.hint) {
			return true
		}
	}
	// A private key is base64, perhaps after the sign of a diff or the dashes of its header.
	return len(word)-strings.LastIndexAny(strings.TrimRight(word, "-"), "-_") > shortestMaterial || strings.HasPrefix(word, "KEY-----")
}
