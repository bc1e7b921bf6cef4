package secrets

import (
	"slices"
	"strings"
)

// ownRules are the formats that gitleaks lacks, or holds to one length or alphabet.
var ownRules = []*rule{
	own("an AWS access key", `\b(A[KS]IA[0-9A-Z]{16})\b`, "akia", "asia"),
	own("an Anthropic API key", `\b(sk-ant-[\w-]{24,})`, "sk-ant-"),
	own("a model provider's API key", `\b(sk-(?:(?:proj|or-v1)-[\w-]{24,}|[A-Za-z0-9]{32,}))`, "sk-"),
	own("a Groq API key", `\b(gsk_[A-Za-z0-9]{32,})`, "gsk_"),
	own("an xAI API key", `\b(xai-[A-Za-z0-9]{32,})`, "xai-"),
	own("a Replicate token", `\b(r8_[A-Za-z0-9]{37})\b`, "r8_"),
	own("a Google OAuth client secret", `\b(GOCSPX-[\w-]{28})`, "gocspx-"),
	own("a Docker Hub token", `\b(dckr_[po]at_[\w-]{27,})`, "dckr_"),
	own("a Stripe webhook secret", `\b(whsec_[A-Za-z0-9+/]{32,})`, "whsec_"),
	own("a Supabase secret key", `\b(sbp_[a-f0-9]{40}|sb_secret_[\w-]{24,})`, "sbp_", "sb_secret_"),
	own("a Tailscale key", `\b(tskey-[a-z]+-\w{8,}-\w{20,})`, "tskey-"),
	own("a Discord webhook", `discord(?:app)?\.com/api/webhooks/\d{17,20}/([\w-]{60,})`, "/api/webhooks/"),
	own("a Telegram bot token", `(?:\b|bot)(\d{8,10}:AA[\w-]{33})`, ":aa"),
	own("an Azure access signature", `[?&;]sig=([\w%+/]{42,}(?:%3[Dd]|=))`, "sig="),
	// This is the header of a PEM file in base64, as Kubernetes and CI settings hold it.
	own(PrivateKey, `\b(LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJVkFU|FQyBQUklWQVRF|PUEVOU1NI)[A-Za-z0-9+/]{100,}={0,2})`, "ls0tls1crudjtib"),
}

func own(kind, pattern string, keywords ...string) *rule {
	const leastEntropy = 3
	return &rule{kind: kind, Regex: pattern, Keywords: keywords, Entropy: leastEntropy}
}

// looseFormats are those that code and encoded data also have by chance. A match is a guess, and needs a credential's name before it.
var looseFormats = []string{"square-access-token", "twilio-api-key", "vault-service-token", "clickhouse-cloud-api-secret-key"}

const (
	// Every format holds a word of at least shortestWord bytes. One over longestWord is encoded data.
	shortestWord, longestWord = 12, 8192
	// nameReach is how far before a key its name may start, and tailReach how far past it a pattern may read.
	nameReach, tailReach = 80, 4
)

var (
	inWord      = newByteSet(alphanumerics + "_-+/=.~:@|%")
	inBase64URL = newByteSet(alphanumerics + "_-")
)

// appendFormats finds the keys that have a known format. The patterns are slow, so they read only the surroundings
// of a word that could be a key, and only if one of their keywords is there.
func appendFormats(found []candidate, line string) []candidate {
	for start := 0; start+shortestWord <= len(line); start++ {
		end := inWord.endOfRun(line, start)
		for _, r := range rulesFor(line, start, end) {
			found = r.appendMatches(found, line, start, end)
		}
		start = end
	}
	return found
}

// rulesFor lists the rules whose keywords are in or before the word line[start:end].
func rulesFor(line string, start, end int) []*rule {
	const shortestDistinctive = 6
	if end-start < shortestWord || end-start > longestWord || !mayBeRandom(line[start:end]) {
		return nil
	}
	var chosen []*rule
	set, from := rules(), max(0, start-nameReach)
	for at, keyword := range set.keywords.in(line[from:end]) {
		at += from
		// Keywords as short as "ey" and "s." begin their keys, and are in the middle of most lines.
		isInsideAWord := len(keyword) <= 3 && at > 0 && isLetter(line[at-1])
		for _, r := range set.byKeyword[keyword] {
			applies := r.followsName || len(keyword) >= shortestDistinctive || at >= start && !isInsideAWord
			if applies && !slices.Contains(chosen, r) {
				chosen = append(chosen, r)
			}
		}
	}
	// Our own rules word their kind better, so they come first.
	slices.SortStableFunc(chosen, func(a, b *rule) int { return len(b.kind) - len(a.kind) })
	return chosen
}

// appendMatches adds the rule's secrets that start in the word line[wordStart:wordEnd].
func (r *rule) appendMatches(found []candidate, line string, wordStart, wordEnd int) []candidate {
	from := max(0, wordStart-nameReach)
	window := line[from:wordEnd]
	// A rule for one kind of file reads its syntax too.
	if r.Path != "" {
		window = line[from:min(len(line), wordEnd+tailReach)]
	}
	for _, at := range r.pattern().FindAllStringSubmatchIndex(window, -1) {
		start, end := r.secretIn(at)
		if from+start < wordStart || from+start >= wordEnd {
			continue
		}
		c := candidate{rule: r, matched: window[at[0]:at[1]], Match: Match{Kind: r.describe(), Name: nameBefore(window[:start])}}
		// A key may be longer than its pattern knows.
		c.Start, c.End = from+start, inBase64URL.endOfRun(line, from+end)
		c.credential = credentialNamed(c.Name)
		switch {
		case strings.HasPrefix(r.ID, "jwt"):
			// Many are issued to be public, or have long expired.
			c.credential = token
		case r.kind != "" || containsAny(strings.ToLower(window[start:end]), r.Keywords) && !slices.Contains(looseFormats, r.ID):
			c.Certain = true
		case r.Path != "":
			// Its pattern holds the name.
			c.credential = password
		case c.credential == none:
			continue
		}
		found = append(found, c)
	}
	return found
}

// describe names a rule's secret: "a GitHub personal access token" for "github-pat".
func (r *rule) describe() string {
	if r.kind != "" {
		return r.kind
	}
	words := strings.Split(r.ID, "-")
	for i, word := range words {
		at := strings.Index(strings.ToLower(r.Description), word)
		switch {
		case spellings[word] != "":
			words[i] = spellings[word]
		case i == 0 && at >= 0:
			words[i] = r.Description[at : at+len(word)]
		}
	}
	name := strings.Join(words, " ")
	if strings.HasSuffix(r.ID, "-oauth") {
		name += " token"
	}
	if strings.ContainsAny(name[:1], "AEIOUaeiou") || words[0] == "npm" {
		return "an " + name
	}
	return "a " + name
}

var spellings = map[string]string{
	"api": "API", "pat": "personal access token", "oauth": "OAuth", "jwt": "JSON Web Token", "base64": "in base64", "url": "URL",
	"gcp": "Google", "relic": "Relic", "ad": "AD", "tf": "Terraform", "huggingface": "Hugging Face", "personnal": "personal",
}
