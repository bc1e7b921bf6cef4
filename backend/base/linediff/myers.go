package linediff

const (
	// maxRounds bounds one search for a middle point. Past it the furthest point reached is used,
	// which gives a correct diff that may not be the shortest.
	maxRounds = 512
	// maxSteps bounds a whole comparison. Past it, what is left is reported as replaced.
	maxSteps = 200_000_000
)

// search is Myers' O(ND) algorithm in its linear-space form.
type search struct {
	a, b              sequence
	forward, backward []int
	steps             int
}

func newSearch(a, b sequence) *search {
	size := 2*min(maxRounds, len(a.ids)+len(b.ids)) + 3
	return &search{a: a, b: b, forward: make([]int, size), backward: make([]int, size)}
}

func (s *search) compare(aFrom, aTo, bFrom, bTo int) {
	a, b := s.a.ids, s.b.ids
	for {
		for aFrom < aTo && bFrom < bTo && a[aFrom] == b[bFrom] {
			aFrom, bFrom = aFrom+1, bFrom+1
		}
		for aFrom < aTo && bFrom < bTo && a[aTo-1] == b[bTo-1] {
			aTo, bTo = aTo-1, bTo-1
		}
		if aFrom == aTo || bFrom == bTo || s.steps > maxSteps {
			s.a.markChanged(aFrom, aTo)
			s.b.markChanged(bFrom, bTo)
			return
		}
		x, y := s.middle(a[aFrom:aTo], b[bFrom:bTo])
		s.compare(aFrom, aFrom+x, bFrom, bFrom+y)
		aFrom, bFrom = aFrom+x, bFrom+y
	}
}

// middle finds a point on a shortest path through two sequences that differ at both ends.
// Each frontier holds, per diagonal k = x-y, the furthest x reached from its end, or -1.
func (s *search) middle(a, b []int32) (x, y int) {
	n, m := len(a), len(b)
	zero := len(s.forward) / 2
	var bestX, bestY int
	for d := range zero {
		s.steps += 2*d + 2
		for k := -d; k <= d; k += 2 {
			x := advance(s.forward, zero, d, k, n, m)
			for x >= 0 && x < n && x-k < m && a[x] == b[x-k] {
				x++
			}
			s.forward[zero+k] = x
			if x < 0 {
				continue
			}
			if other := n - m - k; (n-m)&1 == 1 && -d < other && other < d && x+s.backward[zero+other] >= n {
				return x, x - k
			}
			if 2*x-k > bestX+bestY {
				bestX, bestY = x, x-k
			}
		}
		for k := -d; k <= d; k += 2 {
			x := advance(s.backward, zero, d, k, n, m)
			for x >= 0 && x < n && x-k < m && a[n-1-x] == b[m-1-x+k] {
				x++
			}
			s.backward[zero+k] = x
			if other := n - m - k; x >= 0 && (n-m)&1 == 0 && -d <= other && other <= d && x+s.forward[zero+other] >= n {
				return n - x, m - x + k
			}
		}
	}
	return bestX, bestY
}

// advance takes one edit from a neighbouring diagonal onto diagonal k, staying inside the n by m grid.
func advance(frontier []int, zero, d, k, n, m int) int {
	if d == 0 {
		return 0
	}
	x := -1
	if k > -d {
		if left := frontier[zero+k-1]; left >= 0 && left < n {
			x = left + 1
		}
	}
	if k < d {
		if above := frontier[zero+k+1]; above > x && above-k <= m {
			x = above
		}
	}
	return x
}
