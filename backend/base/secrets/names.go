package secrets

import (
	"slices"
	"strings"
)

// credential is what a name says of its value, from the least telling to the most.
type credential int

const (
	none credential = iota
	// related is a name that only mentions a credential, as token_id and publicKey do.
	related
	anyKey
	token
	secretKey
	password
)

var (
	// stems are the parts of which every credential's name has one.
	stems  = newKeywordIndex(strings.Fields("pass pwd secret token key auth cred"))
	inName = newByteSet(alphanumerics + "_.-")

	// variants may follow a credential's name, and leave it one.
	variants = strings.Fields("prod production live staging stage dev base value string str text plain raw hex b v old new default")
	// harmless words make a credential one that is public, made up, encrypted or no credential at all.
	harmless = strings.Fields(`public pub publishable anon csrf xsrf page continuation pagination idempotency
		hashed encrypted sealed example sample fake dummy mock invalid expired`)
	// harmlessKeys do so only for a key: a host or a cache has a password like anything else.
	harmlessKeys = strings.Fields("site search cache host gpg pgp")
	// secretKinds are the words before "key" that make it a secret one.
	secretKinds = strings.Fields(`api access secret private priv signing encryption master account app application auth admin
		license licence subscription service session hmac jwt shared consumer`)
)

// credentialNamed reads a name in any style: DB_PASSWORD, apiKey, client-secret, spring.datasource.password.
func credentialNamed(name string) credential {
	var words []string
	for word := range pieces(name) {
		if !isDigit(word[0]) {
			words = append(words, strings.ToLower(word))
		}
	}
	for len(words) > 1 && slices.Contains(variants, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	isHarmless := slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(harmless, word) || words[len(words)-1] == "key" && slices.Contains(harmlessKeys, word)
	})
	for end := len(words); end > 0; end-- {
		kind := credentialEnding(words[:end])
		switch {
		case kind == none:
		case end < len(words) || isHarmless:
			return related
		default:
			return kind
		}
	}
	return none
}

func credentialEnding(words []string) credential {
	last := words[len(words)-1]
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(last, ending) })
	}
	keyKind, isKey := strings.CutSuffix(last, "key")
	if keyKind == "" && len(words) > 1 {
		keyKind = words[len(words)-2]
	}
	switch {
	case endsIn("password", "passwd", "passphrase", "dbpass", "storepass", "keypass", "requirepass") || last == "pass" || last == "pwd":
		return password
	case endsIn("secret") || isKey && slices.Contains(secretKinds, keyKind):
		return secretKey
	case endsIn("token"):
		return token
	case slices.Contains([]string{"key", "auth", "authorization", "credential", "credentials", "creds"}, last):
		return anyKey
	}
	return none
}

// nameBefore is the last name in a text, if only signs and quotes follow it.
func nameBefore(text string) string {
	text = strings.TrimRight(text, " \t\"'`=:>,(]")
	return text[inName.startOfRun(text, len(text)):]
}

var plainNames = strings.Fields(
	"password passwd secret token apikey api_key accesskey access_key secretkey secret_key privatekey private_key",
)

// endsInCredential is true for the names that are so plain that any string given to them is masked.
func endsInCredential(text string) bool {
	end := len(text)
	for end > 0 && (text[end-1] == '\\' || text[end-1] == '"' || text[end-1] == '\'' || text[end-1] == ' ' || text[end-1] == '\t') {
		end--
	}
	for _, name := range plainNames {
		if end >= len(name) && text[end-1]|0x20 == name[len(name)-1] && strings.EqualFold(text[end-len(name):end], name) {
			return true
		}
	}
	return false
}
