// Package cache keeps recently used values within a budget of bytes.
package cache

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache is safe for concurrent use.
type Cache[V any] struct {
	// OnDrop, if set before the first use, is told of each value that is let go. It must not use the cache.
	OnDrop func(V)

	mu           sync.Mutex
	entries      *simplelru.LRU[string, entry[V]]
	used, budget int
}

type entry[V any] struct {
	value V
	size  int
}

// New makes a cache that holds about budget bytes.
func New[V any](budget int) *Cache[V] {
	c := &Cache[V]{budget: budget}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, c.dropped) // fails only for a size under 1
	return c
}

func (c *Cache[V]) dropped(_ string, e entry[V]) {
	c.used -= e.size
	if c.OnDrop != nil {
		c.OnDrop(e.value)
	}
}

// Get returns the value stored under key.
func (c *Cache[V]) Get(key string) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, ok := c.entries.Get(key)
	return found.value, ok
}

// Clear drops every value.
func (c *Cache[V]) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Purge()
}

// Put stores a value of the given size, and drops the least recently used until the budget holds.
func (c *Cache[V]) Put(key string, value V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries.Contains(key) {
		return
	}
	c.used += size
	if size > c.budget {
		c.dropped(key, entry[V]{value, size})
		return
	}
	c.entries.Add(key, entry[V]{value, size})
	for c.used > c.budget {
		c.entries.RemoveOldest()
	}
}
