package grade

import (
	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// Documentation credits the share of the new public functions that say what they are for.
// Projects differ on this, so silence costs nothing.
func Documentation(measured *facts.Change) []Step {
	const most = 1.5
	public := lo.Filter(measured.ProductFunctions(), func(fn facts.FunctionChange, _ int) bool { return fn.IsNew() && fn.After.Public })
	documented := lo.Filter(public, func(fn facts.FunctionChange, _ int) bool { return isDocumented(fn.File.After, fn.After.Start) })
	if len(documented) == 0 {
		return nil
	}
	first := documented[0]
	points := most * float64(len(documented)) / float64(len(public))
	const format = "It documents %d of its %s, such as %s."
	return []Step{newStep(points, first.File, first.Line, format, len(documented), text.Count(len(public), "new public function"),
		first.Subject())}
}

func isDocumented(side facts.Side, line int) bool {
	header := side.Statement(side.StatementAround(line))
	if side.Language == syntax.Python && header != nil && header.LastLine+1 < len(side.Kinds) {
		return side.Kinds[header.LastLine+1] == syntax.Comment
	}
	return hasNewComment(side, line)
}
