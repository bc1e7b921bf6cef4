package rules

import (
	"slices"
	"strings"

	"quorum/backend/card"
	"quorum/backend/evaluation/syntax"
)

// unsafeCall is a function that is unsafe unless one of its arguments is a constant.
type unsafeCall struct {
	languages []*syntax.Language
	// callees has spaces between its names. One that starts with a dot is a method of anything.
	callees string
	// argument is the index of the one that matters. A negative one counts from the end.
	argument int
	// applies, if set, is a further condition.
	applies  func(syntax.Call) bool
	severity card.Severity
	says     string
}

const (
	runsText  = "runs text as code"
	usesShell = "hands a command line to the shell"
	loadsCode = "loads data that can run code"
	unbounded = "writes to a buffer without a bound"
)

var unsafeCalls = []unsafeCall{
	{in(syntax.JavaScript, syntax.TypeScript, syntax.Python, syntax.PHP, syntax.Ruby), "eval", 0, nil, card.Major, runsText},
	{in(syntax.Python), "exec", 0, nil, card.Major, runsText},
	{scripts, "Function window.eval vm.runInThisContext", -1, nil, card.Major, runsText},
	{in(syntax.Python), "os.system os.popen subprocess.getoutput", 0, nil, card.Major, usesShell},
	{in(syntax.Python), ".run .call .check_call .check_output .Popen Popen check_output", 0, hasArgument("shell=True"), card.Major, usesShell},
	{scripts, "exec execSync child_process.exec child_process.execSync cp.exec cp.execSync", 0, joinsText(0), card.Major, usesShell},
	{scripts, "require().exec require().execSync childProcess.exec childProcess.execSync", 0, joinsText(0), card.Major, usesShell},
	{scripts, "exec execSync child_process.exec child_process.execSync", 0, takesRequest, card.Major, usesShell},
	{in(syntax.CSharp), "Process.Start ProcessStartInfo", 1, startsShell, card.Major, usesShell},
	{jvm, "ProcessBuilder", -1, runsShellLine, card.Major, usesShell},
	{in(syntax.PHP), "shell_exec system passthru exec", 0, nil, card.Major, usesShell},
	{in(syntax.C, syntax.CPP, syntax.Ruby), "system std::system", 0, hasOneArgument, card.Major, usesShell},
	{jvm, "Runtime.getRuntime().exec", 0, joinsText(0), card.Major, usesShell},
	{in(syntax.Go), "exec.Command exec.CommandContext", -1, runsShellLine, card.Major, usesShell},
	{in(syntax.Python), "pickle.load pickle.loads cPickle.loads marshal.loads yaml.unsafe_load", 0, nil, card.Minor, loadsCode},
	{in(syntax.Python), "yaml.load", 0, hasNoSafeLoader, card.Minor, loadsCode},
	{jvm, "ObjectInputStream", 0, hasOneArgument, card.Minor, loadsCode},
	{in(syntax.Ruby), "Marshal.load YAML.unsafe_load", 0, nil, card.Minor, loadsCode},
	{in(syntax.PHP), "unserialize", 0, hasOneArgument, card.Minor, loadsCode},
	{cFamily, "gets", 0, nil, card.Major, unbounded},
	{cFamily, "strcpy strcat", 1, nil, card.Major, unbounded},
	{cFamily, "sprintf", -1, formatsString, card.Major, unbounded},
}

func hasOneArgument(call syntax.Call) bool { return len(call.Arguments) == 1 }

var unsafeLoader = re(`^(?:Loader=)?yaml\.C?(?:Unsafe)?Loader$`)

func hasNoSafeLoader(call syntax.Call) bool {
	return hasOneArgument(call) || unsafeLoader.MatchString(call.Arguments[1].Code)
}

func hasArgument(code string) func(syntax.Call) bool {
	return func(call syntax.Call) bool {
		return slices.ContainsFunc(call.Arguments, func(argument syntax.Expression) bool { return argument.Code == code })
	}
}

// joinsText is for a name as common as "exec", which is a shell's only where it is given a command line.
func joinsText(argument int) func(syntax.Call) bool {
	return func(call syntax.Call) bool { return len(call.Arguments[argument].Strings()) > 0 }
}

func runsShellLine(call syntax.Call) bool {
	last := len(call.Arguments) - 1
	return last >= 2 && call.Arguments[last-1].Text == `"-c"` && strings.HasSuffix(call.Arguments[last-2].Text, `sh"`) && joinsText(last)(call)
}

func takesRequest(call syntax.Call) bool {
	return strings.HasPrefix(call.Arguments[0].Code, "req.") || strings.HasPrefix(call.Arguments[0].Code, "request.")
}

var shellName = re(`^"(?:[\w/]*/)?(?:cmd|powershell|pwsh|bash|sh)(?:\.exe)?"$`)

func startsShell(call syntax.Call) bool {
	return shellName.MatchString(call.Arguments[0].Text) && joinsText(1)(call)
}

func formatsString(call syntax.Call) bool {
	return len(call.Arguments) > 2 && strings.Contains(call.Arguments[1].Text, "%s")
}

// unsafeCallsByName lets most calls be passed over by their name alone.
var unsafeCallsByName = func() map[string][]unsafeCall {
	byName := map[string][]unsafeCall{}
	for _, row := range unsafeCalls {
		for _, callee := range strings.Fields(row.callees) {
			one := row
			one.callees = callee
			name := callee[strings.LastIndexAny(callee, ".:")+1:]
			byName[name] = append(byName[name], one)
		}
	}
	return byName
}()

func dangersInCalls(s *statement) []danger {
	if !callsAnyOf(s.Code, unsafeCallsByName) || isHeader(s) {
		return nil
	}
	var dangers []danger
	for _, call := range s.Calls() {
		for _, row := range unsafeCallsByName[call.Name] {
			isIt := call.Callee == row.callees || row.callees[0] == '.' && strings.HasSuffix(call.Callee, row.callees)
			if !isIt || !slices.Contains(row.languages, s.side.Language) || len(call.Arguments) <= max(0, row.argument) {
				continue
			}
			argument := call.Arguments[(row.argument+len(call.Arguments))%len(call.Arguments)]
			inputs := namesIn(argument)
			isRepeated := slices.ContainsFunc(dangers, func(d danger) bool { return d.culprit == call.Callee })
			if len(inputs) > 0 && !isRepeated && (row.applies == nil || row.applies(call)) {
				dangers = append(dangers, danger{row.severity, row.says, call.Callee, inputs})
			}
		}
	}
	return dangers
}

func callsAnyOf[T any](code string, byName map[string][]T) bool {
	for word, rest := range syntax.Words(code) {
		if strings.HasPrefix(rest, "(") && byName[word] != nil {
			return true
		}
	}
	return false
}

// isHeader is true for "def eval(x)", which reads like a call.
func isHeader(s *statement) bool {
	function := s.Function()
	if function < 0 {
		return false
	}
	fn := s.side.Functions[function]
	return fn.Start == s.Line && unsafeCallsByName[fn.Name] != nil
}
