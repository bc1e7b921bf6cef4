package secrets

import (
	"encoding/base64"
	"iter"
	"math"
	"regexp"
	"strings"
)

const shortestRandom = 8

var (
	uuid = regexp.MustCompile(`^[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
	// example is what providers and people put into a key to say that it is none. The rest are the keys that manuals and emulators share.
	example = lazily(`(?i)example|sample|dummy|fake|placeholder|redacted|change.?me|your|x{5}|[_-]test[_-]|` +
		`eyJzdWIiOiIxMjM0NTY3ODkw|^Eby8vdM02xNOcqFl|^C2y6yDjf5/R\+ob0N|^ghp_16C7e42F292c6912|^gh[ousr]_16C7e42F292c6912|^gh[sr]_1B4a2e77838347a7`)
	placeholder = lazily(
		`(?i)test|xxx|secret|passw|p[a@4][s$5]{2}w?[o0]rd|s3cr[e3]t|token|insecure|replace|foobar|[<>{}]|^[$%@#~!]\w|\*\*\*|\.\.\.|[^ -~]`,
	)
	// public is a value that is made to be shown, or is already a digest or encrypted.
	public = lazily(`^(?:pk[_.]|phc_|pub|ssh-|ecdsa-|age1|6L[\w-]{38}$|0x[[:xdigit:]]{40}$|MI[GI][\w+/]{2,4}(?:ANBgkq|A0GCSq)|MFkwEwYH|` +
		`(?i:sha\d*|md5|pbkdf2\w*|scrypt|argon2\w*|bcrypt)[-:$]|\$\w{1,8}\$|ENC\b|AQICAH|AgA|AgB|AgC)|\.apps\.googleusercontent\.com$`)
	// reference is a value that says where the secret is: an address, a path, a variable, a version or a date.
	reference = lazily(
		`^(?:[a-z][a-z0-9+]*://|(?:arn|vault|op|ref|file|env|urn|classpath|projects)[:/]|\.{0,2}/[\w.-]+/[a-z._-]|[A-Z]:\\|[\^~v]?\d+\.\d+\.\d|\d{4}-\d\d-\d\d)|` +
			`^[\w.-]+\.(?:com|org|net|io|dev)\b|^0[xX][[:xdigit:]]{1,16}[LU]*$|` +
			`\.(?:pub|json|pem|key|txt|ya?ml|p12|jks|crt|js|ts|png|svg|html)$|\$\(|\$[A-Z_]{3}|%[sdv]\b|\\[dwsu]|\[\w-\w`,
	)
	commonPassword = lazily(
		`(?i)^(?:admin|root|user|guest|postgres|mysql|redis|minio|oracle|qwerty|hunter|letmein|welcome|pass|demo|dev|local|abc)\w*\W?\d*\W?$`,
	)
)

// isExample is true for a value in a provider's format that is plainly made up.
func isExample(value string) bool { return example().MatchString(value) || isPatterned(value) }

// isPlaceholder is true for a value that says, plainly or in base64, that it stands for another.
func isPlaceholder(value string) bool {
	if isExample(value) || placeholder().MatchString(value) && !strings.HasPrefix(value, "eyJ") {
		return true
	}
	decoded, err := base64.StdEncoding.DecodeString(value)
	if err != nil || strings.ContainsFunc(strings.TrimSpace(string(decoded)), func(r rune) bool { return r < ' ' || r > '~' }) {
		return false
	}
	// Basic authentication encodes a user's name before the password.
	plain := strings.TrimSpace(string(decoded))
	plain = plain[strings.LastIndexByte(plain, ':')+1:]
	return isPlaceholder(plain) || !isScrambled(plain) && !isChosenPassword(plain)
}

func isPublic(value string) bool {
	_, claims, _ := strings.Cut(value, ".")
	claims, _, _ = strings.Cut(claims, ".")
	decoded, _ := base64.RawURLEncoding.DecodeString(claims) // what is no JSON Web Token has no role
	return public().MatchString(value) || strings.Contains(string(decoded), `"role":"anon"`)
}

func isReference(value string) bool { return reference().MatchString(value) }

// isPatterned is true for a value that mostly counts or repeats, as "abcdef123456" and "00000000" do.
func isPatterned(value string) bool {
	steps := 0
	for i := 1; i < len(value); i++ {
		if value[i] == value[i-1] || value[i] == value[i-1]+1 {
			steps++
		}
	}
	return 5*steps >= 3*len(value)
}

// mayBeRandom is the cheapest test of all: a key has a digit or many capitals.
func mayBeRandom(text string) bool {
	const manyCapitals = 5
	capitals := 0
	for i := range len(text) {
		if isUpper(text[i]) {
			capitals++
		}
		if isDigit(text[i]) || capitals == manyCapitals {
			return true
		}
	}
	return false
}

// isScrambled tells a generated value from a word, a number or a name such as "oauth2_refresh_v2".
func isScrambled(value string) bool {
	const leastEntropy, shortestWithoutDigits = 2.75, 16
	if len(value) < shortestRandom || !mayBeRandom(value) || entropy(value) < leastEntropy {
		return false
	}
	letters, inWords, numbers := 0, 0, 0
	for piece := range pieces(value) {
		switch {
		case isDigit(piece[0]):
			numbers++
			continue
		case isWord(piece) && (isLower(piece[1]) || !strings.ContainsAny(value, digits) || strings.ContainsAny(value, "_-")):
			inWords += len(piece)
		}
		letters += len(piece)
	}
	if letters == 0 {
		return false
	}
	if numbers == 0 && (len(value) < shortestWithoutDigits || inWords > 0 && strings.Contains(value, "+")) {
		return false // "+" joins the keys of a shortcut
	}
	// Each further number speaks against a name.
	return 5*inWords < 3*(letters+2*max(0, numbers-1))
}

// isChosenPassword is true for what a person makes up, such as "Summer2024!", unless everyone does.
func isChosenPassword(value string) bool {
	isName := strings.ContainsAny(value, "_./:") || strings.Count(value, "-") > 1
	return mixesLettersAndDigits(value) && !isName && !commonPassword().MatchString(value)
}

func mixesLettersAndDigits(value string) bool {
	const leastEntropy = 2.75
	hasLetter := strings.ToLower(value) != strings.ToUpper(value)
	return len(value) >= shortestRandom && hasLetter && strings.ContainsAny(value, digits) && entropy(value) >= leastEntropy
}

// pieces yields the words and numbers of a name in any style: "parseHTTPHeader_v2" has parse, HTTP, Header, v and 2.
func pieces(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(name); {
			if !isLetter(name[start]) && !isDigit(name[start]) {
				start++
				continue
			}
			end := start + 1
			for end < len(name) && continuesPiece(name, end) {
				end++
			}
			if !yield(name[start:end]) {
				return
			}
			start = end
		}
	}
}

func continuesPiece(name string, at int) bool {
	before, c := name[at-1], name[at]
	opensWord := at+1 < len(name) && isLower(name[at+1])
	return isDigit(before) && isDigit(c) || isLetter(before) && isLower(c) || isUpper(before) && isUpper(c) && !opensWord
}

// isWord is true for letters that could be pronounced.
func isWord(piece string) bool {
	const shortest, longest, mostConsonants = 3, 14, 4
	vowels, run := 0, 0
	for i := range len(piece) {
		run++
		if strings.IndexByte("aeiouy", piece[i]|0x20) >= 0 {
			vowels, run = vowels+1, 0
		}
		if run > mostConsonants {
			return false
		}
	}
	return len(piece) >= shortest && len(piece) <= longest && 5*vowels >= len(piece)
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
