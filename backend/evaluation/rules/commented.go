package rules

import (
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var commentedOutCode = &Rule{
	ID: "commented-out-code", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "Code in comments goes stale, and readers cannot tell whether it matters.",
	Advice: "Delete it; git keeps the old version.",
	mended: "commented-out block", examine: examineCommentedOut,
	line: func(l *line) *hit {
		if l.code != "" || l.comment == "" || !l.side.Language.Structural() || l.file.Role == facts.Example ||
			l.side.Has(l.number-1) && l.side.Kinds[l.number-1] == syntax.Comment {
			return nil
		}
		bodies := l.plainComments()
		lines := len(bodies)
		if !isMostlyCode(bodies) || slices.ContainsFunc(bodies, introducesExample.MatchString) {
			return nil
		}
		startsWithProse := !isStatement(bodies[0]) || l.number > 0 && l.side.Kinds[l.number-1] == syntax.Comment
		if startsWithProse && l.documentsDeclaration(l.number+lines) {
			return nil
		}
		h := l.report(card.Minor, 0.15, "has %s of commented-out code", text.Count(lines, "line"))
		h.lastLine = l.number + lines - 1
		return h
	},
}

var (
	codeInComment = re(
		`^(?:[}\])]+[;,)]*|.*[\w)\]"'+-];|(?:\} ?else|if|for|while|func|function|switch|try)\b.*\{|(?:def|if|elif|for|while|with|` +
			`class) .*[(=.].*:|` +
			`(?:(?:const|let|var|val) )?[\w.\[\]]+(?:, \w+)* (?::=|[+-]?=) \S.*|(?:await |defer |return |assert )?[\w.$>:-]+!?\(.*[){,]|` +
			`return(?: [\w.]+(?:, \w+)*)?|(?:from \S+ )?import [\w.]+)$`,
	)
	sentence          = re(`^[^"'(=]*\b(?:the|and|except|should|which|that|because)\b [a-z]`)
	introducesExample = re(`(?i)^(?:examples?\b|usage\b|e\.g\.|>>>|\$ |output:)|(?:example|like this|as follows|equivalent to):?$`)
)

// plainComments lists the changed comments from the line on, without their markers, or nothing if any of them is documentation.
func (l *line) plainComments() (bodies []string) {
	for at := l.number; l.side.Has(at) && l.side.Kinds[at] == syntax.Comment; at++ {
		body, plain := plainComment(l.side.Comment(at))
		if !plain {
			return nil
		}
		bodies = append(bodies, body)
	}
	return bodies
}

// isMostlyCode is true if at least two lines, and two in three, are statements.
func isMostlyCode(bodies []string) bool {
	const minStatements = 2
	statements := len(bodies)
	isEnough := func() bool { return statements >= minStatements && 3*statements >= 2*len(bodies) }
	for at := 0; at < len(bodies) && isEnough(); at++ {
		if !isStatement(bodies[at]) {
			statements--
		}
	}
	return isEnough()
}

func isStatement(comment string) bool { return looksLikeCode(comment) && !isWorking(comment) }

// plainComment strips a line comment's marker. Documentation comments are not plain.
func plainComment(comment string) (body string, plain bool) {
	for _, marker := range []string{"//", "#"} {
		if body, ok := strings.CutPrefix(comment, marker); ok {
			return strings.TrimSpace(body), body == "" || !strings.ContainsRune("/!:", rune(body[0]))
		}
	}
	return "", false
}

// documentsDeclaration reports whether a function or type starts where the comment that runs up to a line ends.
func (l *line) documentsDeclaration(next int) bool {
	for next < len(l.side.Kinds) && l.side.Kinds[next] == syntax.Comment {
		next++
	}
	return slices.ContainsFunc(l.side.Functions, func(fn syntax.Function) bool { return fn.Start == next }) ||
		slices.ContainsFunc(l.side.Types, func(t syntax.Type) bool { return t.Line == next })
}

func looksLikeCode(comment string) bool {
	return codeInComment.MatchString(comment) && !sentence.MatchString(comment)
}

var arithmetic = re(`^[A-Z][a-z]+ = [^;]*$|^\w+ = [^;="']* = [^;]*$|^\w+ = \d[\d.,]* [a-z]+|^\w\w? = [a-z]+$`)

// isWorking is true for a sum that explains a value, such as "size = 2 * 8 = 16", and for a legend such as "t = type".
func isWorking(comment string) bool { return arithmetic.MatchString(comment) }

func examineCommentedOut(_ *facts.Change, h hit) ruling {
	side := h.file.After
	// A remark that was commented out with the code, and so has two markers, is not about the commenting out.
	first, _ := plainComment(side.Comment(h.line))
	if !strings.HasPrefix(first, "//") && !strings.HasPrefix(first, "#") && !strings.ContainsAny(first, "(={") && isReason(first) {
		return withdraw("Its first line says why it is kept: %s.", quoteComment(side, h.line)).citing(h.file.Path, h.file.New, h.line)
	}
	for line := h.lastLine + 1; line < min(len(side.Kinds), h.lastLine+3); line++ {
		if isReason(side.Comment(line)) && syntax.HasWord(side.Comment(line), "above") {
			return withdraw("The comment below it says why: %s.", quoteComment(side, line)).citing(h.file.Path, h.file.New, line)
		}
	}
	for line := h.line; line <= h.lastLine; line++ {
		body, _ := plainComment(side.Comment(line))
		const distinctive = 12
		if len(body) < distinctive || !looksLikeCode(body) {
			continue
		}
		for _, old := range h.file.Before.Changed {
			if strings.TrimSpace(h.file.Before.Lines[old]) == body {
				return uphold("This code ran before the change, and no comment says why it is switched off and kept.").citingOld(h.file, old)
			}
		}
	}
	return uphold("I looked for a comment that says why it is kept, or that makes it an example. There is none.")
}
