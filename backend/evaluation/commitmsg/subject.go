package commitmsg

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"quorum/backend/base/regex"
	"quorum/backend/change"
)

// subject is a message's first line, with the labels taken off its front.
type subject struct {
	// declared is the kind of work that a label names, if one does.
	declared change.Intent
	// scope has the words of the other labels: "net/http", or the "api" of "fix(api):".
	scope []string
	// breaking is set by a "!" or its gitmoji.
	breaking bool
	words    []string
}

// labels are conventional types, the tags of other conventions, and gitmoji as codes and characters.
var labels = byLabel(map[change.Intent]string{
	change.Fix: `fix fixes fixed bug bugs bugfix bug-fix hotfix fixbug
		:bug: 🐛 :ambulance: 🚑 :adhesive_bandage: 🩹 :lock: 🔒 :beetle: 🐞 🪲`,
	change.Feature:     `feat feature features add added new enh enhancement :sparkles: ✨ :tada: 🎉 :triangular_flag_on_post: 🚩`,
	change.Performance: `perf performance optim :zap: ⚡ :racehorse: 🐎`,
	change.Refactoring: `refactor refactoring refac ref cleanup cln :recycle: ♻ :truck: 🚚 :fire: 🔥 :coffin: ⚰ :wastebasket: 🗑
		:building_construction: 🏗`,
	change.Revert:  `revert :rewind: ⏪`,
	change.Testing: `test tests tst testing :white_check_mark: ✅ :test_tube: 🧪 :camera_flash: 📸 :clown_face: 🤡`,
	change.Writing: `doc docs documentation :memo: 📝 :books: 📚 :bulb: 💡`,
	change.Upkeep: `chore chores build bld ci style sty lint deps maint mnt typo :art: 🎨 :rotating_light: 🚨 :pencil2: ✏ :green_heart: 💚
		:arrow_up: ⬆ :arrow_down: ⬇ :pushpin: 📌 :construction_worker: 👷 :bookmark: 🔖 :heavy_plus_sign: ➕
		:heavy_minus_sign: ➖ :package: 📦 :label: 🏷 :see_no_evil: 🙈 :shirt: 👕`,
})

func byLabel(lists map[change.Intent]string) map[string]change.Intent {
	intents := map[string]change.Intent{}
	for intent, list := range lists {
		for _, label := range strings.Fields(list) {
			intents[label] = intent
		}
	}
	return intents
}

var (
	gitmojiCode = regex.New(`^:[a-z0-9_+-]+:`)
	bracketed   = regex.New(`^(?:\[([^\]]{0,40})\]|【([^】]{0,40})】|\((\w{1,12})\)):?`)
	// prefix is "type(scope)!: ", or an area such as "net/http: " or "pr list: ".
	prefix = regex.New(`^([\w/.,*{}@#-]+(?: [\w/.-]+)?) ?!?(?:\(([^)]*)\))?!?(?:：|:\s|:$)`)
	// tightPrefix has no space after its colon, which only a known type may do.
	tightPrefix = regex.New(`^(\w+)(?:\(([^)]*)\))?!?:`)
	// branchName is the title that a forge makes of a branch, as in "Fix/total rounding".
	branchName   = regex.New(`^(?i:(fix|bugfix|hotfix|feat|feature|refactor|chore))/`)
	breakingMark = regex.New(`![:(]`)
	leadingKey   = regex.New(`^(?:[A-Z][A-Z0-9]+-\d+|(?i:bug |issue |)#\d+|(?i:bug|issue) \d+|fixup!|squash!|amend!)(?:[\s:.,]|$)`)
)

func readSubject(line string) subject {
	const mostLabels = 6
	var s subject
	var pictured change.Intent
	for range mostLabels {
		line = strings.TrimLeft(line, " \t*-–\ufe0f\u200d")
		label, scope, size := leadingLabel(line)
		if size == 0 {
			break
		}
		intent := labels[strings.ToLower(strings.ReplaceAll(label, " ", ""))]
		switch {
		case line[0] == ':' || label == line[:size]:
			pictured = cmp.Or(pictured, intent)
		case intent == "":
			scope = label + " " + scope
		default:
			s.declared = cmp.Or(s.declared, intent)
		}
		s.scope = append(s.scope, split(scope)...)
		s.breaking = s.breaking || label == "💥" || label == ":boom:" || breakingMark.MatchString(line[:size])
		line = line[size:]
	}
	if strings.Contains(line, "🐛") || strings.Contains(line, ":bug:") {
		pictured = cmp.Or(pictured, change.Fix)
	}
	s.declared = cmp.Or(s.declared, pictured)
	s.words = split(strings.ReplaceAll(line, "--fix", "autofix"))
	return s
}

// leadingLabel gives the label that a line starts with, and how many bytes it takes up.
func leadingLabel(line string) (label, scope string, size int) {
	first, width := utf8.DecodeRuneInString(line)
	switch {
	case line == "":
		return "", "", 0
	case first >= utf8.RuneSelf && unicode.IsSymbol(first):
		return line[:width], "", width
	case first == ':':
		code := gitmojiCode.FindString(line)
		return code, "", len(code)
	}
	if match := bracketed.FindStringSubmatch(line); match != nil {
		return strings.TrimSpace(match[1] + match[2] + match[3]), "", len(match[0])
	}
	if match := branchName.FindStringSubmatch(line); match != nil {
		return match[1], "", len(match[0])
	}
	if key := leadingKey.FindString(line); key != "" {
		return "", "", len(key)
	}
	if !strings.ContainsAny(line, ":：") {
		return "", "", 0
	}
	if match := tightPrefix.FindStringSubmatch(line); match != nil && labels[strings.ToLower(match[1])] != "" {
		return match[1], match[2], len(match[0])
	}
	if match := prefix.FindStringSubmatch(line); match != nil && !startsASentence(match[1]) {
		return match[1], match[2], len(match[0])
	}
	return "", "", 0
}

// startsASentence tells "Fix crash: the cart was nil" from "pr list: add paging".
func startsASentence(label string) bool {
	return strings.Contains(label, " ") && firstVerb(split(label)).intent != change.Unstated
}

var (
	mergeSubject     = regex.New(`^Merge(?:d in| pull request #\d+ (?:in \S+ )?from| (?:remote-tracking )?branch) '?([^\s']+)`)
	branchSeparators = strings.NewReplacer("/", " ", "-", " ", "_", " ")
)

// unwrapMerge gives the title and the description that a forge put in a merge's message, and what the merged branch's name says.
func unwrapMerge(line, body string) (title, description string, branch change.Intent) {
	if !strings.HasPrefix(line, "Merge") {
		return line, body, ""
	}
	if quoted, found := strings.CutPrefix(line, `Merge "`); found {
		title, _, _ = strings.Cut(quoted, `" into `)
		return title, body, ""
	}
	match := mergeSubject.FindStringSubmatch(line)
	if match == nil {
		return line, body, ""
	}
	name := split(branchSeparators.Replace(match[1]))
	if fixes.in(name) && !cosmetics.in(name) && !documents.in(name) {
		branch = change.Fix
	}
	title, description, _ = strings.Cut(body, "\n")
	if title == "" || strings.HasPrefix(title, "*") || strings.Contains(title, "Conflicts:") {
		return "", "", branch
	}
	return title, description, branch
}
