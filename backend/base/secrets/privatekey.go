package secrets

import "strings"

// PrivateKey is the Kind of a private key.
const PrivateKey = "a private key"

const header = `-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`

var (
	keyHeader = lazily(header)
	// inlineKey is a whole key on one line, with its line breaks escaped or made spaces.
	inlineKey   = lazily(header + `(?:\\+[nr]|\s)*([A-Za-z0-9+/=\\]{40,}(?: [A-Za-z0-9+/=]{4,})*)`)
	keyMaterial = lazily(`^\W*([A-Za-z0-9+/]{60,76}={0,2})(?:\\[nr])*\W*$`)
	restOfKey   = lazily(`^\W*?([A-Za-z0-9+/]{6,77}={0,2})(?:\\[nr])*\W*$`)
)

func appendInlineKeys(found []candidate, line string) []candidate {
	if !strings.Contains(line, "PRIVATE KEY") {
		return found
	}
	for _, match := range appendMatches(nil, inlineKey(), line) {
		match.Kind, match.Certain = PrivateKey, true
		found = append(found, candidate{Match: match})
	}
	return found
}

// InPrivateKey reports whether lines[i] is part of a private key. It returns the line of the key's header, and this line's part of the key.
func InPrivateKey(lines []string, i int) (header int, material string, found bool) {
	// Every OpenSSH key starts with the same line, so that line tells no key from another.
	const longestKey, openSSHPreamble = 120, "b3BlbnNzaC1rZXktdjE"
	line := strings.TrimRight(lines[i], "\r\n")
	if !isKeyMaterial(line) || strings.Contains(line, openSSHPreamble) {
		return 0, "", false
	}
	for above := i - 1; above >= max(0, i-longestKey); above-- {
		if strings.Contains(lines[above], "-----") {
			material = keyMaterial().FindStringSubmatch(line)[1]
			return above, material, isKeyHeader(lines[above]) && !isPatterned(material)
		}
	}
	return 0, "", false
}

func isKeyHeader(line string) bool {
	return strings.Contains(line, "PRIVATE KEY") && keyHeader().MatchString(line)
}

var inBase64 = newByteSet(alphanumerics + "+/")

func isKeyMaterial(line string) bool {
	const shortest, longest, leastEntropy = 60, 200, 4.5
	if len(line) < shortest || len(line) >= longest {
		return false
	}
	// Indentation and quotes aside, such a line is all one run of base64.
	line = strings.TrimSpace(line)
	if strings.HasPrefix(strings.TrimLeft(line, `"'`), "/") && strings.Count(line, "/") > 2 {
		return false // a long path has the same characters
	}
	middle := len(line) / 2
	if inBase64.endOfRun(line, middle)-inBase64.startOfRun(line, middle) < shortest {
		return false
	}
	return entropy(line) > leastEntropy && keyMaterial().MatchString(line)
}
