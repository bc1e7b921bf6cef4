package facts

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

var (
	factoryVerbs  = setOf("create make build new setup set mock stub fake get load open with temp tmp init add")
	checkingVerbs = setOf("check verify assert expect compare validate ensure test")
)

func isFactory(name string) bool {
	words := pathWords(name)
	return len(words) > 0 && factoryVerbs[words[0]] && !checkingVerbs.hasAny(words)
}

// call is something that a test calls.
type call struct {
	name            string
	line            int
	soundsLikeCheck bool
}

var (
	checkingName = regex.New(`^_*(?:(?i:check|verify|validate|ensure|expect|compare|must|should|test|run_?test|do_?test|` +
		`match|approve|wait_?for|wait_?until)` +
		`(?:[A-Z_\d]|$)|done$)|(?i:snapshot|golden)`)
	notChecks   = setOf("test test_client test_request_context expect match")
	plainMacros = setOf(`println! print! eprintln! eprint! dbg! format! vec! write! writeln! matches! json! include_str!
		include_bytes! concat! env! todo! cfg!`)
)

func callsIn(statement *syntax.Statement, language *syntax.Language) []call {
	var calls []call
	if language == syntax.Ruby || language == syntax.Shell {
		calls = append(calls, call{statement.Keyword(), statement.Line, checkingName.MatchString(statement.Keyword())})
	}
	for _, called := range statement.Calls() {
		name := strings.TrimSuffix(called.Name, "!")
		isMacro := language == syntax.Rust && name != called.Name && !plainMacros[called.Name] ||
			language.Family == "C" && len(name) > 2 && name == strings.ToUpper(name)
		isNamedAsCheck := !notChecks[name] && checkingName.MatchString(name)
		getsHandle := language == syntax.Go && handsOver(called, statement)
		calls = append(calls, call{name, statement.Line, isMacro || isNamedAsCheck || getsHandle})
		// A function that is passed by name is called too: t.Run("", check), rows.forEach(check).
		for _, argument := range called.Arguments {
			if isIdentifier(argument.Code) && (name == "Run" || name == "forEach" || checkingName.MatchString(argument.Code)) {
				calls = append(calls, call{argument.Code, statement.Line, true})
			}
		}
	}
	return calls
}

// handsOver reports whether a Go call gets the test's handle, with which it can fail the test.
func handsOver(called syntax.Call, statement *syntax.Statement) bool {
	if called.Name == "Run" && statement.Size() == 0 && strings.HasPrefix(called.Callee, "t.") {
		return true
	}
	return slices.ContainsFunc(called.Arguments, func(argument syntax.Expression) bool {
		return argument.Code == "t" || argument.Code == "s.T()"
	})
}

func isIdentifier(code string) bool {
	for word, rest := range syntax.Words(code) {
		return rest == "" && word == code && (word[0] > '9' || word[0] == '$')
	}
	return false
}
