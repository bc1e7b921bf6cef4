package facts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/syntax"
)

var (
	conditionKeywords = setOf("if elif elsif elseif else unless while until guard case when")
	handlerKeywords   = setOf("catch except rescue")
	passesErrorOn     = regexp.MustCompile(`(?:^if |;)\w*[eE]rr\w*[!=]=nil$|^if let Err\(\w+\)=|^(?:Ok|Err)\(\w+\)=>`)
	// A test cannot easily take a branch that depends on where it runs.
	asksEnvironment = regexp.MustCompile(`GOOS|sys\.(?:platform|version)|os\.name|process\.platform|navigator\.|typeof (?:window|document)|RUBY_(?:VERSION|ENGINE)|cfg!|` +
		`\b[iI]s_?(?i:darwin|windows|mac|linux|safari|firefox|chrome|ios|android|dev|test|prod)|import\.meta\.env|NODE_ENV|Rails\.env|TYPE_CHECKING|__name__`)
	comparison = regexp.MustCompile(`[=!<>]=|[\w)\]][<>][\w(-]`)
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

var decision = regexp.MustCompile(`([\w.'"\])]*) ?(&&|\|\||[=!]==?|[<>]=?|\?|\b(?:and|or|if|unless)\b) ?(!?[\w.'"]*)`)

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
		isTypeArgument := operator == "<" && right != "" && right[0] >= 'A' && right[0] <= 'Z' || operator == ">" && (left == "" || right == "")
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

// readPaths finds the ways through the code that are new.
func (s *Subject) readPaths(removed set) {
	file := s.File
	s.Choices = s.Decisions
	raised := set{}
	oldErrors := 0
	for _, statement := range file.Before.Statements {
		if file.InTestCode(file.Before, statement.Line) {
			continue
		}
		s.Choices += routineBranches(file.Before, statement)
		if raises(statement) {
			raised[statement.Text] = true
			oldErrors++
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
		if raises(statement) && !raised[statement.Text] && isNewlyGuarded(file.After, statement, removed) {
			s.ErrorPaths = append(s.ErrorPaths, statement)
		}
		if raises(statement) {
			oldErrors--
		}
	}
	// An error that takes another's place is no new path.
	s.ErrorPaths = s.ErrorPaths[:min(len(s.ErrorPaths), max(0, -oldErrors))]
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
	case strings.Contains(code, "rr") && passesErrorOn.MatchString(code), onlyLogs(statement):
		return branches
	case conditionKeywords[statement.Keyword()] && asksEnvironment.MatchString(code):
		return branches
	}
	return min(branches, lo.SumBy(defaults, func(operator string) int { return strings.Count(code, operator) }))
}

var defaults = []string{"??", `||""`, "||[]", "||{}", "||0", "||null", "||undefined", `or""`, "or[]", "or{}", "or 0", "or None"}

var logging = regexp.MustCompile(`^(?:self\.|this\.|_)?(?:console|log|logger|logging|slog|LOG|LOGGER|warnings)(?:\.|::)|^(?:debug|trace|warn)!`)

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

var (
	raisingWords = setOf("throw raise bail Errorf Err")
	unreachable  = regexp.MustCompile(`NotImplemented|AssertionError|Unsupported(?:Operation)|(?i:unreachable|never happen)`)
)

// raises reports whether a statement makes a new error. Passing one on is not a path of its own.
func raises(statement *syntax.Statement) bool {
	for word, rest := range syntax.Words(statement.Code) {
		makes := raisingWords[word] && strings.ContainsAny(rest, `("`) && !strings.Contains(rest, "err)") && !strings.Contains(rest, "=>") && rest != "(e)"
		if makes || word == "errors" && strings.HasPrefix(rest, ".New(") {
			return !unreachable.MatchString(statement.Text)
		}
	}
	return false
}

// isNewlyGuarded is true for an error that is raised on a condition that the change wrote, and not in answer to another error.
func isNewlyGuarded(side Side, raise *syntax.Statement, removed set) bool {
	guard := raise.Parent()
	if branchesOf(side, raise) > 0 && (guard == nil || guard.Line != raise.Line) {
		guard = raise
	}
	if guard == nil || guard != raise && !conditionKeywords[guard.Keyword()] || passesErrorOn.MatchString(guard.Code) || guard.Code != "else" && !decidesAnew(guard, removed) {
		return false
	}
	comments := guard.Comments()
	isExempt := slices.ContainsFunc([]string{"no cover", "nocover", "istanbul ignore", "c8 ignore", "v8 ignore"}, func(mark string) bool {
		return strings.Contains(comments, mark)
	})
	return !isExempt && !asksEnvironment.MatchString(guard.Code) && len(side.StatementsBetween(guard.Line, guard.Line)) > 0
}
