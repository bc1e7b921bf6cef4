package facts

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// Intent is the kind of work that a change is.
type Intent string

// The kinds of work.
const (
	Feature     Intent = "feature"
	Fix         Intent = "fix"
	Performance Intent = "performance change"
	Refactoring Intent = "refactoring"
	Revert      Intent = "revert"
	Testing     Intent = "test change"
	Writing     Intent = "documentation change"
	Upkeep      Intent = "maintenance change"
	Unstated    Intent = "code change"
)

// Message is what a commit's message says.
type Message struct {
	// Present is false for work that has no message yet.
	Present bool
	Intent  Intent
	// Issue is the first issue or pull request that it refers to.
	Issue string
	// Explains is set when there is a body of some length, or the subject gives a reason.
	Explains bool
	// Vague is set when the subject names nothing that changed.
	Vague bool
	// AnnouncesBreak is set when it says that something was removed, renamed or broken.
	AnnouncesBreak bool
	// Renames is set when the subject is about names, and is not that of a fix.
	Renames bool
	// Shortcut is the word with which the subject admits unfinished work.
	Shortcut string
}

var (
	conventionalPrefix = regexp.MustCompile(`^(?:\[[^\]]*\]\s*|[A-Z]+-\d+:?\s*)*(?:([\w/.,-]+)(?: \w+)?!?(?:\([^)]*\))?!?:\s+)?`)
	issueReference     = regexp.MustCompile(`#\d+\b|\b[A-Z][A-Z0-9]+-\d+\b|/(?:issues|pull)/\d+`)
	// A tool that rewrites code mends no bug, whatever it is called.
	fixingTool       = regexp.MustCompile(`(?i)\b(go|cargo|dart|audit) fix\b|(--|\blint:|\bauto-?)fix(es)?\b`)
	notAnIssue       = regexp.MustCompile(`^(UTF|SHA|ISO|RFC|AES|PEP|HTTP|TLS|MD|X)-`)
	trailerLine      = regexp.MustCompile(`^([\w-]+-(by|id|By|Id)|[Ff]ixes|[Cc]loses|[Rr]efs):? |^\(cherry picked|^-+$`)
	admittedShortcut = regexp.MustCompile(`^(wip|fixup!|squash!)\W|\bwip$|\b(quick and dirty|(quick|dirty|ugly|temporary) (hack|fix|workaround)|do not merge|untested)\b`)

	intentWords = []struct {
		intent Intent
		words  set
	}{
		{Revert, setOf("revert reverts reverted")},
		{Fix, setOf("fix fixes fixed fixing bugfix hotfix bug prevent prevents corrects corrected crash regression")},
		{Performance, setOf("perf speed faster optimize optimise optimized optimization performance")},
		{Feature, setOf("feat feature add adds added adding implement implements implemented introduce introduces support allow allows enable create new")},
		{Refactoring, setOf(`refactor refactors refactored refactoring rename renamed move moved extract simplify simplified cleanup clean
			inline reuse remove removed drop delete deprecate replace split reorganize restructure unexport`)},
		{Upkeep, setOf("chore build ci bump upgrade release style format lint deps")},
	}
	fixStems      = strings.Fields("fix bug prevent correct crash regression repair")
	cosmeticWords = setOf(`typo typos spelling grammar wording comment comments doc docs documentation docstring javadoc lint linter linting style format
		formatting whitespace indentation warning warnings checkstyle pep8 flake8 mypy typing type types annotation annotations import imports
		test tests build compile compilation ci`)
	emptyWords = setOf(`fix fixes fixed fixing update updates updated change changes changed wip stuff misc minor small more some things work tweak
		tweaks cleanup clean up test tmp temp oops bug bugs code it this that a the and again file files commit asdf x refactor improvements`)
	namingWords = setOf("rename renames renamed renaming naming name names unexport")
	reasonWords = setOf("because since so avoid avoids prevent prevents otherwise when if")
	breakWords  = setOf("breaking remove removes removed removing drop drops dropped delete deleted rename renames renamed deprecated deprecate revert unexport replace")
)

func readMessage(commit *change.Commit, worked []*File) Message {
	const explainingWords = 8
	subject, body := commit.Subject(), prose(commit.Body())
	prefix, words := subjectWords(subject)
	bodyWords := lowerWords(body)
	message := Message{
		Present:        commit.Hash != "" || subject != "",
		Intent:         intentOf(prefix[1], words, worked),
		Explains:       len(bodyWords) >= explainingWords || reasonWords.hasAny(words),
		AnnouncesBreak: strings.Contains(prefix[0], "!") || breakWords.hasAny(words) || breakWords.hasAny(bodyWords),
		Shortcut:       strings.Trim(admittedShortcut.FindString(strings.ToLower(subject)), " :"),
	}
	for _, reference := range issueReference.FindAllString(commit.Message, 8) {
		if message.Issue == "" && !notAnIssue.MatchString(reference) {
			message.Issue = strings.TrimLeft(reference, "/")
		}
	}
	message.Renames = message.Intent != Fix && namingWords.hasAny(words)
	message.Vague = message.Present && message.Issue == "" && !message.Explains &&
		!slices.ContainsFunc(words, func(word string) bool { return !emptyWords[word] })
	return message
}

// subjectWords parts a subject's conventional prefix, whole and then its type alone, from the words that follow.
func subjectWords(subject string) (prefix, words []string) {
	prefix = conventionalPrefix.FindStringSubmatch(subject)
	rest := subject[len(prefix[0]):]
	if strings.Contains(rest, "fix") {
		rest = fixingTool.ReplaceAllString(rest, " lint ")
	}
	return []string{prefix[0], strings.ToLower(prefix[1])}, lowerWords(rest)
}

// saysFix first looks for the stems of the words for a fix, since it is asked of hundreds of ancestors for each commit.
func saysFix(subject string) bool {
	lower := strings.ToLower(subject)
	if !slices.ContainsFunc(fixStems, func(stem string) bool { return strings.Contains(lower, stem) }) {
		return false
	}
	prefix, words := subjectWords(subject)
	return statedIntent(prefix[1], words) == Fix
}

// intentOf trusts the files over the words: a "fix" that touches only docs is a documentation change.
func intentOf(prefix string, words []string, worked []*File) Intent {
	has := map[Kind]bool{}
	for _, file := range worked {
		if file.Kind == Source && !file.IsCode() {
			has[Docs] = true
		} else {
			has[file.Kind] = true
		}
	}
	switch {
	case len(worked) == 0:
		return Refactoring
	case !has[Source] && has[Test]:
		return Testing
	case !has[Source] && has[Config]:
		return Upkeep
	case !has[Source]:
		return Writing
	}
	intent := statedIntent(prefix, words)
	if intent == Unstated && slices.ContainsFunc(worked, addsPublicFunction) {
		return Feature
	}
	return intent
}

func statedIntent(prefix string, words []string) Intent {
	if len(words) > 0 && (words[0] == "correct" || words[0] == "repair") && !cosmeticWords.hasAny(words) {
		return Fix // further in, these are adjectives and nouns
	}
	for _, word := range slices.Concat([]string{prefix}, words) {
		for _, candidate := range intentWords {
			if !candidate.words[word] {
				continue
			}
			near := 4
			if word == prefix {
				near-- // the verb is not among the words
			}
			if (candidate.intent == Fix || candidate.intent == Feature && word != prefix) && cosmeticWords.hasAny(words[:min(len(words), near)]) {
				return Upkeep
			}
			return candidate.intent
		}
	}
	return Unstated
}

func addsPublicFunction(file *File) bool {
	return file.Kind == Source && slices.ContainsFunc(file.Functions, func(fn FunctionChange) bool {
		return fn.Before == nil && fn.After.Public && len(file.Before.Changed) < len(file.After.Changed)/2
	})
}

func prose(body string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(body, "\n"), func(line string) bool {
		return trailerLine.MatchString(line) || strings.HasPrefix(line, "git-svn-id:")
	}), "\n")
}

// lowerWords splits a text into words. In scripts written without spaces, each character is one.
func lowerWords(text string) []string {
	var words []string
	for word := range syntax.Words(strings.ToLower(text)) {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) }) {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, word)
		}
	}
	return words
}
