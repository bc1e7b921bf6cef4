package rules

import (
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/secrets"
)

var committedSecret = &Rule{
	ID: "secret", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "Anyone who can read the repository, now or later, can use it.",
	Advice: "Revoke it, since history keeps it, and read the new one from the environment or a secret store.",
	line: func(l *line) *hit {
		// Tests, examples and manuals are full of made-up credentials, but a provider's token is a leak anywhere.
		madeUpIsLikely := l.inTests || l.file.Kind == facts.Docs || l.file.Role == facts.Example
		if next := l.number + 1; !madeUpIsLikely && next < len(l.side.Lines) && secrets.OpensPrivateKey(l.raw, l.side.Line(next)) {
			return l.report(panel.Critical, 1, "holds a private key")
		}
		for _, match := range secrets.Find(l.raw) {
			switch {
			case match.Certain && madeUpIsLikely:
				return l.report(panel.Major, 1, "holds what looks like %s", match.Kind)
			case match.Certain:
				return l.report(panel.Critical, 1, "holds %s", match.Kind)
			case !madeUpIsLikely && l.comment == "" && (l.file.Kind == facts.Config || strings.ContainsAny(l.raw, `"'`)):
				return l.report(panel.Major, 1, "holds what looks like %s", match.Kind)
			}
		}
		return nil
	},
}
