// Package embedding turns texts into vectors, in this process or through a server, and finds the nearest.
package embedding

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"
)

// Embedder gives a vector for each text.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// Vector is one of length 1, as little-endian 32-bit floats, which is how sqlite-vec and NumPy read it too.
type Vector []byte

// NewVector scales and encodes an embedder's values.
func NewVector(values []float32) Vector {
	squares := 0.0
	for _, value := range values {
		squares += float64(value) * float64(value)
	}
	v := make(Vector, 0, 4*len(values))
	for _, value := range values {
		v = binary.LittleEndian.AppendUint32(v, math.Float32bits(value/float32(max(math.Sqrt(squares), 1e-12))))
	}
	return v
}

// Similarity is the cosine, or 0 for vectors of two models.
func (v Vector) Similarity(other Vector) (sum float64) {
	for at := 0; len(v) == len(other) && at+4 <= len(v); at += 4 {
		sum += float64(math.Float32frombits(binary.LittleEndian.Uint32(v[at:])) * math.Float32frombits(binary.LittleEndian.Uint32(other[at:])))
	}
	return sum
}

// Floor is the similarity under which all-MiniLM-L6-v2 finds two texts unrelated.
const Floor = 0.25

// Fuse merges rankings by reciprocal rank, which needs no common scale for their scores. Items with one key are one.
func Fuse[T any](key func(T) string, rankings ...[]T) []T {
	const damping = 60
	fused, scores := []T{}, map[string]float64{}
	for _, ranking := range rankings {
		seen := map[string]bool{}
		for _, item := range ranking {
			if k := key(item); !seen[k] {
				if scores[k] == 0 {
					fused = append(fused, item)
				}
				seen[k], scores[k] = true, scores[k]+1/float64(damping+len(seen))
			}
		}
	}
	slices.SortStableFunc(fused, func(a, b T) int { return cmp.Compare(scores[key(b)], scores[key(a)]) })
	return fused
}
