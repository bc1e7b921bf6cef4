package cache

import "sync"

// Memo keeps one value for as long as its version stays the same. It is safe for concurrent use, and its zero value is empty.
type Memo[Version comparable, V any] struct {
	mu      sync.Mutex
	isSet   bool
	version Version
	value   V
}

// Get returns the value that was kept for a version, or else computes it. An error is not kept.
func (m *Memo[Version, V]) Get(version Version, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.isSet && m.version == version {
		return m.value, nil
	}
	value, err := compute()
	if err == nil {
		m.isSet, m.version, m.value = true, version, value
	}
	return value, err
}

// Forget makes the next Get compute the value.
func (m *Memo[Version, V]) Forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.isSet = false
}
