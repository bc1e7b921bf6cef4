package trends

import (
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"
)

// Queued is a commit that needs work, discussion or a close read.
type Queued struct {
	Commit         string                 `json:"commit"`
	Subject        string                 `json:"subject"`
	Date           time.Time              `json:"date"`
	Score          *float64               `json:"commitScore"`
	Recommendation card.Recommendation    `json:"recommendation"`
	CloseReads     []card.CloseReadReason `json:"closeReadReasons"`
	Handled        bool                   `json:"handled"`
	// Worst is its worst finding, and FirstCloseRead where to start reading. Only the first few open entries have them.
	Worst          *card.Finding   `json:"worstFinding"`
	FirstCloseRead *card.CloseRead `json:"firstCloseRead,omitempty"`
}

// ShowCause has the report show the code for which the commit is in the queue.
func (q *Queued) ShowCause(card *card.Card) {
	if len(card.Findings) > 0 {
		q.Worst = &card.Findings[0]
	}
	if len(card.CloseRead) > 0 {
		q.FirstCloseRead = &card.CloseRead[0]
	}
}

func (q Queued) verdict() string {
	return cardview.VerdictName(card.Evaluated, digest.Verdict{Recommendation: q.Recommendation, CloseReads: q.CloseReads})
}

func (q Queued) causeBlocks() []doc.Block {
	aside := fmt.Sprintf("%s · %s · %s", change.ShortHash(q.Commit), render.Day(q.Date), q.verdict())
	if q.Score != nil {
		aside += ", score " + cardview.Score(q.Score)
	}
	blocks := []doc.Block{doc.Heading{Text: q.Subject, Aside: aside}}
	if q.Worst != nil && (q.Recommendation == card.NeedsWork || q.FirstCloseRead == nil) {
		blocks = append(blocks, cardview.FindingItem(*q.Worst))
	}
	if q.FirstCloseRead != nil {
		blocks = append(blocks, cardview.CloseReadItem(*q.FirstCloseRead))
	}
	return blocks
}

func (q Queued) cells() []doc.Cell {
	verdict := q.verdict()
	if len(q.CloseReads) > 0 {
		verdict += lo.Ternary(q.Recommendation == card.NeedsWork, "; ", ": ") + cardview.Reasons(q.CloseReads)
	}
	return []doc.Cell{
		{Text: change.ShortHash(q.Commit), Code: true}, {Text: q.Subject}, {Text: render.Day(q.Date)},
		{Text: verdict, Tone: cardview.RecommendationTone(q.Recommendation)}, {Text: cardview.Score(q.Score)},
	}
}

func (t TeamReport) queueBlocks() (blocks []doc.Block) {
	const listed = 12
	open := slices.DeleteFunc(slices.Clone(t.Queue), func(q Queued) bool { return q.Handled })
	needed := lo.Ternary(t.ReadClosely > 0, "work, discussion or a close read", "work or discussion")
	blocks = append(blocks, render.Prose(fmt.Sprintf("%s needed %s. Handled since: %s. Still open: %s.",
		text.Count(len(t.Queue), "change"), needed, text.Number(len(t.Queue)-len(open)), text.Number(len(open)))))
	rest := doc.Table{Columns: []doc.Column{
		{Title: "Commit"}, {Title: "Subject"}, {Title: "Date"}, {Title: "Verdict"}, {Title: "Score", Numeric: true},
	}}
	for _, q := range open[:min(listed, len(open))] {
		if q.Worst != nil || q.FirstCloseRead != nil {
			blocks = append(blocks, q.causeBlocks()...)
		} else {
			rest.Rows = append(rest.Rows, q.cells())
		}
	}
	blocks = append(blocks, rest)
	if len(open) > listed {
		blocks = append(blocks, render.Muted("And %s more.", text.Number(len(open)-listed)))
	}
	return blocks
}
