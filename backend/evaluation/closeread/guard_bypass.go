package closeread

import (
	"fmt"
	"slices"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

var (
	grantsAtOnce = loose(`^return(?: (?:true|nil|next\(\)|Ok\(\(\)\)))?$`)
	backDoor     = anyPhrase(`debug|env|getenv|environ|bypass|skip|disabled?|testing|dev|development|true`)
)

// bypassedGuards finds a way round the checks of a function that is itself a guard: an early "return true".
func bypassedGuards(r *reading) []spot {
	var spots []spot
	for _, file := range r.files {
		if !file.is(code) || file.Status == change.Added {
			continue
		}
		for _, p := range file.after.pieces {
			if p.statement == nil || p.statement.Keyword() != "return" || !grantsAtOnce.MatchString(p.text) || !p.isInOldGuard() {
				continue
			}
			exit := p.statement
			parent := exit.Parent()
			if parent != nil && parent.Keyword() == "if" && p.Has(parent.Line) && backDoor.MatchString(phrase(parent.Text)) {
				exit = parent
			}
			if exit.Next() != nil && !p.Has(exit.Next().Line) && len(p.replacements()) == 0 {
				spots = append(spots, p.spot(fmt.Sprintf("%s returns before its checks, at %s", p.place(),
					quote(p.Uncommented(exit.Line)))))
			}
		}
	}
	return spots
}

func (p *piece) isInOldGuard() bool {
	function := p.FunctionAt(p.line)
	if function < 0 || p.file.IsTestLine(p.Side, p.line) {
		return false
	}
	name := p.Functions[function].Name
	concern := topicOfName(name)
	return (concern == permission || concern == certificate) &&
		slices.ContainsFunc(p.other().Functions, func(f syntax.Function) bool { return f.Name == name })
}
