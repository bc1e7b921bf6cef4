package cache

import (
	"slices"
	"testing"
)

func TestTheLeastRecentlyUsedValueGoesFirst(t *testing.T) {
	c := New[int](10)
	c.Put("a", 1, 4)
	c.Put("b", 2, 4)
	c.Get("a")
	c.Put("c", 3, 4)
	c.Put("too large", 4, 11)
	for key, want := range map[string]bool{"a": true, "b": false, "c": true, "too large": false} {
		if _, kept := c.Get(key); kept != want {
			t.Errorf("%s: kept = %v", key, kept)
		}
	}
}

func TestEveryValueThatGoesIsReported(t *testing.T) {
	var dropped []int
	c := New[int](10)
	c.OnDrop = func(value int) { dropped = append(dropped, value) }
	c.Put("a", 1, 6)
	c.Put("b", 2, 6)
	c.Put("too large", 3, 11)
	c.Clear()
	c.Put("c", 4, 10)
	if !slices.Equal(dropped, []int{1, 3, 2}) {
		t.Errorf("dropped %v", dropped)
	}
}
