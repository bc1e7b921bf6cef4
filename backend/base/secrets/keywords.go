package secrets

import (
	"iter"
	"strings"
)

// keywordIndex finds many keywords in one pass, in any case, without copying the text.
type keywordIndex struct {
	// bucketOf maps two bytes to the bucket of the keywords that start with them. Bucket 0 is empty.
	bucketOf [1 << 12]uint16
	buckets  [][]string
}

// newKeywordIndex takes keywords of two bytes or more.
func newKeywordIndex(keywords []string) *keywordIndex {
	index := &keywordIndex{buckets: [][]string{nil}}
	for _, keyword := range keywords {
		bucket := &index.bucketOf[pairOf(keyword[0], keyword[1])]
		if *bucket == 0 {
			*bucket = uint16(len(index.buckets))
			index.buckets = append(index.buckets, nil)
		}
		index.buckets[*bucket] = append(index.buckets[*bucket], keyword)
	}
	return index
}

// pairOf hashes two bytes into 12 bits, leaving out the bit that tells a letter's case.
func pairOf(first, second byte) int {
	return int(first&0x1f|first&0x40>>1)<<6 | int(second&0x1f|second&0x40>>1)
}

// in yields each keyword in a text, with its offset.
func (k *keywordIndex) in(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at+1 < len(text); at++ {
			bucket := k.bucketOf[pairOf(text[at], text[at+1])]
			if bucket == 0 {
				continue
			}
			for _, keyword := range k.buckets[bucket] {
				if hasPrefixFold(text[at:], keyword) && !yield(at, keyword) {
					return
				}
			}
		}
	}
}

func (k *keywordIndex) anyIn(text string) bool {
	for range k.in(text) {
		return true
	}
	return false
}

func hasPrefixFold(text, prefix string) bool {
	last := len(prefix) - 1
	return len(text) > last && text[last]|0x20 == prefix[last]|0x20 && strings.EqualFold(text[:len(prefix)], prefix)
}
