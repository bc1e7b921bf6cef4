package secrets

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

// rule is one format of key. Its exported fields are those of a rule in gitleaks' configuration.
type rule struct {
	ID, Description string
	Regex, Path     string
	SecretGroup     int
	Entropy         float64
	Keywords        []string
	Allowlists      []*allowlist

	// kind names the secret. For gitleaks' rules it is empty, and the name is made from the id.
	kind string
	// followsName is set for a rule that looks for the provider's name before the value, and not for a prefix in it.
	followsName   bool
	pattern, path func() *regexp.Regexp
}

// allowlist says which matches are no secrets.
type allowlist struct {
	Condition, RegexTarget    string
	Paths, Regexes, StopWords []string

	paths, regexes func() *regexp.Regexp
}

// ruleSet is every rule, by its keywords.
type ruleSet struct {
	keywords  *keywordIndex
	byKeyword map[string][]*rule
	allowlist *allowlist
	// generic has no keywords here. Its entropy and allowlists judge the values that are found by their name.
	generic *rule
}

// rules reads gitleaks' configuration when it is first needed. Gitleaks' own loader compiles every pattern at once, which a hook cannot wait for.
var rules = sync.OnceValue(func() *ruleSet {
	var config struct {
		Allowlist *allowlist
		Rules     []*rule
	}
	err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &config)
	if err != nil {
		panic(err) // the text is part of the program
	}
	set := &ruleSet{byKeyword: map[string][]*rule{}, allowlist: config.Allowlist}
	set.allowlist.prepare()
	for _, r := range slices.Concat(ownRules, config.Rules) {
		r.prepare()
		switch {
		case r.ID == "generic-api-key":
			set.generic = r
		case !isLeftOut(r.ID):
			for _, keyword := range r.Keywords {
				set.byKeyword[keyword] = append(set.byKeyword[keyword], r)
			}
		}
	}
	set.keywords = newKeywordIndex(slices.Sorted(maps.Keys(set.byKeyword)))
	return set
})

// isLeftOut is true for the rules on values that are meant to be public, and for those that span words or lines.
// Of the latter, privatekey.go, protocols.go and assignments.go do the work a line at a time.
func isLeftOut(id string) bool {
	public := []string{
		"-client-id",
		"-access-id",
		"-api-id",
		"-pub-key",
		"-pub-api-key",
		"-public-key",
		"-browser-api-token",
		"mapbox-api-token",
	}
	spanning := []string{"private-key", "kubernetes-secret-yaml", "curl-auth-header", "curl-auth-user", "hashicorp-tf-password"}
	return slices.Contains(spanning, id) || slices.ContainsFunc(public, func(ending string) bool { return strings.HasSuffix(id, ending) })
}

const (
	// anyNamePrefix opens many of gitleaks' patterns. It changes no secret that they find, and makes them many times slower.
	anyNamePrefix = `[\w.-]{0,50}?`
	// narrowEnd closes most of them, and misses a key before "@" or a full stop.
	narrowEnd = `(?:[\x60'"\s;]|\\[nr]|$)`
	wideEnd   = `(?:[^\w+/=-]|$)`
)

func (r *rule) prepare() {
	r.followsName = strings.Contains(r.Regex, anyNamePrefix)
	r.pattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.NewReplacer(anyNamePrefix, "", narrowEnd, wideEnd).Replace(r.Regex))
	})
	r.path = lazily(r.Path)
	for _, list := range r.Allowlists {
		list.prepare()
	}
}

// secretIn says where in a match of the pattern the secret is.
func (r *rule) secretIn(at []int) (start, end int) {
	const shortestSecret = 8
	if r.SecretGroup > 0 {
		return at[2*r.SecretGroup], at[2*r.SecretGroup+1]
	}
	start, end = firstGroup(at)
	// Some patterns have groups that only repeat or name a part.
	if end-start < shortestSecret || r.ID == "jwt-base64" {
		return at[0], at[1]
	}
	return start, end
}

// accepts applies the rule's conditions on a match: its path, its entropy and its allowlists.
func (r *rule) accepts(path, line, matched, value string) bool {
	if entropy(value) <= r.Entropy || !r.path().MatchString(path) {
		return false
	}
	return !slices.ContainsFunc(r.Allowlists, func(list *allowlist) bool { return list.allows(path, line, matched, value) })
}

func (a *allowlist) prepare() {
	anyOf := func(patterns []string) string { return "(?:" + strings.Join(patterns, ")|(?:") + ")" }
	a.paths, a.regexes = lazily(anyOf(a.Paths)), lazily(anyOf(a.Regexes))
}

func (a *allowlist) allows(path, line, matched, value string) bool {
	target := value
	switch a.RegexTarget {
	case "match":
		target = matched
	case "line":
		target = line
	}
	var checks []bool
	if len(a.Paths) > 0 {
		checks = append(checks, a.paths().MatchString(path))
	}
	if len(a.Regexes) > 0 {
		checks = append(checks, a.regexes().MatchString(target))
	}
	if len(a.StopWords) > 0 {
		checks = append(checks, containsAny(strings.ToLower(value), a.StopWords))
	}
	if a.Condition == "AND" {
		return !slices.Contains(checks, false)
	}
	return slices.Contains(checks, true)
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
