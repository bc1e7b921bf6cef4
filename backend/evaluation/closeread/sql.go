package closeread

import (
	"path"
	"regexp"
	"strings"

	"quorum/backend/base/regex"
)

// sqlName matches a table's or a column's name, however it is quoted.
const sqlName = "((?:\\\\?[\"`\\[])?[#\\w]+(?:\\\\?[\"`\\]])?(?:\\.(?:\\\\?[\"`\\[])?\\w+(?:\\\\?[\"`\\]])?)*)"

// sqlStatements cuts a file at the lines that end a statement, and keeps the statements that an edit reaches.
func (v *version) sqlStatements() []*piece {
	const longest = 4000
	var pieces []*piece
	var statement strings.Builder
	first := -1
	for line := range v.Lines {
		written := v.Uncommented(line)
		if written != "" && first < 0 {
			first = line
		}
		if first >= 0 && statement.Len() < longest {
			statement.WriteString(written + " ")
		}
		ends := strings.HasSuffix(written, ";") || strings.EqualFold(written, "GO") || line == len(v.Lines)-1
		if first < 0 || !ends {
			continue
		}
		if v.isEdited(first, line) {
			pieces = append(pieces, &piece{version: v, text: strings.TrimSpace(statement.String()), line: first, lastLine: line})
		}
		first = -1
		statement.Reset()
	}
	return pieces
}

// isEdited reports whether an edit begins or lies in the lines from first to last.
func (v *version) isEdited(first, last int) bool {
	at := v.editAt(first)
	if at == len(v.file.Edits) {
		return false
	}
	start, _ := v.extent(v.file.Edits[at])
	return start <= last
}

var (
	// downHalf matches the header of a function, a block or a key that undoes a migration.
	downHalf = regex.New(`(?m)^(?:(?:def|func|fn|function|void|fun|const|async|public|protected|override|export|pub) ?)*` +
		`(?:self\.|(?:module\.)?exports\.|\w+\.|<|- |\(\w+ ?\*?\w+\))?(?i:down|downgrade|safeDown|rollback|revert|reverse|backwards?|` +
		`undo)(?:\b|[_A-Z0-9])`)
	downFile   = loose(`(?:^|[/._-])(?:down|downgrade|rollback|revert|undo|uninstall|teardown|seeds?|seeders?)(?:[/._-])|/U\d[\d._]*__`)
	halfMarker = loose(`(?m)^ (?:--|#)[-\s]*(?:\+goose |\+migrate |migrate:|!|// @|create above / )?(up|down|undo|drop below|
		rollback)s?(?:\s+migration)?[-\s]*$`)
	halfInObject = loose(`\b(up|down|migrate|rollback|reverse_sql|RunSQL)(?:\(|[:=])`)
)

// isUpHalf reports whether a match runs when a migration is applied, and not when it is undone.
func isUpHalf(_ *reading, m match) bool {
	isUp := func(markers [][]string) bool {
		return len(markers) == 0 || setOf("up migrate runsql")[strings.ToLower(markers[len(markers)-1][1])]
	}
	switch {
	case downFile.MatchString(m.file.Path):
		return false
	case m.file.is(sql):
		return isUp(halfMarker.FindAllStringSubmatch(strings.Join(m.Lines[:m.line], ""), -1))
	case m.statement == nil:
		return !downHalf.MatchString(strings.Join(m.headings(), "\n"))
	}
	for function := m.FunctionAt(m.line); function >= 0; function = m.Functions[function].Parent {
		if downHalf.MatchString(m.Functions[function].Name) {
			return false
		}
	}
	return isUp(halfInObject.FindAllStringSubmatch(m.text[:m.offset], -1)) && !m.isReverseArgument() &&
		!downHalf.MatchString(strings.Join(append(m.headings(), m.text), "\n"))
}

// isReverseArgument is true inside the second argument of Django's RunSQL.
func (m match) isReverseArgument() bool {
	for _, call := range m.statement.Calls() {
		if call.Name == "RunSQL" && len(call.Arguments) > 1 && strings.Contains(call.Arguments[1].Text, m.groups[0]) {
			return true
		}
	}
	return false
}

var temporaryWords = setOf("tmp temp temporary scratch mv cache")

// holdsData leaves out a table that is temporary, that the same file made, or that is rebuilt under its own name.
func holdsData(r *reading, m match) bool {
	name := bareName(m.groups[1])
	if !isUpHalf(r, m) || temporaryWords.occursIn(name) || strings.HasPrefix(name, "#") {
		return false
	}
	table := `\W{1,4}(?:\w+\W{1,3})?` + regexp.QuoteMeta(path.Ext("." + name)[1:]) + `\b`
	made := loose(`create[\s_]*(?:temp\w*\s+|unlogged\s+)?table(?:\s+if\s+not\s+exists)?` + table)
	above := strings.Join(m.Lines[:m.line], "") + m.text[:m.offset]
	isSetUp := containsAny(strings.ToLower(m.groups[0]), "exists") && made.MatchString(m.Text)
	return !made.MatchString(above) && !isSetUp && !loose(`rename\s+to`+table).MatchString(m.Text)
}
