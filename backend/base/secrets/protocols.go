package secrets

import (
	"regexp"
	"strings"
)

// protocols are the places where a URL, a header or a command takes a credential that has no name.
var protocols = []struct {
	kind       string
	credential credential
	// A line must hold both hints, which spare most text the pattern.
	hints   [2]string
	pattern func() *regexp.Regexp
}{
	{"a password in a URL", password, [2]string{"://", "@"}, lazily(`\w://[^/\s:@"']*:([^/\s@"']{4,})@[\w.$\{\[-]`)},
	{"a password in a connection string", password, [2]string{"@tcp(", ":"}, lazily(`\w:([^/\s:@"']{4,})@tcp\(`)},
	{"a key in a URL", token, [2]string{"://", "key="}, lazily(`[?&;]key=([[:xdigit:]]{30,40})\b`)},
	{"a key in a URL", token, [2]string{"://", "appid="}, lazily(`[?&;]appid=([[:xdigit:]]{32})\b`)},
	{"a bearer token", token, [2]string{"earer ", ""}, lazily(`\b[Bb]earer ([\w.~+/=-]{16,})`)},
	{"a password in a header", token, [2]string{"Basic ", "uthorization"}, lazily(`\bBasic ([A-Za-z0-9+/]{12,}={0,2})`)},
	{"a password in a command", password, [2]string{"curl ", "-u"}, lazily(`\s(?:-u|--user)[ =]["']?[^\s:]+:([^\s"'$]{4,})`)},
	{"a password in a command", password, [2]string{"mysql", " -p"}, lazily(`\bmysql\w* .*?-u.* -p["']?([^\s"'$]{4,})`)},
}

func appendProtocols(found []candidate, line string) []candidate {
	for _, protocol := range protocols {
		if !strings.Contains(line, protocol.hints[0]) || !strings.Contains(line, protocol.hints[1]) {
			continue
		}
		for _, match := range appendMatches(nil, protocol.pattern(), line) {
			match.Kind = protocol.kind
			found = append(found, candidate{Match: match, credential: protocol.credential})
		}
	}
	return found
}
