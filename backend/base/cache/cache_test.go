package cache

import "testing"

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
