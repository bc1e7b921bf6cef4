package rules

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"

	"github.com/samber/lo"
)

// committedSecret reads the whole change, since a line may hold several secrets, be very long, or be the middle of a key.
var committedSecret = &Rule{
	ID: "secret", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason:    "Anyone who can read the repository, now or later, can use it.",
	Advice:    "Revoke it, since history keeps it, and read the new one from the environment or a secret store.",
	everyFile: true,
	merges:    true,
	examine:   examineSecret,
	whole: func(c *facts.Change) []hit {
		var hits []hit
		for _, file := range c.Worked {
			hits = append(hits, newSecrets(c, file)...)
		}
		return hits
	},
}

// The kinds of hit. A hit's identity is the secret's value, which no text may show.
const (
	providerKey  = "provider's key"
	guessedValue = "guessed value"
)

func newSecrets(c *facts.Change, file *facts.File) []hit {
	// Past this, one more tells a reader nothing, and each is looked for in the old text.
	const mostPerFile = 50
	var hits []hit
	looked := 0
	for _, number := range file.After.Changed {
		for _, h := range secretsAt(newSite(file, number)) {
			isOnSameLine := len(hits) > 0 && hits[len(hits)-1].line == h.line && hits[len(hits)-1].kind == h.kind
			if isOnSameLine {
				continue
			}
			looked++
			if !wasAlreadyThere(c, file, h.identity) {
				hits = append(hits, h)
			}
		}
		if len(hits) >= mostPerFile || looked >= 20*mostPerFile {
			break
		}
	}
	return hits
}

func secretsAt(at site) []hit {
	const longestLine = 20_000
	line := at.side.Line(at.number)
	header, material, inKey := secrets.InPrivateKey(at.side.Lines, at.number)
	matches := secrets.Find(at.file.Path, at.lineAbove(), line)
	if len(line) > longestLine { // that is data, in which only a provider's form of key means anything
		matches = slices.DeleteFunc(matches, func(match secrets.Match) bool { return !match.Certain })
	}
	if !inKey && len(matches) == 0 {
		return nil
	}
	// Tests, examples and manuals are full of made-up credentials, but a provider's token is a leak anywhere.
	madeUpIsLikely := at.inTests || isForReading(at.file)
	if inKey && !madeUpIsLikely {
		at.number = header
		return []hit{at.reportSecret(card.Critical, secrets.Match{Kind: secrets.PrivateKey, Certain: true}, material)}
	}
	var hits []hit
	for _, match := range matches {
		value := line[match.Start:match.End]
		switch {
		case madeUpIsLikely && (!match.Certain || match.Kind == secrets.PrivateKey):
		case isClientKey(at, match, value):
		case match.Certain && !madeUpIsLikely:
			hits = append(hits, at.reportSecret(card.Critical, match, value))
		case match.Certain || isLiteral(at, value):
			hits = append(hits, at.reportSecret(card.Major, match, value))
		}
	}
	return hits
}

func (s site) lineAbove() string {
	if s.number == 0 {
		return ""
	}
	return s.side.Line(s.number - 1)
}

func (s site) reportSecret(severity card.Severity, match secrets.Match, value string) hit {
	format := "holds what looks like %s"
	if severity == card.Critical {
		format = "holds %s"
	}
	h := s.report(severity, 1, format, match.Kind)
	h.identity, h.kind = value, guessedValue
	if match.Certain {
		h.kind = providerKey
	}
	return *h
}

// isForReading is true for manuals, examples and benchmarks. The scripts that deploy or maintain a project use real credentials.
func isForReading(file *facts.File) bool {
	folder := strings.ToLower(file.Module())
	isUnder := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(folder, word) })
	}
	isExample := isUnder("examples", "samples") || file.Role == facts.Example && isUnder("example", "sample", "demo", "bench")
	return isExample || file.Kind == facts.Docs || syntax.HasWord(folder, "docs")
}

// isLiteral is false for a value that is a name in the code, or an example in its documentation.
func isLiteral(at site, value string) bool {
	language := at.side.Language
	if !language.Structural() || language == syntax.Shell {
		return true
	}
	line := strings.TrimSpace(at.side.Line(at.number))
	isDocumentation := slices.ContainsFunc([]string{"*", "/**", "///", "//!", ">>>", "...", "//\t", "#   "}, func(marker string) bool {
		return strings.HasPrefix(line, marker)
	})
	return !isDocumentation && !strings.Contains(at.side.Code(at.number), value)
}

// isClientKey is true for the keys that Firebase and Algolia issue to be shipped in an app or a page.
func isClientKey(at site, match secrets.Match, value string) bool {
	const reach = 6
	nearby := at.side.Lines[max(0, at.number-reach):min(len(at.side.Lines), at.number+reach+1)]
	mentions := func(words ...string) bool {
		around := strings.ToLower(strings.Join(nearby, "") + path.Base(at.file.Path))
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(around, word) })
	}
	if strings.HasPrefix(value, "AIza") {
		return mentions("authdomain", "firebaseapp.com", "messagingsenderid", "google-services.json", "googleservice-info.plist")
	}
	return match.Name == "apiKey" && !match.Certain && mentions("indexname")
}

// wasAlreadyThere is true for a value that the file had before, or that the change took out of another file.
func wasAlreadyThere(c *facts.Change, file *facts.File, value string) bool {
	holds := func(content *change.Content) bool { return content != nil && syntax.HasWord(content.Text, value) }
	return holds(file.Old) || slices.ContainsFunc(c.Files, func(other *facts.File) bool { return holds(other.Old) && !holds(other.New) })
}

// KeysInUncounted finds providers' keys in the files that only look generated or vendored. Those that the team has declared so are left alone.
func KeysInUncounted(measured *facts.Change, disabled []string) (findings []card.Finding) {
	for _, file := range measured.Files {
		if file.Counted() || measured.IsDeclared(file) || slices.Contains(disabled, committedSecret.ID) {
			continue
		}
		if line, match, found := firstNewKey(file); found {
			message := text.FileName(file.Path) + " holds " + match.Kind + "."
			// Other people's code has made-up keys in its tests and manuals.
			severity := lo.Ternary(file.Kind == facts.Vendored || file.Role == facts.Snapshot, card.Major, card.Critical)
			finding := committedSecret.finding(hit{file: file, line: line, severity: severity, message: message})
			finding.AgentRole = committedSecret.Reviewer
			findings = append(findings, finding)
		}
	}
	return findings
}

func firstNewKey(file *facts.File) (line int, match secrets.Match, found bool) {
	for _, edit := range file.Edits {
		for line := edit.NewStart; line < edit.NewEnd; line++ {
			written := file.New.Line(line)
			for _, match := range secrets.Find(file.Path, "", written) {
				if match.Certain && match.Kind != secrets.PrivateKey && !strings.Contains(file.Old.Text, written[match.Start:match.End]) {
					return line, match, true
				}
			}
		}
	}
	return 0, match, false
}
