package llm_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"quorum/backend/llm/llmtest"
)

func TestAllCallersShareOneLimiter(t *testing.T) {
	onEachWire(t, func(t *testing.T, b *bench) {
		var inFlight atomic.Int32
		b.options.Concurrency = 2
		b.Answer(func(llmtest.Call) string {
			defer inFlight.Add(-1)
			if count := inFlight.Add(1); count > 2 {
				t.Errorf("%d calls at once", count)
			}
			time.Sleep(20 * time.Millisecond)
			return "fine"
		})
		session := b.open()
		var callers sync.WaitGroup
		for i := range 8 {
			callers.Go(func() {
				if _, err := session.Ask(t.Context(), question(fmt.Sprint(i))); err != nil {
					t.Error(err)
				}
			})
		}
		callers.Wait()
	})
}
