package secrets

import (
	"strings"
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
	for from := 0; from < len(encoded); {
		row, _, _ := strings.Cut(encoded[from:], `\n`)
		if masked := maskRow(row); masked != row {
			replace(from, from+len(row), masked)
		}
		from += len(row) + len(`\n`)
	}
}

func maskRow(row string) string {
	if !mayHoldSecret(row) {
		return row
	}
	// Tools put a line's number before it.
	plain := strings.TrimRight(plainer.Replace(row), `\`)
	if unnumbered, numbered := strings.CutPrefix(strings.TrimLeft(plain, " 0123456789"), "→"); numbered || strings.HasPrefix(row, " ") {
		plain = unnumbered
	}
	for _, match := range suspects(plain) {
		if value := strings.Trim(plain[match.Start:match.End], `\`); len(value) >= 4 {
			row = strings.ReplaceAll(strings.ReplaceAll(row, value, mask), strings.ReplaceAll(value, "/", `\/`), mask)
		}
	}
	return row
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
	for at := 0; len(row) >= shortestLine && at < len(row); at++ {
		start := at
		for at < len(row) && (inWord[row[at]] || row[at] == '\\' && strings.HasPrefix(row[at+1:], "/")) {
			at++
		}
		if mayBeKey(row[start:at]) {
			return true
		} else if at == len(row) {
			break
		}
		switch c := row[at]; {
		case (c == '=' || c == ':') && endsInCredential(row[:at]), c == '@' && strings.Contains(row[:at], "/"), c == ' ' && strings.HasSuffix(row[:at], "earer"):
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
