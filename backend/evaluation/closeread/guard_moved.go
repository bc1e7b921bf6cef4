package closeread

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/syntax"
)

// writtenGuards lists the guards that the change writes, less those that it only rewrites in place.
func (r *reading) writtenGuards(touched []guard) []guard {
	type key struct {
		file        *editedFile
		place, term string
	}
	old := lo.CountValuesBy(touched, func(g guard) key { return key{g.file, g.place(), g.term} })
	var written []guard
	for _, file := range r.files {
		if !file.is(code) {
			continue
		}
		for _, g := range file.after.touchedGuards() {
			k := key{g.file, g.place(), g.term}
			old[k]--
			if old[k] < 0 {
				written = append(written, g)
			}
		}
	}
	return written
}

// livesOn reports whether the check was moved, renamed or reworded.
func (g guard) livesOn(r *reading, written []guard) bool {
	takesOver := func(now guard) bool {
		return now.term == g.term ||
			now.topic == g.topic && (g.topic != input || now.file == g.file || now.condition == nil || g.sharesVariable(now.term))
	}
	return slices.ContainsFunc(written, takesOver) || g.standsInPlace() || g.isReplaced() || g.wasCarried(r) || g.lostItsDefinition(r)
}

func (g guard) sharesVariable(code string) bool {
	return slices.ContainsFunc(variablesOf(g.term), func(name string) bool { return syntax.HasWord(code, name) })
}

// standsInPlace reports whether the function, or the statement's own new version, still has the same check.
func (g guard) standsInPlace() bool {
	const annotations = 6
	hasIt := func(p *piece) bool {
		return p.statement != nil && slices.ContainsFunc(p.guards(), func(now guard) bool {
			isCounted := g.condition != nil || strings.Count(p.text, g.term) >= strings.Count(g.text, g.term)
			isEdited := p.isEdited(p.line, p.lastLine)
			isSameCall := g.condition != nil || isAnnotation(g.text) || p.text == g.text || isEdited
			return now.term == g.term && isCounted && isSameCall && (now.hasRefusal() || !g.hasRefusal())
		})
	}
	function := g.functionAfter()
	if slices.ContainsFunc(g.replacements(), hasIt) {
		return true
	}
	if function == nil {
		rule, _, _ := strings.Cut(g.Uncommented(g.line), ",")
		return strings.HasPrefix(rule, "validates ") && strings.Contains(g.other().Text, rule)
	}
	for s := range g.other().StatementsIn(function.Start-annotations, function.End) {
		p := g.other().pieceOf(s)
		if p.annotated().Line >= function.Start && hasIt(p) {
			return true
		}
	}
	return false
}

// isReplaced reports whether the function gained something that may check in the guard's stead: another refusal, a call or an annotation.
func (g guard) isReplaced() bool {
	written := g.replacements()
	function := g.functionAfter()
	if function != nil {
		written = slices.Concat(written, g.other().piecesIn(function.Start-3, function.End+1))
	}
	const rewritten = 12
	before := g.functionText()
	endOfEdit, _ := g.across(g.line)
	for _, now := range g.replacements() {
		endOfEdit = max(endOfEdit, now.line)
	}
	return len(written) > rewritten || slices.ContainsFunc(written, func(now *piece) bool {
		if now.statement == nil || strings.Contains(before, now.Uncommented(now.line)) || g.isUnrelatedTo(now) {
			return false
		}
		test, refusal, _ := now.test()
		if refusal != "" && !constant.MatchString(test.Code) && !strings.Contains(g.text, test.Text) {
			return true
		}
		// What comes after the guarded code protects nothing, unless it narrows a query to its user.
		if now.line > endOfEdit && (!aboutPeople.MatchString(phrase(now.text)) || !strings.Contains(now.text, "=")) {
			return false
		}
		for name, rest := range syntax.Words(now.statement.Code) {
			isUsed := strings.HasPrefix(rest, "(") || isAnnotation(now.text) ||
				g.condition == nil && now.statement.Keyword() == g.statement.Keyword()
			if isUsed && !syntax.HasWord(before+g.text, name) && !harmlessWords.occursIn(name) {
				return true
			}
		}
		return false
	})
}

// isUnrelatedTo is true for a check of other input, or its refusal, which cannot stand in for a check of who is asking.
func (g guard) isUnrelatedTo(now *piece) bool {
	if g.topic != permission || g.condition == nil {
		return false
	}
	if parent := now.statement.Parent(); parent != nil && parent.Keyword() == "if" {
		now = now.pieceOf(parent)
	}
	guards := now.guards()
	mayStandIn := func(other guard) bool {
		return other.topic != input || other.condition == nil || g.sharesVariable(other.term)
	}
	return len(guards) > 0 && !slices.ContainsFunc(guards, mayStandIn)
}

var harmlessWords = setOf("log logger logging warn warning info debug print println printf console if return true false")

// wasCarried reports whether the check's own line moved, or stands among the new lines of another function.
func (g guard) wasCarried(r *reading) bool {
	return g.condition != nil && slices.ContainsFunc(r.files, func(file *editedFile) bool {
		return file.is(code) && slices.ContainsFunc(file.after.pieces, func(now *piece) bool {
			return strings.Contains(now.text, g.term) && (file != g.file || now.statement == nil || now.place() != g.place())
		})
	})
}

// lostItsDefinition is true for a validator that the change removes altogether, with the feature that it served.
func (g guard) lostItsDefinition(r *reading) bool {
	isIt := func(f syntax.Function) bool { return f.Name != "" && syntax.HasWord(g.term, f.Name) }
	return g.topic == input && slices.ContainsFunc(r.files, func(file *editedFile) bool {
		return slices.ContainsFunc(file.before.Functions, isIt) && !slices.ContainsFunc(file.after.Functions, isIt)
	})
}
