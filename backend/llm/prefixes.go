package llm

import (
	"context"
	"maps"
	"quorum/backend/base/text"
	"quorum/backend/llm/budget"
	"sync"
	"time"
)

// prefixes lets one call go ahead of others that start alike. A provider caches a start only once a reply to it has begun,
// so calls that set out together would each pay to write it.
type prefixes struct {
	mu   sync.Mutex
	sent map[string]sentPrefix
}

type sentPrefix struct {
	lastUsed time.Time
	answered chan struct{}
}

// wait returns once it is the prompt's turn. done must be called when its call has ended.
func (p *prefixes) wait(ctx context.Context, prompt Prompt) (done func()) {
	// No provider caches less, or promises to keep it for longer.
	const fewestTokens, kept = 512, 5 * time.Minute
	if prompt.Shared == "" || budget.Tokens(prompt.System)+budget.Tokens(prompt.Shared) < fewestTokens {
		return func() {}
	}
	key := text.Sum(prompt.System + prompt.Shared)
	p.mu.Lock()
	maps.DeleteFunc(p.sent, func(_ string, old sentPrefix) bool { return time.Since(old.lastUsed) > kept })
	prefix, isSent := p.sent[key]
	if !isSent {
		prefix.answered = make(chan struct{})
	}
	prefix.lastUsed = time.Now()
	p.sent[key] = prefix
	p.mu.Unlock()
	if !isSent {
		return func() { close(prefix.answered) }
	}
	select {
	case <-prefix.answered:
	case <-ctx.Done():
	}
	return func() {}
}
