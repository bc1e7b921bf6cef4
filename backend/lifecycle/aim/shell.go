package aim

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// OfCommand lists the aims of a command line, in order. Steps that only prepare, such as `cd`, have none.
func OfCommand(line string) []Aim {
	// Deep nesting would overflow the parser's stack.
	const mostAims, longest, mostBrackets = 8, 100_000, 2000
	reader := commandReader{line: line, failsWithPipes: strings.Contains(line, "pipefail")}
	if len(line) > longest || strings.Count(line, "(")+strings.Count(line, "{") > mostBrackets {
		return ofFirstLine(line)
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return ofFirstLine(line)
	}
	reader.readAll(file.Stmts, false)
	return reader.aims[max(0, len(reader.aims)-mostAims):]
}

// ofFirstLine serves for PowerShell, and for a command that failed because it does not parse.
func ofFirstLine(line string) []Aim {
	first, _, _ := strings.Cut(strings.TrimSpace(line), "\n")
	return ofWords(strings.Fields(first))
}

type commandReader struct {
	line           string
	failsWithPipes bool
	aims           []Aim
}

func (r *commandReader) readAll(statements []*syntax.Stmt, isHidden bool) {
	for i, statement := range statements {
		r.read(statement, isHidden || i < len(statements)-1)
	}
}

func (r *commandReader) read(statement *syntax.Stmt, isHidden bool) {
	isHidden = isHidden || statement.Background || statement.Negated
	start := len(r.aims)
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		for _, found := range ofWords(r.words(command.Args)) {
			found.IsHidden = isHidden && found.Kind != Change
			r.aims = append(r.aims, found)
		}
	case *syntax.BinaryCmd:
		r.readPair(command, isHidden)
	case *syntax.Subshell:
		r.readAll(command.Stmts, isHidden)
	case *syntax.Block:
		r.readAll(command.Stmts, isHidden)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			r.read(command.Stmt, isHidden)
		}
	case *syntax.ForClause:
		r.readAll(command.Do, true)
	}
	// `cat > file` writes, and `make > log` does not set out to.
	isPlain := !slices.ContainsFunc(r.aims[start:], func(a Aim) bool { return a.Kind != Look })
	for _, redirect := range statement.Redirs {
		file := r.word(redirect.Word)
		if isPlain && (redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut) && redirect.N == nil && file != "/dev/null" {
			r.aims = append(r.aims[:start], ToChange(file))
		}
	}
}

func (r *commandReader) readPair(pair *syntax.BinaryCmd, isHidden bool) {
	isPipe := pair.Op == syntax.Pipe || pair.Op == syntax.PipeAll
	start := len(r.aims)
	r.read(pair.X, isHidden || pair.Op == syntax.OrStmt || isPipe && !r.failsWithPipes)
	middle := len(r.aims)
	r.read(pair.Y, isHidden)
	if isPipe && middle > start {
		// What follows a pipe mostly trims the output. A search stays, since it is what fails when nothing matches.
		trims := func(a Aim) bool {
			return a.Kind == Look && !a.IsSearch() || a.Label == "tee" && r.aims[middle-1].Kind != Look
		}
		r.aims = append(r.aims[:middle], slices.DeleteFunc(slices.Clone(r.aims[middle:]), trims)...)
	}
}

func (r *commandReader) words(arguments []*syntax.Word) []string {
	words := make([]string, len(arguments))
	for i, argument := range arguments {
		words[i] = r.word(argument)
	}
	return words
}

func (r *commandReader) word(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	end := min(int(word.End().Offset()), len(r.line))
	return strings.Trim(r.line[min(int(word.Pos().Offset()), end):end], `"'`)
}
