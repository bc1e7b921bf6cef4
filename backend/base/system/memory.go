package system

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// BudgetMemory has Go collect seldom while the program is small, and more often as it nears a budget.
// The budget gives way to a history that needs more, where a fixed limit would spend half of the time on collecting.
func BudgetMemory() {
	const growthPercent = 200
	debug.SetGCPercent(growthPercent)
	setMemoryLimit()
}

// setMemoryLimit runs again after each collection.
func setMemoryLimit() {
	const budget, overhead = 280 << 20, 30 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	needed := int64(live[0].Value.Uint64())*4/3 + overhead
	debug.SetMemoryLimit(max(budget, needed))

	// Nothing holds this, so the next collection finds it. A pointer keeps it out of the blocks that tiny values share.
	runtime.AddCleanup(new(*byte), func(struct{}) { setMemoryLimit() }, struct{}{})
}
