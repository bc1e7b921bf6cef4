package rules

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

var (
	sqlStart = re(
		`(?is)^\W*(?:select\b.*\bfrom|insert\s+into|update\s+\S+\s+set|delete\s+from|(?:where|and|or)\s+[\w.]+\s*(?:=|like)\s*'?\W?$)`,
	)
	// beforeValue is SQL that ends where a value is due. A table's or a column's name cannot be a parameter, so joining one is not reported.
	beforeValue  = re(`(?is)(?:[=<>]|\blike|\bvalues\s*\((?:[^)]*,)?|\bin\s*\()\s*(?:\\?['"])?%?$`)
	formatVerb   = re(`%(?:\(\w+\))?[sv]|\{\w*\}`)
	formatsText  = re(`^(?:%[\w(]|\.format(?:ted)?\()`)
	formatPrefix = re(`(?:f|\$@?|!\()$`)
	formatCall   = re(`(?:Sprintf|sprintf|[Ff]ormat!?)\($`)
	// A tagged template, such as sql"...", passes its values as parameters.
	parameterTag = re(`(?:^|\W)(?:\w{3,}(?:<[^=]*>)?|fr)$|(?:Interpolated|FromSql|ExecuteSql|SqlQuery<\w+>)(?:Async)?\(\$@?$`)
)

// joinedIntoQuery lists the names whose values a statement writes into SQL, where they should be parameters.
func joinedIntoQuery(s *statement) []string {
	if !strings.Contains(s.Code, `""`) || !hasSQLWord(s.Text) {
		return nil
	}
	literals := s.Strings()
	isQuery := sqlStart.MatchString(strings.Join(literals, " ")) || slices.ContainsFunc(literals, sqlStart.MatchString) ||
		strings.Contains(s.Code, `.where(""`)
	if !isQuery || isMessage(s) {
		return nil
	}
	var inputs []string
	offset := 0
	for _, literal := range literals {
		offset += strings.Index(s.Code[offset:], `""`) + 2
		before, after := s.Code[:offset-2], s.Slice(offset, len(s.Code))
		inputs = append(inputs, valuesJoinedTo(s.side.Language, literal, before, after)...)
	}
	return slices.Compact(inputs)
}

// valuesJoinedTo looks at one string, with the code on either side of it.
func valuesJoinedTo(language *syntax.Language, literal, before string, after syntax.Expression) []string {
	if parameterTag.MatchString(before) && !strings.HasSuffix(before, "return") {
		return nil
	}
	inner := strings.TrimRight(literal, literal[len(literal)-1:])
	isFormat := formatPrefix.MatchString(before)
	var inputs []string
	for _, at := range interpolation.Compiled().FindAllStringIndex(inner, -1) {
		embedded := inner[at[0]:at[1]]
		if (isFormat || interpolates(language, literal, embedded)) && beforeValue.MatchString(inner[:at[0]]) {
			inputs = append(inputs, namesIn(syntax.Expression{Code: strings.Trim(embedded, `$#\{}`)})...)
		}
	}
	isJoined := strings.HasPrefix(after.Code, "+") || strings.HasPrefix(after.Code, ".$")
	if isJoined && beforeValue.MatchString(inner) {
		operand, _, _ := strings.Cut(after.Code[1:], `""`)
		return append(inputs, namesIn(syntax.Expression{Code: firstOperand(operand)})...)
	}
	if appended, found := strings.CutPrefix(after.Code, ").append("); found && beforeValue.MatchString(inner) {
		return append(inputs, namesIn(syntax.Expression{Code: firstOperand(appended)})...)
	}
	if formatsText.MatchString(after.Code) || formatCall.MatchString(before) {
		isValue := func(at []int) bool { return beforeValue.MatchString(inner[:at[0]]) }
		if slices.ContainsFunc(formatVerb.Compiled().FindAllStringIndex(inner, -1), isValue) {
			return append(inputs, namesIn(syntax.Expression{Code: after.Code})...)
		}
	}
	return inputs
}

// interpolates tells code inside a string from a named parameter, which looks the same and is handed to the database as it is.
func interpolates(language *syntax.Language, literal, embedded string) bool {
	switch language {
	case syntax.JavaScript, syntax.TypeScript:
		return literal[0] == '`' && strings.HasPrefix(embedded, "${")
	case syntax.Ruby:
		return literal[0] != '\'' && embedded[0] == '#'
	case syntax.PHP:
		return literal[0] != '\'' && strings.Contains(embedded, "$")
	case syntax.Kotlin, syntax.Scala, syntax.Dart:
		return embedded[0] == '$'
	}
	return language == syntax.Swift && embedded[0] == '\\'
}

// firstOperand cuts some code at the first comma or closing bracket that it did not open.
func firstOperand(code string) string {
	depth := 0
	for i, c := range code {
		switch c {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth < 0 || depth == 0 && c == ',' {
			return code[:i]
		}
	}
	return code
}

var reportsSomething = re(`(?i)^(?:raise|throw|(?:\w+\.)*(?:log\w*|console|print\w*|fmt\.(?:Print|Errorf|Fprint)\w*|System\.out))\b`)

// isMessage is true where the text is shown to someone and not run.
func isMessage(s *statement) bool { return reportsSomething.MatchString(s.Code) }

func hasSQLWord(written string) bool {
	for word := range syntax.Words(written) {
		if len(word) < len("where") || len(word) > len("select") {
			continue
		}
		switch strings.ToLower(word) {
		case "select", "insert", "update", "delete", "where":
			return true
		}
	}
	return false
}
