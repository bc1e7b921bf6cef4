package facts

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

var (
	conditionKeywords = setOf("if elif elsif elseif else unless while until guard case when")
	handlerKeywords   = setOf("catch except rescue")
	passesErrorOn     = regex.New(`(?:^if |;)\w*[eE]rr\w*[!=]=nil$|^if let Err\(\w+\)=|^(?:Ok|Err)\(\w+\)=>`)
	comparison        = regex.New(`[=!<>]=|[\w)\]][<>][\w(-]`)
)

// removedConditions has the conditions that the change removes, from any source file.
func removedConditions(worked []*File) set {
	removed := set{}
	for _, file := range worked {
		for _, statement := range file.Before.Statements {
			if file.Kind != Source || !decides(file.Before, statement) {
				continue
			}
			for _, condition := range conditionsOf(statement) {
				removed[condition] = true
			}
		}
	}
	return removed
}

var decision = regex.New(`([\w.'"\])]*) ?(&&|\|\||[=!]==?|[<>]=?|\?|\b(?:and|or|if|unless)\b) ?(!?[\w.'"]*)`)

// conditionsOf spells what a statement decides: the whole of an "if", or else each deciding operator with its neighbours.
// So a new argument or a cast on a line that happens to hold a ternary is no new condition.
func conditionsOf(statement *syntax.Statement) []string {
	const longest = 400
	keyword := statement.Keyword()
	if conditionKeywords[keyword] || handlerKeywords[keyword] {
		return []string{statement.Operand().Text}
	}
	var conditions []string
	for _, match := range decision.FindAllStringSubmatch(statement.Text[:min(len(statement.Text), longest)], -1) {
		left, operator, right := match[1], match[2], match[3]
		isTypeArgument := operator == "<" && right != "" && right[0] >= 'A' && right[0] <= 'Z' ||
			operator == ">" && (left == "" || right == "")
		switch {
		case isTypeArgument, operator == "?" && strings.HasPrefix(right, "."):
		case operator == "?":
			conditions = append(conditions, lo.Ternary(strings.HasSuffix(left, ")"), "", left)+operator)
		case operator == "if" || operator == "unless":
			conditions = append(conditions, operator+right)
		case operator[0] == '=' || operator[0] == '!':
			conditions = append(conditions, min(left, right)+operator+max(left, right))
		default:
			conditions = append(conditions, left+operator+right)
		}
	}
	return conditions
}

// decidesAnew reports whether a statement has a condition that is not among the removed ones.
func decidesAnew(statement *syntax.Statement, removed set) bool {
	return slices.ContainsFunc(conditionsOf(statement), func(condition string) bool { return !removed[condition] })
}

// readConditions finds the ways through the code that are new.
func (s *Subject) readConditions(removed set) {
	file := s.File
	s.Choices = s.Decisions
	for _, statement := range file.Before.Statements {
		if !file.InTestCode(file.Before, statement.Line) {
			s.Choices += routineBranches(file.Before, statement)
		}
	}
	for _, statement := range file.After.Statements {
		if !isLogic(file, file.After, statement.Line) {
			continue
		}
		routine := routineBranches(file.After, statement)
		s.Choices -= routine
		if decides(file.After, statement) && (routine == 0 || routine < branchesOf(file.After, statement)) && decidesAnew(statement, removed) {
			s.Conditions = append(s.Conditions, statement)
		}
	}
}

// branchesOf counts the branch points on a statement's own lines.
func branchesOf(side Side, statement *syntax.Statement) (count int) {
	last := statement.LastLine
	if statement.Size() > 0 && !conditionKeywords[statement.Keyword()] {
		last = statement.Line // the rest are its closures'
	}
	for _, decisions := range side.Decisions[statement.Line : last+1] {
		count += int(decisions)
	}
	return count
}

// routineBranches counts those of a statement's branch points that nobody would write a test for.
func routineBranches(side Side, statement *syntax.Statement) int {
	branches, code := branchesOf(side, statement), statement.Code
	switch {
	case branches == 0:
		return 0
	case containsAny(code, []string{"=nil", "Err(", "Ok("}) && passesErrorOn.MatchString(code), onlyLogs(statement):
		return branches
	case conditionKeywords[statement.Keyword()] && asksEnvironment(code):
		return branches
	}
	return min(branches, lo.SumBy(defaults, func(operator string) int { return strings.Count(code, operator) }))
}

var (
	environmentWords = setOf(`GOOS navigator RUBY_VERSION RUBY_ENGINE cfg NODE_ENV TYPE_CHECKING __name__ version_info isDarwin
		isWindows isMac isLinux isSafari isFirefox isChrome isIOS isAndroid isDevEnv isTestEnv isProdEnv IS_WINDOWS IS_MAC is_windows
		IsWindows`)
	environmentPhrases = []string{"sys.platform", "os.name", "process.platform", "typeof window", "typeof document", "import.meta.env",
		"Rails.env", "respond_to?(:"}
)

// asksEnvironment is true for a condition on where the code runs, which a test cannot easily take both ways.
func asksEnvironment(code string) bool {
	for word, rest := range syntax.Words(code) {
		if environmentWords[word] && (word != "cfg" || strings.HasPrefix(rest, "!(")) {
			return true
		}
	}
	return containsAny(code, environmentPhrases)
}

var defaults = []string{"??", `||""`, "||[]", "||{}", "||0", "||null", "||undefined", `or""`, "or[]", "or{}", "or 0", "or None"}

var logging = regex.New(`^(?:self\.|this\.|_)?(?:console|log|logger|logging|slog|LOG|LOGGER|warnings)(?:\.|::)|` +
	`^(?:debug|trace|warn)!`)

func onlyLogs(statement *syntax.Statement) bool {
	return statement.Size() == 1 && statement.Keyword() == "if" && logging.MatchString(statement.Body()[0].Code)
}

// decides reports whether a statement chooses between ways to go on, or works out the answer to such a choice.
func decides(side Side, statement *syntax.Statement) bool {
	code, keyword := statement.Code, statement.Keyword()
	switch {
	case code == "else" || keyword == "for" && !strings.Contains(code, ";"):
		return false
	case conditionKeywords[keyword] || handlerKeywords[keyword]:
		return true
	case strings.Contains(code, "</") || strings.Contains(code, "/>"):
		return false // markup
	case keyword == "return" && !strings.Contains(code, "{") && comparison.MatchString(code) && !strings.Contains(code, ">("):
		return true
	}
	yieldsValue := statement.Size() == 0 || strings.Contains(code, "=if ") || strings.HasPrefix(code, "return if")
	return branchesOf(side, statement) > 0 && yieldsValue || keyword == "for"
}
