// Package cache keeps recently used values within a budget of bytes.
package cache

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache is safe for concurrent use.
type Cache[V any] struct {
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
	entries, _ := simplelru.NewLRU[string, entry[V]](math.MaxInt, nil) // fails only for a size under 1
	return &Cache[V]{entries: entries, budget: budget}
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
	c.used = 0
}

// Put stores a value of the given size, and drops the least recently used until the budget holds.
func (c *Cache[V]) Put(key string, value V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries.Contains(key) || size > c.budget {
		return
	}
	c.entries.Add(key, entry[V]{value, size})
	for c.used += size; c.used > c.budget; {
		_, oldest, _ := c.entries.RemoveOldest()
		c.used -= oldest.size
	}
}
