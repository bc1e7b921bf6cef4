package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"quorum/backend/base/text"
)

var stopWords = strings.Fields(
	"a an and are as at be by did do does for from how in is it of on or that the to was were what when which with",
)

func split(content string) []string {
	return text.Words(text.Fold(content))
}

// wordsOf reduces a query to its distinct words. Quotes and operators are not syntax, and small words count only if there are no others.
func wordsOf(query string) (words []string) {
	const most = 10
	all := split(query)
	if telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(stopWords, word) }); len(telling) > 0 {
		all = telling
	}
	for _, word := range all {
		if len(words) < most && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// stem drops the commonest endings, as the index does.
func stem(word string) string {
	for _, ending := range []string{"ations", "ation", "ures", "ure", "ing", "ies", "ed", "es", "s", "e", "y"} {
		if root, cut := strings.CutSuffix(word, ending); cut && len(root) >= 3 {
			return root
		}
	}
	return word
}

// rank orders the items that hold any of the words by BM25 among themselves, those that hold more of them first. Ties keep their order.
// SQLite's own ranking reads every match of a word, which takes seconds over a million snippets.
func rank[T any](items []T, textOf func(T) string, words []string) []T {
	return rankHolding(items, textOf, words, 1)
}

// rankHolding is rank for the items that hold at least so many of the words.
func rankHolding[T any](items []T, textOf func(T) string, words []string, fewest int) []T {
	const k1, b = 1.2, 0.75
	stems := make([]string, len(words))
	for i, word := range words {
		stems[i] = stem(word)
	}
	type scored struct {
		item         T
		counts       []float64
		held, length int
		score        float64
	}
	all, holding, total := make([]*scored, len(items)), make([]float64, len(words)), 0
	for i, item := range items {
		tokens := split(textOf(item))
		all[i] = &scored{item: item, counts: make([]float64, len(words)), length: len(tokens)}
		for _, token := range tokens {
			for at, root := range stems {
				if token == words[at] || len(root) >= 3 && strings.HasPrefix(token, root) && len(token)-len(root) <= len("ations") {
					all[i].counts[at]++
					if all[i].counts[at] == 1 {
						all[i].held, holding[at] = all[i].held+1, holding[at]+1
					}
				}
			}
		}
		total += len(tokens)
	}
	all = slices.DeleteFunc(all, func(s *scored) bool { return s.held < fewest })
	for _, s := range all {
		for at, count := range s.counts {
			rarity := math.Log(1 + (float64(len(items))-holding[at]+0.5)/(holding[at]+0.5))
			s.score += rarity * count * (k1 + 1) / (count + k1*(1-b+b*float64(s.length*len(items))/float64(total)))
		}
	}
	slices.SortStableFunc(all, func(a, b *scored) int { return cmp.Or(b.held-a.held, cmp.Compare(b.score, a.score)) })
	ranked := make([]T, len(all))
	for i, s := range all {
		ranked[i] = s.item
	}
	return ranked
}

// holding keeps the items that hold every word, in their order.
func holding[T any](items []T, textOf func(T) string, words []string) []T {
	return slices.DeleteFunc(items, func(item T) bool {
		held := split(textOf(item))
		return slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(held, word) })
	})
}
