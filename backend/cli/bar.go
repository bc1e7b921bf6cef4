package cli

import (
	"context"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"quorum/backend/review"
	"quorum/backend/review/cards"
)

// bar shows progress on a terminal, and nothing elsewhere. One that cannot be drawn is no reason to stop the work.
type bar struct {
	out     io.Writer
	stage   string
	current *progressbar.ProgressBar
}

func (p *Program) newBar() *bar {
	if !isTerminal(p.Stderr) {
		return &bar{}
	}
	return &bar{out: p.Stderr}
}

func (b *bar) show(stage string, done, total int) {
	if b.out == nil || total < 2 {
		return
	}
	if b.current == nil || stage != b.stage {
		b.finish()
		b.stage = stage
		b.current = progressbar.NewOptions(total, progressbar.OptionSetWriter(b.out), progressbar.OptionSetDescription(stage),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = b.current.Set(min(done, b.current.GetMax()))
}

// clear makes way for a line of text.
func (b *bar) clear() {
	if b.current != nil {
		_ = b.current.Clear()
	}
}

func (b *bar) finish() {
	if b.current != nil {
		_ = b.current.Finish()
	}
}

// runWithBar shows progress on a terminal. remark, unless nil, may give a warning about each card.
func (p *Program) runWithBar(ctx context.Context, batch *review.Batch, workers int, remark func(*cards.Evaluation) string) error {
	bar, done := p.newBar(), 0
	defer bar.finish()
	bar.show("Evaluating", done, len(batch.Pending))
	return batch.Run(ctx, workers, func(evaluation *cards.Evaluation) {
		if remark != nil && remark(evaluation) != "" {
			bar.clear()
			p.warn("%s", remark(evaluation))
		}
		done++
		bar.show("Evaluating", done, len(batch.Pending))
	})
}
